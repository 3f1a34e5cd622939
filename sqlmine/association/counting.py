"""Count candidates level by level, from the baskets that hold their parents."""

from dataclasses import dataclass

from sqlmine.association.lattice import Level
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Sql, Table


@dataclass
class Counter:
    """`holders` says which baskets hold each itemset of the last level: as rows, or as bitmaps."""

    steps: Steps
    folder: str
    context: dict[str, object]
    hint: Hint | None = None
    holders: Sql | None = None

    def count(self, level: Level, candidates: Sql) -> Sql:
        """A relation of parent, item, baskets. Call it for each level in turn, from the pairs on."""
        context = {**self.context, "size": level.size, "candidates": candidates}
        earlier, label = self.holders, f"holders_{level.size}"
        self.holders = holders = self.steps.store(
            f"{self.folder}/holders", label, self.hint, level=level.table, holders=earlier, **context
        )
        if isinstance(earlier, Table):
            self.steps.drop(earlier)
        return self.steps.view(
            f"{self.folder}/counts", f"counts_{level.size + 1}", holders=self.steps.spread(holders), **context
        )

    def close(self) -> None:
        if isinstance(self.holders, Table):
            self.steps.drop(self.holders)


def join_counter(steps: Steps, numbered_lines: Sql, key: list[Column]) -> Counter:
    return Counter(steps, "association/join", {"base": numbered_lines, "key": key})
