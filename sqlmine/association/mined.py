"""What the results of itemsets and rules have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.association.mining import Mining
from sqlmine.engine.run import Run, Steps
from sqlmine.engine.values import Literal, Name, Sql, Table
from sqlmine.results.result import Result

NO_BASKETS = "There are no baskets, so no threshold would find anything. Check the source and --where."

EACH_SEGMENT = "The threshold holds for each value of --per by itself. Try a lower one."


class Funnel(NamedTuple):
    size: int
    candidates: int
    frequent: int


class Mined(Result):
    """`baskets` is support's denominator, and `min_count` the threshold that was used."""

    def __init__(self, mining: Mining, table: Table, order: Sequence[Sql]) -> None:
        universe, lines = mining.universe, mining.universe.lines
        super().__init__(universe.db, universe.run, table, order=order, origin=lines.origin, source_rows=lines.baskets)
        self.baskets = lines.baskets
        self.min_count = mining.min_count
        self.funnel = [Funnel(level.size, level.candidates, level.table.rows) for level in mining.lattice.levels]


@dataclass(frozen=True)
class Shape:
    """How rows are ordered and cut, and their form with a row per item."""

    segment: Name | None
    ranking: Sequence[str]
    id_column: str
    lists: Sequence[str]
    measures: Sequence[str]

    def order(self, steps: Steps, long: bool = False) -> list[Sql]:
        within = [self.id_column, *["side"] * (len(self.lists) > 1), "item"] if long else []
        ranking = [term for term in self.ranking if not (long and term in self.lists)]
        return self._segment(steps) + list(map(Sql, dict.fromkeys([*ranking, *within])))

    def finish(self, steps: Run, template: str, top: int | None, context: dict[str, object]) -> Table:
        if not top:
            return steps.finish(template, **context)
        rows = steps.store(template, **context)
        columns = [Name(name) for name in steps.column_names(rows)]
        ranking = list(map(Sql, self.ranking))
        return steps.finish(
            "association/first", rows=rows, columns=columns, order=ranking, count=top, within=self.segment
        )

    def lengthen(self, steps: Steps, table: Table, labels: Table) -> Table:
        return steps.finish(
            "association/long",
            result=table,
            lists=[(Sql(name), Literal(name) if len(self.lists) > 1 else None) for name in self.lists],
            leading=[*self._segment(steps), Sql(self.id_column)],
            trailing=list(map(Sql, self.measures)),
            labels=labels,
        )

    def _segment(self, steps: Steps) -> list[Sql]:
        return [steps.dialect.quote_name(self.segment)] if self.segment else []
