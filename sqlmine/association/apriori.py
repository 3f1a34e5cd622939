"""The Apriori loop."""

import logging
import math
import time

from sqlmine.association.bitmaps import counter_for, item_counter
from sqlmine.association.budget import Budget
from sqlmine.association.counting import LevelCounter, join_counter
from sqlmine.association.encoding import Encoded
from sqlmine.association.lattice import Lattice, Level
from sqlmine.association.pairs import PairCounter, Pairs, cheapest_method, pairs_by_bitmaps
from sqlmine.association.thresholds import Search
from sqlmine.engine.values import Sql, Table

progress = logging.getLogger("sqlmine.progress")


def apriori(encoded: Encoded, search: Search, min_count: int, pairs: Pairs | None = None) -> Lattice:
    """Every itemset in at least `min_count` baskets. `pairs` may have been counted at a lower threshold."""
    run = encoded.lines.run
    budget = Budget(encoded, search, min_count)
    lattice = Lattice(run, encoded.items, encoded.lines.baskets, min_count)
    grow = _Growth(lattice)

    level = grow(lattice.first_level(encoded.item_counts()), encoded.items.rows)
    if not search.allows(2):
        return lattice

    pairs = pairs or count_pairs(encoded, search, min_count)
    level = grow(lattice.next_level(pairs.counts), math.comb(level.table.rows, 2))

    counter: LevelCounter | None = None
    while search.allows(level.size + 1) and budget.check_next(level, lattice.found):
        candidates = lattice.candidates(check_every_subset=search.levels == "join")
        if not candidates.rows:
            break
        counter = counter or start_counter(encoded, search, min_count, pairs, level, candidates)
        level = grow(lattice.next_level(counter.count(level, candidates), counter.hint), candidates.rows)
        run.drop(candidates)
    if counter:
        counter.close()
    return lattice


def count_pairs(encoded: Encoded, search: Search, min_count: int) -> Pairs:
    Budget(encoded, search, min_count).check_pairs()
    method = cheapest_method(encoded, min_count) if search.pairs == "auto" else search.pairs
    lines = encoded.lines
    counter = PairCounter(
        lines.run,
        min_count,
        lines.key,
        lambda frequent: numbered_lines(encoded, min_count, frequent),
        lines.run.spread(encoded.baskets),
        encoded.width,
        encoded.pair_visits,
        encoded.common_lines,
    )
    pairs = pairs_by_bitmaps(encoded, min_count) if method == "bitmaps" else counter.count(method)
    if not encoded.ancestry:
        return pairs
    # Closure then keeps an item and its own group out of every longer itemset too.
    context = {"pairs": pairs.counts, "items": encoded.items, "ancestry": encoded.ancestry}
    return pairs._replace(counts=lines.run.store("association/pairs/allowed", **context))


def start_counter(
    encoded: Encoded, search: Search, min_count: int, pairs: Pairs, level: Level, candidates: Table
) -> LevelCounter:
    run = encoded.lines.run
    if search.levels == "join":
        return join_counter(run, numbered_lines(encoded, min_count, frequent=True), encoded.lines.key)
    if search.pairs == "bitmaps" and pairs.bitmaps:
        return item_counter(encoded, pairs.bitmaps)
    return counter_for(encoded, level, candidates, min_count, tails=pairs.tails, built=pairs.bitmaps)


def numbered_lines(encoded: Encoded, min_count: int, frequent: bool) -> Sql:
    lines = encoded.lines
    return lines.run.store(
        "association/numbered_lines",
        "ok_baskets" if frequent else "",
        lines=lines.sql,
        key=lines.key,
        items=encoded.items,
        min_count=min_count,
        frequent=frequent,
        has_repeats=bool(encoded.repeats) or not (frequent or encoded.is_whole),
    )


class _Growth:
    """Adds levels to a lattice, and reports each."""

    def __init__(self, lattice: Lattice) -> None:
        self._levels = lattice.levels
        self._since = time.perf_counter()

    def __call__(self, table: Table, candidates: int) -> Level:
        since, self._since = self._since, time.perf_counter()
        level = Level(len(self._levels) + 1, table, candidates)
        self._levels.append(level)
        progress.info(
            f"Level {level.size}: {candidates:,} candidates, {table.rows:,} frequent, {self._since - since:.1f} s"
        )
        return level
