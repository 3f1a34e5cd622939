"""A sheet of a workbook, written out as the CSV file that it shows."""

import csv
import itertools
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path
from typing import TYPE_CHECKING

from sqlmine.errors import InputError
from sqlmine.sources.options import Expected, FileOptions, folded
from sqlmine.sources.text.decoding import Format, PlainFile, new_path
from sqlmine.sources.text.head import MOST_TITLE_ROWS

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def sheet_as_text(file: PlainFile, options: FileOptions, expected: Expected, folder: Path) -> PlainFile:
    from python_calamine import CalamineError, CalamineWorkbook

    path = new_path(folder)
    try:
        with file.path.open("rb") as content:
            sheet = _sheet(CalamineWorkbook.from_filelike(content), file.title, options.sheet, expected)
    except CalamineError as error:
        raise InputError(
            f"Cannot read {file.title} as a workbook: {error}. If it is a zip archive, unzip it; if it has a "
            "password, save it without one."
        ) from None
    with path.open("w", encoding="utf-8", newline="") as target:
        csv.writer(target, lineterminator="\n").writerows(_rows(sheet))
    return replace(file, path=path, format=Format.DELIMITED if sheet.height else Format.EMPTY, sheet=sheet.name)


def _sheet(book: "CalamineWorkbook", title: str, wanted: str | int | None, expected: Expected) -> "CalamineSheet":
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is not None:
        known = {str(place): name for place, name in enumerate(names, 1)} | {folded(name): name for name in names}
        if folded(str(wanted)) not in known:
            raise InputError(f'{title} has no sheet "{wanted}". Its sheets are {", ".join(names)}.')
        return book.get_sheet_by_name(known[folded(str(wanted))], load_merged_cells=True)
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible and s.name in names]
    sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in visible or names]
    sheets = [sheet for sheet in sheets if sheet.height] or sheets[:1]
    if len(sheets) > 1:  # a cover or a page of notes is no rival to a table
        tables = [sheet for sheet in sheets if sheet.width > 1 and sheet.height > 1]
        sheets = [sheet for sheet in sheets if _has_columns(sheet, expected)] or tables or sheets
    if len(sheets) != 1:
        listed = ", ".join(sheet.name for sheet in sheets)
        raise InputError(f'{title} has several sheets with data: {listed}.\nTry: --sheet "{sheets[0].name}"')
    return sheets[0]


def _has_columns(sheet: "CalamineSheet", expected: Expected) -> bool:
    wanted = set(map(folded, expected.names))
    return bool(wanted) and any(
        wanted <= set(map(folded, row)) for row in itertools.islice(_rows(sheet), MOST_TITLE_ROWS)
    )


def _rows(sheet: "CalamineSheet") -> Iterator[list[str]]:
    """From the sheet's first row, so that line numbers are row numbers. A cell merged downwards is on each row."""
    if sheet.start is None:
        return
    left = sheet.start[1]
    merged: dict[int, list[int]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for number in range(top + 1, min(bottom + 1, sheet.total_height + 1)):
            merged.setdefault(number, []).append(column - left)
    above: list[str] = []
    for number, values in enumerate(sheet.iter_rows()):
        row = list(map(_text, values))
        for place in merged.get(number, ()):
            if 0 <= place < min(len(row), len(above)):
                row[place] = above[place]
        yield (above := row)


def _text(value: object) -> str:
    if isinstance(value, float):  # a spreadsheet shows 15 digits
        return str(int(value)) if value.is_integer() and abs(value) < 1e19 else repr(float(f"{value:.15g}"))
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)
