"""Find the dirty data in a source."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlmine.engine.constants import by_column, written_out
from sqlmine.engine.database import Database
from sqlmine.engine.values import Column, Kind, Sql
from sqlmine.errors import GuardError, InputError
from sqlmine.profile.baskets import BasketSummary, profile_baskets
from sqlmine.profile.columns import ColumnProfiler
from sqlmine.profile.findings import ColumnSummary, Finding, flag, share
from sqlmine.results.result import Result, noting_options
from sqlmine.sources.baskets import Baskets, is_basket_per_line, lines_of
from sqlmine.sources.layouts.choice import Wanted
from sqlmine.sources.options import folded
from sqlmine.sources.rows import ColumnNames, Rows, count_rows
from sqlmine.sources.text.rows import TextRows
from sqlmine.wording import counted

FAILED = "failed check"


class Exposure(NamedTuple):
    """How far some columns go to identify a row."""

    columns: list[str]
    singled_out: int
    k: int
    narrowed: int  # rows in groups of fewer than k, with those singled out


class Profile(Result):
    """The findings as a table, and the small summaries behind them."""

    noun = "findings"
    findings: list[Finding]
    summaries: list[ColumnSummary]
    baskets: BasketSummary | None
    exposure: Exposure | None
    checks: dict[str, int]  # each expectation, with the rows that fail it

    def check(self) -> None:
        """Raise GuardError if an expectation failed."""
        if failed := [
            f"{condition} fails on {counted(rows, 'row')}" for condition, rows in self.checks.items() if rows
        ]:
            raise GuardError(f"{self.origin.title} is not as expected: {'; '.join(failed)}.")


@noting_options
def profile_data(
    db: Database,
    source: object,
    *,
    expect: str | Sequence[str] = (),
    identifiers: ColumnNames | None = None,
    k: int = 5,
    no_baskets: bool = False,
    **reading: Any,
) -> Profile:
    """Profile each column, and the baskets if there are any. `reading` takes the keywords of Baskets."""
    if k < 2:
        raise InputError(f"--k is the smallest group that hides a person, so it is 2 or more; not {k}.")
    conditions = [expect] if isinstance(expect, str) else list(expect)
    ignore = reading.get("ignore") if reading.get("layout") in ("onehot", "columns") else reading.pop("ignore", None)
    baskets = Baskets(db, source, **reading)
    with baskets.open_rows() as rows:
        wanted, run = baskets.wanted, rows.run
        has_baskets = not wanted.is_silent or {"basket", "item"} <= {folded(column.name) for column in rows.columns}
        keys = _keys(rows, wanted) if has_baskets else set()
        has_baskets = has_baskets and not no_baskets
        identifying = rows.columns_named(identifiers or (), "--identifiers")
        ignored = rows.columns_named(ignore or (), "--ignore")
        aliases = {column.name: f"column_{place}" for place, column in enumerate(rows.columns)}
        picked: dict[str, Column | Sql] = {aliases[column.name]: column for column in rows.columns}
        picked |= {f"check_{place}": Sql(f"({condition}\n)") for place, condition in enumerate(conditions)}
        read = rows.read(picked, [aliases[name] for name in keys], quietly=has_baskets)
        columns = dict(zip(aliases, read.columns, strict=False))
        count = count_rows(run, read.sql)

        typings = rows.typings if isinstance(rows, TextRows) and not rows.where else {}
        marks = {name: typing.marks for name, typing in typings.items() if typing.marks and name not in keys}
        profiler = ColumnProfiler(run, read.sql, count, keys, marks)
        if not is_basket_per_line(rows):
            profiler.profile({c.name: columns[c.name] for c in rows.columns if c not in ignored})
        failures = _failures(rows, read.sql, dict(zip(conditions, read.columns[len(aliases) :], strict=True)), columns)
        findings = [*(finding for finding in failures.values() if finding.row_count), *profiler.findings]
        exposure = None
        if identifying:
            context = {"source": read.sql, "columns": [columns[column.name] for column in identifying], "k": k}
            singled_out, narrowed = map(int, run.fetch_one("profile/identifiers", **context))
            exposure = Exposure([column.name for column in identifying], singled_out, k, narrowed)
            findings += _exposed(exposure, count)
        run.drop(read.sql)
        summary = None
        if has_baskets:
            summary, in_baskets = profile_baskets(lines_of(rows, wanted, {}))
            findings += in_baskets

        values = [[v.replace("\0", "␀") if isinstance(v, str) else v for v in finding] for finding in findings]
        types = dict.fromkeys(Finding._fields, str) | {"row_count": int}
        table = run.finish("profile/findings", findings=written_out(run.dialect, by_column(types, values)))
        order = [Sql("column_name NULLS LAST, finding, row_count DESC NULLS LAST, example NULLS LAST, detail")]
        profile = Profile(db, run, table, order=order, origin=rows.origin, source_rows=count)
    profile.findings, profile.summaries, profile.baskets = findings, profiler.summaries, summary
    profile.exposure, profile.checks = exposure, {condition: f.row_count for condition, f in failures.items()}
    return profile


def _keys(rows: Rows, wanted: Wanted) -> set[str]:
    """The columns that name baskets or items, and so are kept as typed."""
    named = rows.columns_named(wanted.basket or (), "--basket")
    named += [rows.column(wanted.item, "--item")] if wanted.item else []
    usual = {name for name in ("basket", "item") if not getattr(wanted, name)}
    return {column.name for column in rows.columns if column in named or folded(column.name) in usual}


def _failures(rows: Rows, source: Sql, checks: dict[str, Column], columns: dict[str, Column]) -> dict[str, Finding]:
    """As in a CHECK constraint, a row on which the condition is NULL passes."""
    if not checks:
        return {}
    truths = (Kind.BOOLEAN,) if rows.dialect.has_booleans else (Kind.BOOLEAN, Kind.INTEGER)
    if odd := next((condition for condition, column in checks.items() if column.kind not in truths), None):
        raise InputError(f'--expect takes a condition, such as "age between 0 and 120"; not {odd}.')
    subjects = [_subject(condition, list(columns)) for condition in checks]
    pairs = [(check, columns[name]) for check, name in zip(checks.values(), subjects, strict=True)]
    found = iter(rows.run.fetch_one("profile/expectations", source=source, checks=pairs))
    return {
        condition: Finding(name, FAILED, int(next(found)), next(found), condition, flag("--where", condition))
        for condition, name in zip(checks, subjects, strict=True)
    }


def _subject(condition: str, names: list[str]) -> str:
    """The first column that the condition names."""
    places = {
        n: m.start() for n in names if (m := re.search(rf"(?<!\w){re.escape(n)}(?!\w)", condition, re.IGNORECASE))
    }
    return min(places, key=lambda name: (places[name], -len(name)), default=names[0])


def _exposed(exposure: Exposure, rows: int) -> list[Finding]:
    """No example is given, since it would be the very values that identify someone."""
    names, fix = ", ".join(exposure.columns), f"{flag('--ignore', exposure.columns[0])}, or coarser values"
    counts = {
        "singled out": (exposure.singled_out, "have values that no other row has"),
        f"narrowed to fewer than {exposure.k}": (exposure.narrowed, f"are in groups of fewer than {exposure.k}"),
    }
    return [
        Finding(names, finding, count, None, f"{share(count, rows)} of the rows {meaning}", fix)
        for finding, (count, meaning) in counts.items()
        if count
    ]
