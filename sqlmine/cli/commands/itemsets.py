from typing import Any

import click

from sqlmine.cli.association_options import budget, increments, itemset_choice, scope, search
from sqlmine.cli.options import connection, output
from sqlmine.cli.source_options import basket_reading


@connection
@output
@budget
@increments
@scope
@itemset_choice
@search
@basket_reading
@click.command()
@click.argument("source")
def itemsets(source: str, **values: Any) -> None:
    """Find the sets of items that are often in one basket."""
    from sqlmine.association.itemsets import find_itemsets
    from sqlmine.cli.delivery import deliver_from_baskets

    deliver_from_baskets(source, values, find_itemsets)
