"""What the user says about how a source is written."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.checks import check_choice, check_positive
from sqlmine.errors import InputError

_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class FileOptions:
    columns: str | Sequence[str] | None = None
    missing: str | Sequence[str] = ()
    as_text: str | Sequence[str] = ()
    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    dates: str | None = None
    skip: int | None = None
    header: bool = False
    skip_broken: bool = False

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except LookupError:
                raise InputError(
                    f'There is no encoding "{self.encoding}". Usual ones are utf-8, utf-16, cp1252 and cp1250.'
                ) from None
        if self.delimiter is not None and (len(self.delimiter.encode()) != 1 or self.delimiter in '"\r\n'):
            raise InputError(f"--separator takes one ASCII character, or tab or space; not {self.separator!r}.")
        if self.decimal not in (None, *_DECIMAL_MARKS):
            raise InputError(f"--decimal takes point or comma; not {self.decimal!r}.")
        check_choice(self.dates, DATE_ORDERS, "--dates", or_none=True)
        check_positive(self.skip, "--skip", or_zero=True)
        if not all(self.names) or len({name.casefold() for name in self.names}) < len(self.names):
            raise InputError(f"--columns needs a different name for each column; not {','.join(self.names)}.")

    @property
    def names(self) -> list[str]:
        return split_names(self.columns or ())

    @property
    def marks(self) -> list[str]:
        """The values that stand for a missing one."""
        marks = self.missing if isinstance(self.missing, list | tuple | set) else [self.missing]
        return [str(mark).strip() for mark in marks]

    @property
    def delimiter(self) -> str | None:
        return None if self.separator is None else _SEPARATORS.get(self.separator.lower(), self.separator)

    @property
    def decimal_mark(self) -> str | None:
        return _DECIMAL_MARKS.get(self.decimal or "")

    def refuse_for(self, title: str) -> None:
        """Refuse the options that describe a text file, for a source that is not one."""
        for name, value in vars(self).items():
            if value and name != "missing":
                raise InputError(
                    f"--{name.replace('_', '-')} describes a text file or workbook, and {title} is not one."
                )


@dataclass(frozen=True)
class Expected:
    """What the command knows of the source, which helps to find a header."""

    names: Sequence[str] = ()  # columns that it will ask for
    basket_per_line: bool | None = False  # None: if that is plain from the file
    header: bool = False  # the first row is one, whatever it looks like


def split_names(names: str | Sequence[str]) -> list[str]:
    return [name.strip() for name in (names.split(",") if isinstance(names, str) else names)]


def folded(name: str) -> str:
    return name.strip().casefold()
