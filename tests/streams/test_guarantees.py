"""Each window keeps its promise against exact counts."""

import random

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlmine
from tests.streams.oracle import ORDERS, bounds_of, check_guarantee, hostile_baskets, long_columns


def parquet(folder, columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), folder / "feed.parquet")
    return folder / "feed.parquet"


@pytest.mark.parametrize("window", ["landmark", "sliding:130", "damped:60", "sliding:100s", "damped:1m"])
@settings(max_examples=6)
@given(
    seed=st.integers(0, 1000),
    order=st.sampled_from(ORDERS),
    longest=st.sampled_from([4, 1]),
    support=st.sampled_from([0.1, 0.2, 0.35]),
    error=st.sampled_from([0.5, 0.2, 1]),
    verify=st.booleans(),
)
def test_a_window_keeps_its_guarantee(tmp_path_factory, window, seed, order, longest, support, error, verify):
    baskets, draw = hostile_baskets(seed, 300, longest, order), random.Random(seed)
    times = [number + draw.randint(-150, 20) for number in range(300)] if window[-1] in "sm" else None
    columns = long_columns(baskets, times)
    if longest == 1:
        del columns["basket"]
    options = {"window": window, "time": times and "at", "max_size": 3, "batch_rows": 37 * longest, "verify": verify}
    with sqlmine.connect() as db:
        feed = parquet(tmp_path_factory.mktemp("feed"), columns)
        result = sqlmine.count_stream(db, feed, min_support=support, error=error, **options)
        ages = [max(times) - time for time in times] if times else range(299, -1, -1)
        if window.startswith("damped"):
            check_guarantee(result, baskets, [0.5 ** (age / 60) for age in ages])
        else:
            length = {"landmark": 300, "sliding:130": 130, "sliding:100s": 100}[window]
            check_guarantee(result, [basket for basket, age in zip(baskets, ages, strict=True) if age < length])


@pytest.mark.parametrize(("error", "length", "counters"), [(1, 1, 3), (0.5, 1, 6), (0.5, 2, 12)])
def test_the_published_numbers_of_counters(duck, tmp_path, error, length, counters):
    baskets = [[f"{number} {place}" for place in range(length)] for number in range(50)]
    result = sqlmine.count_stream(duck, parquet(tmp_path, long_columns(baskets)), min_support=0.35, error=error)
    assert (result.counters, len(result)) == (counters, 0)


def test_an_item_that_is_worn_out_of_the_counters_comes_back_with_honest_bounds(duck, tmp_path):
    items = [item for round in range(6) for item in ("x", *(f"{round} {n}" for n in range(9)))] + ["x"] * 30
    result = sqlmine.count_stream(duck, parquet(tmp_path, {"item": items}), min_support=0.4, error=0.5, batch_rows=10)
    assert bounds_of(result) == {("x",): (30, 36)}


def test_the_threshold_is_inclusive_and_exact(duck):
    frame = pyarrow.table({"item": [0] * 7 + list(range(1, 94))})
    assert bounds_of(sqlmine.count_stream(duck, frame, min_support=0.07)) == {(0,): (7, 7)}


@pytest.mark.parametrize(
    "options",
    [
        {"window": "tumbling:5"},
        {"window": "sliding:0"},
        {"window": "sliding:5ms"},
        {"error": 0},
        {"min_support": 2},
        {"max_size": 0},
        {"every": 0},
        {"time": "item"},
        {"time": "item", "window": "sliding:1h"},
        {"verify": True, "follow": True},
    ],
)
def test_wrong_options_are_refused(duck, options):
    with pytest.raises(sqlmine.InputError, match="--"):
        sqlmine.count_stream(duck, pyarrow.table({"item": ["tea"]}), **options)
