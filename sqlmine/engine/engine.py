"""A store that can also mine: it keeps scratch tables."""

import itertools
import secrets
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import Enum, auto
from typing import TYPE_CHECKING

from sqlmine.engine.log import SqlLog
from sqlmine.engine.store import Store
from sqlmine.engine.values import Sql, Table

if TYPE_CHECKING:
    import pyarrow


class Hint(Enum):
    """Advice on one statement. It never changes the rows, and an engine may ignore it."""

    COUNTER_ARRAY = auto()  # the GROUP BY keys are small numbers, wrapped in fn.cell
    MANY_GROUPS = auto()  # millions of groups, of few rows each
    GATHERING = auto()  # the aggregates build lists
    JOINS_AS_WRITTEN = auto()  # stream the first table past the others, in the order given


class Engine(Store):
    can_mine = True  # False for a connection that may not create tables
    # The rows that a step which cannot spill to disk may take at once. None: every step can spill.
    batch_rows: int | None = None
    # The groups that an aggregate holds within the processor's cache. None: dividing one would not make it faster.
    cached_groups: int | None = None

    def __init__(self, log: SqlLog) -> None:
        super().__init__(log)
        self.token = f"sqlmine_{secrets.token_hex(4)}"
        self.abandoned: list[Table] = []  # tables of results that nothing refers to any more
        self._serial = itertools.count(1)

    def scratch_name(self, label: str, lasting: bool = False) -> Sql:
        """A name that no other table has. A `lasting` table outlives its run."""
        return Sql(f"{self.token}_{label}_{next(self._serial)}")

    @abstractmethod
    def create(self, name: Sql, selects: Sequence[str], hint: Hint | None = None) -> Table:
        """Store the rows of all the SELECTs as one scratch table."""

    def hold(self, name: Sql, select: str) -> Table:
        """Store a source's rows, so that they are read once."""
        return self.create(name, [select])

    @abstractmethod
    def upload(self, name: Sql, rows: "pyarrow.Table | pyarrow.RecordBatchReader") -> Table:
        """Store rows from Python as a scratch table."""

    @abstractmethod
    def drop(self, table: Sql) -> None:
        """Remove a scratch table, if it is there."""

    @abstractmethod
    def holds_still(self) -> bool:
        """Whether a stored table gives the same rows each time that one run reads it."""

    @contextmanager
    def session(self) -> Iterator[None]:
        """Whatever must be set up around a run, and undone after it."""
        yield

    def sorting(self) -> AbstractContextManager[None]:
        """Outside a run too, a plain ORDER BY then sorts upward, whatever the connection's owner has set."""
        return nullcontext()

    def dealt(self, rows: Sql, key: Sql, groups: float) -> Sql:
        """The rows, readied to fan out into an aggregate of so many groups, none of which spans two of `key`."""
        return rows

    def spread(self, table: Table) -> Sql:
        """The table, arranged so that heavy work on each of its rows uses every thread even if they are few."""
        return table

    def slices(self, table: Table, count: int) -> list[Sql]:
        """At most `count` relations that hold the table's rows between them."""
        return [self.spread(table)]

    def parquet(self, paths: Sequence[str]) -> Sql | None:
        """A scratch view of Parquet files or folders, if this engine reads them itself."""
        return None
