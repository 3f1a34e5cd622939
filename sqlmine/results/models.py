"""The model file, and what every kind of model does."""

import os
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import ClassVar, NamedTuple

import msgspec

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Sql
from sqlmine.errors import InputError
from sqlmine.results.files import replacing
from sqlmine.results.origin import Origin

FORMAT = "sqlmine model"
VERSION = 1

FilePath = str | os.PathLike[str]


class Holds(StrEnum):
    """What a model takes a column for."""

    NUMBER = "number"
    DATE = "date"
    TIMESTAMP = "timestamp"
    BOOLEAN = "boolean"
    CATEGORY = "category"  # compared as text
    WORDS = "words"

    @property
    def is_ordered(self) -> bool:
        return self in (Holds.NUMBER, Holds.DATE, Holds.TIMESTAMP)


class Input(msgspec.Struct, frozen=True):
    """A column that a model reads."""

    name: str
    holds: Holds
    kind: Kind  # of the column that it was trained on


class Scored(NamedTuple):
    rows: Sql  # a relation that needs an alias
    order: Sequence[Sql] = ()


class Model(msgspec.Struct):
    """A model as plain data. Its fields are its file, and `__post_init__` raises ValueError if they disagree."""

    kind: ClassVar[str]
    formats: ClassVar[tuple[str, ...]] = ("text", "sql")

    def inputs(self) -> Sequence[Input]:
        """The columns that a source must have to be scored."""
        raise NotImplementedError

    def outputs(self) -> Sequence[str]:
        """The names of the columns that scoring adds."""
        raise NotImplementedError

    def score(self, run: Run, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Scored:
        """The `kept` columns of `rows`, then the outputs. `inputs` has each input's column in `rows`, by name."""
        raise NotImplementedError

    def show(self, format: str, dialect: Dialect) -> str:
        """The model in one of its `formats`, ending in a line break."""
        raise NotImplementedError

    def write(self, path: FilePath, origin: Origin | None = None) -> None:
        """Save as JSON, whole or not at all, and never over a file that `origin` read."""
        path = check_model_path(path, origin)
        envelope = Envelope(FORMAT, VERSION, self.kind, msgspec.Raw(msgspec.json.encode(self)))
        with replacing(path) as aside:
            aside.write_bytes(msgspec.json.format(msgspec.json.encode(envelope), indent=1) + b"\n")


class Envelope(msgspec.Struct):
    format: str
    version: int
    kind: str = ""
    model: msgspec.Raw = msgspec.Raw(b"null")


def check_model_path(path: FilePath, origin: Origin | None = None) -> Path:
    """Refuse, before any work, a model file that could not or must not be written."""
    path = Path(path).expanduser()
    if origin:
        origin.protect_file(path)
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write the model to {path}. Name a file in a folder that exists.")
    if path.suffix.lower() != ".json" and path.exists() and not _is_model(path):
        raise InputError(f"{path} exists and is not a model, so it is left alone. Name a .json file for the model.")
    return path


def load_model(path: FilePath, classes: Mapping[str, type[Model]]) -> Model:
    """The model in a file, as the class that its kind maps to."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise InputError(f"There is no model file {path}. Train a model with --model FILE first.")
    try:
        envelope = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Envelope)
        if envelope.format != FORMAT or envelope.version < 1:
            raise ValueError("its format is another")
        if envelope.version <= VERSION and envelope.kind in classes:
            return msgspec.json.decode(envelope.model, type=classes[envelope.kind])
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is damaged, or is not a sqlmine model ({error}). Restore it, or train it again with --model."
        ) from None
    if envelope.version > VERSION:
        raise InputError(
            f"{path} has model version {envelope.version}, newer than the version {VERSION} that this sqlmine reads. "
            "Upgrade sqlmine, or train the model again."
        )
    raise InputError(f'{path} holds a model of the kind "{envelope.kind}", which is none of {", ".join(classes)}.')


def _is_model(path: Path) -> bool:
    with path.open("rb") as file:
        return FORMAT.encode() in file.read(100)
