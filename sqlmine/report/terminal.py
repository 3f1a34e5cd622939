"""A result's first rows as a table in the terminal."""

import shutil
from collections.abc import Mapping, Sequence
from decimal import Decimal

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sqlmine.results.result import Result
from sqlmine.wording import printable

SHOWN_ROWS = 20
KEEP_THEM = "Keep them all with --out FILE or --into TABLE."


def print_result(result: Result) -> None:
    rows = result.head(SHOWN_ROWS)
    print_rows(rows, result.columns)
    if len(rows) < len(result):
        print(f"The first {len(rows)} of {len(result):,} {result.noun}. {KEEP_THEM}")
    else:
        print(f"{len(result):,} {result.noun}.")


def print_rows(rows: Sequence[Mapping[str, object]], columns: Sequence[str], divide_after: int = 0) -> None:
    table = Table(
        box=box.HORIZONTALS if divide_after else box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
    for name in columns:
        is_number = any(isinstance(row[name], int | float | Decimal) for row in rows)
        table.add_column(
            Text(printable(name)),
            justify="right" if is_number else "left",
            no_wrap=is_number,
            overflow="fold",
        )
    for number, row in enumerate(rows, start=1):
        table.add_row(*(Text(printable(cell(row[name]))) for name in columns), end_section=number == divide_after)
    Console(width=shutil.get_terminal_size(fallback=(160, 24)).columns).print(table)


def cell(value: object) -> str:
    match value:
        case None:
            return ""
        case list():
            return "{" + ", ".join(f'"{item}"' if "," in str(item) else str(item) for item in value) + "}"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float() if 0 < value < 1e-99:
            return "<1e-99"
        case float():
            return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.{2 if abs(value) < 1e-4 else 4}g}"
    return str(value)
