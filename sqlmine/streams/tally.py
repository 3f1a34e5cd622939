"""Take batches into a stream's memory, and say what is frequent."""

import math
import time
from collections import Counter
from typing import NamedTuple

from sqlmine.engine.run import Run
from sqlmine.engine.transfer import transfer
from sqlmine.engine.values import Sql, Table
from sqlmine.errors import InputError, LimitError
from sqlmine.streams.batches import Batch, Reach, place_literal
from sqlmine.streams.plan import MOST_COUNTERS, Plan, too_many_counters
from sqlmine.streams.state import Memory
from sqlmine.streams.summaries import Members, Summary, count_type, merge, summarise

ROUNDING = 1e-12  # of a sum of weights
LATEST_SECOND = 10**11  # the year 5138, but in milliseconds 1973


class Extent(NamedTuple):
    baskets: int
    last_place: str
    latest: float | None
    longest: int | None
    is_mixed: bool
    with_giants: int


class Report(NamedTuple):
    table: Table
    total: float  # the baskets in the window, or their weight
    threshold: float
    capacity: int
    now: float


class Tally:
    """Given the table of an earlier report, it counts only those itemsets, and exactly."""

    def __init__(self, plan: Plan, memory: Memory, only: Table | None = None) -> None:
        self._plan, self._memory, self._only = plan, memory, only
        self.rows = 0
        self.left_out: Counter[str] = Counter()
        self.giants = 0
        self.has_singles = False
        self.remarks: dict[str, None] = {}

    def take(self, batch: Batch) -> Reach | None:
        run, most = batch.run, self._plan.max_basket_size
        if not batch.key and self._plan.max_size > 1:
            raise InputError(
                f"Nothing puts the items of {batch.title} in baskets, so there are no itemsets for --max-size.\n"
                "Try: --basket COLUMN, or --layout lines for a basket a line"
            )
        self.has_singles |= not batch.key
        self.rows += batch.rows
        self.left_out += batch.left_out
        self.remarks |= dict.fromkeys(batch.remarks[: max(0, 5 - len(self.remarks))])
        if batch.rows == batch.left_out["for a missing value"]:
            return None
        self._check_kind(batch)
        lines, baskets = self._baskets(batch)
        extent = self._extent(batch, baskets)
        if not extent.with_giants:
            return None
        edge, reach, still_open, open_with_giants = None, None, 0, 0
        if batch.place and (batch.is_reread or batch.may_continue):
            edge = place_literal(run.dialect, extent.last_place, batch.place.kind)
            still_open, start, open_with_giants = run.fetch_one("streams/open", baskets=baskets, edge=edge, most=most)
            reach = Reach(start, extent.last_place)
        self.giants += extent.with_giants - extent.baskets
        self._count(batch, lines, baskets, extent, edge, still_open)
        unfinished = None
        if edge and not batch.is_reread:
            context = {"key": batch.key, "edge": edge, "most": most or self._plan.max_basket}
            unfinished = self._memory.run.store("streams/unfinished", lines=lines, baskets=baskets, **context)
            self.giants -= open_with_giants - still_open  # it will be seen again
        self._memory.put(unfinished=unfinished)
        return reach

    def report(self, run: Run) -> Report:
        plan, facts, window = self._plan, self._memory.facts, self._plan.window
        then = facts.now or 0
        now = max(then, time.time()) if plan.is_timed_by_arrival else then
        if not (summary := self._summary):
            return Report(run.finish("streams/nothing", count_type=count_type(run, plan)), 0, 0, 0, now)
        first_pane, remnant = window.first_whole_pane(now)
        context: dict[str, object] = {
            "panes": summary.panes,
            "first_pane": first_pane,
            "decay": window.decay(now - then),
        }
        total, capacity = run.fetch_one("streams/window_total", **context)
        total += remnant
        threshold = (
            plan.min_support * total * (1 - ROUNDING) if window.is_damped else math.ceil(plan.min_support * total)
        )
        context |= {"remnant": remnant, "threshold": threshold, "count_type": count_type(run, plan)}
        return Report(
            run.finish("streams/report", counters=summary.counters, **context), total, threshold, capacity, now
        )

    @property
    def _summary(self) -> Summary | None:
        tables = self._memory.tables
        return Summary(tables["panes"], tables["counters"]) if "panes" in tables else None

    def _check_kind(self, batch: Batch) -> None:
        facts, kind = self._memory.facts, batch.item.kind.value
        if facts.item_kind not in (None, kind):
            raise InputError(
                f"The items of {batch.title} are of type {kind}, and those counted before are of type "
                f"{facts.item_kind}. Write the whole feed with one type of item."
            )
        facts.item_kind = kind

    def _baskets(self, batch: Batch) -> tuple[Sql, Sql]:
        """The distinct lines, and the baskets."""
        run, context = batch.run, {"place": batch.place, "time": batch.time}
        if not batch.key:
            singles = run.view("streams/singles", raw=batch.raw, item=batch.item, **context)
            return singles, singles
        unfinished = self._memory.tables.get("unfinished") if batch.may_continue else None
        run.share(key=batch.key)
        if unfinished and batch.is_start:  # a new file may number its baskets afresh
            new = run.view("streams/lines", parts=batch.parts, unfinished=None, **context)
            if not run.fetch("streams/goes_on", lines=new, unfinished=unfinished):
                batch.closes_open, unfinished = True, None
        lines = run.view("streams/lines", parts=batch.parts, unfinished=unfinished, **context)
        lines = run.store("streams/distinct_lines", lines=lines)
        return lines, run.store("streams/baskets", lines=lines, since=batch.since)

    def _extent(self, batch: Batch, baskets: Sql) -> Extent:
        if not (batch.key or batch.place or batch.time):  # spares a scan
            usable = batch.rows - batch.left_out["for a missing value"]
            return Extent(usable, "", None, 1, False, usable)
        plan, run = self._plan, batch.run
        may_mix = batch.is_cut and batch.may_continue
        extent = Extent(*run.fetch_one("streams/extent", baskets=baskets, most=plan.max_basket_size, may_mix=may_mix))
        if extent.longest and extent.longest > plan.max_basket:
            key = run.fetch_one("streams/longest", baskets=baskets, key=batch.key, size=extent.longest)
            which = f"The basket {', '.join(map(str, key))}" if batch.may_continue else "A basket"
            raise LimitError(
                f"{which} of {batch.title} has {extent.longest:,} items, and --max-basket is {plan.max_basket:,}. "
                f"Memory grows with a basket's length.\nTry: --max-basket {extent.longest}, or "
                f"--max-basket-size {plan.max_basket} to leave such baskets out"
            )
        if batch.time and batch.time.kind.is_number and (extent.latest or 0) > LATEST_SECOND:
            raise InputError(
                f"--time takes numbers as seconds, and {extent.latest:.0f} in {batch.title} looks like a smaller unit "
                "since 1970. Write dates or seconds there."
            )
        if extent.is_mixed:
            raise InputError(
                f"The lines of different baskets are mixed in {batch.title}, and a stream needs each basket's lines "
                "together.\nTry: sorting the feed by basket, or sqlmine itemsets"
            )
        return extent

    def _count(self, batch: Batch, lines: Sql, baskets: Sql, extent: Extent, edge: Sql | None, still_open: int) -> None:
        plan, memory, run = self._plan, self._memory, batch.run
        facts, window = memory.facts, plan.window
        keeps_open = batch.closes_open or not (batch.is_reread or batch.may_continue)
        seen = facts.closed + facts.open * keeps_open
        arrival = time.time() if plan.is_timed_by_arrival else None
        now: float = seen + extent.baskets
        if window.is_timed:
            now = max((t for t in (facts.now, arrival, extent.latest) if t is not None), default=0)
        closed = seen + extent.baskets - still_open
        first_pane, _ = window.first_whole_pane(now if window.is_timed else closed)
        oldest = None if first_pane is None else first_pane - 1
        stamped = (run.store if batch.key else run.view)(
            "streams/stamped",
            baskets=baskets,
            columns=batch.key or [Sql("item")],
            edge=edge,
            most=plan.max_basket_size,
            seen=seen if window.counts_baskets else None,
            arrival=arrival,
            now=float(now),
            half_life=window.is_damped and float(window.length),
            step=window.step and float(window.step),
            origin=float(window.origin),
            expired=None if oldest is None else float(window.origin + (oldest - 1) * window.step),
        )
        items = run.view("streams/members", lines=lines, stamped=stamped, key=batch.key) if batch.key else stamped
        members = Members(stamped, items, batch.key, is_one_pane=not (window.step or edge))
        merged = merge(
            memory.run,
            run,
            summarise(run, members, plan, self._candidates(run)),
            self._summary,
            self._only is not None,
            decay=1 if facts.now is None else window.decay(now - facts.now),
            first_pane=oldest,
            keeps_open=keeps_open,
            count_type=count_type(memory.run, plan),
        )
        if merged.counters.rows > MOST_COUNTERS:
            raise too_many_counters(merged.counters.rows)
        memory.put(**merged._asdict())
        facts.closed, facts.open, facts.now = closed, still_open, now

    def _candidates(self, run: Run) -> list[Table] | None:
        if self._only is None:
            return None
        local, sizes = self._memory.run, range(1, self._plan.max_size + 1)
        views = [local.view("streams/candidates", reported=self._only, size=size) for size in sizes]
        return [transfer(local.engine, view, run) for view in views]
