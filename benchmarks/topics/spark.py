"""Itemsets in Spark, beside MLlib's FPGrowth on the same session. It takes minutes, so it needs BENCH_FULL=1."""

import tempfile
from functools import partial

import duckdb

import sqlmine
from benchmarks.harness import IS_FULL, Timing, heading, report, timed
from benchmarks.receipts import receipts
from benchmarks.topics.plans import auto_beside_forced
from tests.servers import spark_session

WORK = [("sales", 1500), ("categories", 7500), ("real", 156)]


def ours(spark, table, min_count, **plan):
    with sqlmine.connect(spark) as db, timed() as timing:
        timing.answer = len(sqlmine.find_itemsets(sqlmine.Baskets(db, table), min_count=min_count, **plan))
    return Timing(timing.seconds, answer=timing.answer)


def mllib(spark, table, min_count):
    from pyspark.ml.fpm import FPGrowth

    with timed() as timing:
        baskets = spark.sql(f"SELECT collect_set(item) AS items FROM {table} GROUP BY basket").cache()
        timing.answer = FPGrowth(minSupport=(min_count - 0.5) / baskets.count()).fit(baskets).freqItemsets.count()
    baskets.unpersist()
    return Timing(timing.seconds, answer=timing.answer)


def main():
    if not IS_FULL:
        print("\nSkipped: the Spark rows need BENCH_FULL=1.")
        return
    heading("Spark")
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(receipts(), read_only=True) as source:
        spark = spark_session(folder, "local[*]", memory="12g")
        for table in ["journey", *(table for table, _ in WORK)]:
            source.table(table).write_parquet(f"{folder}/{table}.parquet")
            spark.sql(f"CREATE TABLE {table} USING parquet LOCATION '{folder}/{table}.parquet'")
        for job in (ours, mllib):  # the JVM compiles as it goes
            job(spark, "real", 5000)
        for table, count in WORK:
            mine, peer = ours(spark, table, count), mllib(spark, table, count)
            assert mine.answer == peer.answer
            report(f"{table}, count {count}", mine, "MLlib FPGrowth", peer)
        for table, count in [("journey", 30), ("real", 1000)]:
            auto_beside_forced(partial(ours, spark, table, count), f"{table}, count {count}")
        spark.stop()
