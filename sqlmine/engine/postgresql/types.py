"""PostgreSQL's types, and its errors, in our terms."""

import re

import psycopg

from sqlmine.engine.values import Column, Kind
from sqlmine.errors import EngineError, InputError, LimitError, SqlmineError

# PostgreSQL's name, its kind, and DuckDB's name for the same type.
_TYPES = [
    ("smallint", Kind.INTEGER, "SMALLINT"),
    ("integer", Kind.INTEGER, "INTEGER"),
    ("bigint", Kind.INTEGER, "BIGINT"),
    ("numeric", Kind.DECIMAL, "DECIMAL"),
    ("real", Kind.FLOAT, "FLOAT"),
    ("double precision", Kind.FLOAT, "DOUBLE"),
    ("boolean", Kind.BOOLEAN, "BOOLEAN"),
    ("date", Kind.DATE, "DATE"),
    ("timestamp without time zone", Kind.TIMESTAMP, "TIMESTAMP"),
    ("timestamp with time zone", Kind.TIMESTAMP, "TIMESTAMP WITH TIME ZONE"),
    ("uuid", Kind.UUID, "UUID"),
]
_KINDS = {name: kind for name, kind, _ in _TYPES} | dict.fromkeys(("json", "jsonb"), Kind.TEXT)
_IN_DUCKDB = {name: duckdb for name, _, duckdb in _TYPES}
_FROM_DUCKDB = {duckdb: name for name, _, duckdb in _TYPES}
_WIDER = {Kind.INTEGER: "bigint", Kind.TIMESTAMP: "timestamp without time zone"}
_TEXT_CATEGORIES = "SE"  # strings and enums


def column_of(name: str, type_name: str, category: str) -> Column:
    """`category` is pg_type's, of the element if the type is an array."""
    kind = Kind.TEXT if category in _TEXT_CATEGORIES else _KINDS.get(_bare(type_name), Kind.OTHER)
    return Column(name, Kind.LIST, type_name, kind) if type_name.endswith("[]") else Column(name, kind, type_name)


def duckdb_type(column: Column) -> str | None:
    """The type of the column, or of its elements, in DuckDB. None if it depends on the digits present."""
    if Kind.DECIMAL in (column.kind, column.element):
        size = re.search(r"\((\d+),(\d+)\)", column.type)
        return f"DECIMAL{size[0]}" if size and int(size[2]) <= int(size[1]) <= 38 else None
    return _IN_DUCKDB.get(_bare(column.type), "VARCHAR")


def from_duckdb(column: Column) -> Column:
    bare, kind = _bare(column.type), column.element or column.kind
    name = "numeric" if bare in ("UBIGINT", "HUGEINT") else _FROM_DUCKDB.get(bare) or _WIDER.get(kind, "text")
    size = "".join(re.findall(r"\(.*\)", column.type)) if kind is Kind.DECIMAL else ""
    return Column(column.name, column.kind, name + size + "[]" * (column.kind is Kind.LIST), column.element)


def explain(error: psycopg.Error, message: str) -> SqlmineError:
    state = error.sqlstate or ""
    if state == "42501":
        return EngineError(f"PostgreSQL refused: {message}. Ask for that right, or use another user.")
    if state == "2BP01" or "used by a view" in message:
        return InputError(
            f"The result's columns differ from the table's, and a view needs the old ones: {message}. "
            "Drop the view, or choose another table."
        )
    if state == "54011":
        return LimitError(
            f"PostgreSQL refused: {message}.\nTry: --local, or fewer columns. If a table was being replaced, drop it: "
            "its dropped columns count too."
        )
    if state[:2] in ("22", "42", "3F", "0A"):  # bad data, syntax or names
        return InputError(message)
    return EngineError(f"PostgreSQL failed: {message}")


def _bare(type_name: str) -> str:
    return re.sub(r"\(.*\)|\[\d*\]", "", type_name)
