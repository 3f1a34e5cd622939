import math

import pytest

from sqlmine.engine.constants import MOST_WRITTEN, by_column, constants
from sqlmine.engine.run import start_run
from sqlmine.engine.values import Kind

TYPES = {"n": int, "x": float, "label": str, "flag": bool}
ROWS = [(1, 0.1, "it's", True), (2, -math.inf, None, False), (3, 1e-300, "a\\b", None), (2**40, None, "", True)]


@pytest.mark.parametrize("copies", [0, 1, MOST_WRITTEN // 10], ids=["none", "written", "uploaded"])
def test_rows_keep_their_values_and_kinds(db, copies):
    with start_run(db.miner) as run:
        table = constants(run, "rows", by_column(TYPES, ROWS * copies))
        assert [column.kind for column in run.describe(table)] == [Kind.INTEGER, Kind.FLOAT, Kind.TEXT, Kind.BOOLEAN]
        found = run.engine.fetch(f"SELECT * FROM {table} ORDER BY n")
    assert list(map(tuple, found)) == [row for row in ROWS for _ in range(copies)]
