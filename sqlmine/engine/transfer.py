"""Bring rows from one engine into a run on another. One of the two is the embedded engine."""

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.engine import Engine
from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql, Table


def transfer(holder: Engine, rows: Sql, run: Run, *, copy: bool = False) -> Table:
    """The rows as a table of the run's engine. A table that is there already is only copied on request."""
    if holder is run.engine and isinstance(rows, Table) and not copy:
        return rows
    select, name = f"SELECT * FROM {rows} AS transferred", run.new_name("transferred")
    if holder is run.engine:
        return holder.create(name, [select])
    if isinstance(holder, DuckDB):
        return run.engine.upload(name, holder.fetch_arrow(select))
    assert isinstance(run.engine, DuckDB)
    return holder.download(select, run.engine, name)
