"""Store a source as a table, once."""

import logging
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlmine.checks import check_positive
from sqlmine.engine.database import Database
from sqlmine.engine.store import Publication, Stored
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Column, Kind, Name, Sql, Table
from sqlmine.errors import GuardError, InputError
from sqlmine.results.result import check_table, empty_source
from sqlmine.sources.baskets import is_basket_per_line
from sqlmine.sources.corrections import refuse_corrected
from sqlmine.sources.files import data_files
from sqlmine.sources.ledger import LEDGER, Ledger
from sqlmine.sources.options import Expected, folded
from sqlmine.sources.rows import FIRST_ROWS, Rows, copied, count_rows, flag_value
from sqlmine.sources.source import Source
from sqlmine.sources.text.rows import TextRows
from sqlmine.sources.widening import fits_float, united, wider_kind
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")

_KEYS = ("basket", "item")


class Loaded(NamedTuple):
    table: str
    rows: int  # those added
    files: int
    files_skipped: int  # as they, or copies of them, were loaded


def load(
    db: Database,
    source: object,
    *,
    into: str,
    append: bool = False,
    replace: bool = False,
    layout: str | None = None,
    min_rows: int | None = None,
    where: str | None = None,
    **file_options: Any,
) -> Loaded:
    """Store the source as the table `into`. With `append`, add the files that the table does not hold yet.

    If the files to add or write hold fewer than `min_rows` rows, raise GuardError and change nothing.
    """
    check_positive(min_rows, "--min-rows", or_zero=True)
    if append and replace:
        raise InputError("--append keeps the table's rows and --replace drops them. Choose one.")
    if layout not in (None, "lines"):
        raise InputError("load stores a table as it is, so the only layout it takes is lines. Name others when mining.")
    opened, name = Source(db, source, where=where, **file_options), Name.parse(into)
    if not (append or replace) and db.is_named and db.home.find(name):
        raise InputError(f"The table {name} already exists.\nTry: --append, --replace, or another name")
    existing = check_table(db, name, replace=True)
    kept = existing if append else None
    found = (files := opened.files) and data_files(str(opened.source), files)
    reading = f"{where or ''}\n{opened.file_options.sheet or ''}"
    with Ledger(db, name, kept, reading, is_stream=opened.is_stream) as ledger:
        files = ledger.new_files(found)
        skipped = len(found) - len(files)
        if found and not files:
            log.warning(
                f"Added nothing: {name} already holds {'this file' if skipped == 1 else 'these files'}. "
                f"To load one again whose rows you deleted, delete its row from {LEDGER}."
            )
            return Loaded(into, 0, 0, skipped)
        expected = Expected(basket_per_line=layout == "lines" or None)
        for file in filter(ledger.has_name_of, files):
            assert kept
            with opened.open(expected, [file]) as rows:
                refuse_corrected(rows, db.home, kept)
        with opened.open(expected, files or None) as rows:
            if existing:
                rows.origin.protect_table(db.home, existing)
            if kept:
                count = _append(db, rows, name, kept, ledger, min_rows)
            else:
                count = _create(db, rows, name, existing, ledger, min_rows)
    note = f", and passed over {counted(skipped, 'file')} that it holds" if skipped else ""
    log.info(f"{'Added' if kept else 'Wrote'} {counted(count, 'row')} to the table {name}{note}.")
    return Loaded(into, count, len(files), skipped)


def _create(db: Database, rows: Rows, name: Name, existing: Stored | None, ledger: Ledger, min_rows: int | None) -> int:
    columns = {column.name: column for column in rows.columns}
    _keep_keys_as_typed(rows, columns)
    is_direct = db.home is rows.run.engine and not (existing or min_rows or db.home.log.control.is_checking)
    if isinstance(rows, TextRows) and is_direct and any(map(rows.first_values, rows.columns)):

        def publish(select: str) -> None:  # straight from the file, with no copy in memory
            _publish(db, Publication(db.local, Table(f"{subquery(select)} AS source", 0), name, False), ledger)

        rows.pour(columns, (), publish)
        stored = db.home.find(name)
        assert stored
        count = count_rows(rows.run, rows.run.dialect.quote_name(stored.name))
        rows.say_what_was_read(count)
        return count
    table = rows.run.store("sources/all", "loaded", relation=rows.read(columns).sql)
    _check_rows(rows, table.rows, min_rows, name)
    if existing and not table.rows:
        raise empty_source(rows.origin, f"The table {name}")
    _publish(db, Publication(rows.run.engine, table, name, existing is not None), ledger, has_rows=table.rows > 0)
    return table.rows


def _append(db: Database, rows: Rows, name: Name, existing: Stored, ledger: Ledger, min_rows: int | None) -> int:
    home, run = db.home, rows.run
    target = home.dialect.quote_name(existing.name)
    present = {folded(column.name): column for column in home.describe_table(existing.name)}
    if extra := [column.name for column in rows.columns if folded(column.name) not in present]:
        raise InputError(
            f"{rows.origin.title} has columns that {name} has not: {', '.join(extra)}. Nothing was added.\n"
            "Add them to the table, or load every file again with --replace."
        )
    columns = {present[folded(column.name)].name: column for column in rows.columns}
    if absent := [column.name for column in present.values() if column.name not in columns]:
        log.warning(f"{rows.origin.title} has no {', '.join(absent)}, which will be missing on its rows.")
    stored = [present[folded(column)] for column in columns]
    untyped = _untyped(db, target, stored) if ledger.made_table and run.engine is db.local else []
    whole = [c.name for c in stored if c.kind is Kind.INTEGER or c.name in untyped or _is_whole_key(db, target, c)]
    _keep_keys_as_typed(rows, {name: columns[name] for name in whole})
    verbatim = [column.name for column in stored if column.kind is Kind.TEXT and column.name not in untyped]
    new = rows.read(columns, verbatim)
    filled = run.fetch_one("sources/filled", relation=new.sql, columns=new.columns)
    given = [column for column, count in zip(new.columns, filled, strict=True) if count]
    if min_rows:
        _check_rows(rows, count_rows(run, new.sql) if given else 0, min_rows, name)
    if not given:
        return 0
    offset = 0
    if is_basket_per_line(rows) and present["basket"].kind is Kind.INTEGER:  # number on from the baskets there
        offset = home.fetch(render("sources/last_basket", home.dialect, {"table": target}))[0][0] or 0
    wider = {c.name: kind for c in given if (kind := wider_kind(run, present[folded(c.name)], c, new.sql))}
    wider |= {c.name: c.kind for c in given if c.name in untyped and c.kind is not present[folded(c.name)].kind}
    if wider:
        old = _stored_rows(db, rows, existing, wider, ledger)
        floats = [column for column in run.describe(old) if wider.get(column.name) is Kind.FLOAT]
        wider |= {column.name: Kind.TEXT for column in floats if not fits_float(run, old, column)}
        log.warning(f"Changing {_changes(wider)} in {name}, so that it can hold the new values.")
        if texts := [column for column, kind in wider.items() if kind is Kind.TEXT and column not in untyped]:
            log.warning(
                "The stored values become text in their plain form: 1.10 as 1.1, 1,200 as 1200, dates as ISO. To keep "
                f"them as typed, load every file again with --replace --as-text {flag_value(','.join(texts))}"
            )
        if any(column.name in texts and column.kind is not Kind.TEXT for column in given):
            new = rows.read(columns, [*verbatim, *texts])
    table = run.store("sources/appended", relation=new.sql, columns=given, offset=int(offset))
    if not wider:
        _publish(db, Publication(run.engine, table, name, False, append=True), ledger)
    else:
        _publish(db, Publication(run.engine, united(run, old, table, wider), name, True), ledger)
    return table.rows


def _is_whole_key(db: Database, table: Sql, column: Column) -> bool:
    """Whether it is a key or item that is stored as text, and begins with none such as 8.0."""
    if column.kind is not Kind.TEXT or folded(column.name) not in _KEYS:
        return False
    context = {"relation": table, "columns": [column], "as_text": True}
    first = db.home.fetch_first(render("sources/values", db.home.dialect, context), FIRST_ROWS)
    return not any(value and value.endswith(".0") for (value,) in first)


def _untyped(db: Database, table: Sql, columns: list[Column]) -> list[str]:
    """The columns that have had no value yet, so that nothing has settled their type."""
    home = db.home
    first_rows = subquery(render("sources/first_rows", home.dialect, {"relation": table, "rows": FIRST_ROWS}))
    for relation in first_rows, table:  # the first rows nearly always spare reading the rest
        if columns:
            (filled,) = home.fetch(render("sources/filled", home.dialect, {"relation": relation, "columns": columns}))
            columns = [column for column, count in zip(columns, filled, strict=True) if not count]
    return [column.name for column in columns]


def _stored_rows(db: Database, rows: Rows, stored: Stored, wider: Mapping[str, Kind], ledger: Ledger) -> Sql:
    """The table's rows in the embedded engine, to be rewritten. Only a table that load made may change its types."""
    if not ledger.made_table or rows.run.engine is not db.local:
        raise InputError(
            f"The values of {rows.origin.title} do not fit the types of {stored.name.parts[-1]}. Nothing was added.\n"
            f"Change {_changes(wider)} in the table, or name a missing-value mark with --missing."
        )
    old: Sql = db.home.dialect.quote_name(stored.name)
    if db.home is db.local:
        return old
    typed = {column.name: column for column in db.home.describe_table(stored.name) if column.kind is not Kind.TEXT}
    return copied(db.home, f"SELECT * FROM {old}", db, rows.run, typed)


def _changes(wider: Mapping[str, Kind]) -> str:
    return ", ".join(f"{column} to {kind.value}" for column, kind in wider.items())


def _keep_keys_as_typed(rows: Rows, columns: Mapping[str, Column]) -> None:
    """Keys and items become numbers only if they are whole ones, which give back the same text."""
    if isinstance(rows, TextRows):
        keys = [name for name in columns if folded(name) in _KEYS]
        single = [key for key in keys if not any(value.startswith("[") for value in rows.first_values(columns[key]))]
        rows.keep_spelling(single, as_keys=True)


def _check_rows(rows: Rows, count: int, min_rows: int | None, name: Name) -> None:
    if min_rows and count < min_rows:
        raise GuardError(
            f"{rows.origin.title} gave {counted(count, 'row')} for {name}, and --min-rows is {min_rows:,}. "
            "Nothing was changed. Check the source and --where."
        )


def _publish(db: Database, publication: Publication, ledger: Ledger, has_rows: bool = True) -> None:
    db.home.publish([publication, *ledger.publications(has_rows)], db.local)
