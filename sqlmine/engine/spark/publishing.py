"""Publish in Spark: build every table aside, then swap the names."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.engine import Engine
from sqlmine.engine.store import Publication
from sqlmine.engine.values import Name, Sql
from sqlmine.engine.workdir import is_abandoned, owner_mark
from sqlmine.errors import InputError, SqlmineError

ATOMIC_FORMATS = ("delta", "iceberg")  # they replace a table in one commit


def publish(spark: Engine, publications: Sequence[Publication], local: DuckDB) -> None:
    with spark.session(), ExitStack() as cleanup:
        swaps = []
        for publication in publications:
            *schema, table = publication.name.parts
            schema = schema or list(spark.default_schema())
            _sweep(spark, schema)
            name, exists = spark.target(publication)
            rows: Sql = publication.table
            if publication.engine is not spark:
                with local.stream(local.portable(publication)) as batches:
                    rows = spark.upload(spark.scratch_name("result"), batches)
                cleanup.callback(spark.drop, rows)
            if exists and publication.append:
                if publication.clearing is None:
                    swaps.append([f"INSERT INTO {name} BY NAME SELECT * FROM {rows}"])
                    continue
                rows = _with_kept_rows(spark, name, rows, publication)
            properties = properties_of(spark, name) if exists else {}
            if (file_format := properties.get("Provider", "").lower()) in ATOMIC_FORMATS:
                swaps.append([f"CREATE OR REPLACE TABLE {name} USING {file_format} AS SELECT * FROM {rows}"])
                continue
            if properties.get("Type") == "EXTERNAL":
                raise InputError(
                    f"{publication.name} is an external table, and building it anew would leave its folder behind. "
                    "Choose another name, and copy the rows with INSERT OVERWRITE."
                )
            new, old = (_beside(spark, schema, f"{owner_mark()}{age}_{table}") for age in ("new", "old"))
            cleanup.callback(_settle, spark, name, new, old)
            spark.fetch(f"CREATE TABLE {new} USING parquet AS SELECT * FROM {rows}")
            swaps.append([f"ALTER TABLE {name} RENAME TO {old}"] * exists + [f"ALTER TABLE {new} RENAME TO {name}"])
        for statement in (statement for swap in swaps for statement in swap):
            spark.fetch(_without_catalog_in_new_name(statement))


def _with_kept_rows(spark: Engine, table: Sql, rows: Sql, publication: Publication) -> Sql:
    """Parquet tables have no DELETE, so the table is built again from the rows that stay and the new ones."""
    given = {column.name.lower() for column in spark.describe(f"SELECT * FROM {rows}")}
    columns = ", ".join(
        spark.dialect.quote_name(Name(column.name)).text if column.name.lower() in given else "NULL"
        for column in spark.describe(f"SELECT * FROM {table}")
    )
    kept = f"SELECT * FROM {table} WHERE ({publication.cleared(spark.dialect)}) IS NOT TRUE"
    return Sql(f"({kept} UNION ALL SELECT {columns} FROM {rows}) AS appended")


def _settle(spark: Engine, name: Sql, new: Sql, old: Sql) -> None:
    """Finish or undo a swap, from wherever it stopped."""
    with suppress(SqlmineError):
        spark.fetch(f"DROP TABLE IF EXISTS {new}")
        if spark.find(Name.parse(old.text)):
            is_swapped = spark.find(Name.parse(name.text))
            undo = _without_catalog_in_new_name(f"ALTER TABLE {old} RENAME TO {name}")
            spark.fetch(f"DROP TABLE {old}" if is_swapped else undo)


def _sweep(spark: Engine, schema: list[str]) -> None:
    for _, table, *_ in spark.fetch(f"SHOW TABLES IN {spark.dialect.quote_name(Name(*schema))} LIKE 'sqlmine_*'"):
        found = re.fullmatch(r"(sqlmine_[0-9a-f]{8}_\d+_)(?:new|old)_(\w+)", table)
        if found and is_abandoned(table):
            mark, target = found.groups()
            _settle(spark, *(_beside(spark, schema, t) for t in (target, f"{mark}new_{target}", f"{mark}old_{target}")))


def properties_of(spark: Engine, table: Sql) -> dict[str, str]:
    """They follow the columns, and so win over one of the same name."""
    return {key: str(value) for key, value, *_ in spark.fetch(f"DESCRIBE TABLE EXTENDED {table}")}


def _beside(spark: Engine, schema: list[str], table: str) -> Sql:
    return spark.dialect.quote_name(Name(*schema, table))


def _without_catalog_in_new_name(statement: str) -> str:
    return re.sub(r"RENAME TO `[^`]+`\.(?=`[^`]+`\.`)", "RENAME TO ", statement)
