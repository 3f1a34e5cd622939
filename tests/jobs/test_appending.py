"""Steps that add their rows to those of earlier runs."""

from datetime import date

import pytest

import sqlmine
from tests.helpers import store
from tests.jobs.nightly import ask, everywhere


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
