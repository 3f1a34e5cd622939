"""Read a job file, and check everything about it that needs no database."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmine.errors import InputError, SqlmineError
from sqlmine.jobs.placeholders import Parameters, Value, filled, names_in, settled
from sqlmine.jobs.vocabulary import COMMANDS, Command, check_known, converted

CONNECTION = {"db": str, "log_sql": str, "memory_limit": str, "threads": int, "scratch_schema": str, "local": bool}
JOB = {"name": str, "runs_table": str, "timeout": float, "parameters": dict, "steps": list}
REPORT = "report"  # the one step that is no command
OUTPUTS = {"into": str, "replace": bool, "append": bool, "out": str}
GUARDS = {"min_rows": int, "max_rows": int, "min_source_rows": int}


@dataclass(frozen=True)
class Step:
    number: int
    name: str
    command_name: str
    values: dict[str, Any]  # the source and every other key, as written
    types: dict[str, Any]

    @property
    def command(self) -> Command:
        return COMMANDS[self.command_name]


@dataclass(frozen=True)
class Job:
    path: Path
    name: str
    connection: dict[str, Any]
    runs_table: str
    timeout: float | None
    parameters: dict[str, Value]
    steps: list[Step]
    variables: dict[str, str]  # the values that it takes from the environment


def read_job(path: Path, given: Parameters) -> Job:
    try:
        text = path.read_text(encoding="utf-8-sig")
        written = _with_underscores(tomllib.loads(text))
    except OSError as error:
        raise InputError(f"Cannot read the job file {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}.") from None
    with blaming(str(path)):
        for key in written:
            check_known(key, JOB | CONNECTION, "key")
        parameters = settled(converted_parameters(written.get("parameters", {})), given, names_in(text))
        values: dict[str, Any] = {
            key: converted(key, filled(value, parameters) if isinstance(value, str) else value, (JOB | CONNECTION)[key])
            for key, value in written.items()
        }
        if values.get("db") == "":
            raise InputError("db is empty. Check the variable that it comes from.")
        if not values.get("steps") or not all(isinstance(step, dict) for step in values["steps"]):
            raise InputError("It has no steps. Begin each with [[steps]], and give it a command and a source.")
    steps: list[Step] = []
    for number, step in enumerate(values["steps"], start=1):
        with blaming(f"{path}, step {number}"):
            steps.append(_step(number, _with_underscores(step), [earlier.name for earlier in steps]))
    connection = {key: value for key, value in values.items() if key in CONNECTION}
    name, runs_table = values.get("name", path.stem), values.get("runs_table", "sqlmine_runs")
    variables = {name: os.environ[name] for name in names_in(text) - set(parameters) if os.environ.get(name)}
    return Job(path, name, connection, runs_table, values.get("timeout"), parameters, steps, variables)


def converted_parameters(defaults: object) -> dict[str, Value]:
    if not isinstance(defaults, dict) or not all(isinstance(value, Value) for value in defaults.values()):
        raise InputError("Under [parameters], each name takes one text, number, boolean or date.")
    return defaults


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Say where in the job an error arose."""
    try:
        yield
    except SqlmineError as error:
        raise type(error)(f"{place}: {error}") from None


def _step(number: int, written: dict[str, Any], taken: list[str]) -> Step:
    name, command_name = str(written.pop("name", "")), str(written.pop("command", ""))
    if not command_name:
        raise InputError(f'It needs a command, such as command = "rules". Choose from {", ".join(COMMANDS)}.')
    check_known(command_name, [*COMMANDS, REPORT], "command")
    if command_name == REPORT:
        return _report_step(number, name or f"{REPORT}_{number}", written, taken)
    command = COMMANDS[command_name]
    types = {"source": str, **OUTPUTS, **GUARDS, **({"model": str} if command.writes_model else {}), **command.keywords}
    if command_name == "load":
        types = {"source": str, **command.keywords}
    values = {}
    for key, value in written.items():
        if key in CONNECTION:
            raise InputError(f"{key} is for the whole job. Move it above the first [[steps]].")
        if key.removeprefix("no_") in types and key not in types and isinstance(value, bool):  # as --no-scale
            key, value = key.removeprefix("no_"), not value
        check_known(key, [*types, "name", "command"], "key")
        values[key] = value
    if "source" not in values:
        raise InputError('It needs a source, such as source = "sales".')
    if values.get("replace") and values.get("append"):
        raise InputError("append keeps the table's rows and replace drops them. Choose one.")
    if name in taken:
        raise InputError(f'An earlier step is named "{name}" too.')
    default = command_name if command_name not in taken else f"{command_name}_{number}"
    return Step(number, name or default, command_name, values, types)


def _report_step(number: int, name: str, written: dict[str, Any], earlier: list[str]) -> Step:
    types = {"out": str, "steps": list[str]}
    for key in written:
        check_known(key, types, "key")
    if not str(written.get("out", "")).lower().endswith(".html") or not earlier:
        raise InputError('A report follows the steps that it shows, and needs a page, such as out = "nightly.html".')
    for shown in converted("steps", written.get("steps", []), types["steps"]):
        check_known(shown, earlier, "earlier step")
    return Step(number, name, REPORT, written, types)


def _with_underscores(table: dict[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in table.items()}
