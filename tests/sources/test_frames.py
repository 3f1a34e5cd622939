"""Data frames, lists and options as a notebook has them."""

from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas
import pyarrow
import pytest

import sqlmine
from tests.helpers import rows_of
from tests.sources.reading import baskets_of, table_of

LONG = pandas.DataFrame({"basket": [1, 1, 2], "item": ["a", "b", "a"]})
FLAGS = pandas.DataFrame({"a": [True, True], "b": [True, False]})
GROUPED = LONG.groupby("basket")["item"]
FRAMES = {
    "sets": GROUPED.apply(frozenset).reset_index(),
    "arrays": GROUPED.unique().reset_index(),
    "a series": GROUPED.apply(list),
    "lists": [["a", "b", np.nan], ("a", pandas.NA)],
    "a cross table": pandas.crosstab(LONG["basket"].rename("member") + 1, LONG["item"]),
    "dummies": pandas.get_dummies(LONG.set_index("basket")["item"].rename_axis("order_id")),
    "unused odd numbers": LONG.assign(half=np.float16(1), root=1j),
    "an index": LONG.set_index("basket"),
    "only an index": LONG.set_index(["basket", "item"]),
    "unused periods": LONG.assign(month=pandas.Period("2024-01"), band=pandas.cut(LONG["basket"], 2)),
    "sparse flags": FLAGS.astype(pandas.SparseDtype(bool, False)),
    "flags with a saved index": pyarrow.table({"a": [1, 1], "b": [1, 0], "__index_level_0__": [7, 3]}),
}


@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_gives_its_baskets(duck, name):
    assert baskets_of(duck, FRAMES[name]) == [["a"], ["a", "b"]]


@pytest.mark.parametrize(
    ("usual", "rare", "expected"),
    [
        (Decimal(10), Decimal("9.49"), Decimal("9.49")),
        (1, 2.5, 2.5),
        (1, "002", "002"),
        (1, 2**40, 2**40),
        (1, np.nan, None),
        (date(2024, 1, 1), datetime(2024, 1, 1, 9), datetime(2024, 1, 1, 9)),
    ],
)
def test_a_rare_object_is_kept(duck, usual, rare, expected):
    frame = pandas.DataFrame({"x": pandas.Series([usual] * 5001 + [rare] + [usual] * 998, dtype=object)})
    assert table_of(duck, frame)["x"][5001] == expected


def test_long_ids_beside_a_gap_come_back_whole(duck):
    frame = pandas.DataFrame({"id": pandas.array([2**53 + 1, None, 3], "Int64"), "x": [1, 2, 3], "y": [2.5, 4.5, 6.5]})
    model = sqlmine.fit_regression(duck, frame, target="y", features="x", holdout=0)
    assert sqlmine.predict(duck, frame, model=model).to_pandas()["id"].tolist() == frame["id"].tolist()


def test_options_may_be_numpys_and_columns_numbers(duck):
    frame = pandas.DataFrame(np.random.default_rng(1).normal(size=(50, 3)) * [1, 10, 100])
    plain = rows_of(sqlmine.find_clusters(duck, frame, k=2, features=["1", "2"], scale=False))
    assert rows_of(sqlmine.find_clusters(duck, frame, k=np.int64(2), ignore=0, scale=np.False_)) == plain
    assert rows_of(sqlmine.find_clusters(duck, frame, k=2, features=frame.columns[1:], scale=0)) == plain
    assert baskets_of(duck, LONG.set_axis([0, 1], axis=1), basket=0, item=1) == [["a"], ["a", "b"]]
    with pytest.raises(sqlmine.InputError, match="--target takes the name of a column"):
        sqlmine.grow_tree(duck, frame, target=frame[0])


def test_a_result_of_another_database_is_a_source(duck, duckdb):
    with sqlmine.connect(duckdb) as other:
        found = sqlmine.find_itemsets(sqlmine.Baskets(duck, LONG), min_count=1)
        assert sqlmine.load(other, found, into="found").rows == 3


def test_a_named_index_that_counts_from_0_holds_a_lookups_codes(duck):
    names = pandas.DataFrame({"name": ["tea", "jam"]}).rename_axis("product_id")
    assert sqlmine.find_itemsets(sqlmine.Baskets(duck, [[1]]), min_count=1, names=names).head()[0]["names"] == ["jam"]
