"""A column per item, holding whether, or how many times, the basket has it."""

from collections.abc import Sequence

from sqlmine.engine.run import Run, Steps
from sqlmine.engine.values import Column, Kind, Literal, Sql
from sqlmine.errors import InputError
from sqlmine.sources.layouts.layout import Layout, text_item
from sqlmine.sources.rows import flag_value
from sqlmine.sources.text.shapes import FLAGS, MISSING_MARKS, YES

_NUMBER = Literal("^ *[+-]?[0-9]*[.,]?[0-9]+([eE][+-]?[0-9]+)? *$")
_YES = Literal(f"(?i)^ *({'|'.join(filter(str.isalpha, YES))}) *$|^ *[+]?[0.,]*[1-9]")
_ID_LIKE_ROWS = 20  # from here on, a column of counts would repeat a value


class OneHot(Layout):
    name, unit, may_be_empty = "one-hot", "row", True

    def study(self, run: Run, raw: Sql, columns: Sequence[Column]) -> None:
        values = columns[len(self.key) :]
        for named, column in zip(self.values, values, strict=True):
            if not (column.kind.is_number or column.kind in (Kind.BOOLEAN, Kind.TEXT)):
                raise _no_item(named, f"is of the type {column.type}")
        known = list(map(Literal, sorted(FLAGS | MISSING_MARKS | {""})))
        context = {"raw": raw, "columns": values, "known": known, "number": _NUMBER}
        for place, rows, different, odd in run.fetch("sources/layouts/odd_flags", **context):
            if odd is not None:
                raise _no_item(self.values[place], f'holds "{odd}"')
            if different >= max(_ID_LIKE_ROWS, rows - 1):
                raise _no_item(self.values[place], "has a different number on every row")

    def cells(self, steps: Steps, raw: Sql, values: Sequence[Column], keep: Sequence[Column]) -> tuple[Sql, Column]:
        flags = [(column, Literal(named.name)) for named, column in zip(self.values, values, strict=True)]
        context = {"raw": raw, "keep": keep, "flags": flags, "yes": _YES}
        return steps.view("sources/layouts/onehot", "flags", **context), text_item(steps)

    def needed(self, values: Sequence[Column]) -> Sequence[Column]:
        return []


def _no_item(column: Column, problem: str) -> InputError:
    name = flag_value(column.name)
    return InputError(
        f"{column.name} {problem}, and a one-hot column holds 0 and 1, true and false, yes and no, or counts.\n"
        f"Try: --basket {name} if it names the basket, --ignore {name}, or --layout columns"
    )
