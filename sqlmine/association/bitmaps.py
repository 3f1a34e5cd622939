"""Bitmaps of baskets: one per item over all baskets, or one per pair over the baskets of its rarer item.

Items' bitmaps are cheap to build and long to count with. Pairs' bitmaps are the reverse.
"""

import math
from collections.abc import Sequence

from sqlmine.association.counting import Counter
from sqlmine.association.encoding import Encoded
from sqlmine.association.lattice import Level
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql, Table

NEGLIGIBLE_WORDS = 1e8  # building this much takes a fraction of a second, so prefer the shorter bitmaps
# Each stratum's places start at a multiple of this many blocks, so that a block's number tells its stratum.
BLOCKS_PER_STRATUM = 2**24
STORED_SHARE = 1 / 8  # of the rows that fit in memory at once, for the bitmaps of one level


def counter_for(
    encoded: Encoded,
    pairs: Level,
    candidates: Table,
    *,
    tails: Table | None = None,
    built: Table | None = None,
    stratified: bool = False,
) -> Counter:
    """The cheaper counter, given the `candidates` of three items and what counting the pairs left behind."""
    run, width = encoded.lines.run, encoded.width
    if pairs.has_counts and _prefers_item_bitmaps(encoded, pairs, candidates):
        return item_counter(encoded, built or item_bitmaps(encoded, stratified), stratified)
    needed = run.store("association/bitmap/needed_pairs", level=pairs.table, candidates=candidates)
    context = {"pairs": needed, "width": width, "stratum_span": _stratum_span(run, stratified)}
    parts = [
        run.view("association/bitmap/pair_words", tails=part, **context)
        for part in _tails_in_parts(encoded, tails, needed, stratified)
    ]
    return _counter(run, _packed(run, parts), needed.rows, width, stratified * BLOCKS_PER_STRATUM * len(parts))


def item_bitmaps(encoded: Encoded, stratified: bool = False) -> Table:
    run = encoded.lines.run
    span = _stratum_span(run, stratified)
    return _packed(run, [run.view("association/bitmap/item_words", baskets=encoded.baskets, stratum_span=span)])


def item_counter(encoded: Encoded, bitmaps: Table, stratified: bool = False) -> Counter:
    run = encoded.lines.run
    holders = run.view("association/bitmap/item_holders", base=run.spread(bitmaps), words=_words(run))
    return _counter(run, bitmaps, encoded.common_items, 0, stratified * BLOCKS_PER_STRATUM, holders)


def item_bitmap_cost(encoded: Encoded, candidates: float) -> float:
    """In words ANDed: building the items' bitmaps, and counting that many candidates with them."""
    dialect = encoded.lines.run.dialect
    blocks = math.ceil(encoded.baskets.rows / 64 / dialect.words_per_block)
    return encoded.common_lines * dialect.words_per_bit_set + candidates * blocks * dialect.words_per_block


def _prefers_item_bitmaps(encoded: Encoded, pairs: Level, candidates: Table) -> bool:
    run = encoded.lines.run
    (bits,) = run.fetch_one("association/bitmap/bits_to_set", level=pairs.table)
    pair_cost = (int(bits) + encoded.common_lines / 4) * run.dialect.words_per_bit_set
    # The more candidates a pair gives, the more levels there are to come.
    all_candidates = candidates.rows * max(1.5, candidates.rows / pairs.table.rows / 4)
    return pair_cost > max(NEGLIGIBLE_WORDS, item_bitmap_cost(encoded, all_candidates))


def _counter(
    run: Run, base: Table, bitmaps: int, width: int, stratum_blocks: int, holders: Sql | None = None
) -> Counter:
    """An itemset's last bitmap is numbered `item_1 * width + item`."""
    context: dict[str, object] = {"base": base, "words": _words(run), "width": width, "stratum_blocks": stratum_blocks}
    most_itemsets = (run.engine.batch_rows or math.inf) * STORED_SHARE * bitmaps / max(1, base.rows)
    return Counter(run, "association/bitmap", context, Hint.JOINS_AS_WRITTEN, holders, max(bitmaps, most_itemsets))


def _stratum_span(run: Run, stratified: bool) -> int:
    return stratified * BLOCKS_PER_STRATUM * 64 * run.dialect.words_per_block


def _words(run: Run) -> list[Sql]:
    return [Sql(f"word_{i}") for i in range(1 if run.dialect.has_fast_bit_strings else run.dialect.words_per_block)]


def _packed(run: Run, parts: Sequence[Sql]) -> Table:
    form = "bits" if run.dialect.has_fast_bit_strings else "columns"
    contexts = [
        {"bitmap_words": part, "words": _words(run), "part": number, "parts": len(parts)}
        for number, part in enumerate(parts)
    ]
    return run.store_parts(f"association/bitmap/blocks_of_{form}", contexts, "bitmaps", Hint.JOINS_AS_WRITTEN)


def _tails_in_parts(encoded: Encoded, tails: Table | None, needed: Table, stratified: bool) -> list[Sql]:
    """Numbering the tails sorts them, so take them a part at a time. Each part pads every bitmap."""
    run = encoded.lines.run
    batch = run.engine.batch_rows or math.inf
    if tails:
        slices = run.engine.slices(tails, math.ceil(tails.rows / batch))
        return [run.view("association/bitmap/needed_tails", tails=part, pairs=needed) for part in slices]
    # In memory a pair weighs about a quarter of a gathered line, and a tail three times as much.
    weight = encoded.pair_visits / 4 + 3 * encoded.common_lines
    slices = run.engine.slices(encoded.baskets, math.ceil(weight / batch))
    return [
        run.view("association/tails", baskets=baskets, fewest=2, pairs=needed, stratified=stratified)
        for baskets in slices
    ]
