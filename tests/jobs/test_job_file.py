"""What a job file may say, and how its steps read each other."""

import shutil

import pytest

import sqlmine
from sqlmine.cli.main import COMMANDS as CLI_COMMANDS
from sqlmine.cli.main import sqlmine as cli_group
from sqlmine.jobs.job_file import CONNECTION, OUTPUTS
from sqlmine.jobs.vocabulary import COMMANDS
from tests.helpers import store
from tests.jobs.nightly import TWO_TABLES, ask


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
