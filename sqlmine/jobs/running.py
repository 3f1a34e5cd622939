"""Run a job file from start to end."""

import logging
import os
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from sqlmine.engine.control import Checked, time_limit
from sqlmine.engine.database import Database, connect
from sqlmine.engine.run import start_run
from sqlmine.engine.store import Publication
from sqlmine.errors import InputError, SqlmineError, without_secrets
from sqlmine.jobs.history import History, StepRecord
from sqlmine.jobs.job_file import Job, blaming, read_job
from sqlmine.jobs.placeholders import Value
from sqlmine.jobs.steps import Stage
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")


class JobRun(NamedTuple):
    run_id: str
    steps: list[StepRecord]


def run_job(
    path: str | os.PathLike[str],
    *,
    set: Mapping[str, Value] | None = None,
    check: bool = False,
    timeout: float | None = None,
    **connection: Any,
) -> JobRun:
    """Run every step, and then publish all that they made. `connection` takes the keywords of `connect`."""
    job = read_job(Path(path).expanduser(), set or {})
    seconds = job.timeout if timeout is None else timeout
    if seconds is not None and not seconds > 0:
        raise InputError(f"--timeout takes a number of seconds above 0, not {seconds}.")
    with connect(**(job.connection | connection)) as db:
        history = History(db, job)
        if check:
            _check(db, job, history)
        else:
            with db.home.exclusively(f"job {job.name}" if db.is_named else f"job {job.path.resolve()}"):
                _run(db, job, history, seconds)
        return JobRun(history.run_id, history.records)


def _check(db: Database, job: Job, history: History) -> None:
    """Start each step, and stop it when it has found its columns and is about to read their rows."""
    db.home.log.control.is_checking = True
    stage = Stage(db, job, history, ExitStack())
    for step, record in zip(job.steps, history.records, strict=True):
        with blaming(f"{job.path}, step {step.number} ({step.name})"):
            values = stage.prepare(step)
            if stage.waits_for_earlier_step(values) or step.command_name in ("stream", "sql", "show", "report"):
                log.info(f"Step {step.number} ({step.name}): its keys are right, and the rest is checked when it runs.")
            else:
                with suppress(Checked):
                    stage.run(step, values, record)
            stage.expect(step, values)
        record.outcome = "checked"
    log.info(f"{job.path} is ready to run.", extra={"event": {"event": "checked"}})


def _run(db: Database, job: Job, history: History, seconds: float | None) -> None:
    def event(name: str, message: str, **facts: object) -> None:
        log.info(message, extra={"event": {"event": name, "job": job.name, "run_id": history.run_id, **facts}})

    if not any({"into", "out", "model", "expect", "state", "min_rows"} & set(step.values) for step in job.steps):
        log.warning("No step has into, out or model, so this job keeps nothing.")
    with ExitStack() as files:
        _ = history.published  # refuses another's table before writing to it
        stage = Stage(db, job, history, files)
        if _exists(db):
            _publish(db, history, [])  # a killed run stays in the table as started
        event("job_started", f"Run {history.run_id} of {job.name} started.")
        current, start = history.records[0], time.perf_counter()
        try:
            with time_limit(seconds, db.home.log.control, db.cancel):
                for step, current in zip(job.steps, history.records, strict=True):  # noqa: B007
                    with blaming(f"Step {step.number} ({step.name})"):
                        stage.prepare(step)  # so that a slip in a late step costs no mining
                for step, current in zip(job.steps, history.records, strict=True):
                    current.begin()
                    start = time.perf_counter()
                    with blaming(f"Step {step.number} ({step.name})"):
                        stage.run(step, stage.prepare(step), current)
                    current.seconds = time.perf_counter() - start
                    facts = {"step": step.name, "rows": current.result_rows, "seconds": round(current.seconds, 3)}
                    made = "" if current.result_rows is None else f"{counted(current.result_rows, 'row')} in "
                    event("step_done", f"Step {step.number} ({step.name}): {made}{current.seconds:.1f} s.", **facts)
                for record in history.records:
                    record.outcome = "published"
                _publish(db, history, stage.publications)
        except BaseException as error:
            current.seconds = current.seconds or time.perf_counter() - start
            _record_failure(db, job, history, current, error)
            raise
    event(
        "job_published",
        f"Published {counted(len(stage.publications), 'table')}.",
        tables=[str(p.name) for p in stage.publications],
    )


def _publish(db: Database, history: History, publications: list[Publication]) -> None:
    with start_run(db.local) as local:
        if together := publications + history.publications(local):
            db.home.publish(together, db.local)


def _exists(db: Database) -> bool:
    """A mistyped file name must not become a new database that holds only a failure."""
    return db.path is None or db.path.exists()


def _record_failure(db: Database, job: Job, history: History, failed: StepRecord, error: BaseException) -> None:
    for record in history.records:
        is_done = record.seconds is not None
        record.outcome = "skipped" if not is_done else "published" if record.command == "load" else "withheld"
    failed.outcome = "interrupted" if isinstance(error, KeyboardInterrupt) else "failed"
    message = without_secrets(str(error)).replace("\0", "")
    for name, value in job.variables.items():
        message = message.replace(value, f"${{{name}}}")
    failed.message = message[:2000] or None
    with suppress(SqlmineError, OSError):  # the database may be what failed; the first error is the one to show
        if _exists(db):
            _publish(db, history, [])
