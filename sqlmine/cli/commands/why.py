from typing import Any

import click

from sqlmine.cli.association_options import taxonomy
from sqlmine.cli.options import OptionGroup, connection, option, output
from sqlmine.cli.source_options import basket_reading

rule = OptionGroup(
    option("--antecedent", "ITEMS", "The rule's left side.", multiple=True, required=True),
    option("--consequent", "ITEMS", "The rule's right side.", multiple=True, required=True),
)


@connection
@output
@taxonomy
@rule
@basket_reading
@click.command()
@click.argument("source")
def why(source: str, **values: Any) -> None:
    """Show the evidence for one rule, and a query that confirms it."""
    from sqlmine.association.why import explain_rule
    from sqlmine.cli.delivery import deliver_from_baskets
    from sqlmine.report.rules import print_explanation

    deliver_from_baskets(source, values, explain_rule, print_explanation)
