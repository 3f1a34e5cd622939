"""Weighted points in memory: a bounded sample, or the clustering features of many small clusters."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sqlmine.engine.arrays import Floats

Labels = NDArray[np.intp]
Matrix = Any  # a NumPy array, or a SciPy CSR array

BLOCK = 200_000  # distances worked out at once
LOST_DIGITS = 1e-9  # a distance below this share of a point's own squares is mostly rounding error


def as_dense(matrix: Matrix) -> Floats:
    dense: Floats = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
    return dense


def squares(matrix: Matrix) -> Floats:
    return np.asarray((matrix * matrix).sum(axis=1))


def unit_length(vectors: Floats) -> Floats:
    lengths = np.sqrt(squares(vectors))
    return vectors / np.where(lengths > 0, lengths, 1)[:, None]


def steadied(values: Floats) -> Floats:
    """Without the last few bits, which in a sum depend on the order of the rows."""
    fractions, exponents = np.frexp(values)
    return np.asarray(np.ldexp(np.round(fractions * 2.0**42) / 2.0**42, exponents))


@dataclass
class Summary:
    """What one pass learns about the rows nearest to each centre."""

    sizes: Floats
    sums: Floats
    counts: Floats | None  # the values behind each sum; None if no value is missing
    sse: Floats
    reach: Floats  # the sum of the distances, not squared
    is_cosine: bool = False
    farthest: float = 0.0  # the greatest squared distance

    @property
    def error(self) -> float:
        return float(self.sse.sum())

    @property
    def present(self) -> Floats:
        return np.broadcast_to(self.sizes[:, None], self.sums.shape) if self.counts is None else self.counts

    def means(self) -> Floats:
        """Where a cluster has no value, its mean is 0: the middle of the data."""
        return self.sums / np.where(self.present > 0, self.present, 1)

    def centres(self) -> Floats:
        return unit_length(self.sums) if self.is_cosine else self.means()

    def take(self, places: Labels) -> "Summary":
        counts = None if self.counts is None else self.counts[places]
        picked = self.sizes[places], self.sums[places], counts, self.sse[places], self.reach[places]
        return Summary(*picked, self.is_cosine, self.farthest)

    def features(self, origins: Floats) -> "Points":
        """Each cluster that has rows as one heavy point. `origins` is what the errors were measured from."""
        filled = np.flatnonzero(self.sizes)
        kept = self.take(filled)
        means = kept.means()
        scatter = kept.sse - (kept.present * (means - origins[filled]) ** 2).sum(axis=1)
        known = None if kept.counts is None else kept.counts / kept.sizes[:, None]
        return Points(means, kept.sizes, known, self.is_cosine, np.maximum(scatter, 0) / kept.sizes)


@dataclass
class Points:
    values: Matrix  # 0 where unknown
    weights: Floats  # the rows that each point stands for
    known: Matrix | None = None  # the share of those rows that have each value; None if all have all
    is_cosine: bool = False  # centres have length 1
    scatter: Floats | None = None  # the mean squared distance of those rows from the point
    chances: Floats | None = None  # of each being drawn; None if no row was left out

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def is_complete(self) -> bool:
        return self.chances is None

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.values, np.ndarray)

    @cached_property
    def _present(self) -> Matrix:
        return self.values if self.known is None or self.scatter is None else self.values * self.known

    @cached_property
    def _squares(self) -> Floats:
        return np.asarray((self._present * self.values).sum(axis=1))

    def take(self, rows: Labels) -> "Points":
        known, scatter, chances = (None if a is None else a[rows] for a in (self.known, self.scatter, self.chances))
        return Points(self.values[rows], self.weights[rows], known, self.is_cosine, scatter, chances)

    def as_centres(self, rows: Labels) -> Floats:
        centres = as_dense(self.values[rows])
        return unit_length(centres) if self.is_cosine else centres

    def thinned(self, most: int, random: np.random.Generator, importance: Floats | float = 1.0) -> "Points":
        """A priority sample, weighted to stand for the same rows."""
        if len(self) <= most:
            return self
        priority = self.weights * importance
        tickets = random.random(len(self)) / priority
        order = np.argsort(tickets, kind="stable")
        drawn = np.sort(order[:most])
        chances = np.minimum(1, priority[drawn] * tickets[order[most]])
        kept = self.take(drawn)
        earlier = 1 if kept.chances is None else kept.chances
        return replace(kept, weights=kept.weights / chances, chances=chances * earlier)

    def distances(self, centres: Matrix) -> Floats:
        """Squared, from each point to each centre."""
        distances = self._scores(slice(None), centres)
        distances += self._squares[:, None]
        rows, places = np.nonzero(distances <= LOST_DIGITS * self._squares[:, None])
        distances[rows, places] = 0 if self.is_sparse else self._gaps(rows, centres, places)
        return distances

    def between(self) -> Floats:
        """Squared, from each point to each other. An unknown value counts as the middle of the data."""
        return Points(self.values, self.weights).distances(self.values)

    def nearest(self, centres: Matrix) -> tuple[Labels, Floats]:
        """The place of each point's nearest centre, and the squared distance to it."""
        labels, distances = np.empty(len(self), np.intp), self._squares.copy()
        step = max(1, BLOCK * (25 if self.is_sparse else 1) // centres.shape[0])
        for start in range(0, len(self), step):
            block = slice(start, start + step) if step < len(self) else slice(None)
            scores = self._scores(block, centres)
            labels[block] = scores.argmin(axis=1)
            distances[block] += scores[np.arange(len(scores)), labels[block]]
        doubtful = np.flatnonzero(distances < LOST_DIGITS * self._squares)
        if self.is_sparse:
            distances[doubtful] = 0
        else:
            for start in range(0, len(doubtful), step):
                rows = doubtful[start : start + step]
                exact = self.take(rows).distances(centres)
                labels[rows], distances[rows] = exact.argmin(axis=1), exact.min(axis=1)
        return labels, distances

    def assign(self, centres: Floats) -> Summary:
        labels, distances = self.nearest(centres)
        return self._summary(labels, len(centres), distances)

    def outliers(self, centres: Floats, summary: Summary) -> "Points":
        """See Space.outliers."""
        return self

    def group(self, labels: Labels) -> tuple[Floats, Summary]:
        """The centres and summary of clusters whose members are given."""
        k = int(labels.max()) + 1
        centres = self._summary(labels, k, np.zeros(len(self))).centres()
        return centres, self._summary(labels, k, self.distances(centres)[np.arange(len(self)), labels])

    def _summary(self, labels: Labels, k: int, distances: Floats) -> Summary:
        if self.scatter is not None:
            distances = distances + self.scatter
        sizes, sse, reach = (np.bincount(labels, self.weights * a, k) for a in (1, distances, np.sqrt(distances)))
        counts = None if self.known is None else self._sums(self.known, labels, k)
        return Summary(sizes, self._sums(self._present, labels, k), counts, sse, reach, self.is_cosine)  # type: ignore[arg-type]

    def _sums(self, matrix: Matrix, labels: Labels, k: int) -> Floats:
        width = matrix.shape[1]
        if self.is_sparse:
            lengths = np.diff(matrix.indptr)
            cells = np.repeat(labels * width, lengths) + matrix.indices
            sums = np.bincount(cells, matrix.data * np.repeat(self.weights, lengths), k * width).reshape(k, width)
        elif k <= 2 * width:
            members = np.zeros((k, len(self)))
            members[labels, np.arange(len(self))] = self.weights
            sums = members @ matrix
        else:
            sums = np.column_stack([np.bincount(labels, self.weights * column, k) for column in matrix.T])
        return np.asarray(sums, np.float64)

    def _scores(self, block: slice, centres: Matrix) -> Floats:
        """The squared distances, less each point's own squares."""
        is_whole = block == slice(None)  # slicing copies a sparse array
        scores = as_dense((self._present if is_whole else self._present[block]) @ (-2 * centres).T)
        if self.known is None:
            scores += 1 if self.is_cosine else squares(centres)
        else:
            scores += as_dense((self.known if is_whole else self.known[block]) @ (centres * centres).T)
        return scores

    def _gaps(self, rows: Labels, centres: Floats, places: Labels) -> Floats:
        """Squared distances of pairs the slow way, which loses no digits."""
        gaps = np.empty(len(rows))
        step = max(1, BLOCK // centres.shape[1])
        for start in range(0, len(rows), step):
            block = slice(start, start + step)
            terms = (self.values[rows[block]] - centres[places[block]]) ** 2
            gaps[block] = (terms if self.known is None else terms * self.known[rows[block]]).sum(axis=1)
        return gaps
