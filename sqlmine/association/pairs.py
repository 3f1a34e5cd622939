"""Count the frequent pairs, by any of the methods."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.association.bitmap_costs import item_bitmap_cost
from sqlmine.association.bitmaps import item_bitmaps, item_counter
from sqlmine.association.encoding import Encoded
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Sql, Table

ARRAY_CELLS = 2**23 - 2  # such a counter array takes 75 MB a thread
QUICK_CELLS = 2**21  # a larger one misses the cache so often that two passes with light buckets are faster
LIGHTER_THAN_COUNTERS = 8  # how far below the threshold the usual bucket must then be
FEW_PAIRS = 1_000_000
FEWEST_SLOTS, MOST_SLOTS = 32, 256  # buckets for each item's partners; fn.slot_mask holds 256


class Pairs(NamedTuple):
    counts: Table  # parent, item, baskets
    tails: Table | None = None  # what is left of the baskets for longer itemsets, if the method trimmed them
    bitmaps: Table | None = None  # the items', if the method built them


@dataclass(frozen=True)
class PairCounter:
    steps: Steps
    min_count: int | Sql
    key: list[Column]
    numbered_lines: Callable[[bool], Sql]  # of frequent items only, or of all
    baskets: Sql
    width: int | Sql
    visits: int = 0
    lines: int = 0

    def count(self, method: str) -> Pairs:
        return {
            "selfjoin": lambda: self._self_join(prefiltered=False),
            "okbaskets": lambda: self._self_join(prefiltered=True),
            "sort": lambda: Pairs(self._store("sort", occurrences=self._occurrences(self._tails()))),
            "counters": self._counters,
            "buckets": self._buckets,
        }[method]()

    def _self_join(self, prefiltered: bool) -> Pairs:
        return Pairs(self._store("selfjoin", lines=self.numbered_lines(prefiltered), key=self.key))

    def _counters(self) -> Pairs:
        cells = self.width**2 if isinstance(self.width, int) and self.width**2 < 2**31 else None
        hint = self._array_of(cells)
        fits = hint is Hint.COUNTER_ARRAY and (cells or 0) <= ARRAY_CELLS
        if not fits and self.steps.dialect.has_shuffles:
            tails = self.steps.dealt(self._tails(), Sql("item"), self.visits)
            return Pairs(self._store("exact", occurrences=self._occurrences(tails)))
        is_sorted = not self.steps.dialect.has_counter_arrays  # which parts would not speed up
        parts = 1 if fits or is_sorted else self.steps.parts_for(self.visits, self.lines)
        context = {"width": self.width, "cells": cells, "min_count": self.min_count}
        contexts = [{**context, "tails": self._tails(part, parts)} for part in range(parts)]
        return Pairs(self.steps.store_parts("association/pairs/counters", contexts, "pairs", hint))

    def _buckets(self) -> Pairs:
        slots, cells = MOST_SLOTS, None
        if isinstance(self.width, int) and self.width * FEWEST_SLOTS < 2**31:
            slots = slots_for(self.width, self.visits)
            cells = self.width * slots
        tails = self._tails()
        context = {"tails": tails, "slots": slots, "width": self.width, "cells": cells, "min_count": self.min_count}
        buckets = self.steps.store("association/pairs/heavy_buckets", "", self._array_of(cells), **context)
        heavy = self.steps.store("association/pairs/heavy_tails", tails=tails, buckets=buckets, slots=slots)
        return Pairs(self._store("exact", occurrences=self._occurrences(heavy)), heavy)

    def _tails(self, part: int = 0, parts: int = 1) -> Sql:
        return self.steps.view(
            "association/tails", baskets=self.baskets, fewest=1, pairs=None, stratified=False, part=part, parts=parts
        )

    def _occurrences(self, tails: Sql) -> Sql:
        return self.steps.view("association/pairs/occurrences", tails=tails)

    def _array_of(self, cells: int | None) -> Hint | None:
        """Clearing and scanning an array pays only if enough pairs land in it."""
        if self.steps.dialect.has_counter_arrays:
            return Hint.COUNTER_ARRAY if cells and self.visits > max(cells / 2, FEW_PAIRS) else None
        return Hint.MANY_GROUPS if min(self.visits, cells or self.visits) > FEW_PAIRS else None

    def _store(self, template: str, hint: Hint | None = None, **context: object) -> Table:
        return self.steps.store(f"association/pairs/{template}", "pairs", hint, min_count=self.min_count, **context)


def slots_for(width: int, visits: int) -> int:
    """As many buckets as fit an array, but no more than there are pairs to fill."""
    return max(FEWEST_SLOTS, min(MOST_SLOTS, min(ARRAY_CELLS, visits // 2) // width))


def pairs_by_bitmaps(encoded: Encoded, min_count: int) -> Pairs:
    run, bitmaps = encoded.lines.run, item_bitmaps(encoded, range(2, encoded.largest + 1))
    counter = item_counter(encoded, bitmaps)
    every = run.store("association/pairs/every", items=encoded.items, width=encoded.width)
    counts = run.view(
        "association/bitmap/counts", holders=counter.holders, candidates=every, is_sparse=False, **counter.context
    )
    pairs = run.store("association/pairs/frequent", "pairs", counter.hint, counts=counts, min_count=min_count)
    return Pairs(pairs, bitmaps=bitmaps)


def cheapest_method(encoded: Encoded, min_count: int) -> str:
    width, visits, dialect = encoded.width, encoded.pair_visits, encoded.lines.run.dialect
    per_visit = dialect.words_per_bit_set / (4 if dialect.has_counter_arrays else 2)
    if visits >= FEW_PAIRS and item_bitmap_cost(encoded, encoded.sizes, width**2 / 2) < visits * per_visit:
        return "bitmaps"
    return method_for(dialect, width, visits, min_count)


def method_for(dialect: Dialect, width: int, visits: int, min_count: int) -> str:
    """Counters while their array is small or few are touched; else buckets, if most of those stay light."""
    if visits < FEW_PAIRS or width**2 < QUICK_CELLS or not dialect.has_counter_arrays:
        return "counters"
    light = min_count / (LIGHTER_THAN_COUNTERS if width**2 < ARRAY_CELLS else 1)
    return "buckets" if visits / (width * slots_for(width, visits)) < light else "counters"
