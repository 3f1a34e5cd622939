"""Baskets as the first steps of a printed query."""

from dataclasses import replace

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.script import Script
from sqlmine.engine.values import Column, Kind, Name, Sql
from sqlmine.errors import InputError
from sqlmine.sources.baskets import Baskets, key_aliases


def printed_lines(baskets: Baskets, dialect: Dialect | None) -> tuple[Script, Sql, list[Column]]:
    """A new script, its step of distinct lines, and the basket's key. A table need not be within reach."""
    source, db = baskets.source, baskets.db
    if not isinstance(source.source, str):
        raise InputError("A printed query cannot read a data frame. Name a table, a SELECT or a file.")
    if source.files:
        if dialect not in (None, db.local.dialect):
            raise InputError("Only DuckDB's dialect reads files. Name a table, or try: --dialect duckdb")
        with source.open(baskets.expected) as rows:
            picked = baskets.pick(rows)
            select = rows.select(picked, list(picked))
        script = Script(db.local.dialect, select)
        raw = script.add("source", select)
    else:
        dialect = dialect or db.miner.dialect
        picked, name = _described(baskets) if db.is_named else _as_typed(baskets)
        relation = source.query or dialect.quote_name(name)
        script = Script(dialect, f"{relation} {source.where}")
        columns = [(Name(alias), column) for alias, column in picked.items()]
        raw = script.store("sources/select", "source", relation=relation, columns=columns, where=source.where)
    *key, item = (replace(column, name=alias) for alias, column in picked.items())
    return script, script.store("sources/lines", raw=raw, key=key, item=item, carried=[], distinct=True), key


def _described(baskets: Baskets) -> tuple[dict[str, Column], Name]:
    with baskets.source.open() as rows:
        picked = baskets.pick(rows)
        rows.select(picked)
    typed = Name.parse(str(baskets.source.source))
    stored = None if baskets.source.query else baskets.db.home.find(typed)
    # As short as the user wrote it, so that the query also runs on a copy of the database.
    return picked, Name(*stored.name.parts[-len(typed.parts) :]) if stored else typed


def _as_typed(baskets: Baskets) -> tuple[dict[str, Column], Name]:
    key = baskets.basket.split(",") if isinstance(baskets.basket, str) else baskets.basket
    names = dict(zip([*key_aliases(len(key)), "item"], [*key, baskets.item], strict=True))
    picked = {alias: Column(name.strip(), Kind.UNKNOWN, "") for alias, name in names.items()}
    return picked, Name.parse(str(baskets.source.source))
