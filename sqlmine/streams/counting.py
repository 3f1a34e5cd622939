"""Frequent items and itemsets of an endless feed."""

import logging
import os
import time as clock
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlmine.checks import Number
from sqlmine.engine.database import Database
from sqlmine.engine.run import Run, start_run
from sqlmine.errors import GuardError, InputError
from sqlmine.results.result import noting_options
from sqlmine.results.state import StateFile, open_state_file
from sqlmine.sources.baskets import Baskets
from sqlmine.streams.batches import Feed
from sqlmine.streams.feeds import Feeds
from sqlmine.streams.plan import Plan
from sqlmine.streams.result import StreamCounts
from sqlmine.streams.state import FORMAT, Facts, Memory, recall
from sqlmine.streams.tally import Report, Tally
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")

EVERY = 5.0
KEPT_STATEMENTS = 500
LONGEST_WAIT = 1.0  # for a pipe's batch, between looks at a followed source, and between saves


@noting_options
def count_stream(
    db: Database,
    source: object,
    *,
    min_support: Number = 0.01,
    error: Number = 0.1,
    window: str = "landmark",
    max_size: int = 1,
    max_basket: int | None = None,
    time: str | None = None,
    order: str | None = None,
    state: str | os.PathLike[str] | None = None,
    verify: bool = False,
    follow: bool = False,
    every: float | None = None,
    batch_rows: int | None = None,
    on_report: Callable[[StreamCounts], object] | None = None,
    **reading: Any,
) -> StreamCounts:
    """Every itemset in a `min_support` share of the window's baskets, and none below `1 - error` times that share.

    It returns when the feed has no more for now. Until then, and for ever with `follow`, `on_report` gets the counts
    so far `every` so many seconds; it ends the call by returning False. Other keywords are those of `Baskets`.
    """
    baskets = Baskets(db, source, **reading)
    plan = Plan.checked(
        min_support, error, window, max_size, max_basket, baskets.wanted.max_basket_size, time, batch_rows
    )
    if every is not None and not every > 0:
        raise InputError(f"--every takes a number of seconds above 0, not {every}.")
    path = None if state is None else Path(state).expanduser()
    feeds = Feeds(baskets, plan, order, path, follow, min(LONGEST_WAIT, (every or EVERY) / 2))
    if verify and (follow or baskets.source.is_stream or plan.is_timed_by_arrival):
        raise InputError(
            "--verify reads the source again, so it takes no pipe, no --follow, and no window of time without --time."
        )
    db.check_open()
    is_kept = path and (path.exists() or not db.home.log.control.is_checking)
    with (
        start_run(db.local) as run,
        open_state_file(db.local, path, FORMAT) if path and is_kept else nullcontext() as file,
    ):
        memory = recall(run, file, plan.settings | feeds.settings)
        feed = feeds.open(memory.facts)
        stream = _Stream(db, plan, memory, feed, file, every or EVERY, on_report)
        stream.pour(feeds.patience if follow and not feed.is_live else None)
        stream.say_what_was_read()
        return stream.result(feeds if verify else None)


class _Enough(Exception):
    """The listener wants no more."""


class _Stream:
    def __init__(
        self,
        db: Database,
        plan: Plan,
        memory: Memory,
        feed: Feed,
        file: StateFile | None,
        every: float,
        on_report: Callable[[StreamCounts], object] | None,
    ) -> None:
        self._db, self._plan, self._memory, self._feed, self._file = db, plan, memory, feed, file
        self._every, self._on_report = every, on_report
        self._tally = Tally(plan, memory)
        self._saved_rows = 0
        self._saved_at = self._reported_at = clock.monotonic()

    def pour(self, pause: float | None) -> None:
        """With a `pause`, look for more for ever."""
        try:
            self._feed.pour(self._tally.take, self._settle)
            while pause is not None:
                self._settle()
                self._feed.rest()
                clock.sleep(pause)
                self._feed.pour(self._tally.take, self._settle)
        except _Enough:
            pass
        self._save()

    def result(self, feeds: Feeds | None = None) -> StreamCounts:
        """With `feeds`, verified by a second pass."""
        with start_run(self._db.local) as run:
            report = self._tally.report(run)
            if feeds and report.table.rows:
                report = self._verified(run, report, feeds)
            return StreamCounts(self._db, run, report, self._plan, self._memory, self._feed.origin, bool(feeds))

    def say_what_was_read(self) -> None:
        tally, facts = self._tally, self._memory.facts
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in tally.left_out.items())
        giants = f", {counted(tally.giants, 'basket')} dropped by --max-basket-size" if tally.giants else ""
        log.log(
            logging.WARNING if reasons or tally.remarks else logging.INFO,
            f"Read {counted(tally.rows, 'row')}{' (each a basket of one item)' * tally.has_singles}: "
            f"{counted(facts.closed + facts.open, 'basket')} so far{giants}, "
            f"{counted(tally.left_out.total(), 'row')} left out{reasons and f' ({reasons})'}"
            f"{''.join('; ' + remark for remark in tally.remarks)}.",
        )

    def _settle(self) -> None:
        self._db.home.log.control.raise_if_stopped()
        del self._memory.run.statements[:-KEPT_STATEMENTS]
        now = clock.monotonic()
        is_due = self._on_report is not None and now - self._reported_at >= self._every
        # A pipe's lines cannot be read again, so each of its batches is saved.
        if self._tally.rows > self._saved_rows and (
            is_due or self._feed.is_live or now - self._saved_at > LONGEST_WAIT
        ):
            self._save()
        if is_due and self._on_report:
            self._reported_at = now - (now - self._reported_at) % self._every
            if self._on_report(self.result()) is False:
                raise _Enough

    def _save(self) -> None:
        if self._file and not self._db.home.log.control.is_checking:
            self._memory.save(self._file)
        self._saved_rows, self._saved_at = self._tally.rows, clock.monotonic()

    def _verified(self, run: Run, first: Report, feeds: Feeds) -> Report:
        plan, facts, window = self._plan, self._memory.facts, self._plan.window
        if window.step and window.counts_baskets:  # its end is known now, so one pane can be the window
            plan = replace(plan, window=replace(window, step=window.length, origin=int(first.now)))
        again = Memory(run, Facts(dict(facts.settings)), {})
        tally = Tally(plan, again, only=first.table)
        feeds.open(again.facts, facts).pour(tally.take, lambda: None)
        before, now = facts.closed + facts.open, again.facts.closed + again.facts.open
        if before != now:
            raise GuardError(
                f"--verify found {counted(now, 'basket')}, and {before:,} were counted: the source has changed, or no "
                "longer holds them all. The state is saved.\nTry: the same without --verify"
            )
        return tally.report(run)._replace(capacity=first.capacity)
