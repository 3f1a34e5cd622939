"""Options that several commands share. Each flag is the keyword of the same name in Python."""

from typing import Any

import click


class OptionGroup:
    """A decorator that adds several options, and can pick their values out again."""

    def __init__(self, *options: click.Option) -> None:
        self.options = options

    def __call__(self, command: click.Command) -> click.Command:
        command.params.extend(self.options)
        return command

    def take(self, values: dict[str, Any]) -> dict[str, Any]:
        """Remove this group's values, and return those that were given."""
        return given({str(option.name): values.pop(str(option.name), None) for option in self.options})


def given(values: dict[str, Any]) -> dict[str, Any]:
    """Leave the defaults to the Python functions."""
    return {name: value for name, value in values.items() if value is not None and value != ()}


def option(flag: str, metavar: str, help: str, **settings: Any) -> click.Option:
    return click.Option([flag], metavar=metavar, help=help, **settings)


def switch(flag: str, help: str) -> click.Option:
    return click.Option([flag], is_flag=True, default=None, help=help)


def choice(flag: str, choices: str, help: str) -> click.Option:
    return click.Option([flag], type=click.Choice(choices.split(), case_sensitive=False), help=help)


connection = OptionGroup(
    option("--db", "DATABASE", "A DuckDB file, a SQLAlchemy URL, spark, or sc://HOST. Default: $SQLMINE_DB."),
    option("--log-sql", "FILE", "Write every statement to FILE, with its time and rows."),
    option("--memory-limit", "SIZE", "The engine's memory, such as 2GB. Past it, work spills to disk."),
    option("--threads", "N", "The threads that the engine may use.", type=int),
    option(
        "--scratch-schema", "SCHEMA", "On PostgreSQL, work in unlogged tables there, so that parallel workers help."
    ),
    switch("--local", "Copy the needed columns into the embedded engine, and mine there."),
)

output = OptionGroup(
    option("--out", "FILE", "Write a .csv, .parquet, .json or .html file; - is CSV on standard output."),
    option("--into", "TABLE", "Write a table in --db."),
    switch("--replace", "Let --into overwrite an existing table."),
    switch("--quiet", "Print no progress or notices."),
)
