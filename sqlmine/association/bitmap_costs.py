"""Which baskets are cheaper to count in items' bitmaps, and which in pairs'. Costs are in words ANDed.

In items' bitmaps every basket costs a bit for each candidate. In pairs' bitmaps it costs the square of its size.
"""

import math
from collections.abc import Mapping

from sqlmine.association.encoding import Encoded
from sqlmine.association.lattice import Level
from sqlmine.engine.values import Sql, Table

NEGLIGIBLE_WORDS = 1e8  # a fraction of a second: not worth longer bitmaps, or two kinds
BLOCKS_TO_MERGE = 3  # adding up a candidate's two counts
# Measured, as multiples of the dialect's `words_per_bit_set`.
LINE, NEW_WORD, TAIL, PAIR_SEEN, PAIR_SET = 0.6, 4, 2.2, 0.15, 0.25


def item_bitmap_cost(encoded: Encoded, sizes: Mapping[int, int], candidates: float) -> float:
    """Building the items' bitmaps over so many baskets of each size, and counting that many candidates with them."""
    dialect, words = encoded.lines.run.dialect, sum(sizes.values()) / 64
    lines = sum(size * baskets for size, baskets in sizes.items())
    building = LINE * lines + NEW_WORD * min(lines, words * encoded.common_items)
    blocks = math.ceil(words / dialect.words_per_block)
    return building * dialect.words_per_bit_set + candidates * blocks * dialect.words_per_block


def least_size_for_item_bitmaps(
    encoded: Encoded, pairs: Level, candidates: Table, min_count: int | Sql, is_trimmed: bool
) -> int:
    """Smaller baskets go into pairs' bitmaps. Once `is_trimmed` to their heavy pairs, they are not divided."""
    run, dialect, none = encoded.lines.run, encoded.lines.run.dialect, encoded.largest + 1
    if not pairs.has_counts or not candidates.rows or not encoded.pair_visits:
        return none
    if encoded.baskets.rows <= 64 * dialect.words_per_block:  # no bitmap is shorter than one block
        return 0
    context = {"level": pairs.table, "items": encoded.items, "candidates": candidates, "min_count": min_count}
    first_items, lines, bits, triples = map(int, run.fetch_one("association/bitmap/workload", **context))
    # The more triples a pair gives, the more levels there are to come.
    all_candidates = candidates.rows * (1 + (min(triples, candidates.rows) / pairs.table.rows / 2.5) ** 2)
    needed = lines / encoded.common_lines / (4 if is_trimmed else 1)
    per_pair = needed * PAIR_SEEN + PAIR_SET * bits / encoded.pair_visits
    sizes = {size: baskets for size, baskets in encoded.sizes.items() if size > 2}

    def in_pairs(size: int) -> float:
        building = (needed * TAIL * size + per_pair * math.comb(size, 2)) * dialect.words_per_bit_set
        return building + all_candidates / 64 * min(1, size * needed / first_items)

    def cost(least: int) -> float:
        large = {size: baskets for size, baskets in sizes.items() if size >= least}
        small = sum(in_pairs(size) * baskets for size, baskets in sizes.items() if size < least)
        merging = NEGLIGIBLE_WORDS + all_candidates * BLOCKS_TO_MERGE * dialect.words_per_block
        return small + item_bitmap_cost(encoded, large, all_candidates) + merging * bool(small and large)

    if cost(none) < NEGLIGIBLE_WORDS:
        return none
    step = math.ceil(len(sizes) / 64)
    return min([none, 0, *([] if is_trimmed else sorted(sizes)[::step])], key=cost)
