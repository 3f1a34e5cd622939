"""The `sqlmine` command: find the subcommand, and turn every failure into a message and an exit status."""

import io
import pkgutil
import signal
import sys
import time
from importlib import import_module
from typing import NoReturn

import click

from sqlmine.cli import commands
from sqlmine.errors import SqlmineError, explained, without_secrets
from sqlmine.wording import printable

ECHO_SECONDS = 2
COMMANDS = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))


class Commands(click.Group):
    """Each command is the function of its name, in the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise click.Abort from None  # spares the empty line that Click would print

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"sqlmine.cli.commands.{cmd_name}"), cmd_name)
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="sqlmine", prog_name="sqlmine")
def sqlmine() -> None:
    """Data mining that runs as SQL where the data already is.

    SOURCE is a file, folder or glob where one exists; otherwise a table, view or SELECT in --db.
    """


def main() -> NoReturn:
    _stop_on_signals()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(sqlmine.main(prog_name="sqlmine", standalone_mode=False))
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        _fail(shown.getvalue().rstrip(), error.exit_code)
    except (click.Abort, KeyboardInterrupt, SqlmineError, OSError, MemoryError) as error:
        _fail(*explained(error))


def _stop_on_signals() -> None:
    """Each cleans up as Ctrl-C does. An echo, such as `timeout` sends, must not interrupt the cleaning."""
    deaf_until = 0.0

    def stop(*_: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + ECHO_SECONDS
            raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def _fail(message: str, status: int) -> NoReturn:
    print(printable(without_secrets(message)), file=sys.stderr)
    sys.exit(status)
