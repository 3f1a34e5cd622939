"""Add a step's result to a table of earlier runs' results."""

import hashlib
import json
import logging
from typing import Any

from sqlmine.engine.run import start_run
from sqlmine.engine.store import Publication, Stored
from sqlmine.engine.templates import render
from sqlmine.engine.values import Literal, Name
from sqlmine.errors import InputError
from sqlmine.jobs.job_file import GUARDS, OUTPUTS, Job, Step
from sqlmine.results.result import Result
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")


def appended(result: Result, job: Job, step: Step, values: dict[str, Any], run_id: str) -> Publication:
    """The rows with their run, in place of those from a run of the same step with the same parameters."""
    asked = {key: value for key, value in values.items() if key not in (*GUARDS, *OUTPUTS)}
    identity = json.dumps([job.name, step.command_name, job.parameters, asked], default=str, sort_keys=True)
    run_key = Literal(hashlib.sha256(identity.encode()).hexdigest()[:16])
    home, earlier = result.db.home, 0
    if stored := home.find(Name.parse(values["into"])):
        _check_columns(result, stored)
        ((earlier,),) = home.fetch(render("jobs/earlier", home.dialect, {"table": stored.name, "run_key": run_key}))
    publication = result.publication(values["into"], replace=True, loses_rows=earlier > 0)
    if earlier:
        log.log(
            logging.INFO if job.parameters else logging.WARNING,
            f"Replacing the {counted(earlier, 'row')} of an earlier run in {publication.name}, as it had the same "
            "parameters. To keep each run's rows, give it its own, such as --set day=2024-03-01.",
        )
    with start_run(result.engine) as run:
        table = run.finish("jobs/stamped", result=result.table, run_id=Literal(run_id), run_key=run_key)
        run.keep(table)
    # Cleared even with no earlier rows, so that Spark builds the table aside like the job's others.
    return publication._replace(table=table, replace=False, append=True, clearing=(Name("run_key"), run_key))


def _check_columns(result: Result, table: Stored) -> None:
    present = {column.name.lower() for column in result.db.home.describe_table(table.name)}
    if absent := [name for name in ("run_id", "run_key", *result.columns) if name.lower() not in present]:
        raise InputError(
            f"The table {table.name.parts[-1]} has no column {', '.join(absent)}.\n"
            "Try: add what it lacks with ALTER TABLE, or append to a new table"
        )
