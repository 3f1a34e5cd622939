"""Tell a corrected file from one that only reuses the name of a file loaded before."""

from sqlmine.engine.store import Store, Stored
from sqlmine.engine.templates import render
from sqlmine.engine.values import Kind, Literal
from sqlmine.errors import InputError
from sqlmine.sources.options import folded
from sqlmine.sources.rows import Rows

PROBED_ROWS = 12
_COMPARED = (Kind.INTEGER, Kind.FLOAT, Kind.DECIMAL, Kind.TEXT, Kind.DATE, Kind.TIMESTAMP)


def refuse_corrected(rows: Rows, home: Store, table: Stored) -> None:
    """It is one if the table holds most of a sample of its rows, once each: a row that is common proves nothing."""
    stored = {folded(column.name): column for column in home.describe_table(table.name)}
    columns = {stored[folded(c.name)].name: c for c in rows.columns if folded(c.name) in stored}
    if not columns:
        return
    new = rows.read(columns, [name for name in columns if stored[folded(name)].kind is Kind.TEXT], quietly=True)
    compared = [c for c in new.columns if c.kind in _COMPARED and c.kind is stored[folded(c.name)].kind]
    if len(compared) < 2:
        return
    sample = rows.run.fetch("sources/probe", relation=new.sql, columns=compared, rows=PROBED_ROWS)
    if not sample:
        return
    probes = [[(c, None if v is None else Literal(v)) for c, v in zip(compared, row, strict=True)] for row in sample]
    (copies,) = home.fetch(render("sources/copies_held", home.dialect, {"table": table.name, "probes": probes}))
    if copies.count(1) * 2 >= len(sample):
        raise InputError(
            f"{rows.origin.files[0]} has changed since it was loaded, and the table holds many of its rows already. "
            "Nothing was added.\nTry: --replace with every file; or, if the rows are new, give the file a new name"
        )
