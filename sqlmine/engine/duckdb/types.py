"""DuckDB's types, and its errors, in our terms."""

import re
from typing import TYPE_CHECKING

import duckdb
from duckdb.sqltypes import DuckDBPyType

from sqlmine.engine.values import Column, Kind
from sqlmine.errors import EngineError, InputError, LimitError, SqlmineError

if TYPE_CHECKING:
    import pyarrow

_KINDS = {
    "u?(tinyint|smallint|integer|bigint|hugeint)": Kind.INTEGER,
    "decimal": Kind.DECIMAL,
    "float|double": Kind.FLOAT,
    "varchar|enum": Kind.TEXT,
    "boolean": Kind.BOOLEAN,
    "date": Kind.DATE,
    "timestamp.*": Kind.TIMESTAMP,
    "uuid": Kind.UUID,
    "list|array": Kind.LIST,
}


def column_of(name: str, sql_type: DuckDBPyType) -> Column:
    kind = next((kind for ids, kind in _KINDS.items() if re.fullmatch(ids, sql_type.id)), Kind.OTHER)
    child = dict(sql_type.children)["child"] if kind is Kind.LIST else None
    element = column_of(name, child).kind if isinstance(child, DuckDBPyType) else None
    return Column(name, kind, str(sql_type), element)


def portable_type(column: Column, is_basic: bool) -> str:
    """What to cast a column to for another database; or JSON, or UTC for a time without its zone.

    A basic database has no arrays, zones, UUIDs or integers past 64 bits.
    """
    if column.kind is Kind.LIST and (is_basic or column.element in (Kind.LIST, Kind.OTHER)):
        return "JSON"
    if (column.kind is Kind.OTHER and column.type != "BLOB") or (is_basic and column.kind is Kind.UUID):
        return "VARCHAR"
    if is_basic and column.type == "TIMESTAMP WITH TIME ZONE":
        return "UTC"
    if Kind.INTEGER not in (column.kind, column.element):
        return column.type
    signed = re.sub("UBIGINT|U?HUGEINT", "BIGINT" if is_basic else "DECIMAL(38, 0)", column.type)
    return re.sub("UTINYINT|USMALLINT|UINTEGER", "BIGINT", signed)


def arrow_columns(schema: "pyarrow.Schema") -> list[Column]:
    """The columns that DuckDB would make of an Arrow table."""
    with duckdb.connect() as connection:
        relation = connection.from_arrow(schema.empty_table())
        return list(map(column_of, schema.names, relation.types))


def explain(error: Exception) -> SqlmineError | None:
    if isinstance(error, duckdb.InterruptException) or isinstance(error.__cause__, KeyboardInterrupt):
        raise KeyboardInterrupt from None
    if not isinstance(error, duckdb.Error):
        return None
    message = str(error).split("\n\n")[0].strip()
    if isinstance(error, duckdb.OutOfMemoryException):
        return LimitError(f"{message}\nTry: a higher --memory-limit, or fewer --threads")
    if isinstance(error, duckdb.ProgrammingError | duckdb.DataError):
        return InputError(message)
    return EngineError(message)
