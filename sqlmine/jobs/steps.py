"""Run a job's steps, and hold back everything that they write."""

import hashlib
import json
import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from sqlmine.engine.database import Database
from sqlmine.engine.run import start_run
from sqlmine.engine.store import Publication
from sqlmine.engine.values import Literal, Name
from sqlmine.errors import GuardError, InputError
from sqlmine.jobs.history import History, StepRecord
from sqlmine.jobs.job_file import GUARDS, OUTPUTS, Job, Step
from sqlmine.jobs.placeholders import bound, filled
from sqlmine.jobs.vocabulary import converted
from sqlmine.results.files import STANDARD_OUTPUT, check_path, replacing
from sqlmine.results.models import check_model_path
from sqlmine.results.result import Result, check_table
from sqlmine.sources.source import Source, is_query

SQL_KEYS = ("where", "before", "after", "expect")
SOURCE_KEYS = ("source", "rules", "names", "taxonomy", "score")


class Stage:
    """`files` moves each staged file into place when it closes without an error."""

    def __init__(self, db: Database, job: Job, history: History, files: ExitStack) -> None:
        self._db, self._job, self._history, self._files = db, job, history, files
        self._own_tables = history.own_tables()
        self.results: dict[str, Result] = {}
        self.publications: list[Publication] = []
        self._tables: dict[str, Result | None] = {}  # None: appended to, or not mined as this is a check
        self._staged: dict[Path, Path] = {}

    def prepare(self, step: Step) -> dict[str, Any]:
        """The step's values with parameters in place, once its destinations are known to be fit."""
        source = self._value("source", step.values["source"], None)
        values = {"source": source} | {k: self._value(k, v, source) for k, v in step.values.items() if k != "source"}
        values = {key: converted(key, value, step.types[key]) for key, value in values.items()}
        if step.command_name == "load":
            return values
        if "into" in values:
            name = Name.parse(values["into"])
            if _key(name) in (*self._tables, _key(self._history.name)):
                raise InputError(f"{name} is written by an earlier step, or is the runs table. Choose another name.")
            values["replace"] = values.get("replace", values["into"] in self._own_tables)
            check_table(self._db, name, values["replace"] or values.get("append", False))
        if "out" in values and step.command_name not in ("sql", "show"):
            check_path(Path(values["out"]).expanduser())
        if "model" in values and step.command.writes_model:
            check_model_path(values["model"])
        return values

    def run(self, step: Step, values: dict[str, Any], record: StepRecord) -> None:
        ours = () if step.command_name == "load" else (*OUTPUTS, *["model"] * step.command.writes_model)
        keywords = {key: self._input(key, value) for key, value in values.items() if key not in (*ours, *GUARDS)}
        made = step.command.call(self._db, keywords.pop("source"), keywords)
        if isinstance(made, str):
            self._write_text(made, values.get("out"))
            return
        record.result_rows = len(made) if isinstance(made, Result) else made.rows
        record.source_rows = made.source_rows if isinstance(made, Result) else made.rows
        _guard(values, record)
        if isinstance(made, Result):
            getattr(made, "check", lambda: None)()  # a profile's expectations
            self.results[step.name] = made
            self._hold(step, values, made, record)

    def expect(self, step: Step, values: dict[str, Any]) -> None:
        """In a check, note what the step would have written."""
        if "into" in values:
            self._tables[_key(Name.parse(values["into"]))] = None
        if "model" in values and step.command.writes_model:
            self._staged[Path(values["model"]).expanduser().resolve()] = Path()

    def waits_for_earlier_step(self, values: dict[str, Any]) -> bool:
        texts = [values[key] for key in (*SOURCE_KEYS, "model") if isinstance(values.get(key), str)]
        return any(_key(Name.parse(text)) in self._tables or self._staged_file(text) for text in texts)

    def _hold(self, step: Step, values: dict[str, Any], result: Result, record: StepRecord) -> None:
        if "into" in values:
            is_appended = values.get("append", False)
            publication = result.publication(values["into"], values["replace"] or is_appended)
            self.publications.append(self._appended(step, values, result, publication) if is_appended else publication)
            self._tables[_key(publication.name)] = None if is_appended else result
            record.result_table = None if is_appended else values["into"]
        if "out" in values:
            path = Path(values["out"]).expanduser()
            result.check_file(path)
            result.export(path if values["out"] == STANDARD_OUTPUT else self._stage(path))
        if "model" in values and step.command.writes_model:
            result.write(self._stage(check_model_path(values["model"], result.origin)))  # type: ignore[attr-defined]

    def _appended(self, step: Step, values: dict[str, Any], result: Result, publication: Publication) -> Publication:
        asked = {key: value for key, value in values.items() if key not in (*GUARDS, *OUTPUTS)}
        identity = json.dumps([self._job.name, step.name, self._job.parameters, asked], default=str, sort_keys=True)
        run_key = Literal(hashlib.sha256(identity.encode()).hexdigest()[:16])
        with start_run(result.engine) as run:
            table = run.finish(
                "jobs/stamped", result=result.table, run_id=Literal(self._history.run_id), run_key=run_key
            )
            run.keep(table)
        return publication._replace(table=table, replace=False, append=True, clearing=(Name("run_key"), run_key))

    def _write_text(self, text: str, out: str | None) -> None:
        if out is None or Path(out).suffix.lower() not in (".sql", ".py", ".dot", ".txt"):
            raise InputError('This step gives text, so it needs a file for it, such as out = "query.sql".')
        self._stage(Path(out).expanduser()).write_text(text, encoding="utf-8")

    def _stage(self, path: Path) -> Path:
        if path.resolve() in self._staged:
            raise InputError(f"An earlier step writes {path} too. Choose another name.")
        self._staged[path.resolve()] = self._files.enter_context(replacing(path))
        return self._staged[path.resolve()]

    def _staged_file(self, text: str) -> Path | None:
        return None if is_query(text) else self._staged.get(Path(text).expanduser().resolve())

    def _input(self, key: str, value: object) -> object:
        """What an earlier step wrote is not published yet, so a step that names it gets it directly."""
        if not isinstance(value, str):
            return value
        if key in (*SOURCE_KEYS, "model") and not is_query(value):
            if staged := self._staged_file(value):
                return str(staged)
            if (result := self._tables.get(_key(Name.parse(value)))) is not None:
                return result
        if key in (*SOURCE_KEYS, *SQL_KEYS):
            named = re.findall(
                r"(?:^|\bfrom\s+|\bjoin\s+)([\w.\"`]+)" if key in SOURCE_KEYS else r"\bfrom\s+([\w.\"`]+)", value, re.I
            )
            if stale := [name for name in named if _key(Name.parse(name)) in self._tables and not Path(name).exists()]:
                raise InputError(
                    f"{stale[0]} is not published until the job ends, so this would read its old rows. Name it alone "
                    "as the source, if it is replaced rather than appended to; or use a second job."
                )
        return value

    def _value(self, key: str, value: object, source: object) -> Any:
        if isinstance(value, list):
            return [self._value(key, inner, source) for inner in value]
        if not isinstance(value, str):
            return value
        if is_query(value) or key in SQL_KEYS or (key == "per" and "(" in value):
            dialect = Source(self._db, value if is_query(value) else source).dialect
            return bound(value, self._job.parameters, dialect)
        text = filled(value, self._job.parameters)
        if text != value and isinstance(text, str) and (is_query(text) or (key == "per" and "(" in text)):
            raise InputError(f"A parameter is a value, and cannot supply SQL for {key}. Write the SQL in the job file.")
        return text


def _guard(values: dict[str, Any], record: StepRecord) -> None:
    rows, source_rows = record.result_rows or 0, record.source_rows or 0
    for guard, count, what in [
        ("min_source_rows", source_rows, "source"),
        ("min_rows", rows, "result"),
        ("max_rows", rows, "result"),
    ]:
        if guard in values and (count > values[guard] if guard == "max_rows" else count < values[guard]):
            raise GuardError(f"The {what} has {count:,} rows, and {guard} is {values[guard]:,}. Nothing was published.")


def _key(name: Name) -> str:
    return name.parts[-1].lower()
