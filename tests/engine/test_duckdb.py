import os
import signal
import subprocess
import time

import duckdb as duckdb_module
import pytest

import sqlmine
from sqlmine.engine.duckdb import file
from tests.association.oracle import LECTURE, itemsets_of, stored_baskets, true_itemsets
from tests.helpers import cli, command_line, wait_until

ENDLESS = "SELECT a.range AS basket, b.range AS item FROM range(9999999) a, range(9999999) b WHERE hash(a, b) = 1"


@pytest.fixture
def shop(duckdb):
    with sqlmine.connect(duckdb) as db:
        stored_baskets(db, LECTURE)
    return duckdb


@pytest.mark.parametrize("read_only", [False, True])
def test_a_borrowed_connection_is_left_as_it_was(shop, read_only):
    with duckdb_module.connect(shop, read_only=read_only) as connection:
        state = "SELECT name, value FROM duckdb_settings() UNION ALL SELECT database_name, '' FROM duckdb_databases()"
        before = connection.execute(state).fetchall()
        with sqlmine.connect(connection, threads=1, memory_limit="1GB") as db:
            assert len(sqlmine.find_itemsets(sqlmine.Baskets(db, "lines"), min_count=2)) == 13
        assert connection.execute(state).fetchall() == before


def test_runs_at_once_take_turns_to_publish(shop):
    runs = [
        subprocess.Popen(command_line("itemsets", "lines", "--db", shop, "--min-count", 2, "--into", f"found_{i}"))
        for i in range(3)
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    with duckdb_module.connect(shop) as connection:
        assert [len(connection.table(f"found_{i}")) for i in range(3)] == [13] * 3


def test_a_locked_file_is_named(shop, monkeypatch):
    monkeypatch.setattr(file, "SECONDS_TO_OPEN", 0.1)
    with duckdb_module.connect(shop), pytest.raises(sqlmine.EngineError, match="is locked by another connection"):
        sqlmine.connect(shop)


@pytest.fixture
def endless(tmp_path):
    log, temporary = tmp_path / "log.sql", tmp_path / "tmp"
    temporary.mkdir()
    command = command_line("itemsets", ENDLESS, "--min-count", 1, "--log-sql", log)
    run = subprocess.Popen(command, env={**os.environ, "TMPDIR": str(temporary)}, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: log.exists() and "range(9999999)" in log.read_text())
    time.sleep(0.3)
    with run:
        yield run, temporary
        run.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_running_query(endless, stop):
    run, temporary = endless
    for _ in range(3):  # the echoes fall within the cleaning
        run.send_signal(stop)
        time.sleep(0.002)
    assert (run.communicate(timeout=10)[1], run.returncode) == ("Interrupted.\n", 130)
    assert not list(temporary.iterdir())


def test_the_next_run_sweeps_what_a_killed_one_left_and_not_a_live_one(endless, shop):
    run, temporary = endless
    for left in (1, 0):
        assert cli("itemsets", "lines", "--db", shop, env={**os.environ, "TMPDIR": str(temporary)}).status == 0
        assert len(list(temporary.iterdir())) == left
        run.kill()
        run.wait()


def test_the_log_replays(shop, tmp_path):
    log = tmp_path / "log.sql"
    assert cli("itemsets", "lines", "--db", shop, "--min-count", 2, "--log-sql", log, "--into", "found").status == 0
    assert " s, 13 rows\n" in log.read_text()
    with duckdb_module.connect(shop) as connection:
        connection.execute("DROP TABLE found")
    with duckdb_module.connect() as connection:
        connection.execute(log.read_text())
    with duckdb_module.connect(shop) as connection:
        assert len(connection.table("found")) == 13


def test_the_log_never_overwrites_a_database(shop):
    assert cli("itemsets", "lines", "--db", shop, "--log-sql", shop).status == 2
    assert cli("itemsets", "lines", "--db", shop).status == 0


def test_many_distinct_items_fit_in_little_memory():
    lines = "SELECT range // 10 AS basket, 'p' || hash(range) % 300000 AS item FROM range(1000000)"
    with sqlmine.connect(memory_limit="400MB") as db:
        found = sqlmine.find_itemsets(sqlmine.Baskets(db, lines), min_count=2, max_size=2)
        truth = f"""
            WITH l AS (SELECT DISTINCT * FROM ({lines}))
            SELECT count(*) FROM (FROM l a JOIN l b USING (basket) SELECT 1 WHERE a.item <= b.item
                                  GROUP BY a.item, b.item HAVING count(*) >= 2)"""
        assert len(found) == duckdb_module.sql(truth).fetchall()[0][0]


def test_what_is_read_through_a_macro_a_view_or_a_condition_is_a_source_too(shop, tmp_path):
    file = tmp_path / "lines.csv"
    with duckdb_module.connect(shop) as connection:
        connection.execute(f"""
            COPY lines TO '{file}'; CREATE VIEW over_file AS FROM read_csv('{tmp_path}/*.csv');
            CREATE MACRO all_lines() AS TABLE FROM lines; CREATE TABLE split AS SELECT 5 AS basket""")
    for arguments in (
        ["itemsets", "over_file", "--out", file],
        ["itemsets", "FROM all_lines()", "--into", "lines", "--replace"],
        ["compare", "lines", "--before", "basket < (FROM split)", "--into", "split", "--replace"],
    ):
        done = cli(*arguments, "--db", shop, "--min-count", 2)
        assert (done.status, "never changed" in done.err) == (2, True)


def test_a_borrowed_connections_sort_order_changes_nothing_and_its_transaction_is_safe(shop):
    with duckdb_module.connect(shop) as connection, sqlmine.connect(connection) as db:
        connection.execute("SET default_order = 'DESC'; BEGIN; INSERT INTO lines VALUES (0, 'A')")
        with pytest.raises(sqlmine.InputError, match="inside a transaction"):
            sqlmine.find_itemsets(sqlmine.Baskets(db, "lines"), min_count=2)
        assert connection.execute("COMMIT; SELECT count(*) FROM lines").fetchall() == [(27,)]
        assert itemsets_of(sqlmine.find_itemsets(sqlmine.Baskets(db, "lines"), min_count=2)) == true_itemsets(
            LECTURE, 2
        )


def test_an_array_of_fixed_size_is_a_list(duck):
    baskets = sqlmine.Baskets(duck, "SELECT CAST([1, 2] AS INTEGER[2]) AS items", item="items")
    assert len(sqlmine.find_itemsets(baskets, min_count=1)) == 3
