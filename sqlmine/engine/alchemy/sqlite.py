"""SQLite has no dates or booleans, and any column may hold any value. A declared type says what was meant."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import sqlalchemy

from sqlmine.engine.values import Column, Kind

_VIEW = "sqlmine_described"
# By a word in a declared type: what the column means, and how SQLite would store that.
_DECLARED = {
    "BOOL": (Kind.BOOLEAN, "BOOLEAN", Kind.INTEGER),
    "DATETIME|TIMESTAMP": (Kind.TIMESTAMP, "TIMESTAMP", Kind.TEXT),
    "DATE": (Kind.DATE, "DATE", Kind.TEXT),
    "CHAR|CLOB|TEXT": (Kind.TEXT, "VARCHAR", Kind.TEXT),
    "INT": (Kind.INTEGER, "BIGINT", Kind.TEXT),  # as text, where a blank stands among the numbers
    "REAL|FLOA|DOUB|NUMERIC|DECIMAL": (Kind.FLOAT, "DOUBLE", Kind.TEXT),
}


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


def _meant(column: Column, declared: str) -> Column:
    for words, (kind, type, stored_as) in _DECLARED.items():
        if re.search(words, declared.upper()):
            return Column(column.name, kind, type) if column.kind in (stored_as, Kind.UNKNOWN) else column
    return column
