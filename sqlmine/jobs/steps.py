"""Run a job's steps, and hold back everything that they write."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from sqlmine.engine.database import Database
from sqlmine.engine.store import Publication
from sqlmine.engine.values import Name
from sqlmine.errors import GuardError, InputError
from sqlmine.jobs.appending import appended
from sqlmine.jobs.history import History, StepRecord
from sqlmine.jobs.job_file import GUARDS, OUTPUTS, REPORT, Job, Step
from sqlmine.jobs.placeholders import bound, filled
from sqlmine.jobs.vocabulary import converted
from sqlmine.results.files import STANDARD_OUTPUT, check_path, replacing
from sqlmine.results.models import check_model_path
from sqlmine.results.result import Result, check_table
from sqlmine.sources.options import Expected, FileOptions
from sqlmine.sources.source import Source, is_query
from sqlmine.wording import counted

SQL_KEYS = ("where", "before", "after", "expect")
SOURCE_KEYS = ("source", "rules", "names", "taxonomy", "score", "users", "model", "like", "init")


class Stage:
    """`files` moves each staged file into place when it closes without an error."""

    def __init__(self, db: Database, job: Job, history: History, files: ExitStack) -> None:
        self._db, self._job, self._history, self._files = db, job, history, files
        self.results: dict[str, Result] = {}
        self.publications: list[Publication] = []
        self._tables: dict[str, Result | None] = {}  # None: appended to, or not mined as this is a check
        self._staged: dict[Path, Path] = {}

    def prepare(self, step: Step) -> dict[str, Any]:
        """The step's values with parameters in place, once its destinations are known to be fit."""
        if step.command_name == REPORT:
            values = {key: self._value(key, value, None) for key, value in step.values.items()}
            check_path(Path(values["out"]).expanduser())
            return values
        source = self._value("source", step.values["source"], None)
        values = {"source": source} | {k: self._value(k, v, source) for k, v in step.values.items() if k != "source"}
        values = {key: converted(key, value, step.types[key]) for key, value in values.items()}
        if step.command_name == "load":
            return values
        if "into" in values:
            name = Name.parse(values["into"])
            if _key(name) in (*self._tables, _key(self._history.name)):
                raise InputError(f"{name} is written by an earlier step, or is the runs table. Choose another name.")
            values["replace"] = values.get("replace", self._history.owns(values["into"]))
            if check_table(self._db, name, replace=True) and not (values["replace"] or values.get("append")):
                raise InputError(
                    f"The table {name} already exists, and is not as the job file at this path left it.\n"
                    "Try: replace = true, or another name"
                )
        if "out" in values and step.command_name not in ("sql", "show"):
            check_path(Path(values["out"]).expanduser())
        if "model" in values and step.command.writes_model:
            check_model_path(values["model"])
        return values

    def run(self, step: Step, values: dict[str, Any], record: StepRecord) -> None:
        if step.command_name == REPORT:
            self._write_report(values.get("steps"), Path(values["out"]).expanduser())
            return
        if step.command_name == "load":  # it commits at once, so it checks min_rows itself
            if self._db.home.log.control.is_checking:
                reading = {key: value for key, value in values.items() if key in FileOptions.__annotations__}
                with Source(self._db, values["source"], **reading).open(Expected(basket_per_line=None)):
                    return
            keywords = {key: self._input(key, value) for key, value in values.items()}
            record.result_rows = step.command.call(self._db, keywords.pop("source"), keywords).rows
            return
        ours = (*OUTPUTS, *["model"] * step.command.writes_model)
        keywords = {key: self._input(key, value) for key, value in values.items() if key not in (*ours, *GUARDS)}
        made = step.command.call(self._db, keywords.pop("source"), keywords)
        if isinstance(made, str):
            self._write_text(made, values.get("out"))
            return
        record.result_rows, record.source_rows = len(made), made.source_rows
        _guard(values, record)
        getattr(made, "check", lambda: None)()  # a profile's expectations
        self.results[step.name] = made
        self._hold(step, values, made, record)
        self._protect_sources()

    def expect(self, step: Step, values: dict[str, Any]) -> None:
        """In a check, note what the step would have written."""
        if "into" in values:
            self._tables[_key(Name.parse(values["into"]))] = None
        for key in ("out", *["model"] * (step.command_name != REPORT and step.command.writes_model)):
            if key in values:
                self._staged[Path(values[key]).expanduser().resolve()] = Path()

    def waits_for_earlier_step(self, values: dict[str, Any]) -> bool:
        texts = [values[key] for key in SOURCE_KEYS if isinstance(values.get(key), str) and values[key].strip(". ")]
        return any(_key(Name.parse(text)) in self._tables or self._staged_file(text) for text in texts)

    def _protect_sources(self) -> None:
        """No step may read what another replaces: it would get the last run's rows, or lose its source."""
        replaced = [stored for p in self.publications if (stored := self._db.home.find(p.name))]
        for name, result in self.results.items():
            try:
                for stored in replaced:
                    result.origin.protect_table(self._db.home, stored)
                for path in self._staged:
                    result.origin.protect_file(path, self._db.home)
            except InputError as error:
                raise InputError(
                    f"The step {name} reads what this job writes. {error}\n"
                    "To use an earlier step's result, give its name alone, not inside SQL."
                ) from None

    def _hold(self, step: Step, values: dict[str, Any], result: Result, record: StepRecord) -> None:
        if "into" in values:
            is_appended = values.get("append", False)
            if is_appended:
                publication = appended(result, self._job, step, values, self._history.run_id)
            else:
                publication = result.publication(values["into"], values["replace"])
            self.publications.append(publication)
            self._tables[_key(publication.name)] = result
            record.result_table = None if is_appended else values["into"]
        if "out" in values:
            path = Path(values["out"]).expanduser()
            result.check_file(path)
            result.export(path if values["out"] == STANDARD_OUTPUT else self._stage(path))
        if "model" in values and step.command.writes_model:
            result.write(self._stage(check_model_path(values["model"], result.origin)))  # type: ignore[attr-defined]

    def _write_report(self, steps: list[str] | None, path: Path) -> None:
        from sqlmine.report.page import as_html

        results = [self.results[name] for name in steps or self.results if name in self.results]
        if not results:
            raise InputError("None of the steps that this report shows has a result. Check its steps.")
        for result in results:
            result.check_file(path)
        self._stage(path).write_text(as_html(results, title=self._job.name), encoding="utf-8")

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
        if key in SOURCE_KEYS and not is_query(value):
            if staged := self._staged_file(value):
                return str(staged)
            if (result := self._tables.get(_key(Name.parse(value)))) is not None:
                return result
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
            raise GuardError(
                f"The {what} has {counted(count, 'row')}, and {guard} is {values[guard]:,}. No result was published."
            )


def _key(name: Name) -> str:
    return name.parts[-1].lower()
