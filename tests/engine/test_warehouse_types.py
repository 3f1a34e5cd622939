"""Types and constraints that real tables have and generated ones lack."""

from datetime import date
from decimal import Decimal

import pytest

import sqlmine
from sqlmine.engine.values import Kind
from tests.association.oracle import itemsets_of, true_itemsets
from tests.engine.test_databases import count_of, execute
from tests.helpers import rows_of, store

BASKETS = [["tea", 'a "b", c'], ["tea"], [], ["tea", "jam"]]
AS_JSON = ['["tea", "a \\"b\\", c"]', '["tea"]', "[]", '["tea","jam"]']


def on(*targets):
    return pytest.mark.parametrize("target", targets, indirect=True)


def items_in(db, source, **options):
    return sqlmine.find_itemsets(sqlmine.Baskets(db, source, **options), min_count=1)


@on("duckdb", "postgresql", "sqlite", "mariadb")
def test_a_table_that_a_foreign_key_refers_to_is_not_replaced(db):
    action = "" if db.home.title == "DuckDB" else "ON DELETE CASCADE"
    execute(
        db,
        "CREATE TABLE orders (id INTEGER PRIMARY KEY)",
        f"CREATE TABLE ordered (basket INTEGER, item TEXT, FOREIGN KEY (basket) REFERENCES orders (id) {action})",
        "INSERT INTO orders VALUES (1), (2)",
        "INSERT INTO ordered VALUES (1, 'tea'), (2, 'tea')",
    )
    with pytest.raises(sqlmine.SqlmineError, match="ordered"):
        items_in(db, "ordered").save("orders", replace=True)
    assert (count_of(db, "orders"), count_of(db, "ordered")) == (2, 2)


@on("postgresql")
@pytest.mark.parametrize(
    ("parent", "child"),
    [("PARTITION BY LIST (basket)", "PARTITION OF whole DEFAULT"), ("", "() INHERITS (whole)")],
)
def test_the_table_that_a_source_is_part_of_is_not_replaced(db, parent, child):
    execute(
        db,
        "DROP TABLE IF EXISTS whole CASCADE",
        f"CREATE TABLE whole (basket INTEGER, item TEXT) {parent}",
        f"CREATE TABLE part {child}",
        "INSERT INTO part VALUES (1, 'tea')",
    )
    with pytest.raises(sqlmine.InputError, match="reads part, and a source is never changed"):
        items_in(db, "part").save("whole", replace=True)
    assert count_of(db, "part") == 1


@on("duckdb", "postgresql", "spark", "sqlite", "mariadb")
@pytest.mark.parametrize(
    ("source", "options"),
    [("carts", {"basket": "id", "item": "bought"}), ("SELECT id AS basket, bought AS items FROM carts", {})],
)
def test_json_arrays_in_a_text_column_are_lists(db, source, options):
    store(db, "carts", {"id": [1, 2, 3, 4, 5], "bought": [*AS_JSON, None]})
    found = items_in(db, source, **options)
    assert (itemsets_of(found), found.baskets) == (true_itemsets(BASKETS, 1), 4)


@pytest.mark.parametrize(
    ("target", "type"), [("duckdb", "JSON"), ("postgresql", "JSON"), ("postgresql", "JSONB")], indirect=["target"]
)
def test_a_json_column_holds_lists(db, type):
    store(db, "carts", {"id": [1, 2, 3, 4], "bought": AS_JSON})
    found = items_in(db, f"SELECT id AS basket, CAST(bought AS {type}) AS item FROM carts")
    assert itemsets_of(found) == true_itemsets(BASKETS, 1)


def test_text_in_brackets_is_one_item(duck):
    store(duck, "bracketed", {"basket": [1, 2], "item": ["[12 pack]", "[007]"]})
    assert itemsets_of(items_in(duck, "bracketed")) == {("[12 pack]",): 1, ("[007]",): 1}


@on("duckdb", "postgresql")
@pytest.mark.parametrize("type", ["DATE", "TIMESTAMP", "TIMESTAMPTZ"])
def test_an_infinite_time_is_a_missing_one(db, type):
    def terms(open_end):
        days = f"CASE WHEN n % 5 = 0 THEN {open_end} ELSE CAST(DATE '2024-01-01' + CAST(n AS INTEGER) AS {type}) END"
        return f"SELECT n, {days} AS ends, n % 5 = 0 OR n < 30 AS renewed FROM generate_series(1, 100) AS g (n)"

    def outcome(source):
        options = {"target": "renewed", "features": "ends", "holdout": 0}
        models = sqlmine.grow_tree(db, source, **options), sqlmine.fit_bayes(db, source, **options)
        scored = [sorted(rows_of(sqlmine.predict(db, source, model=m, keep="n")), key=str) for m in models]
        ranges = itemsets_of(items_in(db, source, layout="columns", ignore="n"))
        return scored, ranges, rows_of(sqlmine.profile_data(db, source))

    assert outcome(terms(f"CAST('infinity' AS {type})")) == outcome(terms("NULL"))


def test_a_copy_reads_nan_in_a_decimal_as_missing(postgresql):
    with sqlmine.connect(postgresql, local=True) as db:
        prices = "SELECT CAST(price AS NUMERIC(10, 2)) AS item, 1 AS basket FROM (VALUES ('1.5'), ('NaN')) AS v (price)"
        assert itemsets_of(items_in(db, prices)) == {(Decimal("1.50"),): 1}


@on("mariadb")
def test_mysqls_own_types_keep_their_meaning(db):
    execute(
        db,
        "CREATE TABLE visits (id BINARY(2), day DATE, at TIME, is_new BIT(1), mask BIT(9), paid DECIMAL(12, 2))",
        "INSERT INTO visits VALUES (0xFF00, '2024-03-01', '09:30', 1, 258, 1.5), (0x0001, '0000-00-00', NULL, 0, 0, 2)",
    )
    sqlmine.load(db, "SHOP.VISITS", into="visits_again")
    assert db.home.fetch("SELECT * FROM visits_again ORDER BY paid") == [
        (b"\xff\x00", date(2024, 3, 1), "09:30:00", 1, 258, Decimal("1.50")),
        (b"\x00\x01", None, None, 0, 0, Decimal("2.00")),
    ]
    with sqlmine.Source(db, "visits").open() as rows:
        assert rows.column("is_new", "").kind is Kind.BOOLEAN
    execute(db, "INSERT INTO visits_again (paid) VALUES (1234567.89)")
    assert count_of(db, "visits_again") == 3
