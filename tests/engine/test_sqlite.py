"""SQLite keeps dates as text, booleans as numbers, and anything in any column. Its tables still read as files do."""

import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta

import numpy as np
import pandas
import pytest

import sqlmine
from tests.helpers import rows_of, store

ROWS = 1200  # more than are sampled for their types


@pytest.fixture
def raw(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.sqlite", isolation_level=None)) as connection:
        yield connection


@pytest.fixture
def shop(sqlite, raw):
    with sqlmine.connect(sqlite) as db:
        yield db


def people():
    random = np.random.default_rng(1)
    days, vip, age = random.integers(0, 300, ROWS), random.random(ROWS) < 0.4, random.integers(18, 80, ROWS)
    joined = [date(2024, 1, 1) + timedelta(int(day)) for day in days]
    seen = [datetime(2024, 1, 1) + timedelta(seconds=int(second)) for second in random.integers(0, 10**7, ROWS)]
    return pandas.DataFrame({"joined": joined, "seen": seen, "vip": vip, "age": age, "spend": days / 2 + 9 * vip + age})


def predictions(db, source, model):
    return [row["prediction"] for row in rows_of(sqlmine.predict(db, source, model=model, keep="age"))]


@pytest.mark.parametrize("source", ["people", "SELECT date(joined) AS joined, seen, vip, age, spend FROM people"])
def test_a_model_serves_a_table_and_its_export_alike(shop, raw, tmp_path, source):
    frame, export = people(), tmp_path / "people.csv"
    frame.to_csv(export, index=False)
    frame.to_sql("people", raw, index=False, dtype={"vip": "BOOLEAN"})
    for trained, scored in ((source, export), (export, source)):
        model = sqlmine.fit_regression(shop, trained, target="spend")
        assert predictions(shop, scored, model) == pytest.approx(frame["spend"].tolist())


@pytest.mark.parametrize(
    ("gap", "gaps", "options"),
    [
        (None, range(1100), {}),
        ("", [1150], {}),
        ("n/a", [3], {}),
        ("", range(1100), {}),
        ("x", [1150], {"missing": "x"}),
    ],
)
def test_gaps_leave_a_column_of_numbers_one(shop, raw, gap, gaps, options):
    raw.execute("CREATE TABLE t (x REAL, y REAL)")
    raw.executemany("INSERT INTO t VALUES (?, ?)", [(gap if n in gaps else n / 4, n / 2) for n in range(ROWS)])
    model = sqlmine.fit_regression(shop, "t", target="y", **options)
    assert predictions(shop, "SELECT 1000.5 AS x, 0 AS age", model) == pytest.approx([2001])


def test_other_text_among_numbers_is_named(shop, raw, said):
    raw.execute("CREATE TABLE t (x INTEGER)")
    raw.executemany("INSERT INTO t VALUES (?)", [(1,), (2,), ("",), ("three",)])
    sqlmine.profile_data(shop, "t")
    assert '"x" holds "three"' in said.text


def test_a_window_counts_days_of_text_times(shop, raw, tmp_path):
    raw.execute("CREATE TABLE t (basket, item, at TEXT)")
    times = ["2024-01-01T10:00:00", "2024-01-02T23:30:00-02:00", "2024-01-03 08:00", "2024-01-04"]
    raw.executemany("INSERT INTO t VALUES (?, '2024-05-05T10:00', ?)", enumerate(times))
    found = sqlmine.find_itemsets(sqlmine.Baskets(shop, "t"), min_count=1, state=tmp_path / "s", time="at", window=2)
    assert [(row["items"], row["count"]) for row in rows_of(found)] == [(["2024-05-05T10:00"], 3)]


def test_equal_numbers_beside_text_are_one_item(shop, raw):
    raw.execute("CREATE TABLE t (basket, item)")
    raw.executemany("INSERT INTO t VALUES (?, ?)", enumerate([101, 101.0, "tea"]))
    assert sqlmine.find_itemsets(sqlmine.Baskets(shop, "t"), min_count=2).head()[0]["items"] == ["101"]


def test_a_stream_resumes_from_an_empty_table_by_times_as_they_are_stored(shop, raw, tmp_path):
    raw.execute("CREATE TABLE t (item TEXT, at DATETIME)")
    for seen, hour in ((0, 10), (1, 10), (2, 11), (3, 12)):
        options = {"state": tmp_path / "s", "time": "at", "window": "sliding:1d"}
        assert sqlmine.count_stream(shop, "t", **options).seen == seen
        raw.execute("INSERT INTO t VALUES ('tea', ?)", [f"2024-01-01T{hour}:00:00.000"])


def test_loaded_values_are_spelled_as_sqlite_spells_them(shop, raw, tmp_path):
    (tmp_path / "a.csv").write_text("at,day,paid\n2024-01-01 10:00:00,2024-01-01,true\n")
    (tmp_path / "b.csv").write_text("at,day,paid\n2024-01-02T11:00:00,31/01/2024,maybe\n")
    (tmp_path / "c.csv").write_text("at,day,paid\n2024-01-03T12:00,13/02/2024,false\n")
    for name in "abc":
        sqlmine.load(shop, tmp_path / f"{name}.csv", into="t", append=True)
    assert raw.execute("SELECT at = datetime(at), day, paid FROM t ORDER BY at").fetchall() == [
        (1, "2024-01-01", "true"),
        (1, "2024-01-31", "maybe"),
        (1, "2024-02-13", "false"),
    ]


def test_a_printed_query_needs_an_engine_that_mines(shop, raw):
    raw.execute("CREATE TABLE t (basket, item)")
    with pytest.raises(sqlmine.InputError, match="--dialect"):
        sqlmine.write_sql(sqlmine.Baskets(shop, "t"), min_count=2, max_size=2)


@pytest.mark.parametrize("target", ["sqlite", "mariadb"], indirect=True)
class TestThroughACopy:
    def test_expectations_are_checked(self, db):
        store(db, "prices", {"price": [1.5, -2.0, None]})
        assert sqlmine.profile_data(db, "prices", expect=["price >= 0", "price < 9"]).checks == {
            "price >= 0": 1,
            "price < 9": 0,
        }

    def test_marks_are_missing(self, db):
        store(db, "marked", {"basket": [1, 1, 2], "item": ["tea", "none", "none"]})
        found = sqlmine.find_itemsets(sqlmine.Baskets(db, "marked", missing="none"), min_count=1)
        assert [row["items"] for row in rows_of(found)] == [["tea"]]

    def test_a_feature_may_start_late(self, db):
        store(db, "late", {"x": [None] * 1100 + list(np.arange(100) / 2), "y": [0.5] * 1100 + list(np.arange(100.0))})
        model = sqlmine.fit_regression(db, "late", target="y")
        assert predictions(db, "SELECT 1000.5e0 AS x, 0 AS age", model) == pytest.approx([2001])


@pytest.mark.parametrize("where", ["CAST(at AS DATE) = '2024-01-01'", "at > '2024-12-01' - 27"])
def test_a_date_that_would_be_taken_for_its_year_is_refused(shop, raw, where):
    raw.execute("CREATE TABLE t (basket, item, at DATETIME)")
    with pytest.raises(sqlmine.InputError, match=r"date\(COLUMN\)"):
        sqlmine.find_itemsets(sqlmine.Baskets(shop, "t", where=where), min_count=1)
