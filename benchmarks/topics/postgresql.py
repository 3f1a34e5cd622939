"""Itemsets in PostgreSQL, beside the query and the export that users run today."""

from functools import partial

import duckdb
import psycopg

import sqlmine
from benchmarks.harness import heading, measure, report, timed
from benchmarks.receipts import receipts
from benchmarks.topics.itemsets import mlxtend_itemsets
from benchmarks.topics.plans import auto_beside_forced
from tests.helpers import store
from tests.servers import postgresql_programs, postgresql_server


def ours(url, table, min_count, max_size=None, local=False, **plan):
    find, baskets_of = sqlmine.find_itemsets, sqlmine.Baskets
    with sqlmine.connect(url, local=local) as db, timed() as timing:
        found = find(baskets_of(db, table), min_count=min_count, max_size=max_size, **plan)
        timing.answer = len(found)
    return timing


def copy(url, table):
    with sqlmine.connect(url, local=True) as db, sqlmine.Source(db, table).open() as rows, timed() as timing:
        timing.answer = rows.read({column.name: column for column in rows.columns}).sql.rows
    return timing


def ok_baskets(url, table, min_count):
    with psycopg.connect(url) as connection, timed() as timing:
        connection.execute(f"""
            CREATE TEMPORARY TABLE ok_baskets AS
            SELECT basket, item FROM "{table}"
            WHERE item IN (SELECT item FROM "{table}" GROUP BY item HAVING count(*) >= {min_count});
            ANALYZE ok_baskets;

            CREATE TEMPORARY TABLE pairs AS
            SELECT i.item AS first_item, j.item AS second_item, count(*)
            FROM ok_baskets AS i JOIN ok_baskets AS j ON i.basket = j.basket AND i.item < j.item
            GROUP BY i.item, j.item
            HAVING count(*) >= {min_count}""")
    return timing


def exported(url, table, min_count=None):
    import mlxtend.frequent_patterns  # noqa: F401
    import pandas

    with timed() as timing:
        lines = pandas.read_sql(
            f'SELECT basket, item FROM "{table}"', url.replace("postgresql:", "postgresql+psycopg:")
        )
        timing.answer = min_count and mlxtend_itemsets(lines, min_count)
    return timing


def main():
    if not postgresql_programs():
        print("\nSkipped: PostgreSQL's server programs are not installed.")
        return
    heading("PostgreSQL")
    with postgresql_server() as url, duckdb.connect(receipts(), read_only=True) as source:
        for table, count in [("journey", 30), ("real", 1000)]:
            with sqlmine.connect(url) as db:
                store(db, table, source.sql(f"SELECT basket, item FROM {table}").to_arrow_table())
                db.home.fetch("VACUUM ANALYZE")
            work = f"{table}, count {count}"
            report(
                f"{work}, pairs",
                measure(ours, url, table, count, 2),
                "okBaskets by hand",
                measure(ok_baskets, url, table, count),
            )
            auto_beside_forced(partial(measure, ours, url, table, count, repeats=1), work)
            peer = measure(exported, url, table, count, repeats=1)
            for local in (False, True):
                mine = measure(ours, url, table, count, local=local)
                assert mine.answer == peer.answer
                report(work + ", --local" * local, mine, "read_sql and mlxtend", peer)
            copied = measure(copy, url, table)
            rate = f"{copied.answer / copied.seconds / 1e6:.1f}M lines a second"
            report(f"copying {table}: {rate}", copied, "read_sql", measure(exported, url, table, repeats=1))
