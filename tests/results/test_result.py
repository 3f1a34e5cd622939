import csv

import duckdb

import sqlmine


def test_rows_come_in_one_order_whatever_a_borrowed_connection_sorts_by(tmp_path):
    with duckdb.connect() as connection, sqlmine.connect(connection) as db:
        connection.execute("SET default_order = 'DESC'; SET default_null_order = 'NULLS_FIRST'")
        lines = "SELECT * FROM (VALUES (1, 'a'), (1, 'b'), (2, 'a'), (2, 'c')) AS lines(basket, item)"
        found = sqlmine.find_itemsets(sqlmine.Baskets(db, lines), min_count=1, max_size=1)
        found.export(tmp_path / "found.csv")
        with (tmp_path / "found.csv").open() as file:
            assert [row["items"] for row in csv.DictReader(file)] == ['["a"]', '["b"]', '["c"]']
        connection.execute("BEGIN")  # reading a result needs no transaction of its own
        assert [row["items"] for row in found.head(2)] == [["a"], ["b"]]
        assert found.to_arrow()["items"].to_pylist() == [["a"], ["b"], ["c"]]
        assert list(map(list, found.to_pandas()["items"])) == [["a"], ["b"], ["c"]]
        assert connection.execute("FROM (VALUES (1), (NULL), (2)) ORDER BY 1").fetchall() == [(None,), (2,), (1,)]
