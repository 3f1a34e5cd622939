"""Steps collected into one query, to be printed instead of run."""

import re
from collections.abc import Mapping, Sequence

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Steps
from sqlmine.engine.store import order_by
from sqlmine.engine.templates import indented, split_header
from sqlmine.engine.values import Sql, Table


class Script(Steps):
    def __init__(self, dialect: Dialect, source_text: str) -> None:
        super().__init__(dialect)
        self._steps: dict[str, str] = {}
        # A step must not hide a table that the source reads.
        self._taken = set(re.findall(r"\w+", source_text.lower()))

    def store_parts(
        self, template: str, parts: Sequence[Mapping[str, object]], label: str = "", hint: Hint | None = None
    ) -> Table:
        (context,) = parts
        return self.add(label or template.rpartition("/")[2], self.render(template, context))

    def add(self, name: str, select: str) -> Table:
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        self._steps[name] = select
        return Table(name, rows=1)  # unknown, so never taken for empty

    def view(self, template: str, label: str = "", /, **context: object) -> Sql:
        return self.store(template, label, **context)

    def finish(self, template: str, /, **context: object) -> Table:
        return self.store(template, "result", **context)

    def query(self, result: Sql, order: list[Sql]) -> str:
        """The steps that `result` needs, as common table expressions."""
        needed, blocks = {result.text}, []
        for name, select in reversed(self._steps.items()):
            if name in needed:
                header, body = split_header(select)
                needed.update(re.findall(r"(?:FROM|JOIN)\s+(\w+)", body))
                blocks.append(f"{header}{name} AS (\n{indented(body)}\n)")
        return "WITH\n\n" + ",\n\n".join(reversed(blocks)) + f"\n\nSELECT *\nFROM {result}{order_by(order)}\n"
