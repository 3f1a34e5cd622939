"""Bitmaps of baskets: one per item over all baskets, or one per pair over the baskets of its rarer item.

Items' bitmaps are cheap to build and long to count with. Pairs' bitmaps are the reverse.
So large baskets may go into the first kind, and small ones into the second.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.bitmap_costs import least_size_for_item_bitmaps
from sqlmine.association.counting import Counter, LevelCounter
from sqlmine.association.encoding import Encoded
from sqlmine.association.lattice import Level
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql, Table

# Each stratum's places start at a multiple of this many blocks, so that a block's number tells its stratum.
BLOCKS_PER_STRATUM = 2**24
STORED_SHARE = 1 / 8  # of the rows that fit in memory at once, for the bitmaps of one level


@dataclass
class Summed:
    """Counts each part of the baskets with its own counter."""

    run: Run
    parts: list[Counter]
    stratified: bool

    def count(self, level: Level, candidates: Table) -> Sql:
        counts = [part.count(level, candidates) for part in self.parts]
        return self.run.view("association/bitmap/summed", parts=counts, stratified=self.stratified)

    def close(self) -> None:
        for part in self.parts:
            part.close()

    @property
    def hint(self) -> Hint | None:
        return self.parts[0].hint


def counter_for(
    encoded: Encoded,
    pairs: Level,
    candidates: Table,
    min_count: int | Sql,
    *,
    tails: Table | None = None,
    built: Table | None = None,
    stratified: bool = False,
) -> LevelCounter:
    """The cheapest counter, given the `candidates` of three items and what counting the pairs left behind."""
    least = least_size_for_item_bitmaps(encoded, pairs, candidates, min_count, is_trimmed=bool(tails))
    small, large = range(3, least), range(max(3, least), encoded.largest + 1)
    counters = []
    if large:
        whole = built if not small else None
        counters.append(item_counter(encoded, whole or item_bitmaps(encoded, large, stratified), stratified))
    if small or not large:
        counters.append(_pair_counter(encoded, small, pairs, candidates, tails, stratified))
    return Summed(encoded.lines.run, counters, stratified) if counters[1:] else counters[0]


def item_bitmaps(encoded: Encoded, sizes: range, stratified: bool = False) -> Table:
    run = encoded.lines.run
    baskets = run.view("association/bitmap/sized_baskets", baskets=encoded.baskets, sizes=sizes)
    span = _stratum_span(run, stratified)
    return _packed(run, [run.view("association/bitmap/item_words", baskets=baskets, stratum_span=span)])


def item_counter(encoded: Encoded, bitmaps: Table, stratified: bool = False) -> Counter:
    run = encoded.lines.run
    holders = run.view("association/bitmap/item_holders", base=run.spread(bitmaps), words=_words(run))
    return _counter(run, bitmaps, encoded.common_items, 0, stratified * BLOCKS_PER_STRATUM, holders)


def _pair_counter(
    encoded: Encoded, sizes: range, pairs: Level, candidates: Table, tails: Table | None, stratified: bool
) -> Counter:
    run, width = encoded.lines.run, encoded.width
    needed = run.store("association/bitmap/needed_pairs", level=pairs.table, candidates=candidates)
    context = {"pairs": needed, "width": width, "stratum_span": _stratum_span(run, stratified)}
    parts = [
        run.view("association/bitmap/pair_words", tails=part, **context)
        for part in _tails_in_parts(encoded, sizes, tails, needed, stratified)
    ]
    return _counter(run, _packed(run, parts), needed.rows, width, stratified * BLOCKS_PER_STRATUM * len(parts))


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


def _tails_in_parts(encoded: Encoded, sizes: range, tails: Table | None, needed: Table, stratified: bool) -> list[Sql]:
    """Numbering the tails sorts them, so take them a part at a time. Each part pads every bitmap."""
    run = encoded.lines.run
    batch = run.engine.batch_rows or math.inf
    if tails:
        slices = run.engine.slices(tails, math.ceil(tails.rows / batch))
        return [run.view("association/bitmap/needed_tails", tails=part, pairs=needed) for part in slices]
    # In memory a pair weighs about a quarter of a gathered line, and a tail three times as much.
    weight = sum((math.comb(size, 2) / 4 + 3 * size) * count for size, count in encoded.sizes.items() if size in sizes)
    slices = [
        run.view("association/bitmap/sized_baskets", baskets=baskets, sizes=sizes)
        for baskets in run.engine.slices(encoded.baskets, math.ceil(weight / batch))
    ]
    return [
        run.view("association/tails", baskets=part, fewest=2, pairs=needed, stratified=stratified, parts=1)
        for part in slices
    ]
