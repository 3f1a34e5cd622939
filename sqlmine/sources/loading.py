"""Store a source as a table, once."""

import logging
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlmine.engine.database import Database
from sqlmine.engine.store import Publication, Stored
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Column, Kind, Name, Sql, Table
from sqlmine.errors import GuardError, InputError
from sqlmine.results.result import check_table
from sqlmine.sources.baskets import is_basket_per_line
from sqlmine.sources.files import data_files
from sqlmine.sources.ledger import Ledger
from sqlmine.sources.options import Expected, folded
from sqlmine.sources.rows import Rows, count_rows, counted
from sqlmine.sources.source import Source
from sqlmine.sources.text.rows import TextRows

log = logging.getLogger("sqlmine")

_HOLDS = {Kind.FLOAT: (Kind.INTEGER, Kind.DECIMAL), Kind.DECIMAL: (Kind.INTEGER,), Kind.TIMESTAMP: (Kind.DATE,)}


class Loaded(NamedTuple):
    table: str
    rows: int  # those added
    files: int
    files_skipped: int  # as they had been loaded before


def load(
    db: Database,
    source: object,
    *,
    into: str,
    append: bool = False,
    replace: bool = False,
    layout: str | None = None,
    where: str | None = None,
    **file_options: Any,
) -> Loaded:
    """Store the source as the table `into`. With `append`, add the files that the table does not hold yet."""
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
            log.warning(f"Added nothing: {name} already holds {'this file' if skipped == 1 else 'these files'}.")
            return Loaded(into, 0, 0, skipped)
        with opened.open(Expected(basket_per_line=layout == "lines" or None), files or None) as rows:
            if existing:
                rows.origin.protect_table(db.home, existing)
            count = _append(db, rows, name, kept, ledger) if kept else _create(db, rows, name, existing, ledger)
    note = f", and passed over {counted(skipped, 'file')} loaded before" if skipped else ""
    log.info(f"{'Added' if kept else 'Wrote'} {counted(count, 'row')} to the table {name}{note}.")
    return Loaded(into, count, len(files), skipped)


def _create(db: Database, rows: Rows, name: Name, existing: Stored | None, ledger: Ledger) -> int:
    columns = {column.name: column for column in rows.columns}
    verbatim = _keys_as_typed(rows)
    is_direct = db.home is rows.run.engine and not existing and not db.home.log.control.is_checking
    if isinstance(rows, TextRows) and is_direct:

        def publish(select: str) -> None:  # straight from the file, with no copy in memory
            _publish(db, Publication(db.local, Table(f"{subquery(select)} AS source", 0), name, False), ledger)

        rows.pour(columns, verbatim, publish)
        stored = db.home.find(name)
        assert stored
        count = count_rows(rows.run, rows.run.dialect.quote_name(stored.name))
        rows.say_what_was_read(count)
        return count
    table = rows.run.store("sources/all", "loaded", relation=rows.read(columns, verbatim).sql)
    if existing and not table.rows:
        raise GuardError(
            f"{rows.origin.title} gave no rows, and an empty source never replaces an earlier result. "
            f"The table {name} is unchanged. Check the source and --where."
        )
    _publish(db, Publication(rows.run.engine, table, name, existing is not None), ledger)
    return table.rows


def _append(db: Database, rows: Rows, name: Name, existing: Stored, ledger: Ledger) -> int:
    home, run = db.home, rows.run
    target = home.dialect.quote_name(existing.name)
    present = {folded(column.name): column for column in home.describe(f"SELECT * FROM {target}")}
    if extra := [column.name for column in rows.columns if folded(column.name) not in present]:
        raise InputError(
            f"{rows.origin.title} has columns that {name} has not: {', '.join(extra)}. Nothing was added.\n"
            "Add them to the table, or load every file again with --replace."
        )
    columns = {present[folded(column.name)].name: column for column in rows.columns}
    if absent := [column.name for column in present.values() if column.name not in columns]:
        log.warning(f"{rows.origin.title} has no {', '.join(absent)}, which will be missing on its rows.")
    new = rows.read(columns, [column for column in columns if present[folded(column)].kind is Kind.TEXT])
    filled = run.fetch_one("sources/filled", relation=new.sql, columns=new.columns)
    given = [column for column, count in zip(new.columns, filled, strict=True) if count]
    if not given:
        return 0
    offset = 0
    if is_basket_per_line(rows) and present["basket"].kind is Kind.INTEGER:  # number on from the baskets there
        offset = home.fetch(render("sources/last_basket", home.dialect, {"table": target}))[0][0] or 0
    wider = {c.name: kind for c in given if (kind := _wider(present[folded(c.name)].kind, c.kind))}
    table = run.store("sources/appended", relation=new.sql, columns=given, offset=int(offset))
    if not wider:
        _publish(db, Publication(run.engine, table, name, False, append=True), ledger)
    else:
        whole = _widened(db, rows, existing, table, wider, ledger)
        _publish(db, Publication(run.engine, whole, name, True), ledger)
    return table.rows


def _wider(stored: Kind, new: Kind) -> Kind | None:
    """The kind that a stored column must become, to hold the new values unchanged."""
    if stored in (new, Kind.TEXT, Kind.OTHER) or new in _HOLDS.get(stored, ()):
        return None
    if (stored, new) in ((Kind.DECIMAL, Kind.FLOAT), (Kind.UUID, Kind.TEXT)):  # text files have no such kinds
        return None
    return new if stored in _HOLDS.get(new, ()) else Kind.TEXT


def _widened(db: Database, rows: Rows, stored: Stored, new: Table, wider: Mapping[str, Kind], ledger: Ledger) -> Table:
    """The table's rows and the new ones together. Only a table that load made may change its types."""
    changes = ", ".join(f"{column} to {kind.value}" for column, kind in wider.items())
    table = stored.name.parts[-1]
    if not ledger.knows_table or rows.run.engine is not db.local:
        raise InputError(
            f"The values of {rows.origin.title} do not fit the types of {table}. Nothing was added.\n"
            f"Change {changes} in the table, or name a missing-value mark with --missing."
        )
    log.warning(f"Changing {changes} in {table}, so that it can hold the new values.")
    old: Sql = db.home.dialect.quote_name(stored.name)
    if db.home is not db.local:
        old = db.home.download(f"SELECT * FROM {old}", db.local, rows.run.new_name("stored"))
    casts = [(Name(column), kind) for column, kind in wider.items()]
    return rows.run.store("sources/widened", old=old, new=new, casts=casts)


def _keys_as_typed(rows: Rows) -> list[str]:
    """Keys and items become numbers only if they are whole ones, which give back the same text."""
    keys: list[Column] = [column for column in rows.columns if folded(column.name) in ("basket", "item")]
    return [c.name for c in keys if any(not v.isdigit() and not v.startswith("[") for v in rows.first_values(c))]


def _publish(db: Database, publication: Publication, ledger: Ledger) -> None:
    db.home.publish([publication, *ledger.publications()], db.local)
