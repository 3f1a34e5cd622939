"""Count the frequent pairs, by any of the five methods."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.association.encoding import Encoded
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Sql, Table

ARRAY_BITS = 23  # a counter array of 2^23 cells takes 75 MB a thread
MOST_SLOT_BITS = 8  # the size of fn.slot_mask


class Pairs(NamedTuple):
    counts: Table  # parent, item, baskets
    tails: Table | None = None  # what is left of the baskets for longer itemsets, if the method trimmed them


@dataclass(frozen=True)
class PairCounter:
    steps: Steps
    min_count: int | Sql
    key: list[Column]
    numbered_lines: Callable[[bool], Sql]  # of frequent items only, or of all
    baskets: Sql
    width: int | Sql
    visits: int = 0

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
        occurrences = self._occurrences(self._tails())
        return Pairs(
            self._store("counters", self._array_of(cells), occurrences=occurrences, width=self.width, cells=cells)
        )

    def _buckets(self) -> Pairs:
        item_bits = self.width.bit_length() if isinstance(self.width, int) else 0
        slot_bits = min(MOST_SLOT_BITS, max(5, ARRAY_BITS - item_bits))
        slots = 2**slot_bits - 1  # an array keeps one more cell, for NULL
        tails = self._tails()
        buckets = self.steps.store(
            "association/pairs/heavy_buckets",
            "",
            self._array_of(2 ** (item_bits + slot_bits)),
            tails=tails,
            slots=slots,
            width=self.width,
            min_count=self.min_count,
        )
        heavy = self.steps.store("association/pairs/heavy_tails", tails=tails, buckets=buckets, slots=slots)
        return Pairs(self._store("exact", occurrences=self._occurrences(heavy)), heavy)

    def _tails(self) -> Sql:
        return self.steps.view("association/tails", baskets=self.baskets)

    def _occurrences(self, tails: Sql) -> Sql:
        return self.steps.view("association/pairs/occurrences", tails=tails)

    def _array_of(self, cells: int | None) -> Hint | None:
        """Clearing and scanning an array pays only if enough pairs land in it."""
        return Hint.COUNTER_ARRAY if cells and self.visits > cells else None

    def _store(self, template: str, hint: Hint | None = None, **context: object) -> Table:
        return self.steps.store(f"association/pairs/{template}", "pairs", hint, min_count=self.min_count, **context)


def cheapest_method(encoded: Encoded, min_count: int) -> str:
    """Counters while they fit an array or few are touched; buckets where most of them will be light."""
    if encoded.width**2 < 2**ARRAY_BITS or encoded.pair_visits < 1_000_000:
        return "counters"
    bucket_load = encoded.pair_visits / min(encoded.width * 2**MOST_SLOT_BITS, 2**ARRAY_BITS)
    return "buckets" if bucket_load < min_count else "counters"
