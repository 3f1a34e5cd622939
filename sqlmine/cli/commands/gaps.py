from typing import Any

import click

from sqlmine.cli.association_options import sides, taxonomy
from sqlmine.cli.options import OptionGroup, connection, option, output
from sqlmine.cli.source_options import basket_reading

campaign = OptionGroup(
    option("--rules", "TABLE", "Instead of one rule, every rule in this table or file."),
    option("--customer", "COLUMN", "List customers, by all that they bought, instead of baskets."),
)


@connection
@output
@taxonomy
@campaign
@sides
@basket_reading
@click.command()
@click.argument("source")
def gaps(source: str, **values: Any) -> None:
    """List the baskets or customers that have a rule's left side and lack its right."""
    from sqlmine.association.gaps import find_gaps
    from sqlmine.cli.delivery import deliver_from_baskets

    deliver_from_baskets(source, values, find_gaps)
