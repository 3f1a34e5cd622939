"""The `sqlmine` command: find the subcommand, and turn every failure into a message and an exit status."""

import signal
import sys
from importlib import import_module
from typing import NoReturn

import click

from sqlmine.errors import SqlmineError

COMMANDS = ("itemsets", "rules", "sql")
INTERRUPTED = 130


class Commands(click.Group):
    """Each command is the function of its name, in the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"sqlmine.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="sqlmine", prog_name="sqlmine")
def sqlmine() -> None:
    """Data mining that runs as SQL where the data already is.

    SOURCE is a file, folder or glob where one exists; otherwise a table, view or SELECT in --db.
    """


def main() -> NoReturn:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a scheduler's stop cleans up as Ctrl-C does
    try:
        sys.exit(sqlmine.main(prog_name="sqlmine", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        _fail("Interrupted.", INTERRUPTED)
    except SqlmineError as error:
        is_ours_to_explain = error.exit_status == SqlmineError.exit_status
        notes = getattr(error, "__notes__", []) if is_ours_to_explain else []
        _fail("\n".join([str(error), *notes]), error.exit_status)
    except (OSError, MemoryError) as error:
        _fail(str(error) or "Out of memory. Try: --memory-limit", SqlmineError.exit_status)


def _fail(message: str, status: int) -> NoReturn:
    from sqlmine.report.text import printable

    print(printable(message), file=sys.stderr)
    sys.exit(status)
