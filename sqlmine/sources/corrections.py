"""Tell a corrected file from one that only reuses the name of a file loaded before."""

from sqlmine.engine.store import Store, Stored
from sqlmine.engine.templates import render
from sqlmine.engine.values import Kind, Literal
from sqlmine.errors import InputError
from sqlmine.sources.baskets import is_basket_per_line
from sqlmine.sources.options import folded
from sqlmine.sources.rows import Rows

PROBED_ROWS = 12


def refuse_corrected(rows: Rows, home: Store, table: Stored) -> None:
    """It is one if the table holds most of a sample of its rows, once each: a row that is common proves nothing."""
    stored = {folded(column.name): column for column in home.describe_table(table.name)}
    columns = {stored[folded(c.name)].name: c for c in rows.columns if folded(c.name) in stored}
    if not columns or is_basket_per_line(rows):  # whose rows have no key of their own
        return
    new = rows.read(columns, [name for name in columns if stored[folded(name)].kind is Kind.TEXT], quietly=True)
    compared = [c for c in new.columns if _can_compare(c.kind, stored[folded(c.name)].kind)]
    if len(compared) < 2:
        return
    sample = rows.run.fetch("sources/probe", relation=new.sql, columns=compared, rows=PROBED_ROWS)
    if not sample:
        return
    probes = [[(c, None if v is None else Literal(v)) for c, v in zip(compared, row, strict=True)] for row in sample]
    (copies,) = home.fetch(render("sources/copies_held", home.dialect, {"table": table.name, "probes": probes}))
    if copies.count(1) * 2 >= len(sample):
        raise InputError(
            f"{rows.origin.files[0]} has changed since it was loaded, or is read with another --where, and the table "
            "holds many of its rows already. Nothing was added.\nTry: a new name for the file, if its rows are new; "
            "if they are corrections, delete the earlier ones from the table first"
        )


def _can_compare(new: Kind, stored: Kind) -> bool:
    return (new.is_time and stored.is_time) or (new is stored and (new.is_number or new is Kind.TEXT))
