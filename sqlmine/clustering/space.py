"""Points in the engine. Python sees a bounded sample of them, and summaries of all."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sqlmine.clustering.encoding import Encoding
from sqlmine.clustering.points import Points, Summary, steadied
from sqlmine.engine.arrays import Floats
from sqlmine.engine.run import Run
from sqlmine.engine.store import Row
from sqlmine.errors import InputError, LimitError

progress = logging.getLogger("sqlmine.progress")

SAMPLE_ROWS = 30_000
SAMPLE_ROWS_PER_CLUSTER = 400
SAMPLE_CELLS = 2_000_000
WHOLE_ROWS = 100_000  # up to here the sample is the table, if its cells fit
FEWEST_SAMPLE_ROWS = 1000
HEAVY_ROW = 0.001  # a share of the error that no one sampled row should decide
MOST_CENTRE_VALUES = 30_000_000
LARGEST_VALUE = 1e100  # sums of squares stay finite


class Drawn(NamedTuple):
    """What sql/clustering/sample.sql gave."""

    rows: list[Row]  # without the three columns that follow the values
    copies: Floats
    chances: Floats | None

    @classmethod
    def of(cls, rows: Sequence[Row], most: int | None = None) -> "Drawn":
        """From a sample under a bound; or from the first `most` + 1 by ticket, of which the last sets the bound."""
        copies, importance, tickets = np.array([row[-3:] for row in rows], np.float64).reshape(-1, 3).T
        if most is None:
            return cls([row[:-3] for row in rows], copies, np.minimum(1, importance * tickets))
        if len(rows) <= most:
            return cls([row[:-3] for row in rows], copies, None)
        kept = np.flatnonzero(tickets < tickets.max())
        return cls([rows[i][:-3] for i in kept.tolist()], copies[kept], np.minimum(1, importance[kept] * tickets.max()))

    @property
    def weights(self) -> Floats:
        return self.copies if self.chances is None else self.copies / self.chances


class Emphasis(NamedTuple):
    """What makes a row important to a second sample. Each of the two averages 1 over the rows."""

    usual_distance: float
    rarities: list[float]  # of each cluster

    @classmethod
    def of(cls, summary: Summary) -> "Emphasis":
        sizes = summary.sizes
        usual_distance = float(steadied(summary.sse.sum() / sizes.sum()))
        return cls(usual_distance, (sizes.mean() / np.maximum(sizes, 1)).tolist())


def sample_size(rows: int, cells_per_row: float, k: int) -> int:
    fitting = max(FEWEST_SAMPLE_ROWS, 3 * k, int(SAMPLE_CELLS / max(cells_per_row, 1)))
    return min(fitting, WHOLE_ROWS if rows <= WHOLE_ROWS else max(SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER * k))


def check_magnitude(largest: float, name: str) -> None:
    if not largest <= LARGEST_VALUE:
        raise InputError(
            f'"{name}" holds numbers beyond {LARGEST_VALUE:g}, too large to square and add. '
            "Rescale it in a SELECT, or leave those rows out with --where."
        )


class Space(ABC):
    run: Run
    encoding: Encoding
    size: int  # rows
    sample: Points

    @abstractmethod
    def assign(self, centres: Floats) -> Summary:
        """One pass, in which each row goes to its nearest centre."""

    @abstractmethod
    def draw_again(self, centres: Floats, emphasis: Emphasis, has_repeats: bool) -> Points:
        """A sample that misses no row far from its centre, and no small cluster."""

    def check_room(self, k: int) -> None:
        if k * self.encoding.width > MOST_CENTRE_VALUES:
            raise LimitError(
                f"{k:,} centres of {self.encoding.width:,} features each are past the limit of "
                f"{MOST_CENTRE_VALUES:,} values. Lower --k or --leaves, or keep fewer features."
            )

    def outliers(self, centres: Floats, summary: Summary) -> Points:
        """Points among which are those that the centres serve worst."""
        if not self.sample.is_complete and summary.error and not self.sample.assign(centres).error:
            self.sample = self.draw_again(centres, Emphasis.of(summary), has_repeats=True)
        return self.sample

    def fit(self, find_centres: Callable[[Points], Floats]) -> tuple[Floats, Summary]:
        """Centres found from the sample, and a pass with them. If that shows that the sample misled, try a better."""
        centres = find_centres(self.sample)
        summary = self.assign(centres)
        if self.sample.is_complete or not summary.error:
            return centres, summary
        one_in = self.size / len(self.sample)
        surprise = np.abs(self.sample.assign(centres).sizes - summary.sizes)
        has_repeats = bool((surprise > 6 * np.sqrt((summary.sizes + one_in) * one_in)).any())
        if has_repeats or summary.farthest * one_in > HEAVY_ROW * summary.error:
            progress.info("Some rows lie far from the rest. Drawing a sample that is sure to hold them.")
            self.sample = self.draw_again(centres, Emphasis.of(summary), has_repeats)
            centres = find_centres(self.sample)
            summary = self.assign(centres)
        return centres, summary
