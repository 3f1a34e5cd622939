"""Small tables that are read beside the source: names, a taxonomy, saved rules, users."""

import re
from collections.abc import Callable, Mapping, Sequence

from sqlmine.engine.database import Database
from sqlmine.engine.run import Run
from sqlmine.engine.transfer import transfer
from sqlmine.engine.values import Column, Kind, Name, Table
from sqlmine.errors import InputError
from sqlmine.results.origin import Origin
from sqlmine.sources.options import Expected
from sqlmine.sources.rows import Rows
from sqlmine.sources.source import Source

_LIKE_NAME = re.compile(r"(?i)name|description|title")
_LIKE_CODE = re.compile(r"(?i:code|sku|(\b|_)(id|no|number|key))$|[a-z]I[dD]$")


def read_lookup(
    db: Database, run: Run, source: object, pick: Callable[[Rows], Mapping[str, Column]], usual: Sequence[str] = ()
) -> tuple[Table, Origin]:
    """The picked columns of a table or file, in the engine of `run`, wherever they were. `usual` are their names."""
    with Source(db, source).open(Expected(usual)) as rows:
        picked = pick(rows)
        relation = rows.read(picked, verbatim=list(picked), quietly=True)
        return transfer(rows.run.engine, relation.sql, run, copy=True), rows.origin


def code_column(rows: Rows, item_name: str) -> Column:
    """The column named as the item column is, or else the first. Row labels are the codes only if nothing else is."""
    first, *others = rows.columns
    if first in rows.row_labels and others:
        labels = rows.first_values(first)
        if labels == list(map(str, range(len(labels)))) or _LIKE_CODE.search(others[0].name):
            first = others[0]
    return next((column for column in rows.columns if column.name.lower() == item_name.lower()), first)


def other_columns(rows: Rows, code: Column) -> list[Column]:
    left_out = [code, *rows.row_labels]
    return [column for column in rows.columns if column not in left_out]


def name_columns(rows: Rows, item_name: str) -> dict[str, Column]:
    code = code_column(rows, item_name)
    if code.name.lower() != item_name.lower() and _LIKE_NAME.search(code.name) and not _LIKE_CODE.search(code.name):
        code = next((column for column in rows.columns if _LIKE_CODE.search(column.name)), code)  # names come first
    texts = [column for column in other_columns(rows, code) if column.kind is Kind.TEXT]
    if not texts:
        raise InputError(f"--names needs a column of codes and one of names, and {rows.origin.title} has no text.")
    called_so = (c for c in texts if _LIKE_NAME.search(c.name))
    return {"code": code, "name": next(called_so, texts[0])}


def is_source(db: Database, text: object) -> bool:
    """Whether this names a table, query, file or data frame, rather than columns."""
    if not isinstance(text, str):
        return not isinstance(text, list | tuple)
    source = Source(db, text)
    return bool(source.query or source.files or ("," not in text and db.home.find(Name.parse(text))))
