"""A state file: a DuckDB database that says what kind it is, changes in transactions and has one user at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.store import Row
from sqlmine.engine.templates import render
from sqlmine.engine.values import Literal, Sql
from sqlmine.errors import GuardError, InputError, SqlmineError

T = TypeVar("T")

_FACTS = "sqlmine_state"


class StateFormat(NamedTuple):
    kind: str
    version: int
    owner: str  # for messages


class StateFile:
    def __init__(self, local: DuckDB, path: Path, form: StateFormat) -> None:
        self.local, self.path, self._form = local, path, form
        self.name = Sql(f"{local.token}_state")

    def table(self, name: str) -> Sql:
        return Sql(f"{self.name}.{name}")

    def facts(self, shape: type[T]) -> T | None:
        """None for a new file."""
        tables = {name for (name,) in self._fetch("results/state_tables", state=Literal(self.name.text))}
        if not tables:
            return None
        kind, version, facts = "", 0, ""
        if _FACTS in tables:
            ((kind, version, facts),) = self._fetch("sources/all", relation=self.table(_FACTS))
        if kind != self._form.kind:
            raise self.not_a_state()
        if version > self._form.version:
            raise InputError(
                f"{self.path} has format {version}, from a newer sqlmine. Upgrade, or give --state another name."
            )
        return msgspec.json.decode(facts, type=shape)

    @contextmanager
    def writing(self, facts: object) -> Iterator[None]:
        """One transaction for the block's changes and the facts."""
        text = Literal(msgspec.json.encode(facts).decode())
        with self.local.transaction():
            yield
            self.put(
                _FACTS, "results/state_facts", kind=Literal(self._form.kind), version=self._form.version, facts=text
            )

    def put(self, name: str, template: str, /, **context: object) -> None:
        """Keep a template's rows as a table of the file, in place of any earlier one."""
        self.local.write(
            f"CREATE OR REPLACE TABLE {self.table(name)} AS\n{render(template, self.local.dialect, context)}"
        )

    def _fetch(self, template: str, /, **context: object) -> list[Row]:
        return self.local.fetch(render(template, self.local.dialect, context))

    def not_a_state(self) -> InputError:
        return InputError(f"{self.path} exists and is not the state of {self._form.owner}. Give --state another name.")


@contextmanager
def open_state_file(local: DuckDB, path: Path, form: StateFormat) -> Iterator[StateFile]:
    if not path.parent.is_dir():
        raise InputError(f"Cannot keep the state in {path}: there is no folder {path.parent}. Create it first.")
    file = StateFile(local, path, form)
    try:
        local.fetch(f"ATTACH {local.dialect.quote_text(str(path.absolute()))} AS {file.name} (TYPE duckdb, READ_WRITE)")
    except SqlmineError as error:
        if "Could not set lock" in str(error):
            raise GuardError(f"Another run is using the state {path}. Try again when it has ended.") from None
        if "not a valid DuckDB" in str(error) or "handle conflict" in str(error) or path.is_dir():
            raise file.not_a_state() from None
        raise
    try:
        yield file
    finally:
        with suppress(SqlmineError):  # a failed checkpoint loses nothing: the commit is in the WAL
            local.fetch(f"DETACH {file.name}")
