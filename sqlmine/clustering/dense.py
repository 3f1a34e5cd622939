"""A table with a row per point and a column per feature."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from sqlmine.clustering.dense_steps import MOST_COLUMNS, Coordinates, encoded, nested
from sqlmine.clustering.encoding import Encoding, Layout
from sqlmine.clustering.points import Points, Summary, steadied
from sqlmine.clustering.space import Drawn, Emphasis, Space, check_magnitude, sample_size
from sqlmine.engine.arrays import Floats
from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql
from sqlmine.errors import InputError
from sqlmine.results.models import Holds
from sqlmine.sources.features import Feature

log = logging.getLogger("sqlmine")

MOST_LEVELS = 50
MANY_REPEATS = 1.1  # rows per distinct point


class DenseSpace(Space):
    def __init__(
        self, run: Run, rows: Sql, size: int, features: Sequence[Feature], *, scale: bool, seed: int, k: int
    ) -> None:
        self.run, self.size, self._seed = run, size, seed
        self._has_repeats = False
        values = {feature.name: feature.value(run.dialect) for feature in features}
        guessed_width = sum(10 if feature.input.holds is Holds.CATEGORY else 1 for feature in features)
        self._most = sample_size(size, guessed_width, k)

        drawn = self._draw_first(rows, features)
        self.encoding, raw = _encode(features, drawn)
        present, variances = self._moments(rows, values, raw - self.encoding.shifts, drawn)
        self._set_units(variances, scale)
        self.sample = _as_points((raw - self.encoding.shifts) / self.encoding.units, drawn)

        self.coordinates = Coordinates(run.dialect, (present < size).tolist())
        gappy = {name for name, gap in zip(self.encoding.names, self.coordinates.gaps, strict=True) if gap}
        for feature in features:
            if feature.input.holds is Holds.NUMBER and feature.name not in gappy:  # needs no check for NaN
                values[feature.name] = run.dialect.as_float(feature.column.name)
        self.points = self.coordinates.points(rows, encoded(run.dialect, self.encoding, values))
        if self.coordinates.is_list and not self.sample.is_complete:  # planning so many columns is slow
            self.points = run.store("clustering/dense/points", points=self.points)

    def assign(self, centres: Floats) -> Summary:
        return self.summarise(self._nearest(centres), len(centres))

    def summarise(self, placed: Sql, k: int) -> Summary:
        """Of a relation of points, each with a `place` and a `distance`."""
        width, names = self.encoding.width, self.coordinates.names
        totals, sums, counts = np.zeros((k, 4)), np.zeros((k, width)), np.zeros((k, width))
        gappy = np.flatnonzero(self.coordinates.gaps)
        if self.coordinates.is_list:
            found = _numbers(self.run.fetch("clustering/dense/summary_of_lists", placed=placed))
            places, dimensions = found[:, 0].astype(int) - 1, found[:, 5].astype(int)
            sums[places, dimensions], counts[places, dimensions] = found[:, 6], found[:, 7]
        else:
            context = {"placed": placed, "coordinates": names, "gappy": [names[d] for d in gappy]}
            found = _numbers(self.run.fetch("clustering/dense/summary", **context))
            places = found[:, 0].astype(int) - 1
            sums[places], counts[places] = found[:, 5 : 5 + width], found[:, 1:2]
            counts[np.ix_(places, gappy)] = found[:, 5 + width :]
        totals[places] = found[:, 1:5]
        sizes, sse, reach, farthest = totals.T
        return Summary(sizes, sums, counts if len(gappy) else None, sse, reach, farthest=float(farthest.max()))

    def draw_again(self, centres: Floats, emphasis: Emphasis, has_repeats: bool) -> Points:
        self._has_repeats |= has_repeats
        drawn = self._draw(self._nearest(centres), self.coordinates.names, emphasis)
        rows = [row[0] for row in drawn.rows] if self.coordinates.is_list else drawn.rows
        return _as_points(np.array(rows, np.float64), drawn)

    def _nearest(self, centres: Floats) -> Sql:
        return self.coordinates.nearest(self.points, centres, self.coordinates.names)

    def _draw_first(self, rows: Sql, features: Sequence[Feature]) -> Drawn:
        """With a value for each feature, as the source has it."""
        fn = self.run.dialect
        values = [feature.value(fn) for feature in features]
        is_packed = [feature.input.holds.is_ordered and len(features) > MOST_COLUMNS for feature in features]
        if any(is_packed):  # grouping by thousands of columns is slow
            apart = [value for value, packed in zip(values, is_packed, strict=True) if not packed]
            values = [fn.list_of(list(compress(values, is_packed))), *apart]
        names = [Sql(f"value_{number}") for number in range(len(values))]
        columns = list(zip(names, values, strict=True))
        raw = nested(fn, "columns", rows=rows, columns=columns, is_costly=False)
        drawn = self._draw(raw, names)
        # Equal rows are drawn all or none, so where they are common they must be counted first.
        if drawn.chances is not None and len(drawn.rows) * MANY_REPEATS < max(drawn.copies.sum(), self._most):
            self._has_repeats = True
            drawn = self._draw(raw, names)
        if any(is_packed):
            parts = [(iter(row[1:]), iter(row[0])) for row in drawn.rows]
            drawn = drawn._replace(rows=[tuple(next(part[packed]) for packed in is_packed) for part in parts])
        return drawn

    def _draw(self, points: Sql, columns: list[Sql], emphasis: Emphasis | None = None) -> Drawn:
        is_ranked = self._has_repeats or self.size <= self._most
        rows = self.run.fetch(
            "clustering/sample",
            points=points,
            columns=columns,
            seed=self._seed,
            emphasis=emphasis,
            bound=None if is_ranked else self._most / self.size,
            copies=1,
            most=self._most + 1,
        )
        return Drawn.of(rows, self._most if is_ranked else None)

    def _moments(self, rows: Sql, values: dict[str, Sql], centred: Floats, drawn: Drawn) -> tuple[Floats, Floats]:
        """How many values each dimension has, and their variance."""
        if drawn.chances is None:
            filled = np.nan_to_num(centred)
            counts, sums, squares = (drawn.copies @ part for part in (~np.isnan(centred), filled, filled**2))
        else:
            fn = self.run.dialect
            found: list[object] = []
            coordinates = encoded(fn, self.encoding, values)
            for start in range(0, len(coordinates), MOST_COLUMNS):
                part = coordinates[start : start + MOST_COLUMNS]
                columns = Coordinates(fn, [True] * len(part))
                context = {"points": columns.points(rows, part), "coordinates": columns.names}
                found += self.run.fetch_one("clustering/dense/moments", **context)
            counts, sums, squares = _numbers([tuple(found)]).reshape(-1, 3).T
        for name, total in zip(self.encoding.names, squares, strict=True):
            check_magnitude(np.sqrt(total / self.size), name)
        divisors = np.maximum(counts, 1)
        return counts, np.maximum(squares / divisors - (sums / divisors) ** 2, 0)

    def _set_units(self, variances: Floats, scale: bool) -> None:
        """Categories keep their 0 and 1: two that differ are then as far apart as standardised values usually are."""
        deviations = np.where(variances > 0, steadied(np.sqrt(variances)), 1)
        units = np.where([scale and level is None for level in self.encoding.levels], deviations, 1)
        self.encoding.units, self.encoding.spreads = units.tolist(), (deviations / units).tolist()


def _encode(features: Sequence[Feature], drawn: Drawn) -> tuple[Encoding, Floats]:
    """The dimensions, centred but not yet scaled, and the sample's values in them."""
    encoding = Encoding(Layout.COLUMNS, [feature.input for feature in features], [], [], [], [], [])
    columns, weights = [], drawn.weights
    for feature, cells in zip(features, zip(*drawn.rows, strict=True), strict=True):
        dimensions: list[tuple[str | None, float, Floats]] = []
        if feature.input.holds.is_ordered:
            numbers = np.array(cells, np.float64)
            present = np.sort(numbers[~np.isnan(numbers)])
            check_magnitude(np.abs(present).max(initial=0), feature.name)
            # A median is the same in any order of rows, and no outlier drags it away from the rest.
            dimensions.append((None, float(present[len(present) // 2]) if len(present) else 0.0, numbers))
        else:
            levels = _common_levels(feature.name, cells, weights)
            numbered: dict[str | None, float] = {None: np.nan, **{level: n for n, level in enumerate(levels)}}
            codes = np.array([numbered.get(cell, -1) for cell in cells], np.float64)
            dimensions += [
                (level, 0.0, np.where(np.isnan(codes), np.nan, codes == numbered[level])) for level in levels
            ]
        for level, shift, column in dimensions:
            encoding.names.append(feature.name)
            encoding.levels.append(level)
            encoding.shifts.append(shift)
            encoding.units.append(1.0)
            columns.append(column)
    if not columns or all(np.isnan(column).all() for column in columns):
        raise InputError(f"There is nothing to cluster by: {', '.join(f.name for f in features)} hold no values.")
    return encoding, np.column_stack(columns)


def _common_levels(name: str, cells: Sequence[str | None], weights: Floats) -> list[str]:
    rows: Counter[str] = Counter()
    for cell, weight in zip(cells, np.rint(weights).astype(int).tolist(), strict=True):
        if cell is not None:
            rows[cell] += weight
    if len(rows) > MOST_LEVELS:
        log.warning(
            f'"{name}" has more than {MOST_LEVELS} categories. All but the commonest {MOST_LEVELS} count as one.'
        )
    return sorted(sorted(rows, key=lambda level: (-rows[level], level))[:MOST_LEVELS])


def _as_points(values: Floats, drawn: Drawn) -> Points:
    """In an order that depends on the values alone."""
    is_missing = np.isnan(values)
    keys = np.ascontiguousarray(np.where(is_missing, np.inf, values + 0.0), ">f8")
    _, first, groups = np.unique(keys.view(f"V{keys.shape[1] * 8}").ravel(), return_index=True, return_inverse=True)
    weights = np.bincount(groups, drawn.weights).astype(np.float64)
    known = (~is_missing[first]).astype(np.float64) if is_missing.any() else None
    chances = None if drawn.chances is None else drawn.chances[first]
    return Points(np.nan_to_num(values[first]), weights, known, chances=chances)


def _numbers(rows: Sequence[tuple[object, ...]]) -> Floats:
    """A sum of no values is 0."""
    return np.nan_to_num(np.array(rows, np.float64))
