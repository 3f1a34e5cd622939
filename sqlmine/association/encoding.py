"""From lines to numbered items, and baskets that are lists of those numbers."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from enum import Flag, auto
from itertools import accumulate

from sqlmine.engine.engine import Hint
from sqlmine.engine.values import Kind, Sql, Table
from sqlmine.sources.baskets import Lines

# Up to here rare items are gathered too, which costs little and lets every repeated line be counted.
SMALL_SOURCE_LINES = 3_000_000
HASHES = 2**63
SAMPLED_BASKETS_PER_PART = 500
BANDS = 16  # more than there are; by side and by size, a stratum is side * BANDS + band


class Strata(Flag):
    """What the baskets are divided by, for a tally."""

    SIZE = auto()
    SIDE = auto()


@dataclass(frozen=True)
class Encoded:
    """Items are numbered from the most common down. The common ones have enough lines to be frequent."""

    lines: Lines
    items: Table
    baskets: Table
    common_items: int
    common_lines: int
    kept_lines: int  # those that name a basket and an item
    repeats: int
    is_whole: bool  # whether `repeats` and the baskets' sizes take in rare items too
    sizes: dict[int, int]  # how many baskets have each number of common items
    ancestry: Table | None = None  # items with the groups above them, which make no pair

    @property
    def width(self) -> int:
        """A bound above the number of every common item."""
        return self.common_items + 1

    @property
    def pair_visits(self) -> int:
        """Pairs of common items, summed over the baskets."""
        return sum(math.comb(size, 2) * baskets for size, baskets in self.sizes.items())

    @property
    def largest(self) -> int:
        return max(self.sizes, default=0)

    def item_counts(self) -> Sql:
        """A relation of each common item's `id`, and its distinct `lines`."""
        return (
            self.lines.run.view("association/item_counts", baskets=self.baskets, items=self.items)
            if self.repeats
            else self.items
        )


def encode(
    lines: Lines, items: Table, min_count: int, *, strata: Strata | None = None, common: int | None = None
) -> Encoded:
    """The common items are those with `min_count` lines, or else those numbered up to `common`."""
    run = lines.run
    summary = run.fetch_one("association/item_summary", items=items, min_count=min_count)
    _, kept_lines, with_enough, common_lines = map(int, summary)
    common = with_enough if common is None else common
    by_size, by_side = (bool(strata and flag in strata) for flag in (Strata.SIZE, Strata.SIDE))
    whole = by_size or kept_lines <= SMALL_SOURCE_LINES
    gathered = kept_lines if whole else common_lines
    parts = max(1, math.ceil(gathered / (run.engine.batch_rows or math.inf)))
    context = {"lines": lines.sql, "key": lines.key, "items": items, "common": common}
    context |= {"by_size": by_size, "by_side": by_side, "bands": BANDS}
    context["whole"] = whole and with_enough < items.rows
    contexts = [context | part for part in _parts(lines, parts)]
    baskets = run.store_parts("association/baskets", contexts, hint=Hint.GATHERING)
    by_common = run.fetch("association/basket_summary", baskets=baskets)
    repeats = gathered - sum(int(distinct) for _, _, distinct in by_common)
    sizes = {size: count for size, count, _ in sorted(by_common)}
    return Encoded(lines, items, baskets, common, common_lines, kept_lines, repeats, whole, sizes)


def _parts(lines: Lines, count: int) -> list[dict[str, object]]:
    """Ranges of the baskets. A numeric key is cut as it is, so that a table kept in its order is read only once."""
    is_hashed = count == 1 or not lines.baskets or [column.kind for column in lines.key] != [Kind.INTEGER]
    edges = [HASHES * n // count for n in range(1, count)] if is_hashed else _even_cuts(lines, count)
    ranges = zip([None, *edges], [*(edge - 1 for edge in edges), None], strict=True)
    return [{"is_hashed": is_hashed, "low": low, "high": high} for low, high in ranges]


def _even_cuts(lines: Lines, count: int) -> list[int]:
    below = min(HASHES - 1, HASHES * SAMPLED_BASKETS_PER_PART * count // lines.baskets)
    sample = lines.run.fetch("association/key_sample", lines=lines.sql, key=lines.key, below=below)
    running = list(accumulate(size for _, size in sample))
    return sorted({sample[bisect_left(running, running[-1] * n / count)][0] for n in range(1, count) if sample})
