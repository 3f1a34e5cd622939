"""Spark's types, and its errors, in our terms."""

import re

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import types

from sqlmine.engine.values import Column, Kind
from sqlmine.errors import EngineError, InputError, SqlmineError

_KINDS: list[tuple[type | tuple[type, ...], Kind]] = [
    (types.IntegralType, Kind.INTEGER),
    (types.DecimalType, Kind.DECIMAL),
    (types.FractionalType, Kind.FLOAT),
    ((types.StringType, types.CharType, types.VarcharType), Kind.TEXT),
    (types.BooleanType, Kind.BOOLEAN),
    (types.DateType, Kind.DATE),
    ((types.TimestampType, types.TimestampNTZType), Kind.TIMESTAMP),
    (types.ArrayType, Kind.LIST),
]


def column_of(name: str, data_type: types.DataType) -> Column:
    kind = next((kind for classes, kind in _KINDS if isinstance(data_type, classes)), Kind.OTHER)
    element = column_of(name, data_type.elementType).kind if isinstance(data_type, types.ArrayType) else None
    return Column(name, kind, data_type.simpleString(), element)


def explain(error: Exception) -> SqlmineError | None:
    if not isinstance(error, PySparkException | Py4JError) and not type(error).__module__.startswith("grpc"):
        return None
    lines = [line.removeprefix(": ") for line in str(error).splitlines() if line.strip()] or [type(error).__name__]
    message = lines[1] if lines[0].startswith("An error occurred while calling") and lines[1:] else lines[0]
    if re.search(r"SQLSTATE: (22|42|54006)(?!501)", message):  # bad data, syntax or names; too long a text
        return InputError(message.partition(" SQLSTATE")[0])
    return EngineError(f"Spark failed: {message}")
