import json
import os
import random
import resource
import shutil
import subprocess
import threading
import time
from datetime import date

import pytest

import sqlmine
from sqlmine.cli.main import COMMANDS as CLI_COMMANDS
from sqlmine.cli.main import sqlmine as cli_group
from sqlmine.jobs.job_file import CONNECTION, OUTPUTS
from sqlmine.jobs.vocabulary import COMMANDS
from tests.association.oracle import LECTURE, as_lines, true_itemsets
from tests.conftest import ENGINES
from tests.helpers import cli, command_line, store, wait_until
from tests.servers import PASSWORD

TWO_TABLES = """
[parameters]
last = 9

[[steps]]
command = "itemsets"
source = "job_lines"
where = "basket <= :last"
min-count = 2
max_size = 1
into = "job_items"
replace = true

[[steps]]
command = "itemsets"
source = "job_lines"
where = "basket <= ${last}"
min_count = 2
max_size = 2
into = "job_pairs"
replace = true
min_rows = 3
"""
SLOW = {
    "DuckDB": "SELECT a.range AS basket, b.range AS item FROM range(9999999) a, range(9999999) b WHERE hash(a, b) = 1",
    "PostgreSQL": "SELECT 1 AS basket, 1 AS item FROM pg_sleep(600)",
    "Spark": "SELECT id AS basket, id AS item FROM range(10000000000000) WHERE xxhash64(id) = 1",
    "SQLite": "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
    "SELECT i AS basket, i AS item FROM n WHERE i = 0",
    "MariaDB": "SELECT sleep(600) AS basket, 1 AS item",
}
everywhere = pytest.mark.parametrize("target", [*ENGINES, "sqlite", "mariadb"], indirect=True)
with_a_url = pytest.mark.parametrize("target", ["duckdb", "postgresql"], indirect=True)


@pytest.fixture
def job(target, tmp_path):
    """Writes a job file, with a runs table of its own, for a database that holds the lecture's baskets."""
    with sqlmine.connect(target) as db:
        store(db, "job_lines", as_lines(LECTURE))

    def write(text):
        path = tmp_path / "nightly.toml"
        path.write_text(f'runs_table = "{write.runs}"\n{text}')
        return path

    write.runs = f"runs_{os.urandom(4).hex()}"
    return write


def ask(target, query):
    with sqlmine.connect(target) as db:
        return db.home.fetch(query)


def sizes(target):
    return ask(target, "SELECT (SELECT count(*) FROM job_items), (SELECT count(*) FROM job_pairs)")[0]


def true_sizes(last):
    return tuple(len(true_itemsets(LECTURE[: last + 1], 2, size)) for size in (1, 2))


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
def test_appended_results_are_replaced_by_a_rerun_for_the_same_parameters(target, job):
    table = f"history_{job.runs}"
    path = job(f"""
        [[steps]]
        command = "itemsets"
        source = "SELECT * FROM job_lines WHERE item <> :without"
        min_count = 6
        max_size = 1
        into = "{table}"
        append = true""")
    hostile = "x' OR '1' = '2\\"
    runs = [sqlmine.run_job(path, db=target, set={"without": item}).run_id for item in ("A", hostile)]
    path.write_text(path.read_text() + '\nname = "renamed"')
    runs.append(sqlmine.run_job(path, db=target, set={"without": "A"}).run_id)
    assert dict(ask(target, f"SELECT run_id, count(*) FROM {table} GROUP BY run_id")) == {runs[1]: 3, runs[2]: 2}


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


@pytest.mark.parametrize("target", ["duckdb"], indirect=True)
class TestOnDuckDB:
    def test_a_step_reads_what_an_earlier_one_made_and_a_job_may_replace_its_own_tables(self, target, job):
        path = job("""
            [[steps]]
            command = "rules"
            source = "job_lines"
            min_count = "${count}"
            into = "offers"

            [[steps]]
            command = "gaps"
            source = "job_lines"
            rules = "offers"
            into = "campaign"
        """)
        for count in ("2", "5"):
            sqlmine.run_job(path, db=target, set={"count": count})
        assert ask(target, "SELECT count(DISTINCT rule_id) FROM campaign JOIN offers USING (rule_id)") == [(4,)]
        shutil.copy(path, other := path.with_name("other.toml"))
        with pytest.raises(sqlmine.InputError, match="already exists"):
            sqlmine.run_job(other, db=target, set={"count": 2})

    @pytest.mark.parametrize(
        ("old", "new", "message"),
        [
            ("min-count", "min_cuont", 'step 1: There is no key "min_cuont". Did you mean min_count?'),
            ('"itemsets"', '"itemset"', "Did you mean itemsets?"),
            ("max_size = 1", 'max_size = "many"', "max_size cannot be 'many'"),
            ("max_size = 2", 'item = "product"', 'step 2 (itemsets_2): job_lines has no column "product"'),
            ("basket <= :last", "day <= :last", "day"),
            ("basket <= :last", "basket <= :first", "--set first=VALUE"),
            ('"job_lines"', '"${NO_SUCH_VARIABLE}"', "has no value"),
            ('"job_pairs"', '"job_items"', "written by an earlier step"),
            ("[[steps]]", "[[steps]", "is not TOML"),
        ],
    )
    def test_check_names_the_fault_and_writes_nothing(self, target, job, old, new, message):
        with pytest.raises(sqlmine.InputError) as error:
            sqlmine.run_job(job(TWO_TABLES.replace(old, new, 1)), db=target, check=True)
        assert message in str(error.value)
        assert [record.outcome for record in sqlmine.run_job(job(TWO_TABLES), db=target, check=True).steps] == [
            "checked"
        ] * 2
        assert ask(target, "SHOW TABLES") == [("job_lines",)]

    def test_no_step_reads_stale_rows_or_loses_its_source(self, target, job):
        sqlmine.run_job(job(TWO_TABLES), db=target)
        stale = '[[steps]]\ncommand = "profile"\nsource = "SELECT size FROM job_lines, job_items"'
        overwriting = '[[steps]]\ncommand = "itemsets"\nsource = "SELECT 1 AS basket, 2 AS item"'
        overwriting += '\ninto = "job_lines"\nreplace = true'
        for step in (stale, overwriting):
            with pytest.raises(sqlmine.InputError, match="reads what this job writes"):
                sqlmine.run_job(job(TWO_TABLES + step), db=target)
        assert ask(target, "SELECT count(*) FROM job_lines") == [(26,)]

    def test_a_table_that_someone_else_remade_is_not_the_jobs_to_replace(self, target, job):
        path = job(TWO_TABLES.replace("replace = true", ""))
        sqlmine.run_job(path, db=target)
        with sqlmine.connect(target) as db:
            store(db, "job_items", {"theirs": [1]})
        with pytest.raises(sqlmine.InputError, match="job_items already exists"):
            sqlmine.run_job(path, db=target)

    def test_a_failure_records_no_value_from_the_environment(self, target, job, monkeypatch):
        monkeypatch.setenv("TOKEN", "hunter2")
        with pytest.raises(sqlmine.InputError):
            sqlmine.run_job(job(TWO_TABLES.replace("job_lines", "${TOKEN}/x.csv")), db=target)
        assert "no file ${TOKEN}/x.csv" in str(ask(target, f"SELECT message FROM {job.runs}"))

    def test_a_parameter_cannot_become_sql(self, target, job):
        with pytest.raises(sqlmine.InputError, match="like its default"):
            sqlmine.run_job(job(TWO_TABLES), db=target, set={"last": "1 OR true"})
        with pytest.raises(sqlmine.InputError, match="cannot supply SQL"):
            sqlmine.run_job(job(TWO_TABLES.replace("job_lines", "${table}")), db=target, set={"table": "SELECT 1"})


@pytest.mark.parametrize("name", [name for name in CLI_COMMANDS if name != "run"])
def test_every_flag_of_a_command_is_a_key_of_its_step(name):
    flags = {option.name for option in cli_group.get_command(None, name).params if option.opts[0].startswith("--")}
    keys = {*COMMANDS[name].keywords, *CONNECTION, *OUTPUTS, *["model"] * COMMANDS[name].writes_model}
    assert flags - keys <= {"quiet", "rounds"}  # those two only change what is printed


def test_each_user_has_a_lock_file_of_their_own(tmp_path, monkeypatch):
    with sqlmine.connect(f"sqlite:///{tmp_path}/shop.db") as db:
        for user in (1001, 1002):
            monkeypatch.setattr(os, "getuid", lambda user=user: user)
            with db.home.exclusively("job nightly"):
                locks = set(tmp_path.glob(".sqlmine-*.lock"))
    assert len(locks) == 2


@everywhere
def test_a_later_step_gets_an_appended_result_and_a_date_is_a_value(target, job):
    with sqlmine.connect(target) as db:
        store(db, "job_days", {"basket": [1, 2, 3], "item": ["a"] * 3, "day": [date(2024, 1, n) for n in (1, 2, 3)]})
    path = job("""
        [parameters]
        last = 2024-01-02

        [[steps]]
        command = "itemsets"
        source = "job_days"
        where = "day <= :last"
        min_count = 1
        into = "job_history"
        append = true

        [[steps]]
        command = "itemsets"
        source = "job_history"
        basket = "size"
        item = "count"
        min_count = 1
        long = true
        into = "job_counts"
        replace = true
    """)
    sqlmine.run_job(path, db=target)
    assert ask(target, "SELECT item FROM job_counts") == [(2,)]


@pytest.mark.parametrize("target", ["duckdb"], indirect=True)
def test_appending_an_empty_day_or_other_columns(target, job, said):
    step = """
        [parameters]
        first = 0
        [[steps]]
        command = "itemsets"
        source = "job_lines"
        where = "basket >= :first"
        min_count = 7
        into = "history"
        append = true
    """
    sqlmine.run_job(job(step), db=target)
    sqlmine.run_job(job(step), db=target, set={"first": 99})
    sqlmine.run_job(job(step), db=target)
    assert ask(target, "SELECT count(*) FROM history") == [(2,)]
    assert "Replacing the 2 rows" in said.text
    with pytest.raises(sqlmine.InputError, match=r"(?s)Step 1.*history has no column itemset_id, item\."):
        sqlmine.run_job(job(step + "long = true"), db=target)
    with sqlmine.connect(target) as db:
        store(db, "job_lines", "SELECT 1 AS basket, 'A' AS item LIMIT 0")
    with pytest.raises(sqlmine.GuardError, match="never replaces"):
        sqlmine.run_job(job(step), db=target)
