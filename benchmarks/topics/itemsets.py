"""Itemsets and rules on DuckDB, beside pyfim and mlxtend."""

import gc
import itertools
import os
import sys
from pathlib import Path

import duckdb

import sqlmine
from benchmarks.harness import IS_FULL, heading, measure, measure_command, report, timed
from benchmarks.receipts import receipts

LARGE = [("sales", 1500), ("sales", 150), ("categories", 7500), ("real", 156)]
PUBLIC = [("retail", 9), ("T10I4D100K", 25), ("chess", 1918), ("mushroom", 813)]
PUBLIC_DATA = Path(os.environ.get("SQLMINE_PUBLIC_DATA", "../shared/data"))
PYFIM_SCRIPT = """
import gzip, sys, fim
baskets = [line.split() for line in gzip.open(sys.argv[1], "rt")]
print(len(fim.eclat(baskets + [[]], supp=-int(sys.argv[2]), report="a")))
"""


def ours(path, table, min_count, find="find_itemsets", memory_limit=None, **options):
    find, baskets_of = getattr(sqlmine, find), sqlmine.Baskets
    with sqlmine.connect(path, memory_limit=memory_limit) as db, timed() as timing:
        timing.answer = len(find(baskets_of(db, table), min_count=min_count, **options))
    return timing


def pyfim(path, table, min_count, algorithm):
    """As an expert would run it: rare items dropped and numbered in SQL, and the collector off."""
    import fim
    import pyarrow

    connection = duckdb.connect(path, read_only=True)
    pyarrow.array([1]).to_numpy()
    gc.disable()
    with timed() as timing:
        lists = (
            connection.sql(f"""
            WITH frequent AS (
                SELECT item, CAST(row_number() OVER () AS INTEGER) AS id
                FROM {table} GROUP BY item HAVING count(*) >= {min_count}
            )
            SELECT list(id) FROM {table} JOIN frequent USING (item) GROUP BY basket""")
            .to_arrow_table()[0]
            .combine_chunks()
        )
        items, offsets = lists.values.to_numpy().tolist(), lists.offsets.to_numpy().tolist()
        baskets = [items[start:end] for start, end in itertools.pairwise(offsets)]
        baskets.append([])  # or it would omit an itemset that is in every basket
        timing.answer = len(getattr(fim, algorithm)(baskets, supp=-min_count, report="a"))
    return timing


def mlxtend_itemsets(lines, min_count):
    """From a data frame of lines; rare items are dropped before the one-hot matrix is made."""
    import pandas
    from mlxtend.frequent_patterns import fpgrowth
    from scipy.sparse import csr_matrix

    rows, baskets = pandas.factorize(lines["basket"])
    is_frequent = (lines.groupby("item")["item"].transform("size") >= min_count).to_numpy()
    columns, items = pandas.factorize(lines["item"][is_frequent])
    matrix = csr_matrix((is_frequent[is_frequent], (rows[is_frequent], columns)), (len(baskets), len(items)))
    return len(fpgrowth(pandas.DataFrame(matrix.toarray()), min_support=(min_count - 0.5) / len(baskets)))


def mlxtend(path, table, min_count):
    import mlxtend.frequent_patterns  # noqa: F401

    connection = duckdb.connect(path, read_only=True)
    with timed() as timing:
        timing.answer = mlxtend_itemsets(connection.sql(f"SELECT basket, item FROM {table}").df(), min_count)
    return timing


def main():
    path, itemsets = receipts(), {}
    heading("Itemsets")
    for table, count in LARGE:
        mine = itemsets[table, count] = measure(ours, path, table, count)
        peers = {name: measure(pyfim, path, table, count, name) for name in ("eclat", "fpgrowth")}
        name = min(peers, key=lambda name: peers[name].seconds)
        assert mine.answer == peers[name].answer
        report(f"{table}, count {count}: {mine.answer:,} itemsets", mine, f"pyfim {name}", peers[name])
    for name, count in PUBLIC:
        if (file := PUBLIC_DATA / f"{name}.dat.gz").exists():
            mine = measure_command(sys.executable, "-m", "sqlmine", "itemsets", file, "--min-count", count)
            peer = measure_command(sys.executable, "-c", PYFIM_SCRIPT, file, count)
            report(f"{name}, count {count}, whole command", mine, "pyfim script", peer)
    report(
        "--help",
        measure_command(sys.executable, "-m", "sqlmine", "--help"),
        "python",
        measure_command(sys.executable, "-c", ""),
    )

    heading("Rules with significance, beside their own itemsets")
    rules = {}
    for table, count in LARGE:
        mine = rules[table, count] = measure(ours, path, table, count, "find_rules")
        report(f"{table}, count {count}: {mine.answer:,} rules", mine, "itemsets", itemsets[table, count])
    with duckdb.connect(path, read_only=True) as connection:
        rare = "SELECT item FROM sales GROUP BY item HAVING count(*) >= 1000 ORDER BY count(*), item LIMIT 1"
        (target,) = connection.execute(rare).fetchall()[0]
    targeted = measure(ours, path, "sales", 150, "find_rules", consequent=target)
    report("sales, count 150, one rare consequent", targeted, "all rules", rules["sales", 150])

    if IS_FULL:
        heading("Itemsets, slow rows")
        report("real, count 156", itemsets["real", 156], "mlxtend", measure(mlxtend, path, "real", 156, repeats=1))
        tenfold = measure(ours, receipts(100), "sales", 15_000, memory_limit="2GB", repeats=1)
        report("sales at ten times the size, count 15000, 2GB", tenfold, "the usual size", itemsets["sales", 1500])
