"""Refuse a level before it is counted, if it would be too large."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

from sqlmine.association.encoding import Encoded
from sqlmine.association.lattice import Level
from sqlmine.association.thresholds import Search
from sqlmine.errors import LimitError
from sqlmine.wording import counted

VISITS_PER_CANDIDATE = 100  # a pair seen in a basket costs about a hundredth of a candidate


@dataclass(frozen=True)
class Budget:
    """The itemsets found so far, and the next level's candidates, must number at most `search.budget`."""

    encoded: Encoded
    search: Search
    min_count: int

    def check_pairs(self) -> None:
        encoded, budget = self.encoded, self.search.budget
        candidates = math.comb(encoded.common_items, 2)
        in_largest = math.comb(encoded.largest, 2)
        at_most = min(candidates, encoded.pair_visits // self.min_count)
        if in_largest > budget:
            raise self._refusal(
                f"One basket holds {encoded.largest:,} items that may be frequent, or {in_largest:,} pairs",
                ["--where to leave that basket out", "a higher --min-count", f"--budget {2 * in_largest}"],
            )
        if encoded.pair_visits > VISITS_PER_CANDIDATE * budget:
            raise self._refusal(
                f"The baskets hold {encoded.pair_visits:,} pairs, which cost as much as "
                f"{encoded.pair_visits // VISITS_PER_CANDIDATE:,} candidates",
                ["a higher --min-count", f"--budget {2 * encoded.pair_visits // VISITS_PER_CANDIDATE}"],
            )
        if at_most > budget:
            raise self._refusal(
                f"At a count of {self.min_count:,}, up to {at_most:,} pairs may be frequent",
                [f"--min-count {encoded.pair_visits // budget + 1} --max-size 2", f"--budget {2 * at_most}"],
            )

    def check_next(self, level: Level, found: int) -> int:
        """Return the number of candidates that `level` gives, before any are pruned."""
        room = self.search.budget - found
        too_many = self._too_many_implied(level.size - 1, room)
        candidates, implied, their_baskets = self._outlook(level, self.min_count, too_many)
        if implied >= too_many:
            together = implied + level.size - 1
            fitting = max(size for size in range(1, together + 1) if _subsets(together, size) <= self.search.budget)
            raise self._refusal(
                f"{together:,} items are all in the same {counted(their_baskets, 'basket')} "
                f"(the largest holds {self.encoded.largest:,}), so every subset of them is frequent",
                [f"--max-size {min(fitting, level.size)}", f"--min-count {their_baskets + 1}"],
            )
        if candidates > room:
            higher = _first(lambda count: self._outlook(level, count, too_many)[0] <= room // 50, self.min_count)
            raise self._refusal(
                f"A count of {self.min_count:,} is too low for these baskets (the largest holds "
                f"{self.encoded.largest:,} common items): {found:,} itemsets are found, and level "
                f"{level.size + 1} has {candidates:,} candidates",
                [f"--max-size {level.size}", f"--min-count {higher}", "a higher --budget"],
            )
        return candidates

    def _too_many_implied(self, parent_size: int, room: int) -> int:
        """The fewest implied children of one parent whose subsets alone would overflow the room."""
        depth = (self.search.max_size or self.encoded.largest) - parent_size
        sizes = range(2, self.encoded.largest + 1)
        return next((n for n in sizes if _subsets(n, depth) - n > room), self.encoded.largest + 1)

    def _outlook(self, level: Level, min_count: int, many_implied: int) -> tuple[int, int, int]:
        ordered, implied, baskets = self.encoded.lines.run.fetch_one(
            "association/outlook", level=level.table, min_count=min_count, many_implied=many_implied
        )
        return int(ordered) // 2, implied, baskets

    def _refusal(self, cause: str, ways: list[str]) -> LimitError:
        return over_budget(cause, self.search.budget, ways)


def over_budget(cause: str, budget: int, ways: list[str]) -> LimitError:
    return LimitError(f"{cause}. That is past the budget of {budget:,}.\nTry: {', or '.join(ways)}")


def _subsets(items: int, max_size: int) -> int:
    # 64 terms already pass any budget.
    return sum(math.comb(items, size) for size in range(1, min(items, max_size, 64) + 1))


def _first(fits: Callable[[int], bool], count: int) -> int:
    return next(filter(fits, (math.ceil(count * 1.5**step) for step in itertools.count(1))))
