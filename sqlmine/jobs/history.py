"""The runs table: a row per step of each run."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version

import pyarrow

from sqlmine.engine.database import Database
from sqlmine.engine.run import Run
from sqlmine.engine.store import Publication
from sqlmine.engine.templates import render
from sqlmine.engine.values import Literal, Name
from sqlmine.errors import InputError, without_secrets
from sqlmine.jobs.job_file import Job

FORMAT_VERSION = 1
_TEXT, _COUNT = pyarrow.string(), pyarrow.int64()
_COLUMNS = {
    "run_id": _TEXT,
    "job": _TEXT,
    "job_file": _TEXT,
    "step_number": _COUNT,
    "step": _TEXT,
    "command": _TEXT,
    "parameters": _TEXT,
    "options": _TEXT,
    "started_at": pyarrow.timestamp("us"),
    "seconds": pyarrow.float64(),
    "source_rows": _COUNT,
    "result_rows": _COUNT,
    "result_table": _TEXT,
    "outcome": _TEXT,
    "message": _TEXT,
    "version": _TEXT,
    "format_version": _COUNT,
}


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


@dataclass
class StepRecord:
    step_number: int
    step: str
    command: str
    options: str
    outcome: str = "started"
    started_at: datetime = field(default_factory=_now)
    seconds: float | None = None
    source_rows: int | None = None
    result_rows: int | None = None
    result_table: str | None = None
    message: str | None = None

    def begin(self) -> None:
        self.started_at = _now()


class History:
    def __init__(self, db: Database, job: Job) -> None:
        self._db, self._job, self.name = db, job, Name.parse(job.runs_table)
        self.run_id = f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"
        self.records = [StepRecord(s.number, s.name, s.command_name, _as_json(s.values)) for s in job.steps]

    @cached_property
    def published(self) -> set[tuple[str, int]]:
        """Each table that this job file has published, with its rows at the time."""
        home = self._db.home
        stored = home.find(self.name) if self._db.is_named else None
        if stored is None:
            return set()
        columns = home.describe(render("sources/all", home.dialect, {"relation": stored.name}))
        if not set(_COLUMNS) <= {column.name for column in columns}:
            raise InputError(f'{self.name} is not a runs table. Name another with runs_table = "…".')
        context = {"runs": stored.name, "job_file": Literal(str(self._job.path.resolve()))}
        rows = home.fetch(render("jobs/published", home.dialect, context))
        if any(format_version > FORMAT_VERSION for *_, format_version in rows):
            raise InputError(f"{self.name} was written by a newer sqlmine. Upgrade, or name another runs_table.")
        return {(name, count) for name, count, _ in rows if name}

    def owns(self, table: str) -> bool:
        """Whether the table is one that this job published, and still has as many rows as the job gave it."""
        home = self._db.home
        stored = home.find(Name.parse(table)) if any(name == table for name, _ in self.published) else None
        count = stored and home.fetch(render("sources/count", home.dialect, {"relation": stored.name}))[0][0]
        return (table, count) in self.published

    def publications(self, local: Run) -> list[Publication]:
        """This run's rows as they stand, in place of any that it wrote before."""
        if not self._db.is_named:
            return []
        common = {
            "run_id": self.run_id,
            "job": self._job.name,
            "job_file": str(self._job.path.resolve()),
            "parameters": _as_json(self._job.parameters),
            "version": version("sqlmine"),
            "format_version": FORMAT_VERSION,
        }
        rows = pyarrow.Table.from_pylist([common | asdict(record) for record in self.records], pyarrow.schema(_COLUMNS))
        clearing = Name("run_id"), Literal(self.run_id)
        return [Publication(local.engine, local.upload("runs", rows), self.name, False, append=True, clearing=clearing)]


def _as_json(values: object) -> str:
    """Environment variables are never filled in here."""
    return without_secrets(json.dumps(values, default=str, ensure_ascii=False, sort_keys=True))
