"""The order of a table's rows, on an engine whose dialect `has_row_order`."""

from contextlib import AbstractContextManager, nullcontext

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.engine import Engine


def keeping_order(engine: Engine) -> AbstractContextManager[None]:
    """Within the block, rows are stored in the order that they were read in. That costs time and memory."""
    return engine.using({"preserve_insertion_order": "true"}) if isinstance(engine, DuckDB) else nullcontext()
