"""How a source's values become coordinates, and how coordinates read in the source's units."""

from enum import StrEnum

import msgspec
import numpy as np

from sqlmine.clustering.points import Matrix
from sqlmine.engine.arrays import Floats
from sqlmine.results.models import Input

NO_WORDS = "(no words)"  # dimension 0 of documents


class Layout(StrEnum):
    COLUMNS = "columns"
    ZERO = "zero"  # long form, where absent means zero
    UNKNOWN = "unknown"  # long form, where absent means unknown
    TEXT = "text"


class Encoding(msgspec.Struct):
    """A coordinate is (value - shift) / unit. Every list but `inputs` has an entry per dimension."""

    layout: Layout
    inputs: list[Input]  # the features; or row, feature and perhaps value; or the text
    names: list[str]  # of the column, feature or word
    levels: list[str | None]  # the category that a dimension marks with 1
    shifts: list[float]
    units: list[float]
    spreads: list[float]  # what counts as one step from the mean, in coordinates

    def __post_init__(self) -> None:
        if {len(self.levels), len(self.shifts), len(self.units), len(self.spreads)} != {len(self.names)}:
            raise ValueError("its dimensions disagree")
        if not all(unit > 0 for unit in (*self.units, *self.spreads)):
            raise ValueError("a unit is not above 0")
        if self.layout is Layout.COLUMNS:
            is_whole = set(self.names) <= {wanted.name for wanted in self.inputs}
        else:
            is_whole = len(self.inputs) in ((1,) if self.layout is Layout.TEXT else (2, 3))
        if not is_whole:
            raise ValueError("an input is missing")

    @property
    def width(self) -> int:
        return len(self.names)

    def in_units(self, coordinates: Floats) -> Floats:
        """In the source's units. Word weights have none."""
        return coordinates if self.layout is Layout.TEXT else coordinates * self.units + self.shifts

    def coordinates(self, values: Floats) -> Floats:
        """The reverse of `in_units`. NaN is the middle of the data."""
        return np.nan_to_num(values if self.layout is Layout.TEXT else (values - self.shifts) / self.units)


class Vector(msgspec.Struct, omit_defaults=True):
    """Coordinates in a model file. With `dimensions`, only those are listed, and the rest are 0."""

    values: list[float]
    dimensions: list[int] | None = None

    def fits(self, width: int) -> bool:
        if self.dimensions is None:
            return len(self.values) == width
        return len(self.values) == len(self.dimensions) and all(0 <= d < width for d in self.dimensions)


def to_vectors(matrix: Matrix, encoding: Encoding) -> list[Vector]:
    if encoding.layout is Layout.COLUMNS:
        return [Vector(row) for row in matrix.tolist()]
    from scipy.sparse import csr_array

    rows = csr_array(matrix)
    values, dimensions = (np.split(part, rows.indptr[1:-1]) for part in (rows.data, rows.indices))
    return [Vector(v.tolist(), d.tolist()) for v, d in zip(values, dimensions, strict=True)]


def to_matrix(vectors: list[Vector], width: int) -> Matrix:
    if all(vector.dimensions is None for vector in vectors):
        return np.array([vector.values for vector in vectors], np.float64).reshape(len(vectors), width)
    from scipy.sparse import csr_array

    starts = np.cumsum([0, *(len(vector.values) for vector in vectors)])
    values = np.concatenate([np.asarray(vector.values, np.float64) for vector in vectors])
    listed = [np.asarray(range(width) if v.dimensions is None else v.dimensions, np.intp) for v in vectors]
    return csr_array((values, np.concatenate(listed), starts), shape=(len(vectors), width))
