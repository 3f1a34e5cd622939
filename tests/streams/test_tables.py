"""A growing table, on each engine."""

from datetime import datetime, timedelta

import pytest

import sqlmine
from tests.helpers import store
from tests.streams.oracle import bounds_of, check_guarantee, hostile_baskets, long_columns

BASKETS = hostile_baskets(1, 120, 4, "shuffled")


def test_a_basket_that_is_split_between_runs_is_one_basket(db, tmp_path):
    columns = long_columns(BASKETS)
    cut = next(place for place in range(100, 200) if columns["basket"][place] == columns["basket"][place - 1])
    options = {"state": tmp_path / "state", "min_support": 0.1, "error": 0.5, "max_size": 2}
    store(db, "feed", {name: values[:cut] for name, values in columns.items()})
    assert sqlmine.count_stream(db, "feed", **options).seen == columns["basket"][cut] + 1
    store(db, "feed", columns)
    check_guarantee(sqlmine.count_stream(db, "feed", **options), BASKETS)
    check_guarantee(sqlmine.count_stream(db, "feed", verify=True, **options), BASKETS)


@pytest.mark.parametrize("window", ["sliding:10m", "damped:20"])
def test_rows_that_share_the_latest_time_are_counted_once(db, tmp_path, window):
    items = [basket[0] for basket in BASKETS]
    times = [datetime(2027, 1, 1) + timedelta(minutes=number // 7) for number in range(120)]
    options = {"time": "at"} if window == "sliding:10m" else {"order": "at"}
    for end in (52, 120):
        store(db, "feed", {"at": times[:end], "item": items[:end]})
        result = sqlmine.count_stream(db, "feed", state=tmp_path / "state", window=window, min_support=0.1, **options)
    assert result.seen == 120
    if window == "sliding:10m":
        check_guarantee(result, [[item] for item in items[56:]])
        assert result.window_end.replace(tzinfo=None) == times[-1]
    else:  # rows of one time are taken in the order of their items
        ordered = [[item] for _, item in sorted(zip(times, items, strict=True))]
        check_guarantee(result, ordered, [0.5 ** (age / 20) for age in range(119, -1, -1)])


@pytest.mark.parametrize("target", ["duckdb", "sqlite"], indirect=True)
def test_late_rows_stop_the_run_and_purged_rows_stay_counted(db, tmp_path):
    def count(ids):
        store(db, "feed", {"id": ids, "item": ["tea"] * len(ids)})
        return bounds_of(sqlmine.count_stream(db, "feed", state=tmp_path / "state", batch_rows=2))

    assert count([1, 2, 5, 6, 7]) == count([1, 2, 5, 6, 7]) == {("tea",): (5, 5)}
    with pytest.raises(sqlmine.GuardError, match="1 row arrived in feed with id below 7"):
        count([1, 2, 3, 5, 6, 7, 8])
    assert count([8, 9]) == {("tea",): (7, 7)}


def test_a_table_with_no_order_cannot_be_resumed(duck, tmp_path):
    with pytest.raises(sqlmine.InputError, match="--order"):
        sqlmine.count_stream(duck, "SELECT 'tea' AS item", state=tmp_path / "state")


def test_only_the_counters_leave_the_engine(postgresql):
    with sqlmine.connect(postgresql) as db:
        result = sqlmine.count_stream(db, "SELECT greatest(n, 5000) AS item FROM generate_series(1, 20000) AS n")
        assert bounds_of(result) == {(5000,): (5000, 5000)}
        copies = [statement.rows for statement in result.statements if statement.sql.startswith("COPY")]
    assert copies
    assert all((rows or 0) <= 1000 for rows in copies)
