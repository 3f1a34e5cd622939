from typing import Any

import click

from sqlmine.cli.options import OptionGroup, connection, option, output, switch
from sqlmine.cli.source_options import basket_reading

checking = OptionGroup(
    option("--expect", "SQL", "A condition that every row must meet, or exit 4. Repeat for more.", multiple=True),
    option("--identifiers", "COLUMNS", "Count the rows that these columns together single out."),
    option("--k", "N", "With --identifiers, also count rows in groups of fewer than N. Default: 5.", type=int),
    switch("--no-baskets", "Profile the columns alone, which is quicker."),
)


@connection
@output
@basket_reading
@checking
@click.command()
@click.argument("source")
def profile(source: str, **values: Any) -> None:
    """Find the dirty data before mining it."""
    from sqlmine.cli.delivery import deliver
    from sqlmine.profile.profiling import Profile, profile_data

    def show(result: Profile) -> None:
        from sqlmine.report.profile import print_profile

        print_profile(result)

    profiled = deliver(values, lambda db, **keywords: profile_data(db, source, **keywords), show)
    profiled.check()  # only now, as the findings say what failed
