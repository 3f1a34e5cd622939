from typing import Any

import click

from sqlmine.cli.association_options import rule_search, search
from sqlmine.cli.options import OptionGroup, choice, connection, given, option, switch
from sqlmine.cli.source_options import basket_reading

printing = OptionGroup(
    switch("--rules", "Print the query for rules. Any rule threshold does so too."),
    choice("--dialect", "duckdb postgresql spark", "The engine that will run it. Default: that of --db."),
    option("--out", "FILE", "Write the query to FILE."),
    switch("--quiet", "Print no notices."),
)


@connection
@printing
@rule_search
@search
@basket_reading
@click.command()
@click.argument("source")
def sql(source: str, out: str | None, **values: Any) -> None:
    """Print one query that finds the itemsets or rules of up to --max-size items."""
    from sqlmine.association.script import write_sql
    from sqlmine.cli.delivery import connected, write_text
    from sqlmine.sources.baskets import Baskets

    with connected(values) as db:
        baskets = Baskets(db, source, **basket_reading.take(values))
        write_text(write_sql(baskets, **given(values)), out, suffix=".sql")
