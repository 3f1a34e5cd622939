"""A job that fails, is stopped or overlaps leaves the last results whole, and tells no secret."""

import json
import os
import random
import resource
import subprocess
import threading
import time

import pytest

import sqlmine
from tests.helpers import cli, command_line, store, wait_until
from tests.jobs.nightly import TWO_TABLES, ask, everywhere, sizes, true_sizes
from tests.servers import PASSWORD

SLOW = {
    "DuckDB": "SELECT a.range AS basket, b.range AS item FROM range(9999999) a, range(9999999) b WHERE hash(a, b) = 1",
    "PostgreSQL": "SELECT 1 AS basket, 1 AS item FROM pg_sleep(600)",
    "Spark": "SELECT id AS basket, id AS item FROM range(10000000000000) WHERE xxhash64(id) = 1",
    "SQLite": "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
    "SELECT i AS basket, i AS item FROM n WHERE i = 0",
    "MariaDB": "SELECT sleep(600) AS basket, 1 AS item",
}
with_a_url = pytest.mark.parametrize("target", ["duckdb", "postgresql"], indirect=True)


@everywhere
def test_tables_are_published_together_or_not_at_all(target, job):
    path = job(TWO_TABLES)
    first = sqlmine.run_job(path, db=target)
    with pytest.raises(sqlmine.GuardError, match=r"Step 2 .* 1 row, and min_rows is 3"):
        sqlmine.run_job(path, db=target, set={"last": "1"})
    assert sizes(target) == true_sizes(9)
    runs = ask(
        target, f"SELECT parameters, outcome, source_rows, result_rows, run_id FROM {job.runs} ORDER BY started_at"
    )
    assert [row[:4] for row in runs] == [
        ('{"last": 9}', "published", 10, 4),
        ('{"last": 9}', "published", 10, 10),
        ('{"last": 1}', "withheld", 2, 1),
        ('{"last": 1}', "failed", 2, 1),
    ]
    assert runs[0][-1] == first.run_id != runs[-1][-1]


@everywhere
def test_a_timeout_cancels_the_running_query_on_any_thread(target, job):
    with sqlmine.connect(target) as db:
        path = job(f'[[steps]]\ncommand = "itemsets"\nsource = "{SLOW[db.home.title]}"')
    raised = []

    def task():
        with pytest.raises(sqlmine.GuardError, match="Timed out") as error:
            sqlmine.run_job(path, db=target, timeout=0.7)
        raised.append(error)

    thread = threading.Thread(target=task, daemon=True)
    thread.start()
    thread.join(60)
    assert raised
    assert ask(target, f"SELECT outcome FROM {job.runs}") == [("failed",)]


@with_a_url
def test_a_kill_at_any_point_leaves_both_tables_from_one_run(target, job, tmp_path):
    path, log = job(TWO_TABLES), tmp_path / "log.sql"
    sqlmine.run_job(path, db=target, log_sql=log)
    statements = log.read_text().count(";\n")
    points = [*random.Random(1).sample(range(statements - 20), 4), *range(statements - 20, statements, 2)]
    for point in points:
        log.unlink()
        with subprocess.Popen(
            command_line("run", path, "--db", target, "--set", "last=2", "--log-sql", log, "--quiet")
        ) as run:
            while run.poll() is None and not (log.exists() and log.read_text().count(";\n") >= point):
                time.sleep(0.0002)
            run.kill()
        assert sizes(target) in (true_sizes(9), true_sizes(2))
        sqlmine.run_job(path, db=target)
        assert sizes(target) == true_sizes(9)
    assert ("started",) in ask(target, f"SELECT outcome FROM {job.runs}")


@pytest.mark.parametrize("target", ["duckdb"], indirect=True)
@pytest.mark.parametrize("room", [1, 200_000, 600_000])
def test_a_full_disk_leaves_the_last_results_whole(target, job, tmp_path, room):
    """No file may grow past a limit, which fails writes as a full disk does."""
    path = job(TWO_TABLES + f'out = "{tmp_path}/pairs.csv"')
    sqlmine.run_job(path, db=target)
    earlier = (tmp_path / "pairs.csv").read_text()
    with sqlmine.connect(target) as db:
        store(db, "job_lines", "SELECT 0 AS basket, md5(CAST(range % 500 AS TEXT)) AS item FROM range(500) UNION ALL "
              "SELECT 1, md5(CAST(range AS TEXT)) FROM range(500)")  # fmt: skip
    path.write_text(
        path.read_text().replace(f'out = "{tmp_path}/pairs.csv"', "") if room > 200_000 else path.read_text()
    )
    done = cli("run", path, "--db", target, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert done.status == 1, done.err
    assert (sizes(target), (tmp_path / "pairs.csv").read_text()) == (true_sizes(9), earlier)
    sqlmine.run_job(path, db=target)
    assert sizes(target) == (500, 500 * 501 // 2)


@with_a_url
def test_a_second_run_of_the_same_job_exits_clearly(target, job, tmp_path):
    with sqlmine.connect(target) as db:
        path, log = job(f'[[steps]]\ncommand = "itemsets"\nsource = "{SLOW[db.home.title]}"'), tmp_path / "log.sql"
    with subprocess.Popen(command_line("run", path, "--db", target, "--log-sql", log, "--quiet")) as first:
        try:
            wait_until(lambda: log.exists() and "AS basket" in log.read_text())
            second = cli("run", path, "--db", target)
        finally:
            first.terminate()
    assert (second.status, "Another run of the job nightly" in second.err) == (4, True)
    assert ask(target, f"SELECT outcome FROM {job.runs}") == [("interrupted",)]


@pytest.mark.parametrize("target", ["postgresql"], indirect=True)
def test_json_events_and_no_secret_anywhere(target, job, tmp_path):
    path = job(f'db = "{target.replace(PASSWORD, "${SHOP_PASSWORD}")}"\nlog_sql = "{tmp_path}/log.sql"\n{TWO_TABLES}')
    for setting, status, last in [("last=9", 0, "job_published"), ("last=1", 4, "failed")]:
        done = cli("run", path, "--set", setting, "--log-format", "json", env={**os.environ, "SHOP_PASSWORD": PASSWORD})
        events = [json.loads(line) for line in done.err.splitlines()]
        assert (done.status, events[0]["event"], events[-1]["event"]) == (status, "job_started", last)
        assert PASSWORD not in done.err + (tmp_path / "log.sql").read_text() + str(
            ask(target, f"SELECT * FROM {job.runs}")
        )


def test_each_user_has_a_lock_file_of_their_own(tmp_path, monkeypatch):
    with sqlmine.connect(f"sqlite:///{tmp_path}/shop.db") as db:
        for user in (1001, 1002):
            monkeypatch.setattr(os, "getuid", lambda user=user: user)
            with db.home.exclusively("job nightly"):
                locks = set(tmp_path.glob(".sqlmine-*.lock"))
    assert len(locks) == 2
