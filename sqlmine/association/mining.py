"""From open baskets to their frequent itemsets: settle the threshold, and run Apriori."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlmine.association.apriori import apriori, count_pairs
from sqlmine.association.encoding import Encoded, Strata, encode
from sqlmine.association.lattice import Lattice
from sqlmine.association.scope import Universe
from sqlmine.association.tally import Tally, tally
from sqlmine.association.thresholds import Search
from sqlmine.engine.run import Run
from sqlmine.engine.values import Table
from sqlmine.errors import LimitError
from sqlmine.sources.baskets import Lines

# With no threshold given: look at the commonest items, keep the commonest pairs, and stay quick.
TRIED_ITEMS = 4000
WANTED_PAIRS = 2000
QUICK_BUDGET = 500_000
CANDIDATES_PER_LINE, LEAST_BUDGET = 5, 10_000  # in a small table, two long baskets that agree could spend it all


@dataclass(frozen=True)
class Mining:
    """After mining a focus, the counts of the `lattice` are those within it, until it is tallied."""

    universe: Universe
    lattice: Lattice
    min_count: int
    tally: Callable[[], Tally]  # counts every itemset in each stratum of all the baskets


def mine(universe: Universe, search: Search, strata: Strata | None = None, focus: Lines | None = None) -> Mining:
    """`strata` says how the itemsets will be tallied, if at all."""
    run, focus = universe.run, focus or universe.focus
    lines = focus or universe.lines
    items = run.store("association/items", lines=focus.sql) if focus else universe.items
    min_count = universe.count_for(search)
    floor = min_count or max(2 if lines.baskets < 1000 else 5, _lines_of(run, items, TRIED_ITEMS) + 1)
    encoded = replace(encode(lines, items, floor, strata=None if focus else strata), ancestry=universe.ancestry)
    if not focus:
        universe.announce(encoded.kept_lines, encoded.repeats, encoded.is_whole)
    elif not strata:
        universe.announce(
            int(run.fetch_one("association/item_summary", items=universe.items, min_count=1)[1]), None, False
        )
    lattice, min_count = (
        (apriori(encoded, search, min_count), min_count) if min_count else _mine_quickly(encoded, search, floor)
    )
    return Mining(universe, lattice, min_count, lambda: tally(_everywhere(universe, encoded, strata), lattice))


def _everywhere(universe: Universe, encoded: Encoded, strata: Strata | None) -> Encoded:
    """All the baskets, with the items numbered as in the focus that was mined."""
    if encoded.lines is universe.lines:
        return encoded
    numbering = {"focus": encoded.items, "focus_items": encoded.items.rows, "common": encoded.common_items}
    items = universe.run.store("association/scope/widened_items", everywhere=universe.items, **numbering)
    everywhere = encode(universe.lines, items, 1, strata=strata or Strata.SIZE)
    universe.announce(everywhere.kept_lines, everywhere.repeats, everywhere.is_whole)
    return everywhere


def suggest_count(universe: Universe, size: int) -> int | None:
    """A threshold at which some itemset of one or two items is frequent."""
    run, lines = universe.run, universe.focus or universe.lines
    items = run.store("association/items", lines=lines.sql)
    floor = max(1, _lines_of(run, items, 200))
    with suppress(LimitError):
        encoded = replace(encode(lines, items, floor), ancestry=universe.ancestry)
        if size == 1:
            best: int | None = run.fetch_one("association/most_baskets", counts=encoded.item_counts())[0]
            return best
        return max(_top_counts(run, count_pairs(encoded, Search(), 1).counts, 1), default=None)
    return None


def _mine_quickly(encoded: Encoded, search: Search, floor: int) -> tuple[Lattice, int]:
    """Mine at the lowest threshold, of a ladder read off the pair counts, that fits a small budget."""
    pairs = count_pairs(encoded, search, floor)
    counts = _top_counts(encoded.lines.run, pairs.counts, WANTED_PAIRS)
    ranks = (WANTED_PAIRS >> halvings for halvings in range(WANTED_PAIRS.bit_length()))
    ladder = sorted({counts[rank - 1] if rank <= len(counts) else floor for rank in ranks})
    in_proportion = min(QUICK_BUDGET, max(LEAST_BUDGET, CANDIDATES_PER_LINE * encoded.kept_lines))
    # Past the top rung no pair is left, so that one may cost more.
    for min_count in ladder:
        budget = min(search.budget, QUICK_BUDGET if min_count == ladder[-1] else in_proportion)
        with suppress(LimitError):
            return apriori(encoded, replace(search, budget=budget), min_count, pairs), min_count
    return apriori(encoded, search, ladder[-1] + 1, pairs), ladder[-1] + 1


def _top_counts(run: Run, pairs: Table, rows: int) -> list[int]:
    return [int(count) for (count,) in run.fetch("association/pairs/top_counts", pairs=pairs, rows=rows)]


def _lines_of(run: Run, items: Table, rank: int) -> int:
    found = run.fetch("association/item_lines", items=items, id=rank)
    return int(found[0][0]) if found else 0
