"""Score a source's rows with a model, in the engine."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlmine.engine.database import Database
from sqlmine.engine.row_order import keeping_order
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Name, Sql
from sqlmine.errors import InputError
from sqlmine.results.models import Holds, Input, Model
from sqlmine.results.result import Result, noting_options
from sqlmine.scoring.models import read_model
from sqlmine.sources.features import holds_of
from sqlmine.sources.rows import ColumnNames, Rows
from sqlmine.sources.source import Source

log = logging.getLogger("sqlmine")


class Predictions(Result):
    model: Model


@noting_options
def predict(
    db: Database,
    source: object,
    *,
    model: object,
    keep: ColumnNames | None = None,
    where: str | None = None,
    **file_options: Any,
) -> Predictions:
    """The source's columns, or those in `keep`, and what the model says of each row."""
    fitted = read_model(model)
    with Source(db, source, where=where, **file_options).open() as rows:
        run = rows.run
        kept = _apart_from(fitted.outputs(), rows.columns_named(keep, "--keep") if keep else rows.columns)
        needed = {f"sqlmine_input_{number}": wanted for number, wanted in enumerate(fitted.inputs())}
        found = {alias: _find(rows, wanted) for alias, wanted in needed.items()}
        as_typed = [alias for alias, wanted in needed.items() if wanted.kind is Kind.TEXT]
        rows.keep_spelling(kept)
        # People expect a scored file to keep the order of its lines.
        with keeping_order(run.engine):
            relation = rows.read(kept | found, as_typed)
            read = dict(zip(needed.values(), relation.columns[len(kept) :], strict=True))
            checked, inputs = _checked(run, relation.sql, relation.columns, read, rows.origin.title)
            scored = fitted.score(run, checked, relation.columns[: len(kept)], inputs)
            table = run.finish("sources/all", relation=scored.rows)
        origin = rows.origin
        if isinstance(model, str | os.PathLike):
            origin = replace(origin, files=(*origin.files, Path(model).expanduser()))
        result = Predictions(db, run, table, order=scored.order, origin=origin, source_rows=table.rows)
        result.model = fitted
        return result


def _apart_from(outputs: Sequence[str], columns: Sequence[Column]) -> dict[str, Column]:
    """The columns by the names that they have in the result, where the model's own come first."""
    added = {name.lower() for name in outputs}
    taken = added | {column.name.lower() for column in columns}
    kept = {}
    for column in columns:
        name = column.name
        if name.lower() in added:
            while name.lower() in taken:
                name = f"source_{name}"
            log.warning(f'The source has a column "{column.name}" already. It is kept as "{name}".')
        kept[name] = column
    return kept


def _find(rows: Rows, wanted: Input) -> Column:
    try:
        return rows.column(wanted.name, "--model")
    except InputError as error:
        raise InputError(
            f"The model needs a column that is missing: {str(error).rpartition('Try:')[0]}"
            f'Add it, or rename one in a SELECT … AS "{wanted.name}".'
        ) from None


def _checked(
    run: Run, rows: Sql, columns: Sequence[Column], read: dict[Input, Column], title: str
) -> tuple[Sql, dict[str, Column]]:
    """Refuse a retyped column, unless it is empty: a file or data frame can only guess the type of that."""
    retyped = {wanted: column for wanted, column in read.items() if not _fits(wanted, column)}
    if retyped:
        counts = run.fetch_one("scoring/present", rows=rows, columns=list(retyped.values()))
        for (wanted, column), count in zip(retyped.items(), counts, strict=True):
            if count:
                raise InputError(
                    f'The model was trained with "{wanted.name}" as {wanted.kind.value}, but in {title} it is '
                    f"{column.kind.value}. Correct its values, cast it in a SELECT, or train the model again."
                )
        types = {Holds.NUMBER: run.dialect.float_type, Holds.DATE: Sql("DATE"), Holds.TIMESTAMP: Sql("TIMESTAMP")}
        empty = {column: types.get(wanted.holds, run.dialect.text_type) for wanted, column in retyped.items()}
        rows = run.view("scoring/emptied", rows=rows, columns=[(Name(c.name), empty.get(c)) for c in columns])
        described = {column.name: column for column in run.describe(rows)}
        read = {wanted: described[column.name] for wanted, column in read.items()}
    return rows, {wanted.name: column for wanted, column in read.items()}


def _fits(wanted: Input, column: Column) -> bool:
    if wanted.holds.is_ordered:
        return holds_of(column) is wanted.holds or (wanted.kind.is_time and column.kind.is_time)
    if wanted.kind.is_number:
        return column.kind.is_number
    return column.kind is wanted.kind or {column.kind, wanted.kind} == {Kind.TEXT, Kind.UUID}
