"""Count candidates level by level, from the baskets that hold their parents."""

import math
from dataclasses import dataclass
from typing import Protocol

from sqlmine.association.lattice import Level
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Sql, Table

SPARSE = 30  # candidates for each itemset, past which most are in no basket of a block


class LevelCounter(Protocol):
    @property
    def hint(self) -> Hint | None: ...

    def count(self, level: Level, candidates: Table) -> Sql:
        """A relation of parent, item, baskets. Call it for each level in turn, from the pairs on."""

    def close(self) -> None: ...


@dataclass
class Counter:
    """`holders` says which baskets hold each itemset of the last level: as rows, or as bitmaps.

    A level of more than `most_itemsets` has its holders worked out as it is counted. They are stored afterwards,
    and only for the few itemsets that turn out to have grandchildren.
    """

    steps: Steps
    folder: str
    context: dict[str, object]
    hint: Hint | None = None
    holders: Sql | None = None
    most_itemsets: float = math.inf
    _put_off: Level | None = None

    def count(self, level: Level, candidates: Table) -> Sql:
        steps, size = self.steps, level.size
        parents = steps.view("association/parents", f"parents_{size}", level=level.table, children=candidates)
        if self._put_off:
            self._store(size - 1, steps.view("association/parents", level=self._put_off.table, children=parents))
        self._put_off = level if level.table.rows > self.most_itemsets else None
        if self._put_off:
            holders = steps.view(f"{self.folder}/holders", **self._holding(size, parents))
        else:
            holders = steps.spread(self._store(size, parents))
        context = {**self.context, "size": size, "candidates": candidates, "holders": holders}
        is_sparse = candidates.rows > SPARSE * level.table.rows
        return steps.view(f"{self.folder}/counts", f"counts_{size + 1}", is_sparse=is_sparse, **context)

    def close(self) -> None:
        if isinstance(self.holders, Table):
            self.steps.drop(self.holders)

    def _store(self, size: int, itemsets: Sql) -> Table:
        stored = self.steps.store(
            f"{self.folder}/holders", f"holders_{size}", self.hint, **self._holding(size, itemsets)
        )
        self.close()
        self.holders = stored
        return stored

    def _holding(self, size: int, itemsets: Sql) -> dict[str, object]:
        holders = self.steps.spread(self.holders) if isinstance(self.holders, Table) else self.holders
        return {**self.context, "size": size, "itemsets": itemsets, "holders": holders}


def join_counter(steps: Steps, numbered_lines: Sql, key: list[Column]) -> Counter:
    return Counter(steps, "association/join", {"base": numbered_lines, "key": key})
