"""Rows between PostgreSQL and the embedded engine, through COPY."""

from contextlib import suppress
from typing import TYPE_CHECKING

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.postgresql.session import Session
from sqlmine.engine.postgresql.types import duckdb_type
from sqlmine.engine.store import python_rows
from sqlmine.engine.templates import render
from sqlmine.engine.values import Column, Literal, Sql, Table
from sqlmine.errors import SqlmineError

if TYPE_CHECKING:
    import pyarrow


def copy_out(session: Session, select: str, local: DuckDB, name: Sql) -> Table:
    """Spool the rows to a private CSV file, which DuckDB reads far faster than Python could parse it."""
    columns = session.describe(select)
    plain = render("engine/postgresql_plain", session.dialect, {"select": Sql(select), "columns": columns})
    quoting = ", FORCE_QUOTE *" * (len(columns) == 1)  # or an empty text would be a blank line, which is skipped
    sql = f"COPY (\n{plain}\n) TO STDOUT (FORMAT csv, NULL '\\N', HEADER{quoting})"
    path = local.workdir / f"{name}.csv"
    try:
        with session.running(sql) as statement, session.connection.cursor() as cursor, path.open("wb") as file:
            with cursor.copy(sql.encode()) as rows:
                longest = max(map(file.write, rows))
            statement.rows = cursor.rowcount
        if any("with time zone" in column.type for column in columns):  # so that its days end where the source's do
            with suppress(SqlmineError):  # a zone that DuckDB does not know
                local.fetch(f"SET TimeZone = {local.dialect.quote_text(session.fetch('SHOW TimeZone')[0][0])}")
        spool = {
            "path": Literal(str(path)),
            "longest": max(2_000_000, longest + 100),
            "names": [Literal(column.name) for column in columns],
        }
        text = Sql(render("engine/spooled_text", local.dialect, spool))
        typed = [(column, Sql(duckdb_type(column) or _numeric_type(local, text, column))) for column in columns]
        return local.create(name, [render("engine/spooled", local.dialect, {"text": text, "columns": typed})])
    finally:
        path.unlink(missing_ok=True)


def copy_in(session: Session, into: Sql, rows: "pyarrow.Table | pyarrow.RecordBatchReader") -> int:
    sql = f"COPY {into} FROM STDIN"
    with session.running(sql) as statement, session.connection.cursor() as cursor:
        with cursor.copy(sql.encode()) as copy:
            for batch in python_rows(rows):
                for row in batch:
                    copy.write_row(row)
        statement.rows = cursor.rowcount
    return statement.rows


def _numeric_type(local: DuckDB, text: Sql, column: Column) -> str:
    """A NUMERIC with no stated size: exact if DuckDB's 38 digits hold it, otherwise as near as a float gets."""
    ((whole, scale),) = local.fetch(render("engine/spooled_digits", local.dialect, {"text": text, "column": column}))
    if whole + scale <= 38:
        return f"DECIMAL(38, {scale})"
    return "DOUBLE" if scale or whole == 99 else "VARCHAR"
