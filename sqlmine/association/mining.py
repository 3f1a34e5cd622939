"""From open baskets to their frequent itemsets: settle the threshold, and run Apriori."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sqlmine.association.apriori import apriori, count_pairs, numbered_lines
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


@dataclass(frozen=True)
class Mining:
    """After mining a focus, the counts of the `lattice` are those within it, until it is tallied."""

    universe: Universe
    encoded: Encoded
    lattice: Lattice
    min_count: int
    strata: Strata | None

    def tally(self) -> Tally:
        """Count every itemset in each stratum of all the baskets."""
        universe, encoded, run = self.universe, self.encoded, self.universe.run
        if encoded.lines is universe.lines:
            return tally(encoded, self.lattice)
        items = run.store(
            "association/scope/widened_items",
            everywhere=universe.items,
            focus=encoded.items,
            focus_items=encoded.items.rows,
            common=encoded.common_items,
        )
        everywhere = encode(universe.lines, items, 1, strata=self.strata or Strata.SIZE)
        universe.announce(everywhere.kept_lines, everywhere.repeats, everywhere.is_whole)
        return tally(everywhere, self.lattice)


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
    if min_count:
        return Mining(universe, encoded, apriori(encoded, search, min_count), min_count, strata)
    return Mining(universe, encoded, *_mine_quickly(encoded, search, floor), strata)


def suggest_count(encoded: Encoded, size: int) -> int | None:
    """A threshold at which some itemset of one or two items is frequent."""
    lines, run = encoded.lines, encoded.lines.run
    floor = max(1, _lines_of(run, encoded.items, 200))
    if size == 1:
        numbered = numbered_lines(replace(encoded, repeats=1), floor, frequent=True)
        best: int | None = run.fetch_one("association/most_baskets", lines=numbered)[0]
        return best
    with suppress(LimitError):
        pairs = count_pairs(replace(encode(lines, encoded.items, floor), ancestry=encoded.ancestry), Search(), 1)
        return max(_top_counts(run, pairs.counts, 1), default=None)
    return None


def _mine_quickly(encoded: Encoded, search: Search, floor: int) -> tuple[Lattice, int]:
    """Mine at the lowest threshold, of a ladder read off the pair counts, that fits a small budget."""
    pairs = count_pairs(encoded, search, floor)
    counts = _top_counts(encoded.lines.run, pairs.counts, WANTED_PAIRS)
    ranks = (WANTED_PAIRS >> halvings for halvings in range(WANTED_PAIRS.bit_length()))
    ladder = sorted({counts[rank - 1] if rank <= len(counts) else floor for rank in ranks})
    quickly = replace(search, budget=min(search.budget, QUICK_BUDGET))
    for min_count in ladder:
        with suppress(LimitError):
            return apriori(encoded, quickly, min_count, pairs), min_count
    return apriori(encoded, search, ladder[-1] + 1, pairs), ladder[-1] + 1


def _top_counts(run: Run, pairs: Table, rows: int) -> list[int]:
    return [int(count) for (count,) in run.fetch("association/pairs/top_counts", pairs=pairs, rows=rows)]


def _lines_of(run: Run, items: Table, rank: int) -> int:
    found = run.fetch("association/item_lines", items=items, id=rank)
    return int(found[0][0]) if found else 0
