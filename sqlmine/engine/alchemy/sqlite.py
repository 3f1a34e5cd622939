"""SQLite has no dates or booleans, and any column may hold any value. A declared type says what was meant."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import sqlalchemy

from sqlmine.engine.values import Column, Kind
from sqlmine.errors import InputError

_VIEW = "sqlmine_described"
# By a word in a declared type.
_DECLARED = {
    "BOOL": (Kind.BOOLEAN, "BOOLEAN"),
    "DATETIME|TIMESTAMP": (Kind.TIMESTAMP, "TIMESTAMP"),
    "DATE": (Kind.DATE, "DATE"),
    "CHAR|CLOB|TEXT": (Kind.TEXT, "VARCHAR"),
    "INT": (Kind.INTEGER, "BIGINT"),
    "REAL|FLOA|DOUB|NUMERIC|DECIMAL": (Kind.FLOAT, "DOUBLE"),
}
_DATE_AS_NUMBER = re.compile(
    r"(?i)\bCAST\s*\([^()]*(\([^()]*\)[^()]*)*\sAS\s+(DATE|DATETIME|TIMESTAMP)\s*\)|'\d{4}-\d\d-\d\d[^']*'\s*[-+]\s*\d+"
)


class Timestamp(sqlalchemy.types.UserDefinedType[datetime]):
    """Spelled as SQLite's own functions do. Times compare as text there, so a needless .000000 would sort later."""

    cache_ok = True

    def get_col_spec(self, **_: object) -> str:
        return "DATETIME"

    def bind_processor(self, dialect: sqlalchemy.Dialect) -> Callable[[datetime | None], str | None]:
        return lambda value: None if value is None else value.isoformat(" ")


def as_declared(connection: sqlalchemy.Connection, select: str, sampled: list[Column]) -> list[Column]:
    """The columns of a SELECT, given what its first rows hold."""
    declared = [""] * len(sampled)
    with suppress(sqlalchemy.exc.OperationalError):  # a connection may forbid even a temporary view
        connection.exec_driver_sql(f"CREATE TEMP VIEW {_VIEW} AS SELECT * FROM (\n{select}\n)")
        try:
            declared = [row.type for row in connection.exec_driver_sql(f"PRAGMA temp.table_info({_VIEW})")]
        finally:
            connection.exec_driver_sql(f"DROP VIEW temp.{_VIEW}")
    return list(map(_meant, sampled, declared))


def refuse_dates_as_numbers(select: str) -> None:
    if found := _DATE_AS_NUMBER.search(select):
        raise InputError(
            f"SQLite has no dates, and would work out {found[0]} from the year alone.\n"
            "Try: date(COLUMN), and date(DAY, '-7 days')"
        )


def _meant(column: Column, declared: str) -> Column:
    """Numbers are what they seem, unless they are flags. Text may be dates, or numbers with a blank among them."""
    for words, (kind, type) in _DECLARED.items():
        if re.search(words, declared.upper()):
            is_flag = (kind, column.kind) == (Kind.BOOLEAN, Kind.INTEGER)
            return Column(column.name, kind, type) if is_flag or column.kind in (Kind.TEXT, Kind.UNKNOWN) else column
    return column
