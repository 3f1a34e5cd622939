"""What the results of itemsets and rules have in common."""

from collections.abc import Sequence

from sqlmine.association.lattice import Lattice
from sqlmine.engine.database import Database
from sqlmine.engine.values import Sql, Table
from sqlmine.results.result import Result
from sqlmine.sources.baskets import Lines


class Mined(Result):
    """`baskets` is support's denominator, and `min_count` the threshold that was used."""

    def __init__(self, db: Database, lines: Lines, lattice: Lattice, table: Table, order: Sequence[Sql]) -> None:
        super().__init__(db, lines.run, table, order=order, origin=lines.origin, source_rows=lines.baskets)
        self.baskets = lines.baskets
        self.min_count = lattice.min_count
        self.levels = lattice.levels
