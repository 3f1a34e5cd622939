"""Types for a copy of rows from a database that keeps dates as text, and lets a blank stand among numbers."""

import logging
from collections.abc import Mapping
from typing import NamedTuple

from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Literal, Sql, Table
from sqlmine.sources.text.shapes import MISSING_MARKS

log = logging.getLogger("sqlmine")


class Reading(NamedTuple):
    """A type, and the pattern of the text that it reads."""

    type: Sql
    pattern: Literal
    is_time: bool = False


_DAY = r"\d{4}-\d\d-\d\d"
_BOOLEAN = Reading(Sql("BOOLEAN"), Literal("(?i)0|1|true|false"))
_WHOLE = Reading(Sql("BIGINT"), Literal(r"-?(0|[1-9]\d*)"))
_FLOAT = Reading(Sql("DOUBLE"), Literal(r"-?((0|[1-9]\d{0,15})(\.\d+)?(e[+-]\d+)?|inf)"))
_DATE = Reading(Sql("DATE"), Literal(_DAY))
_TIMESTAMP = Reading(Sql("TIMESTAMP"), Literal(_DAY + r"([ T]\d\d:\d\d.*)?"), is_time=True)
_READINGS = {
    Kind.BOOLEAN: [_BOOLEAN],
    Kind.INTEGER: [_WHOLE, _FLOAT],
    Kind.FLOAT: [_FLOAT],
    Kind.TIMESTAMP: [_TIMESTAMP],
}
_MARKS = list(map(Literal, sorted(MISSING_MARKS | {""})))


def retyped(run: Run, copy: Table, sources: Mapping[str, Column]) -> Table:
    """`sources` has the source's column for each of the copy's that may change. It does only if every value fits."""
    columns = run.describe(copy)
    trials = [
        (column, reading)
        for column in columns
        if (source := sources.get(column.name)) and (column.kind is Kind.TEXT or source.kind is Kind.BOOLEAN)
        for reading in _READINGS.get(source.kind, [_DATE, _TIMESTAMP])
    ]
    if not trials:
        return copy
    found = run.fetch_one("sources/loose/misfits", rows=copy, trials=trials, marks=_MARKS)
    chosen: dict[Column, Reading] = {}
    odd: dict[Column, str] = {}
    for (column, reading), fitting, misfit in zip(trials, found[::2], found[1::2], strict=True):
        if misfit is None and (fitting or sources[column.name].kind is not Kind.TEXT):
            chosen.setdefault(column, reading)
        elif fitting and sources[column.name].kind is not Kind.TEXT:
            odd[column] = misfit
    for column, misfit in odd.items():
        if column not in chosen:
            name = sources[column.name].name
            log.warning(f'"{name}" holds "{misfit}", so it is read as text. If that means no value, try: --missing')
    if not chosen:
        return copy
    table = run.store("sources/loose/retyped", rows=copy, columns=[(c, chosen.get(c)) for c in columns])
    run.drop(copy)
    return table
