"""A source divided by day or by another column: what changed, and the lines of some of its partitions."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from sqlmine.association.incremental.state import Partition
from sqlmine.checks import check_positive
from sqlmine.engine.values import Column, Kind, Literal, Sql, Table
from sqlmine.errors import InputError, LimitError
from sqlmine.sources.baskets import Carried, Lines

log = logging.getLogger("sqlmine")

LAST_DAY = (date.max - date(1970, 1, 1)).days
MOST_PARTITIONS = 20_000
NO_NUMBER = -(2**62)  # the partition of rows with no time


@dataclass(frozen=True)
class Increments:
    """The options of an incremental run."""

    state: Path
    time: str
    window: int | None
    updated_at: str | None

    @classmethod
    def checked(
        cls, state: str | os.PathLike[str] | None, time: str | None, window: int | None, updated_at: str | None
    ) -> "Increments | None":
        if (state, time, window, updated_at) == (None,) * 4:
            return None
        if state is None or time is None:
            raise InputError("An incremental run needs both --state FILE and --time COLUMN.")
        check_positive(window, "--window")
        return cls(Path(state).expanduser(), time, window, updated_at)

    @property
    def carried(self) -> dict[str, Carried]:
        wanted = {"line_time": (self.time, "--time"), "updated_at": (self.updated_at, "--updated-at")}
        return {name: Carried(column, flag, verbatim=False) for name, (column, flag) in wanted.items() if column}


class Partitioned:
    def __init__(self, lines: Lines, window: int | None) -> None:
        self._lines, self._run = lines, lines.run
        time = lines.carried["line_time"]
        self._is_numbered = time.kind.is_time or time.kind is Kind.INTEGER
        if window and not self._is_numbered:
            raise InputError(
                f"--window counts days, so --time must hold dates or whole numbers, not {time.kind.value}."
            )
        self._every_line, self._every_basket = (
            self._run.view("association/incremental/parted", lines=rows, time=time, no_number=NO_NUMBER)
            for rows in (lines.sql, lines.every_basket)
        )
        self.present = self._fingerprints(self._every_line, [*lines.key, lines.item])
        if lines.every_basket != lines.sql:  # a basket with no items counts too
            of_lines = {partition.value: partition.fingerprint for partition in self.present}
            self.present = self._fingerprints(self._every_basket, lines.key)
            for partition in self.present:
                partition.fingerprint = f"{partition.fingerprint} {of_lines.get(partition.value)}"
        if window:
            self._keep_last(window)

    def lines_of(self, partitions: Sequence[Partition]) -> Lines:
        """Their lines, each with its partition's `side`."""
        lines = self._lines
        sql = self._of(self._every_line, [*lines.key, lines.item], partitions)
        key = [*lines.key, Column("side", Kind.INTEGER, "")]
        return replace(lines, sql=sql, key=key, baskets=sum(partition.baskets for partition in partitions))

    def count_baskets(self, changed: Sequence[Partition]) -> int:
        """Note each changed partition's baskets. Return how many have lines in two partitions."""
        key = self._lines.key
        among = self._of(self._every_basket, key, changed) if len(changed) < len(self.present) else None
        everywhere = self._of(self._every_basket, key, self.present)
        rows = self._run.fetch("association/incremental/baskets_by_part", lines=everywhere, among=among, key=key)
        counts = {side: baskets for side, baskets, _ in rows}
        for partition in changed:
            partition.baskets = counts.get(partition.side, 0)
        return sum(spanning for *_, spanning in rows)

    def as_one(self) -> Lines:
        """The lines of the window, with baskets whole across partitions."""
        lines = self._lines
        every_basket = self._of(self._every_basket, lines.key, self.present)
        _, baskets = self._run.fetch_one("sources/census", raw=every_basket, baskets=every_basket, key=lines.key)
        return replace(lines, sql=self.lines_of(self.present).sql, baskets=baskets)

    def _of(self, rows: Sql, columns: Sequence[Column], partitions: Sequence[Partition]) -> Sql:
        values = [partition.value for partition in partitions]
        parts: Table = self._run.store(
            "association/incremental/parts", parts=[(Literal(p.value), p.side) for p in partitions]
        )
        bounds = [Literal(min(values)), Literal(max(values))] if self._is_numbered else None
        return self._run.view(
            "association/incremental/lines_of", lines=rows, columns=columns, parts=parts, bounds=bounds
        )

    def _fingerprints(self, rows: Sql, columns: Sequence[Column]) -> list[Partition]:
        found = self._run.fetch(
            "association/incremental/fingerprints",
            lines=rows,
            columns=columns,
            updated_at=self._lines.carried.get("updated_at"),
            most=MOST_PARTITIONS + 1,
        )
        if len(found) > MOST_PARTITIONS:
            raise LimitError(f"--time has over {MOST_PARTITIONS:,} values. Name a column of dates, or a coarser one.")
        return [Partition(*row) for row in sorted(found)]

    def _keep_last(self, days: int) -> None:
        timeless = sum(partition.lines for partition in self.present if partition.value == NO_NUMBER)
        if timeless:
            log.warning(f"{timeless:,} lines have no time, so they are in no window.")
        dated = [partition for partition in self.present if partition.value != NO_NUMBER]
        if dated:
            self._check_latest(int(dated[-1].value), days)
        self.present = [partition for partition in dated if int(partition.value) > int(dated[-1].value) - days]

    def _check_latest(self, latest: int, days: int) -> None:
        """One mistyped date would otherwise move the window away from all the data."""
        if not self._lines.carried["line_time"].kind.is_time:
            if 19_000_101 <= latest <= 21_001_231:
                raise InputError(f"--window counts days, and {latest} looks like a date's digits. Make --time a date.")
            if latest > 10**9:
                raise InputError(
                    f"--window counts days, and {latest} looks like seconds since 1970. Make --time a date."
                )
            return
        end = date(1970, 1, 1) + timedelta(min(latest, LAST_DAY))
        if end > date.today() + timedelta(1):
            raise InputError(
                f"The latest day is {end}, which is in the future, and the window would end there.\n"
                "Try: --where, to leave such lines out"
            )
        log.info(f"The window is the {days:,} days up to {end}.")
