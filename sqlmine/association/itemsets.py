"""Frequent itemsets."""

import logging

from sqlmine.association.lattice import Lattice
from sqlmine.association.mined import Mined
from sqlmine.association.mining import mine, suggest_count
from sqlmine.association.thresholds import BUDGET, Number, Search
from sqlmine.engine.values import Sql, Table
from sqlmine.sources.baskets import Baskets

log = logging.getLogger("sqlmine")


class Itemsets(Mined):
    noun = "itemsets"


def find_itemsets(
    baskets: Baskets,
    *,
    min_support: Number | None = None,
    min_count: int | None = None,
    max_size: int | None = None,
    pairs: str = "auto",
    levels: str = "auto",
    budget: int = BUDGET,
    long: bool = False,
) -> Itemsets:
    """Every set of items that is in at least `min_count` baskets, or in a `min_support` share of them."""
    search = Search(min_support, min_count, max_size, pairs, levels, budget)
    with baskets.open() as lines:
        encoded, lattice = mine(lines, search)
        if not lattice.found:
            count = suggest_count(encoded, size=1)
            log.warning(f"Nothing is frequent. Try: --min-count {count}" if count else NO_BASKETS)
        return Itemsets(baskets.db, lines, lattice, itemset_table(lattice, long), itemset_order(long))


NO_BASKETS = "There are no baskets, so no threshold would find anything. Check the source and --where."


def itemset_table(lattice: Lattice, long: bool) -> Table:
    tables: list[Sql] = [level.table for level in lattice.levels]
    labelled = lattice.labelled("labelled", tables, lattice.labels(long), long)
    return lattice.steps.finish("association/itemsets", labelled=labelled, total=lattice.total, long=long)


def itemset_order(long: bool) -> list[Sql]:
    return [Sql("count DESC"), Sql("size"), Sql("itemset_id, item" if long else "items")]
