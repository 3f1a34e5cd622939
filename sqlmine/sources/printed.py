"""Baskets as the first steps of a printed query."""

from typing import NamedTuple

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.engine import Engine
from sqlmine.engine.script import Script
from sqlmine.engine.values import Column, Kind, Name, Sql
from sqlmine.errors import InputError
from sqlmine.sources.baskets import Baskets
from sqlmine.sources.layouts.choice import Wanted, choose_layout
from sqlmine.sources.layouts.layout import Layout, Split, Words, as_read
from sqlmine.sources.options import split_names
from sqlmine.sources.text.rows import TextRows


class Printed(NamedTuple):
    script: Script
    lines: Sql  # the step of distinct lines
    key: list[Column]
    item: Column
    every_basket: Sql  # the step to count baskets in, which also has those with no items


def printed_baskets(baskets: Baskets, dialect: Dialect | None) -> Printed:
    """A new script that begins with the baskets. A table need not be within reach."""
    source, db = baskets.source, baskets.db
    if not isinstance(source.source, str) or source.is_stream:
        raise InputError("A printed query cannot read a data frame or a pipe. Name a table, a SELECT or a file.")
    if source.files:
        if dialect not in (None, db.local.dialect):
            raise InputError("Only DuckDB's dialect reads files. Name a table, or try: --dialect duckdb")
        layout, columns, select = _described(baskets)
        script = Script(db.local.dialect, select)
        raw = script.add("source", select)
    else:
        source.file_options.refuse_for(source.source)
        if source.file_options.marks:
            raise InputError("A printed query on a table takes no --missing. Say it with --where, or with NULLIF.")
        if dialect is None and not isinstance(db.home, Engine):
            raise InputError(
                f"{db.home.title} cannot mine in place, so there is no query for it.\n"
                "Try: --dialect duckdb, postgresql or spark, for a copy of the table there"
            )
        dialect = dialect or db.miner.dialect
        if db.is_named:
            layout, columns, _ = _described(baskets)
        else:
            layout = _unseen(baskets.wanted)
            columns = as_read(layout.picked)
        relation = source.query or dialect.quote_name(_short_name(baskets))
        script = Script(dialect, f"{relation} {source.where}")
        picked = [(Name(alias), column) for alias, column in layout.picked.items()]
        raw = script.store("sources/select", "source", relation=relation, columns=picked, where=source.where)
    unfolded = layout.unfold(script, raw, columns, [], distinct=True).without_giants(
        script, baskets.wanted.max_basket_size
    )
    return Printed(script, unfolded.lines, unfolded.key, unfolded.item, unfolded.every_basket)


def _described(baskets: Baskets) -> tuple[Layout, list[Column], str]:
    """The layout, its columns as they are read, and the SELECT that reads them."""
    with baskets.open_rows() as rows:
        layout = choose_layout(rows, baskets.wanted)
        columns = as_read(layout.picked)
        if isinstance(rows, TextRows) or type(layout).study is not Layout.study:  # others run nothing
            raw, columns = rows.read(layout.picked, layout.verbatim, quietly=True)
            layout.study(rows.run, raw, columns)
        return layout, columns, rows.select(layout.picked, layout.verbatim)


def _short_name(baskets: Baskets) -> Name:
    """As short as the user wrote it, so that the query also runs on a copy of the database."""
    typed = Name.parse(str(baskets.source.source))
    stored = baskets.db.home.find(typed) if baskets.db.is_named else None
    return Name(*stored.name.parts[-len(typed.parts) :]) if stored else typed


def _unseen(wanted: Wanted) -> Layout:
    if wanted.layout not in (None, "long"):
        raise InputError(f"--layout {wanted.layout} needs to see the source. Name a file, or its database with --db.")
    *key, item = (Column(name, Kind.UNKNOWN, "") for name in split_names(wanted.expected.names))
    if wanted.split:
        return Split(key, [item], wanted.split)
    return Words(key, [item]) if wanted.text else Layout(key, [item])
