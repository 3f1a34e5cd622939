import os
import signal
import subprocess
import sys
import threading
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import Mock

import pyarrow.parquet
import pytest

import sqlmine
from sqlmine.engine.spark import engine as spark_engine
from sqlmine.engine.workdir import owner_mark
from tests.association.oracle import LECTURE, as_lines, itemsets_of, stored_baskets, true_itemsets
from tests.helpers import cli, store, wait_until
from tests.servers import QUICK_JVM, spark_connect_server

LOOPBACK = {"SPARK_LOCAL_IP": "127.0.0.1"}


@pytest.fixture
def parquet(tmp_path):
    path = tmp_path / "lines.parquet"
    pyarrow.parquet.write_table(pyarrow.table(as_lines(LECTURE)), path)
    return path


def printed_itemsets(done):
    return {row["items"]: int(row["count"]) for row in done.rows}


EXPECTED = {str(list(items)).replace("'", '"').replace(" ", ""): n for items, n in true_itemsets(LECTURE, 2).items()}


def test_parquet_is_mined_in_place_and_the_session_is_left_as_it_was(spark, parquet, monkeypatch):
    monkeypatch.setattr(spark_engine, "DOWNLOAD_ROWS", 5)
    spark.sql("SHOW TABLES").collect()
    before = spark.conf.getAll, spark.sparkContext._jsc.getPersistentRDDs().size()
    with sqlmine.connect(spark) as db:
        found = sqlmine.find_itemsets(sqlmine.Baskets(db, parquet), min_count=2)
        assert found.engine is db.home
        assert itemsets_of(found) == true_itemsets(LECTURE, 2)
    assert spark.conf.getAll == before[0]
    assert spark.sparkContext._jsc.getPersistentRDDs().size() <= before[1]


def test_a_table_written_to_during_a_run_is_read_as_it_was(spark, monkeypatch):
    with sqlmine.connect(spark) as db:
        baskets, create = stored_baskets(db, LECTURE, "growing"), db.home.create

        def create_after_a_write(name, *arguments):
            if "_items_" in name.text:
                spark.sql("INSERT INTO growing VALUES (99, 'A')")
            return create(name, *arguments)

        monkeypatch.setattr(db.home, "create", create_after_a_write)
        assert itemsets_of(sqlmine.find_itemsets(baskets, min_count=2, max_size=1)) == true_itemsets(LECTURE, 2, 1)


def test_an_interruption_cancels_the_job(spark):
    jobs = spark.sparkContext.statusTracker()
    endless = "SELECT id AS basket, id AS item FROM range(10000000000000) WHERE xxhash64(id) = 1"

    def interrupt():
        wait_until(jobs.getActiveJobsIds)
        os.kill(os.getpid(), signal.SIGTERM)

    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with sqlmine.connect(spark) as db, pytest.raises(KeyboardInterrupt):
            threading.Thread(target=interrupt).start()
            sqlmine.find_itemsets(sqlmine.Baskets(db, endless), min_count=1)
        wait_until(lambda: not jobs.getActiveJobsIds(), seconds=10)
    finally:
        signal.signal(signal.SIGTERM, previous)
        spark.sparkContext.cancelAllJobs()  # or a failure here would hang every later test


def test_a_cancel_lost_on_a_closing_connection_is_sent_again(spark, monkeypatch):
    with sqlmine.connect(spark) as db:
        cancel = Mock(side_effect=[ConnectionError, None])
        monkeypatch.setattr(db.home, "cancel", cancel)
        with pytest.raises(KeyboardInterrupt), db.home.running_job("-- interrupted"):
            raise KeyboardInterrupt
    assert cancel.call_count == 2


def test_a_statement_cancelled_before_its_job_starts_never_runs(spark):
    with sqlmine.connect(spark) as db:
        with pytest.raises(Exception, match="cancelled"), db.home.running_job("-- still being planned"):
            db.home.cancel()
            spark.range(10).count()
        assert db.home.fetch("SELECT count(*) FROM range(10)") == [(10,)]


def test_a_swap_cut_short_is_undone_by_the_next_publisher(spark):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        dead = owner_mark().replace(f"_{os.getpid()}_", f"_{ended.pid}_")
    for name in (f"{dead}old_precious", f"{dead}new_precious"):
        spark.sql(f"CREATE TABLE {name} USING parquet AS SELECT '{name[-12:]}' AS which")
    with sqlmine.connect(spark) as db:
        stored_baskets(db, LECTURE)
    assert spark.table("precious").first().which == "old_precious"
    assert not spark.sql("SHOW TABLES LIKE 'sqlmine_*'").collect()


def test_on_separate_executors_with_a_catalog_that_lasts(java, parquet, tmp_path):
    site = tmp_path / "conf"
    site.mkdir()
    (site / "spark-defaults.conf").write_text(
        "spark.master local-cluster[2,1,1024]\nspark.driver.host 127.0.0.1\nspark.ui.enabled false\n"
        f"spark.driver.extraJavaOptions {QUICK_JVM}\nspark.executor.extraJavaOptions {QUICK_JVM}\n"
    )
    import pyspark

    home = tmp_path / "home"  # a local cluster's workers write below SPARK_HOME
    home.mkdir()
    for part in ("jars", "bin", "python"):
        (home / part).symlink_to(Path(pyspark.__file__).parent / part)
    settings = {"SPARK_CONF_DIR": str(site), "SPARK_HOME": str(home), "SPARK_SCALA_VERSION": "2.13"}
    options = {"cwd": tmp_path, "env": {**os.environ, **LOOPBACK, **settings}}
    done = cli("itemsets", parquet, "--db", "spark", "--min-count", 2, "--out", "-", "--into", "found", **options)
    assert printed_itemsets(done) == EXPECTED
    assert list(home.glob("work/app-*/1")), "a second executor ran"
    again = cli("itemsets", parquet, "--db", "spark", "--into", "found", cwd=tmp_path, env={**os.environ, **LOOPBACK})
    assert (again.status, "already exists" in again.err) == (2, True)


def test_through_spark_connect(java, parquet, tmp_path):
    with spark_connect_server(tmp_path) as address:
        done = cli("itemsets", parquet, "--db", address, "--min-count", 2, "--out", "-", "--into", "found")
        assert printed_itemsets(done) == EXPECTED
        assert "already exists" in cli("itemsets", parquet, "--db", address, "--into", "found").err
    gone = cli("itemsets", "found", "--db", f"{address}/;token=hush-hush")
    assert (gone.status, gone.err) == (1, "Cannot reach Spark Connect at 127.0.0.1. Check --db.\n")


def test_nothing_is_written_where_the_source_has_its_files(spark, tmp_path):
    with sqlmine.connect(spark) as db:
        stored_baskets(db, LECTURE, "managed")
        folder = Path(spark.table("managed").inputFiles()[0].removeprefix("file:")).parent
        spark.sql(f"CREATE TABLE alias USING parquet LOCATION '{folder}'")
        for source in (folder, "alias", f"SELECT * FROM parquet.`{folder}/*.parquet`", spark.read.parquet(str(folder))):
            found = sqlmine.find_itemsets(sqlmine.Baskets(db, source), min_count=8, max_size=1)
            assert found.engine is db.home
            with pytest.raises(sqlmine.InputError, match="a source is never changed"):
                found.save("managed", replace=True)
        with pytest.raises(sqlmine.InputError, match="among the files of the source"):
            found.export(folder / "found.parquet")
        found.export(tmp_path / "found.parquet")
        with pytest.raises(sqlmine.InputError, match="external"):
            store(db, "alias", {"x": [1]})
    assert spark.table("managed").count() == 26
    assert not spark.sql("SHOW VIEWS LIKE 'data_frame*'").collect()


def test_times_without_a_zone_do_not_take_the_sessions(spark):
    times = [datetime(2024, 3, 10, 2, 30), datetime(2024, 3, 10, 3, 30), datetime(2024, 11, 3, 1, 30)]
    spark.conf.set("spark.sql.session.timeZone", "America/New_York")
    try:
        with sqlmine.connect(spark) as db:
            store(db, "clocked", {"at": times})
            found = db.home.fetch(f"SELECT at, {db.home.dialect.epoch_micros('at')} FROM clocked ORDER BY at")
    finally:
        spark.conf.unset("spark.sql.session.timeZone")
    assert found == [(time, time.replace(tzinfo=UTC).timestamp() * 1e6) for time in times]
