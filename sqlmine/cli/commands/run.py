from typing import Any

import click

from sqlmine.cli.options import OptionGroup, choice, connection, given, option, switch

running = OptionGroup(
    option("--set", "NAME=VALUE", "Give a parameter a value. Repeat for more.", multiple=True),
    switch("--check", "Check the file, its tables and its columns, and mine nothing."),
    option("--timeout", "SECONDS", "Cancel the running query after this long, and exit 4.", type=float),
    choice("--log-format", "text json", "With json, standard error has one event a line."),
    switch("--quiet", "Print nothing but a failure."),
)


@connection
@running
@click.command()
@click.argument("job")
def run(job: str, set: tuple[str, ...], log_format: str | None, quiet: bool | None, **values: Any) -> None:
    """Run the steps of a job file, and publish their results together."""
    from sqlmine.cli.notices import showing_notices
    from sqlmine.errors import InputError
    from sqlmine.jobs.running import run_job

    with showing_notices(bool(quiet), as_json=log_format == "json"):
        if not all("=" in pair for pair in set):
            raise InputError("--set takes NAME=VALUE, such as --set day=2027-01-01")
        run_job(job, set=dict(pair.split("=", 1) for pair in set), **given(values))
