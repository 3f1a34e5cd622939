"""The same behaviour in every database, mined in place or through a copy."""

import gc
import uuid
from datetime import date
from decimal import Decimal

import pandas
import polars
import pyarrow
import pytest

import sqlmine
from tests.association.oracle import LECTURE, as_lines, itemsets_of, stored_baskets, true_itemsets
from tests.conftest import ENGINES
from tests.helpers import store

everywhere = pytest.mark.parametrize("target", [*ENGINES, "sqlite", "mariadb"], indirect=True)


def execute(db, *statements):
    for statement in statements:
        if hasattr(db.home, "connected"):
            with db.home.connected() as connection:
                connection.exec_driver_sql(statement)
                connection.commit()
        elif db.path:
            with db.home.writing():
                db.home.fetch(statement)
        else:
            db.home.fetch(statement)


def count_of(db, table):
    return db.home.fetch(f"SELECT count(*) FROM {table}")[0][0]


def scratch_tables(db):
    listing = {
        "DuckDB": "SELECT table_name FROM duckdb_tables() WHERE database_name LIKE 'sqlmine%'",
        "PostgreSQL": f"SELECT relname FROM pg_class WHERE relname LIKE '{db.miner.token}%' AND relkind = 'r'",
        "Spark": f"SHOW VIEWS LIKE '{db.miner.token}*'",
    }
    return db.miner.fetch(listing[db.miner.title])


@everywhere
def test_awkward_names_and_items_that_a_collation_would_merge(db):
    baskets = [["a", "A", "é"], ["a", "B", "é", "e"], ["A", "B"]]
    lines = as_lines(baskets)
    store(db, "Order", {"Select": lines["basket"], "Größe :x %": lines["item"]})
    source = sqlmine.Baskets(db, f"{db.home.default_schema()[-1]}.Order", basket="select", item="Größe :x %")
    assert itemsets_of(sqlmine.find_itemsets(source, min_count=1, max_size=2)) == true_itemsets(baskets, 1, 2)


@pytest.mark.parametrize("local", [False, True])
@pytest.mark.parametrize(
    "values", [[2**62, -5], [date(2024, 2, 29), date(1999, 1, 1)], [Decimal("10.50"), Decimal("9.25")]]
)
def test_keys_and_items_keep_their_type(target, values, local):
    with sqlmine.connect(target, local=local) as db:
        store(db, "typed", {"basket": [values[0], *values], "item": [values[1], values[0], values[0]]})
        found = sqlmine.find_itemsets(sqlmine.Baskets(db, "typed"), min_count=1, max_size=2)
        assert itemsets_of(found) == true_itemsets([values, values[:1]], 1)


@pytest.mark.parametrize("target", ["duckdb", "postgresql"], indirect=True)
def test_uuids(db):
    ids = sorted(uuid.uuid5(uuid.NAMESPACE_OID, name) for name in "ab")
    store(db, "ids", f"SELECT UUID '{ids[0]}' AS basket, unnest([UUID '{ids[1]}', UUID '{ids[0]}']) AS item")
    found = sqlmine.find_itemsets(sqlmine.Baskets(db, "ids"), min_count=1)
    assert found.head()[-1]["items"] == ids
    assert list(map(str, found.to_arrow()["items"][-1].as_py())) == list(map(str, ids))


@everywhere
def test_replacing_keeps_views_and_never_touches_the_source(db):
    execute(db, "DROP VIEW IF EXISTS over_found", "DROP VIEW IF EXISTS over_sold", "DROP TABLE IF EXISTS found")
    stored_baskets(db, LECTURE, "sold")
    execute(db, "CREATE VIEW over_sold AS SELECT * FROM sold")
    many, few = (sqlmine.find_itemsets(sqlmine.Baskets(db, "over_sold"), min_count=n, max_size=1) for n in (1, 7))
    many.save("found")
    execute(db, "CREATE VIEW over_found AS SELECT size FROM found")
    with pytest.raises(sqlmine.InputError, match="--replace"):
        few.save("FOUND")
    for protected in ("sold", "over_sold"):
        with pytest.raises(sqlmine.InputError, match=r"never changed|is a view"):
            few.save(protected, replace=True)
    empty = sqlmine.find_itemsets(sqlmine.Baskets(db, "sold", where="1 = 0"), min_count=1, max_size=1)
    with pytest.raises(sqlmine.GuardError):
        empty.save("found", replace=True)
    assert count_of(db, "over_found") == 5
    few.save("found", replace=True)
    assert (count_of(db, "over_found"), count_of(db, "sold")) == (2, 26)
    assert not [stored for stored in db.home.catalog() if stored.name.parts[-1].startswith("sqlmine_")]


@everywhere
def test_a_table_can_be_replaced_by_one_of_other_columns(db):
    store(db, "reshaped", {"old": [1], "size": ["text"]})
    sqlmine.find_itemsets(stored_baskets(db, LECTURE), min_count=7, max_size=1).save("reshaped", replace=True)
    with sqlmine.Source(db, "reshaped").open() as rows:
        assert [column.name for column in rows.columns] == ["items", "size", "count", "support"]


@everywhere
def test_bad_input_is_named(db):
    store(db, "sales", {"order_id": [1], "product_name": ["tea"]})
    for source, options, message in [
        ("sale", {}, "no such table.*sales"),
        ("sales", {"basket": "order_id", "item": "product"}, 'no column "product".*\nTry: --item product_name'),
        ("sales", {"basket": "order_id", "item": "product_name", "where": "qty > 0"}, "qty"),
        ("SELECT 1 AS basket, 2 AS item) AS a; DROP TABLE sales; SELECT * FROM (SELECT 1", {}, "Cannot read"),
    ]:
        with pytest.raises(sqlmine.InputError, match=message):
            sqlmine.find_itemsets(sqlmine.Baskets(db, source, **options), min_count=1)
    assert count_of(db, "sales") == 1


def test_scratch_goes_on_success_and_error_and_with_the_result(db):
    baskets = stored_baskets(db, [range(40)])
    with pytest.raises(sqlmine.LimitError):
        sqlmine.find_itemsets(baskets, min_count=1)
    gc.collect()
    found = sqlmine.find_itemsets(baskets, min_count=1, max_size=1)
    assert len(scratch_tables(db)) == 1
    del found
    gc.collect()
    with sqlmine.Source(db, "lines").open():
        assert not scratch_tables(db)


def test_a_source_that_answers_differently_each_time_is_read_once(db):
    store(db, "many", {"basket": list(range(500)) * 2, "item": [1] * 500 + [2] * 500})
    query = (
        "SELECT basket, item FROM many JOIN (SELECT DISTINCT basket FROM many WHERE random() < 0.3) AS b USING (basket)"
    )
    found = sqlmine.find_itemsets(sqlmine.Baskets(db, query), min_count=1)
    assert set(itemsets_of(found).values()) == {found.baskets}


@pytest.mark.parametrize("target", ["sqlite", "mariadb"], indirect=True)
def test_a_copy_is_announced_filtered_at_the_source_and_written_back_as_json(db, said):
    store(db, "copied", {**as_lines(LECTURE), "secret": ["x"] * 26})
    found = sqlmine.find_itemsets(sqlmine.Baskets(db, "copied", where="item NOT LIKE 'C%'"), min_count=5)
    assert "copying the needed columns" in said.text
    copy = next(statement for statement in found.statements if "LIKE" in statement.sql)
    assert (copy.rows, "secret" in copy.sql) == (20, False)
    found.save("written", replace=True)
    assert db.home.fetch("SELECT items, count FROM written WHERE size = 2") == [('["A","B"]', 5)]


def test_sqlite_may_mix_numbers_and_text_in_a_column(sqlite):
    with sqlmine.connect(sqlite) as db:
        execute(db, "CREATE TABLE mixed (basket, item)", "INSERT INTO mixed VALUES (1, 7), (1, '007'), (2, 7)")
        found = sqlmine.find_itemsets(sqlmine.Baskets(db, "mixed"), min_count=1)
        assert itemsets_of(found) == {("7",): 2, ("007",): 1, ("007", "7"): 1}


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame, pyarrow.table])
def test_data_frames(duck, frame):
    found = sqlmine.find_itemsets(sqlmine.Baskets(duck, frame(as_lines(LECTURE))), min_count=2)
    assert itemsets_of(found) == true_itemsets(LECTURE, 2)
    assert list(found.to_pandas()["count"][:2]) == [8, 7]


@pytest.mark.parametrize("target", ["postgresql", "spark", "sqlite", "mariadb"], indirect=True)
def test_types_that_a_database_lacks_are_published_as_ones_that_it_has(db):
    values = "INTERVAL 3 DAY AS a, {'x': 1} AS b, [[1], [2, 3]] AS c, sum(5) AS d, CAST(7 AS UINTEGER) AS e"
    store(db, "exotic", f"SELECT {values}")
    assert db.home.fetch("SELECT * FROM exotic") == [("3 days", "{'x': 1}", "[[1],[2,3]]", 5, 7)]
