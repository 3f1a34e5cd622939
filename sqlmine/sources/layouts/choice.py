"""Which layout a source has: the one that the user names, or the one that is plain from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.checks import check_choice, check_positive
from sqlmine.engine.values import Column, Kind
from sqlmine.errors import InputError
from sqlmine.sources.layouts.attributes import BINS, MOST_BINS, Attributes
from sqlmine.sources.layouts.layout import Layout, Listed, Split, Words
from sqlmine.sources.layouts.onehot import OneHot
from sqlmine.sources.options import Expected, folded, split_names
from sqlmine.sources.rows import ColumnNames, Rows, flag_value
from sqlmine.sources.text.delimited import DelimitedRows
from sqlmine.sources.text.head import first_lines
from sqlmine.sources.text.records import shown
from sqlmine.sources.text.rows import TextRows
from sqlmine.sources.text.shapes import MISSING_MARKS, is_flag

LAYOUTS = ("long", "lines", "onehot", "columns")
_OF_ANY_LAYOUT = ("layout", "max_basket_size")
_WRITTEN_LIST = re.compile(r"""\[\s*(["'\d-].*)?\]""", re.DOTALL)
_JSON_VALUE = r'\s*("([^"\\]|\\.)*"|-?(0|[1-9]\d*)(\.\d+)?|null)\s*'
_JSON_LIST = re.compile(rf"\[({_JSON_VALUE}(,{_JSON_VALUE})*|\s*)\]")
_KEY_NAME = re.compile(
    r"(basket|order|transaction|invoice|receipt)?[ _]?(id|no|number)?|tid|index|unnamed: 0|__index_level_0__"
)


@dataclass(frozen=True)
class Wanted:
    """The options that say where the baskets are."""

    layout: str | None = None
    basket: ColumnNames | None = None
    item: str | None = None
    split: str | None = None
    text: str | None = None
    ignore: ColumnNames | None = None
    bins: int | None = None
    max_basket_size: int | None = None

    def __post_init__(self) -> None:
        check_choice(self.layout, LAYOUTS, "--layout", or_none=True)
        fitting = {
            "long": ("basket", "item", "split", "text"),
            "lines": (),
            "onehot": ("basket", "ignore"),
            "columns": ("basket", "ignore", "bins"),
        }
        given = [name for name, value in vars(self).items() if value is not None and name not in _OF_ANY_LAYOUT]
        if self.layout and (odd := [name for name in given if name not in fitting[self.layout]]):
            hint = ", or name the separator with --separator" if (self.layout, odd[0]) == ("lines", "split") else ""
            raise InputError(f"--{odd[0]} has no meaning in --layout {self.layout}. Leave one of them out{hint}.")
        if self.bins is not None and not (self.layout and 2 <= self.bins <= MOST_BINS):
            raise InputError(f"--bins takes a number from 2 to {MOST_BINS}, and goes with --layout columns.")
        if self.text and (self.item or self.split):
            raise InputError("--text makes items of a column's words, so it takes neither --item nor --split.")
        if self.ignore and (self.item or self.split or self.text):
            raise InputError("--ignore leaves columns out of --layout onehot or columns. Here no other is read.")
        check_positive(self.max_basket_size, "--max-basket-size")
        if self.split == "":
            raise InputError("--split needs the text that stands between items, such as ';'.")

    @property
    def is_silent(self) -> bool:
        return self == Wanted(max_basket_size=self.max_basket_size)

    @property
    def expected(self) -> Expected:
        names = split_names(self.basket or ())
        if self.layout in (None, "long"):
            is_a_row = self.split or self.text
            names = [*(names or ([] if is_a_row else ["basket"])), self.text or self.item or "item"]
        per_line = None if self.is_silent else self.layout == "lines"
        return Expected(names, per_line, header=self.layout == "onehot")


def choose_layout(rows: Rows, wanted: Wanted, reserved: Sequence[Column] = ()) -> Layout:
    """`reserved` columns are read for another purpose, and are no items."""
    key = rows.columns_named(wanted.basket, "--basket") if wanted.basket else _named(rows, "basket")
    ignored = [*reserved, *rows.of_folders, *rows.columns_named(wanted.ignore or (), "--ignore")]
    if wanted.layout == "columns" or not isinstance(rows, TextRows):  # in one-hot text, they are the key
        ignored += rows.row_labels
    ignored += [c for c in rows.index if key or wanted.layout == "columns" or not _KEY_NAME.fullmatch(folded(c.name))]
    others = [column for column in rows.columns if column not in key and column not in ignored]
    if wanted.layout in ("onehot", "columns") and not others:
        raise InputError(f"{rows.origin.title} has no column left to make items of. Check --basket and --ignore.")
    if wanted.layout == "columns":
        return Attributes(key, others, wanted.bins or BINS)
    if wanted.layout == "onehot":
        return _onehot(rows, key, others)
    if wanted.text:
        return Words(key, [rows.column(wanted.text, "--text")])
    usual = _named(rows, "item") or [c for c in _named(rows, "items") if wanted.split or holds_lists(rows, c)]
    if not (wanted.layout or wanted.item or wanted.split or usual):
        onehot = _onehot(rows, key, others)
        odd = [column for column in onehot.values if _non_flags(rows, column)]
        is_named = not (isinstance(rows, TextRows) and rows.table.is_unnamed)
        if is_named and len(onehot.values) > 1 and not odd:
            return onehot
        if not wanted.basket:
            raise _unclear(rows, odd if is_named and len(odd) * 2 < len(onehot.values) else ())
    item = usual[0] if usual and not wanted.item else rows.column(wanted.item or "item", "--item")
    if item in key:
        raise InputError(f"{item.name} cannot be both the basket and the item. Check --basket and --item.")
    if wanted.split:
        if item.kind is Kind.LIST:
            raise InputError(f"{item.name} holds lists already. Leave out --split.")
        return Split(key, [item], wanted.split)
    if holds_lists(rows, item, is_keyed=bool(key)):
        return Listed(key, [item], is_json=not isinstance(rows, TextRows))
    if not key and wanted.is_silent:
        raise _unclear(rows)
    return Layout(key or [rows.column("basket", "--basket")], [item])


def _named(rows: Rows, name: str) -> list[Column]:
    return [rows.column(name, "")] if sum(folded(c.name) == name for c in rows.columns) == 1 else []


def _onehot(rows: Rows, key: list[Column], others: list[Column]) -> OneHot:
    """A column with a key's name, or a first column that tells the rows apart, is the key and no item."""
    if not key and len(others) > 1:
        if named := [column for column in others if _KEY_NAME.fullmatch(folded(column.name))][:1]:
            return OneHot(named, [column for column in others if column not in named])
        first, values = others[0], rows.first_values(others[0])
        is_distinct = len(set(values)) == len(values) and bool(_non_flags(rows, first))
        if is_distinct and (first.name == "column1" or len(values) >= 10 or not all(map(str.isdigit, values))):
            return OneHot([first], others[1:])
    return OneHot(key, others)


def _non_flags(rows: Rows, column: Column) -> list[str]:
    """The different values on its first rows that are neither flags nor missing."""
    values = () if column.kind is Kind.BOOLEAN else dict.fromkeys(rows.first_values(column))
    return [value for value in values if not (is_flag(value) or folded(value) in MISSING_MARKS)]


def holds_lists(rows: Rows, column: Column, is_keyed: bool = False) -> bool:
    """Arrays, or text that spells them. A view is not run twice to see whether a basket's plain `item` does."""
    if isinstance(rows, TextRows):
        values, pattern = rows.first_values(column), _WRITTEN_LIST
    elif column.kind is not Kind.TEXT:
        return column.kind is Kind.LIST
    elif rows.is_computed and is_keyed and not re.search(r"(?i)json|(s|list|array)$", f"{column.type} {column.name}"):
        return False
    else:
        values, pattern = [text for text in rows.first_texts(column) if text not in ("", "null")], _JSON_LIST
    return bool(values) and all(map(pattern.fullmatch, values))


def _unclear(rows: Rows, odd: Sequence[Column] = ()) -> InputError:
    """`odd` are the few columns that keep it from being one-hot."""
    absent = "item" if _named(rows, "basket") else "basket"
    basket = rows.nearest("basket", "--basket")
    item = flag_value(rows.nearest("item", "--item", but=basket))
    long = f"--basket {flag_value(basket)} --item {item}"
    readings = {long: "a row per item", f"--item {item} --split ';'": "a row per basket, its items in one column"}
    problem = f'{rows.origin.title} has no column "{absent}", and its layout is not plain. '
    if odd:
        problem += f'Most columns hold flags, but {odd[0].name} holds "{shown(_non_flags(rows, odd[0])[0], 40)}". '
    if isinstance(rows, TextRows):
        problem += f"It begins:\n{first_lines(rows.table.files[0])}"
        if rows.table.is_unnamed:
            readings = {"--columns basket,item": "a row per item, with no header (give a name for each column)"}
        if isinstance(rows.table, DelimitedRows):
            lines = {"--layout lines": "a basket per line, with no header (--skip N passes over a title)"}
            readings = lines | readings if rows.table.is_ragged else readings | lines
    else:
        problem += f"Its columns are {rows.listed}."
    readings["--layout onehot"] = "a column per item, holding 0 and 1, yes and no, or counts"
    if odd:
        readings[f"--layout onehot --ignore {flag_value(','.join(c.name for c in odd))}"] = "the flags alone"
    readings["--layout columns"] = "a table of attributes, giving items such as colour=red"
    width = max(map(len, readings))
    flags = "\n     ".join(f"{flag:<{width}}  {meaning}" for flag, meaning in readings.items())
    return InputError(f"{problem}\nTry: {flags}")
