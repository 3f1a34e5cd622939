from typing import Any

import click

from sqlmine.cli.options import OptionGroup, choice, connection, given, option, switch
from sqlmine.cli.source_options import reading

storing = OptionGroup(
    option("--into", "TABLE", "The table to write in --db.", required=True),
    switch("--append", "Add to the table the files that it does not hold yet."),
    switch("--replace", "Overwrite an existing table."),
    choice("--layout", "lines", "The file has a basket per line: store it as the columns basket and item."),
    option("--min-rows", "N", "Change nothing, and exit 4, if the new files hold fewer rows.", type=int),
    switch("--quiet", "Print no progress or notices."),
)


@connection
@reading
@storing
@click.command()
@click.argument("source")
def load(source: str, **values: Any) -> None:
    """Store a file, folder or glob as a table, once."""
    from sqlmine.cli.delivery import connected
    from sqlmine.sources import loading

    with connected(values) as db:
        loading.load(db, source, **given(values))
