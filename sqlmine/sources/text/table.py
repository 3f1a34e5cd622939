"""What the readers of text formats have in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql
from sqlmine.errors import SqlmineError
from sqlmine.sources.text.decoding import PlainFile


class TextTable(ABC):
    """Named columns of text, in one or more files."""

    names: list[str]
    numbered: Sequence[str] = ()  # columns that the reader adds, which are numbers already
    of_folders: Sequence[str] = ()  # columns that the files' paths give
    is_unnamed = False  # whether the names are made up
    has_row_labels = False  # whether only the first column lacks a name
    is_padded = False  # whether the first rows have spaces around values
    usual_decimal: str | None = "."  # None: a value such as 1.234 could be meant either way
    is_neutralised = False  # whether a formula may be written behind an apostrophe

    def __init__(self, run: Run, files: Sequence[PlainFile]) -> None:
        self.run = run
        self.files = files
        self.left_out: Counter[str] = Counter()  # lines, by the reason
        self.left_out["as a code fence"] = sum(file.fences for file in files)
        self.remarks: list[str] = []  # the guesses that a user may want to overrule

    @abstractmethod
    def relation(self, names: Sequence[str], printed: bool = False) -> Sql:
        """The rows, with at least these columns. Reading it may fail in a way that `mend` puts right.

        A `printed` relation reads the user's own files.
        """

    @abstractmethod
    def mend(self, error: SqlmineError) -> bool:
        """Whether to try again after the engine failed on the relation. May raise a better error."""

    @abstractmethod
    def first_values(self, name: str) -> list[str]:
        """The column's values on the first rows."""

    def holds(self, characters: str) -> bool:
        return any(ord(character) in file.holds for file in self.files for character in characters)

    @property
    def is_ascii(self) -> bool:
        return all(file.is_ascii for file in self.files)
