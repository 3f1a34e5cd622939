"""Write results to a SQLAlchemy database, with lists as JSON text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy
from sqlalchemy.dialects.mysql import DATETIME, LONGBLOB, LONGTEXT

from sqlmine.engine.alchemy.mysql import NAMES as MYSQL
from sqlmine.engine.alchemy.sqlite import Timestamp
from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.store import Publication, python_rows
from sqlmine.engine.values import Column, Kind, Name
from sqlmine.engine.workdir import is_abandoned, owner_mark

MOST_DIGITS = 38
Target = tuple[Publication, Name, bool]  # with its full name, and whether a table is there

_TEXT = sqlalchemy.UnicodeText().with_variant(LONGTEXT(charset="utf8mb4"), *MYSQL)
_TYPES: dict[Kind, sqlalchemy.types.TypeEngine[Any]] = {
    Kind.INTEGER: sqlalchemy.BigInteger(),
    Kind.FLOAT: sqlalchemy.Double(),
    Kind.BOOLEAN: sqlalchemy.Boolean(),
    Kind.DATE: sqlalchemy.Date(),
    Kind.TIMESTAMP: sqlalchemy.DateTime().with_variant(DATETIME(fsp=6), *MYSQL).with_variant(Timestamp(), "sqlite"),
}


def publish(connection: sqlalchemy.Connection, targets: Sequence[Target], local: DuckDB) -> None:
    if connection.dialect.name in MYSQL:
        _swap_in(connection, targets, local)
        return
    if connection.dialect.name == "sqlite":  # its driver opens no transaction for CREATE or DROP
        connection.exec_driver_sql("SELECT 1")  # on which the engine's own events may open one
        if not getattr(connection.connection.driver_connection, "in_transaction", False):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
    for publication, name, exists in targets:
        table = _table(name, publication, local)
        if exists and publication.append:
            _clear(connection, table, publication)
        elif exists and _has_same_columns(connection, table):
            connection.execute(table.delete())  # keeps grants and indexes
        else:
            table.drop(connection, checkfirst=True)
            table.create(connection)
        _fill(connection, table, publication, local)
    connection.commit()


def _swap_in(connection: sqlalchemy.Connection, targets: Sequence[Target], local: DuckDB) -> None:
    """MySQL commits at each CREATE, but renames many tables as one; views and grants go by name."""
    quote = connection.dialect.identifier_preparer.format_table
    renames, asides = [], []
    appended = [target for target in targets if target[0].append and target[2]]
    try:
        for number, (publication, name, exists) in enumerate(t for t in targets if t not in appended):
            schema = name.parts[0]
            for stale in filter(is_abandoned, sqlalchemy.inspect(connection).get_table_names(schema)):
                _table(Name(schema, stale), publication, local).drop(connection, checkfirst=True)
            table, new, old = (
                _table(Name(schema, part), publication, local)
                for part in (name.parts[-1], f"{owner_mark()}new_{number}", f"{owner_mark()}old_{number}")
            )
            asides += [new, old]
            new.create(connection)
            _fill(connection, new, publication, local)
            renames += [f"{quote(table)} TO {quote(old)}"] * exists + [f"{quote(new)} TO {quote(table)}"]
        for publication, name, _ in appended:  # after the last CREATE, so that they commit together
            table = _table(name, publication, local)
            _clear(connection, table, publication)
            _fill(connection, table, publication, local)
        connection.commit()
        if renames:
            connection.exec_driver_sql(f"RENAME TABLE {', '.join(renames)}")
    finally:
        with suppress(sqlalchemy.exc.SQLAlchemyError):
            connection.rollback()
            for aside in asides:
                aside.drop(connection, checkfirst=True)


def _clear(connection: sqlalchemy.Connection, table: sqlalchemy.Table, publication: Publication) -> None:
    if publication.clearing:
        column, literal = publication.clearing
        connection.execute(table.delete().where(sqlalchemy.column(column.parts[-1]) == literal.value))


def _table(name: Name, publication: Publication, local: DuckDB) -> sqlalchemy.Table:
    columns = [sqlalchemy.Column(c.name, _type(c)) for c in local.describe(local.portable(publication, is_basic=True))]
    return sqlalchemy.Table(name.parts[-1], sqlalchemy.MetaData(), *columns, schema=name.parts[-2])


def _type(column: Column) -> sqlalchemy.types.TypeEngine[Any]:
    if column.kind is Kind.DECIMAL:  # a copy's precision is only that of its values, and later ones may be appended
        return sqlalchemy.Numeric(MOST_DIGITS, int(re.findall(r"\d+", column.type)[1]))
    if column.type == "BLOB":
        return sqlalchemy.LargeBinary().with_variant(LONGBLOB(), *MYSQL)
    return _TYPES.get(column.kind, _TEXT)


def _has_same_columns(connection: sqlalchemy.Connection, table: sqlalchemy.Table) -> bool:
    present = sqlalchemy.inspect(connection).get_columns(table.name, table.schema)
    spell = connection.dialect.type_compiler_instance.process
    with suppress(sqlalchemy.exc.CompileError):  # a column of no declared type
        return [(c["name"], spell(c["type"])) for c in present] == [(c.name, spell(c.type)) for c in table.columns]
    return False


def _fill(connection: sqlalchemy.Connection, table: sqlalchemy.Table, publication: Publication, local: DuckDB) -> None:
    with local.stream(local.portable(publication, is_basic=True)) as rows:
        for batch in python_rows(rows):
            connection.execute(table.insert(), [dict(zip(rows.schema.names, row, strict=True)) for row in batch])
