import os
import signal
import subprocess
import sys
from decimal import Decimal

import psycopg
import pytest
import sqlalchemy

import sqlmine
from tests.association.oracle import LECTURE, itemsets_of, stored_baskets, true_itemsets
from tests.helpers import cli, command_line, wait_until
from tests.servers import PASSWORD, free_port

SLOW = "SELECT basket, item FROM guarded, pg_sleep(600)"
SLEEPERS = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
SCRATCH = "SELECT relname FROM pg_class WHERE relnamespace = 'scratch'::regnamespace AND relkind = 'r'"


@pytest.fixture
def admin(postgresql):
    with sqlmine.connect(postgresql) as db:
        stored_baskets(db, LECTURE, "guarded")
    with psycopg.connect(postgresql, autocommit=True) as connection:
        connection.execute("DROP SCHEMA IF EXISTS scratch CASCADE; CREATE SCHEMA scratch")
        yield connection


@pytest.fixture
def reader(admin, postgresql):
    admin.execute("CREATE ROLE reader LOGIN PASSWORD 'p@ss:w'; GRANT SELECT ON guarded TO reader")
    yield postgresql.replace(f"miner:{PASSWORD}", "reader:p@ss:w")
    admin.execute(f"DROP OWNED BY reader; DROP ROLE reader; GRANT TEMPORARY ON DATABASE {admin.info.dbname} TO PUBLIC")


def mine(db):
    return sqlmine.find_itemsets(sqlmine.Baskets(db, "guarded"), min_count=2)


@pytest.mark.parametrize(
    ("restriction", "is_copied"),
    [
        ("SELECT 1", False),
        ("REVOKE TEMPORARY ON DATABASE {} FROM PUBLIC", True),
        ("ALTER ROLE reader SET default_transaction_read_only = on", True),
    ],
)
def test_select_is_right_enough(admin, reader, said, restriction, is_copied):
    admin.execute(restriction.format(admin.info.dbname))
    with sqlmine.connect(reader) as db:
        assert itemsets_of(mine(db)) == true_itemsets(LECTURE, 2)
    assert ("may not create tables" in said.text) == is_copied


def test_a_given_engine_gets_its_pool_back_clean(admin, postgresql):
    engine = sqlalchemy.create_engine(postgresql.replace("postgresql:", "postgresql+psycopg:"))
    with sqlmine.connect(engine) as db:
        assert len(mine(db)) == 13
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SHOW work_mem").scalar() == "4MB"
    engine.dispose()


def test_a_table_written_to_during_a_run_is_read_as_it_was(admin, postgresql, monkeypatch):
    with sqlmine.connect(postgresql) as db:
        create = db.home.create

        def create_after_a_write(*arguments):
            admin.execute("INSERT INTO guarded VALUES (99, 'A'), (99, 'B')")
            return create(*arguments)

        monkeypatch.setattr(db.home, "create", create_after_a_write)
        assert itemsets_of(mine(db)) == true_itemsets(LECTURE, 2)


def test_replacing_keeps_grants_and_does_not_disturb_a_reader(admin, reader, postgresql):
    with sqlmine.connect(postgresql) as db, psycopg.connect(reader.replace("p@ss", "p%40ss")) as other:
        mine(db).save("granted", replace=True)
        admin.execute("GRANT SELECT ON granted TO reader")
        other.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        assert other.execute("SELECT count(*) FROM granted").fetchone() == (13,)
        sqlmine.find_itemsets(sqlmine.Baskets(db, "guarded"), min_count=5).save("granted", replace=True)
        assert other.execute("SELECT count(*) FROM granted").fetchone() == (13,)
        other.commit()
        assert other.execute("SELECT count(*) FROM granted").fetchone() == (5,)


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9), (None, 1)]
)
def test_no_query_or_scratch_outlives_a_stopped_run(admin, postgresql, stop, status):
    command = command_line("itemsets", SLOW, "--db", postgresql, "--scratch-schema", "scratch")
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    (backend,) = wait_until(lambda: admin.execute(SLEEPERS).fetchone())
    run.send_signal(stop) if stop else admin.execute(f"SELECT pg_terminate_backend({backend})")
    assert len(run.communicate(timeout=10)[1].splitlines()) <= 1
    assert run.returncode == status
    wait_until(lambda: not admin.execute(SLEEPERS).fetchall(), seconds=10)
    assert not admin.execute(SCRATCH).fetchall()


def test_a_sweep_takes_only_what_a_dead_run_left(admin, postgresql):
    admin.execute("CREATE UNLOGGED TABLE scratch.sqlmine_00000000_result_1 (theirs INT)")
    killed = f"""
import os, sqlmine
db = sqlmine.connect({postgresql!r}, scratch_schema="scratch")
found = sqlmine.find_itemsets(sqlmine.Baskets(db, "guarded"), min_count=2)
os.kill(os.getpid(), 9)"""
    with sqlmine.connect(postgresql, scratch_schema="scratch") as live:
        found = mine(live)
        subprocess.run([sys.executable, "-c", killed])
        assert len(admin.execute(SCRATCH).fetchall()) == 3
        wait_until(lambda: sqlmine.connect(postgresql).close() or len(admin.execute(SCRATCH).fetchall()) == 2)
        assert itemsets_of(found) == true_itemsets(LECTURE, 2)
    assert admin.execute(SCRATCH).fetchall() == [("sqlmine_00000000_result_1",)]


def test_failures_are_one_line_without_the_password(admin, reader, postgresql, tmp_path):
    admin.execute("CREATE TABLE IF NOT EXISTS private (basket INT, item INT)")
    unreachable = f"postgresql://miner:{PASSWORD}@127.0.0.1:{free_port()}/x"
    for url, source, status, cause in [
        (postgresql.replace(PASSWORD, f"wrong@{PASSWORD}"), "guarded", 1, "password authentication failed"),
        (unreachable, "guarded", 1, "refused"),
        (unreachable.replace("postgresql", "postgress"), "guarded", 2, "no dialect"),
        (reader, "private", 1, "permission denied"),
        (postgresql, "nowhere", 2, "no such table"),
        (postgresql, unreachable, 2, "no file"),
    ]:
        done = cli("itemsets", source, "--log-sql", tmp_path / "log", env={**os.environ, "SQLMINE_DB": url})
        assert (done.status, len(done.err.splitlines())) == (status, 1), done.err
        assert cause in done.err
        assert PASSWORD not in done.err + done.out + (tmp_path / "log").read_text()


def test_a_copy_keeps_every_value(admin, postgresql):
    items = ["\\N", "\\.", 'a "b", c\r\nd', "NULL", " x"]
    admin.execute("CREATE TABLE awkward (basket NUMERIC, item TEXT)")
    admin.cursor().executemany("INSERT INTO awkward VALUES (%s, %s)", [(Decimal(10**20), item) for item in items])
    admin.execute("INSERT INTO awkward VALUES (100000000000000000000.001, 'NULL')")
    for local in (False, True):
        with sqlmine.connect(postgresql, local=local) as db:
            found = sqlmine.find_itemsets(sqlmine.Baskets(db, "awkward"), min_count=1)
            assert itemsets_of(found) == true_itemsets([items, ["NULL"]], 1)
            found.save("awkward_found", replace=True)
        assert admin.execute("SELECT items FROM awkward_found WHERE size = 5").fetchone() == (sorted(items),)


def test_a_missing_driver_gives_the_install_command():
    program = "import sys; sys.modules['psycopg'] = None; from sqlmine.cli.main import main; main()"
    url = f"postgresql://127.0.0.1:{free_port()}/x"
    done = subprocess.run([sys.executable, "-c", program, "itemsets", "t", "--db", url], capture_output=True, text=True)
    assert done.returncode == 2
    assert "-m pip install 'psycopg[binary]'" in done.stderr


def test_a_copy_keeps_empty_texts_long_rows_and_the_sessions_days(postgresql):
    def copied(db, select):
        with sqlmine.Source(db, select).open() as rows:
            return db.local.fetch(f"SELECT CAST(x AS VARCHAR) FROM {rows.read({'x': rows.columns[0]}).sql}")

    with sqlmine.connect(f"{postgresql}?options=-c TimeZone=Asia/Tokyo", local=True) as db:
        texts = copied(db, "SELECT unnest(ARRAY['', NULL, repeat('x', 3000000)]) AS x")
        assert texts == [("",), (None,), ("x" * 3_000_000,)]
        assert copied(db, "SELECT TIMESTAMPTZ '2024-01-01 20:00Z' AS x") == [("2024-01-02 05:00:00+09",)]


def test_a_deadline_just_before_the_commit_leaves_no_transaction_open(postgresql):
    with sqlmine.connect(postgresql) as db:
        with pytest.raises(sqlmine.GuardError), db.home.session():
            db.home.log.control.stop = sqlmine.GuardError("late")
        assert db.home.connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE
