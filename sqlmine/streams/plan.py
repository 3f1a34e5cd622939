"""The options of a stream, checked."""

import math
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.checks import Number, check_positive, exact
from sqlmine.errors import InputError, LimitError
from sqlmine.streams.windows import Window

MOST_COUNTERS = 20_000_000
MOST_SIZE = 10
MOST_BASKET = 10_000
MOST_SUBSETS = 10_000_000  # of one size, in one basket
BATCH_ROWS = 4_000_000


@dataclass(frozen=True)
class Plan:
    min_support: Fraction
    error: Fraction
    window: Window
    max_size: int
    max_basket: int
    max_basket_size: int | None  # longer baskets are left out
    time: str | None
    batch_rows: int

    @classmethod
    def checked(
        cls,
        min_support: Number,
        error: Number,
        window: str,
        max_size: int,
        max_basket: int | None,
        max_basket_size: int | None,
        time: str | None,
        batch_rows: int | None,
    ) -> "Plan":
        support, share = exact(min_support, "--min-support"), exact(error, "--error")
        for value, flag in ((max_size, "--max-size"), (max_basket, "--max-basket"), (batch_rows, "--batch-rows")):
            check_positive(value, flag)
        if not (support and share):
            raise InputError("--min-support and --error must be above 0. For exact counts, add --verify.")
        if 1 / (support * share) > MOST_COUNTERS:
            raise too_many_counters(math.ceil(1 / (support * share)))
        if max_size > MOST_SIZE:
            raise LimitError(f"--max-size is at most {MOST_SIZE} on a stream.\nTry: sqlmine itemsets")
        parsed = Window.parse(window, support * share)
        if time and not parsed.is_timed:
            raise InputError("--time goes with a window of time.\nTry: --window sliding:7d, or leave --time out")
        longest = max_basket or _longest_basket(max_size)
        return cls(support, share, parsed, max_size, longest, max_basket_size, time, batch_rows or BATCH_ROWS)

    @property
    def tolerance(self) -> Fraction:
        """The share of the baskets by which a counter may fall short."""
        return self.window.tolerance_of_counters(self.min_support * self.error)

    @property
    def is_timed_by_arrival(self) -> bool:
        return self.window.is_timed and not self.time

    @property
    def settings(self) -> dict[str, str]:
        """What a state's counters depend on, by flag."""
        window = self.window
        return {
            "min-support": f"{float(self.min_support):.12g}",
            "error": f"{float(self.error):.12g}",
            "window": window.kind + (f":{window.length}{'s' * window.is_timed}" if window.length else ""),
            "max-size": str(self.max_size),
            "time": self.time or "",
        }


def too_many_counters(counters: int) -> LimitError:
    return LimitError(
        f"This takes {counters:,} counters, and the limit is {MOST_COUNTERS:,}.\n"
        "Try: a higher --min-support or --error, or a lower --max-size"
    )


def _longest_basket(max_size: int) -> int:
    lengths = range(max_size, MOST_BASKET + 1)
    return next((n - 1 for n in lengths if math.comb(n, max_size) > MOST_SUBSETS), MOST_BASKET)
