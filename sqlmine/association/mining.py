"""From open baskets to their frequent itemsets: settle the threshold, say what was read, run Apriori."""

import logging
from contextlib import suppress
from dataclasses import replace

from sqlmine.association.apriori import apriori, count_pairs, numbered_lines
from sqlmine.association.encoding import Encoded, encode, number_items
from sqlmine.association.lattice import Lattice
from sqlmine.association.thresholds import Search
from sqlmine.engine.values import Table
from sqlmine.errors import LimitError
from sqlmine.sources.baskets import Lines

log = logging.getLogger("sqlmine")

# With no threshold given: look at the commonest items, keep the commonest pairs, and stay quick.
TRIED_ITEMS = 4000
WANTED_PAIRS = 2000
QUICK_BUDGET = 500_000


def mine(lines: Lines, search: Search) -> tuple[Encoded, Lattice]:
    items = number_items(lines)
    min_count = search.count_for(lines.baskets)
    floor = min_count or max(2 if lines.baskets < 1000 else 5, _lines_of(lines, items, TRIED_ITEMS) + 1)
    encoded = encode(lines, items, floor)
    _say_what_was_read(encoded)
    return encoded, apriori(encoded, search, min_count) if min_count else _mine_quickly(encoded, search, floor)


def suggest_count(encoded: Encoded, size: int) -> int | None:
    """A threshold at which some itemset of one or two items is frequent."""
    lines = encoded.lines
    floor = max(1, _lines_of(lines, encoded.items, 200))
    if size == 1:
        numbered = numbered_lines(replace(encoded, repeats=1), floor, frequent=True)
        best: int | None = lines.run.fetch_one("association/most_baskets", lines=numbered)[0]
        return best
    with suppress(LimitError):
        pairs = count_pairs(encode(lines, encoded.items, floor), Search(), 1)
        return min(_top_counts(lines, pairs.counts, 10), default=None)
    return None


def _mine_quickly(encoded: Encoded, search: Search, floor: int) -> Lattice:
    """Mine at the lowest threshold, of a ladder read off the pair counts, that fits a small budget."""
    lines = encoded.lines
    pairs = count_pairs(encoded, search, floor)
    counts = _top_counts(lines, pairs.counts, WANTED_PAIRS)
    ranks = (WANTED_PAIRS >> halvings for halvings in range(WANTED_PAIRS.bit_length()))
    ladder = sorted({counts[rank - 1] if rank <= len(counts) else floor for rank in ranks})
    for min_count in ladder:
        with suppress(LimitError):
            lattice = apriori(encoded, replace(search, budget=min(search.budget, QUICK_BUDGET)), min_count, pairs)
            break
    else:
        min_count = ladder[-1] + 1
        lattice = apriori(encoded, search, min_count, pairs)
    if lines.baskets:
        log.warning(
            f"No threshold was given, so this uses --min-count {min_count} (support {min_count / lines.baskets:.3g})."
        )
    return lattice


def _top_counts(lines: Lines, pairs: Table, rows: int) -> list[int]:
    return [count for (count,) in lines.run.fetch("association/pairs/top_counts", pairs=pairs, rows=rows)]


def _lines_of(lines: Lines, items: Table, rank: int) -> int:
    found = lines.run.fetch("association/item_lines", items=items, id=rank)
    return int(found[0][0]) if found else 0


def _say_what_was_read(encoded: Encoded) -> None:
    lines = encoded.lines
    left_out = lines.read - encoded.kept_lines
    log.log(
        logging.WARNING if left_out else logging.INFO,
        f"Read {lines.read:,} lines: {lines.baskets:,} baskets, {encoded.items.rows:,} items, "
        f"{encoded.repeats:,} repeats merged{'' if encoded.is_whole else ' (of frequent items)'}, "
        f"{left_out:,} lines left out{' for a missing basket or item' if left_out else ''}.",
    )
