"""The printed query runs as it stands, and gives the same rows."""

import duckdb
import pytest

import sqlmine
from tests.association.oracle import LECTURE, as_lines, stored_baskets, true_itemsets, true_rules
from tests.helpers import FIXTURES, cli, rows_of, store


@pytest.mark.parametrize("pairs", ["selfjoin", "okbaskets", "sort", "counters", "buckets"])
def test_itemsets(db, pairs):
    baskets = [*LECTURE, "AAB"]
    query = sqlmine.write_sql(stored_baskets(db, baskets), min_support=0.18, max_size=3, pairs=pairs)
    assert {tuple(items): count for items, _, count, _ in db.home.fetch(query)} == true_itemsets(baskets, 2, 3)


def test_rules_for_a_table_out_of_reach(db):
    baskets = [basket.replace("B", "a") for basket in LECTURE]  # a sorts after C only by code point
    store(db, "items", as_lines(baskets))  # the name of one of the query's own steps
    with sqlmine.connect() as nothing:
        source = sqlmine.Baskets(nothing, "items")
        query = sqlmine.write_sql(source, min_count=2, max_size=3, rules=True, dialect=db.home.dialect.name)
    found = {(tuple(row[1]), tuple(row[2])): row[3] for row in db.home.fetch(query)}
    assert found == {rule: measures["count"] for rule, measures in true_rules(baskets, 2).items()}


def test_deep_levels_and_longer_consequents_match_mining(duck):
    baskets = stored_baskets(duck, ["abcde", "abcd", "abce", "bcde", "ab"] * 2)
    options = {"min_count": 2, "max_size": 5, "max_consequent": 3, "min_lift": 1}
    printed = duck.local.fetch_arrow(sqlmine.write_sql(baskets, **options)).sort_by("rule_id")
    mined = sqlmine.find_rules(baskets, **options).to_arrow().select(printed.column_names).sort_by("rule_id")
    assert printed.to_pylist() == mined.to_pylist()


def test_from_a_file_it_is_the_lectures_query(duck):
    path = FIXTURES / "lecture_baskets.csv"
    query = cli("sql", path, "--min-count", 2, "--max-size", 2, "--pairs", "okbaskets").out
    assert "JOIN ok_baskets AS j ON" in query
    assert "i.item < j.item" in query
    mined = sqlmine.find_itemsets(sqlmine.Baskets(duck, path), min_count=2, max_size=2)
    assert duckdb.sql(query).to_arrow_table().to_pylist() == rows_of(mined)
