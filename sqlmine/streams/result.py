"""What is frequent in a stream so far."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlmine.engine.database import Database
from sqlmine.engine.run import Run
from sqlmine.engine.store import Publication
from sqlmine.engine.values import Sql
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result
from sqlmine.streams.plan import Plan
from sqlmine.streams.state import Memory
from sqlmine.streams.tally import Report

_YEARS = range(-62_000_000_000, 253_000_000_000)  # the seconds that a datetime can hold


class StreamCounts(Result):
    noun = "itemsets"
    supersedes: Sequence[str] = ()  # tables that hold an earlier report of the same run

    def __init__(
        self, db: Database, run: Run, report: Report, plan: Plan, memory: Memory, origin: Origin, is_verified: bool
    ) -> None:
        facts, window = memory.facts, plan.window
        self.seen = facts.closed + facts.open  # baskets, in all runs
        order = [Sql("count_high DESC"), Sql("count_low DESC"), Sql("items")]
        super().__init__(db, run, report.table, order=order, origin=origin, source_rows=self.seen)
        self.statements = [*memory.run.statements]
        self.total = report.total  # the baskets in the window, or their weight
        self.threshold = report.threshold
        self.min_support, self.error = float(plan.min_support), float(plan.error)
        self.window, self.max_size = plan.settings["window"], plan.max_size
        self.counters = report.capacity
        self.is_verified = is_verified
        self.window_start: datetime | None = None  # itself outside the window
        self.window_end: datetime | None = None
        if window.is_timed and window.step and self.seen:
            end = window.end(report.now)
            if end in _YEARS and end - window.length in _YEARS:
                self.window_start, self.window_end = (
                    datetime.fromtimestamp(t, UTC) for t in (end - window.length, end)
                )

    def publication(self, table: str, replace: bool, loses_rows: bool = True) -> Publication:
        return super().publication(table, replace or table in self.supersedes, loses_rows)
