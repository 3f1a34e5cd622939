"""Count known itemsets in each stratum of the baskets: in each size band, or on each side of a comparison."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sqlmine.association.bitmaps import counter_for
from sqlmine.association.encoding import Encoded
from sqlmine.association.lattice import Lattice
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql, Table


class Tally(NamedTuple):
    table: Table  # id, baskets, and in_N for each stratum N: of every itemset, and of the roots
    strata: list[int]


def tally(encoded: Encoded, lattice: Lattice) -> Tally:
    run = encoded.lines.run
    roots = run.store("association/tally/roots", baskets=encoded.baskets)
    return tally_of(run, roots, stratum_counts(encoded, lattice), lattice.total)


def tally_of(run: Run, roots: Sql, itemsets: Iterable[Sql], total: int | Sql) -> Tally:
    """From relations of id, stratum, baskets."""
    strata = [stratum for (stratum,) in run.fetch("association/tally/strata", roots_by_stratum=roots)]
    # Baskets without items are in no stratum, but count in the whole.
    tables = [run.store("association/tally/wide", counts=roots, strata=strata, total=total)]
    for counts in itemsets:
        tables.append(
            run.store("association/tally/wide", "", Hint.JOINS_AS_WRITTEN, counts=counts, strata=strata, total=None)
        )
    whole = run.store("association/union", "tally", tables=tables)
    run.drop(*tables)
    return Tally(whole, strata)


def stratum_counts(encoded: Encoded, lattice: Lattice) -> Iterator[Sql]:
    """For each level in turn, a relation of id, stratum, baskets. Use each before asking for the next."""
    run, baskets = encoded.lines.run, encoded.lines.run.spread(encoded.baskets)
    yield run.view("association/tally/items", baskets=baskets)
    levels = [level for level in lattice.levels[1:] if level.table.rows]
    if levels:
        pairs = levels[0].table
        tails = run.view("association/tails", baskets=baskets, fewest=1, pairs=pairs, stratified=True, parts=1)
        yield run.view("association/tally/pairs", tails=tails, level=pairs, width=encoded.width)
    if levels[1:]:
        counter = counter_for(encoded, levels[0], levels[1].table, lattice.min_count, stratified=True)
        for parents, level in pairwise(levels):
            yield run.view(
                "association/tally/identified", counts=counter.count(parents, level.table), level=level.table
            )
        counter.close()


def recounted(lattice: Lattice, counts: Tally) -> Lattice:
    """The same itemsets, with the tally's counts."""
    levels = [
        replace(
            level,
            table=lattice.steps.store(
                "association/tally/recounted", level=level.table, size=level.size, tally=counts.table
            ),
        )
        for level in lattice.levels
    ]
    return replace(lattice, levels=levels)
