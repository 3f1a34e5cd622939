"""Frequent itemsets."""

import logging
import os
from dataclasses import replace
from typing import NamedTuple

from sqlmine.association.chosen import Items
from sqlmine.association.incremental.partitions import Increments
from sqlmine.association.incremental.updating import mine_or_update
from sqlmine.association.lattice import Lattice
from sqlmine.association.mined import EACH_SEGMENT, NO_BASKETS, Mined, Shape
from sqlmine.association.mining import Mining, suggest_count
from sqlmine.association.scope import Scope, Universe, open_universe
from sqlmine.association.tally import recounted
from sqlmine.association.thresholds import BUDGET, Search
from sqlmine.association.top import search_threshold
from sqlmine.checks import Number, check_choice, check_positive
from sqlmine.engine.values import Name, Sql, Table
from sqlmine.results.result import noting_options
from sqlmine.sources.baskets import Baskets

log = logging.getLogger("sqlmine")

ONLY = ("closed", "maximal", "generators")


class Itemsets(Mined):
    noun = "itemsets"


class _Attempt(NamedTuple):
    mining: Mining
    table: Table
    labels: Table


@noting_options
def find_itemsets(
    baskets: Baskets,
    *,
    min_support: Number | None = None,
    min_count: int | None = None,
    max_size: int | None = None,
    only: str | None = None,
    top: int | None = None,
    contains: Items | None = None,
    exclude: Items | None = None,
    per: str | None = None,
    taxonomy: object = None,
    names: object = None,
    time: str | None = None,
    state: str | os.PathLike[str] | None = None,
    window: int | None = None,
    updated_at: str | None = None,
    pairs: str = "auto",
    levels: str = "auto",
    budget: int = BUDGET,
    long: bool = False,
) -> Itemsets:
    """Every set of items that is in at least `min_count` baskets, or in a `min_support` share of them."""
    search = Search(min_support, min_count, max_size, pairs, levels, budget)
    check_choice(only, ONLY, "--only", or_none=True)
    check_positive(top, "--top")
    increments = Increments.checked(state, time, window, updated_at)
    scope = Scope(contains=contains, exclude=exclude, per=per, taxonomy=taxonomy, names=names, increments=increments)
    with open_universe(baskets, scope, search) as universe:
        run, shape = universe.run, itemset_shape(universe.segment)

        def attempt(search: Search) -> _Attempt:
            mining, lattice, wanted = _wanted(universe, search, only)
            labels = lattice.labels(with_digests=long)
            context = itemset_context(lattice, labels, wanted, search.max_size, long)
            return _Attempt(mining, shape.finish(run, "association/itemsets", top, context), labels)

        mining, table, labels = search_threshold(attempt, search, top, by="count")
        if not mining.lattice.found and universe.segment and universe.lines.baskets:
            log.warning(f"Nothing is frequent. {EACH_SEGMENT}")
        elif not mining.lattice.found:
            count = suggest_count(universe, size=1)
            log.warning(f"Nothing is frequent. Try: --min-count {count}" if count else NO_BASKETS)
        return Itemsets(mining, shape.lengthen(run, table, labels) if long else table, shape.order(run, long))


def itemset_shape(segment: Name | None = None) -> Shape:
    return Shape(segment, ["count DESC", "size", "items"], "itemset_id", ["items"], ["size", "count", "support"])


def itemset_context(
    lattice: Lattice, labels: Table, wanted: list[Sql], max_size: int | None, with_id: bool
) -> dict[str, object]:
    """What association/itemsets needs, to give the itemsets whose id is in each of `wanted`."""
    labelled = lattice.labelled("labelled", labels, [(rows, "id") for rows in wanted], max_size, with_id)
    return {"labelled": labelled, "total": lattice.total, "with_id": with_id}


def _wanted(universe: Universe, search: Search, only: str | None) -> tuple[Mining, Lattice, list[Sql]]:
    if only in ("closed", "maximal") and search.max_size:  # only its supersets can tell
        search = replace(search, max_size=search.max_size + 1)
    if only and search.max_size == 1:
        search = replace(search, max_size=2)
    mining = mine_or_update(universe, search)
    lattice = mining.lattice
    if only == "generators" and universe.focus:  # their subsets reach outside the focus
        lattice = recounted(lattice, mining.tally())
    wanted = [lattice.holding(universe.contains)] if universe.contains else []
    if only:
        context = {"itemsets": lattice.itemsets, "links": lattice.links, "total": lattice.total}
        flags = {"generators": only == "generators", "maximal": only == "maximal"}
        wanted.append(universe.run.store("association/condensed", **context, **flags))
    return mining, lattice, wanted
