from typing import Any

import click

from sqlmine.cli.association_options import budget, increments, rule_choice, rule_search, scope, search
from sqlmine.cli.options import connection, output
from sqlmine.cli.source_options import basket_reading


@connection
@output
@budget
@increments
@scope
@rule_choice
@rule_search
@search
@basket_reading
@click.command()
@click.argument("source")
def rules(source: str, **values: Any) -> None:
    """Find rules: baskets with these items tend to hold those too."""
    from sqlmine.association.rules import find_rules
    from sqlmine.cli.delivery import deliver_from_baskets
    from sqlmine.report.rules import print_rules

    deliver_from_baskets(source, values, find_rules, print_rules)
