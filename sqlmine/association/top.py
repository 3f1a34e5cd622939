"""The best K rows, with no threshold to guess."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol, TypeVar

from sqlmine.association.mining import Mining
from sqlmine.association.thresholds import Search
from sqlmine.engine.values import Sql, Table
from sqlmine.errors import LimitError

log = logging.getLogger("sqlmine")

# A row's count is never below these measures (for shares, once multiplied by the baskets).
COUNTS = ("count", "excess", "customers")
SHARES = ("support", "leverage")
BUDGET_SHARE = 10  # a search that nobody asked for by name gets a tenth of the budget


class Attempt(Protocol):
    @property
    def mining(self) -> Mining: ...
    @property
    def table(self) -> Table: ...


A = TypeVar("A", bound=Attempt)


def search_threshold(attempt: Callable[[Search], A], search: Search, top: int | None, by: str) -> A:
    """`attempt` gives at most `top` rows. Lower the threshold until no rarer row could be among them."""
    best = attempt(search)
    universe = best.mining.universe
    if search.has_threshold or not universe.lines.baskets:
        return best
    while top and (lower := _lower_count(best, top, by)):
        try:
            best = attempt(replace(search, min_count=lower, budget=search.budget // BUDGET_SHARE + 1))
        except LimitError:
            log.warning(f"A count of {lower} is too much work, so rarer rows than these were not ranked.")
            break
    count = best.mining.min_count
    log.warning(
        f"No threshold was given, so this uses --min-count {count} (support {count / universe.lines.baskets:.3g})."
    )
    return best


def _lower_count(best: Attempt, top: int, by: str) -> int | None:
    count, universe = best.mining.min_count, best.mining.universe
    if best.table.rows < top * universe.segments:
        return count // 2 or None
    if by not in COUNTS + SHARES:
        return None
    in_baskets = Sql(f"{by} * count / support" if by in SHARES else by)  # segments differ in their baskets
    (least,) = universe.run.fetch_one("association/least", rows=best.table, column=in_baskets)
    needed = max(1, math.ceil(least - 1e-6))
    return max(needed, count // 2) if needed < count else None
