from typing import Any

import click

from sqlmine.cli.association_options import budget, correction, labelling, thresholds
from sqlmine.cli.options import OptionGroup, connection, option, output, switch
from sqlmine.cli.source_options import basket_reading

comparing = OptionGroup(
    option("--before", "SQL", "The condition that the first period or segment meets.", required=True),
    option("--after", "SQL", "The condition that the second meets. Default: every other line."),
    option("--min-confidence", "SHARE", "Compare rules this confident on either side. Default: 0.1."),
    switch("--unchanged", "Also list the rules whose change is consistent with chance."),
)


@connection
@output
@budget
@labelling
@correction
@thresholds
@comparing
@basket_reading
@click.command()
@click.argument("source")
def compare(source: str, **values: Any) -> None:
    """List the rules that rose or fell between two periods or segments."""
    from sqlmine.association.compare import compare_rules
    from sqlmine.cli.delivery import deliver_from_baskets
    from sqlmine.report.rules import print_changes

    deliver_from_baskets(source, values, compare_rules, print_changes)
