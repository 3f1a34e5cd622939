"""Bins that hold about equal shares of a sample, with short edges, and that SQL finds by arithmetic.

Searching 255 edges costs several times as much as a division. So a feature's range is halved, by rows, until an
even grid suits each piece; a piece that no grid suits is cut at its own quantiles.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from sqlmine.engine.arrays import Floats
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.values import Kind, Literal, Sql
from sqlmine.results.models import Holds, Input
from sqlmine.trees.cases import case, search
from sqlmine.trees.thresholds import DAY, TIME_UNITS, between, is_whole, within

BYTE_CODES = 256
BINS = BYTE_CODES - 3  # a byte also numbers the missing values, and those below and above the sample's
FULLEST = 3 / BINS  # the share of the rows in a bin that holds more than one value
FEWEST_IN_A_GRID = 6
_TIME_STEPS = sorted(n * unit for unit in TIME_UNITS[1:] for n in (1, 2, 3, 4, 6, 10, 12, 20, 30))


class Piece(NamedTuple):
    """The bins up to `top`: one, or a grid whose inner edges are `multiples` of `step`."""

    top: float
    step: Fraction = Fraction(0)
    multiples: range = range(0)

    def edges(self) -> list[float]:
        return [k * self.step.numerator / self.step.denominator for k in self.multiples] + [self.top]


class Bins:
    """Code 0 is for missing values, and code c for those above edges[c - 2] up to edges[c - 1]."""

    def __init__(self, sample: Floats, feature: Input) -> None:
        self.feature = feature
        self.pieces: list[Piece] = []
        values, counts = np.unique(sample[~np.isnan(sample)], return_counts=True)
        if len(values):
            low, high = float(values[0]), float(values[-1])
            reach = 1.0 if is_whole(feature) else (high / 2 - low / 2 or abs(high)) / 1000
            bottom = min(within(low - reach, low - reach / 2, feature), math.nextafter(low, -math.inf))
            bottom, top = (
                (math.floor(bottom), high) if is_whole(feature) else (bottom, within(high, high + reach, feature))
            )
            self.pieces = [Piece(float(bottom)), *self._cover(values, counts / counts.sum(), bottom, top, BINS)]
        self.edges = [edge for piece in self.pieces for edge in piece.edges()]

    def threshold(self, low_code: int, high_code: int) -> float:
        return within(self.edges[low_code - 1], self.edges[high_code - 2], self.feature)

    def code(self, dialect: Dialect, value: str) -> Sql:
        codes, first = [], 1
        for piece in self.pieces:
            place = f"{self._multiple(dialect, value, piece.step)} + ({first - piece.multiples.start})"
            codes.append(dialect.as_byte(place if piece.multiples else first))
            first += len(piece.multiples) + 1
        tops = [self._number(dialect, piece.top) for piece in self.pieces]
        found = search(value, tops, [*codes, dialect.as_byte(first)])
        return case([(f"{value} IS NULL", dialect.as_byte(0))], found)

    def _number(self, dialect: Dialect, number: float) -> Sql:
        is_plain = self.feature.kind is Kind.INTEGER and abs(number) < 2**53
        return dialect.quote_literal(Literal(math.floor(number) if is_plain else number))

    def _multiple(self, dialect: Dialect, value: str, step: Fraction) -> str:
        """The least multiple of the step that the value does not pass, as a count of steps."""
        if step == 1 and self.feature.kind is Kind.INTEGER:
            return f"CAST({value} AS BIGINT)"
        size, over, under = (dialect.quote_literal(Literal(float(n))) for n in (step, *step.as_integer_ratio()))
        if step.denominator == 1:
            return f"ceil({value} / {size})"
        nearest = f"floor({value} / {size} + 0.5)"  # a step such as 0.1 is inexact, so the edge itself decides
        return f"{nearest} + CAST({value} > {nearest} * {over} / {under} AS INTEGER)"

    def _cover(self, values: Floats, shares: Floats, bottom: float, top: float, bins: int) -> Iterator[Piece]:
        """At most `bins` bins for the sorted values, which lie above `bottom` up to `top`."""
        if min(bins, len(values)) == 1:
            yield Piece(top)
            return
        grid = self._grid(bottom, top, bins)
        if grid and (min(bins, len(values)) >= FEWEST_IN_A_GRID or grid.step == 1):
            places = np.searchsorted(grid.edges(), values)
            is_shared = np.bincount(places) > 1
            fullest = 0 if len(values) <= bins else FULLEST
            if not np.any(np.bincount(places, shares)[is_shared] > fullest):
                yield grid
                return
        running = np.cumsum(np.minimum(shares, FULLEST))  # one common value needs only one bin
        cut = int(np.clip(np.searchsorted(running, running[-1] / 2) + 1, 1, len(values) - 1))
        low_bins = round(bins * (cut / len(values) if len(values) <= bins else running[cut - 1] / running[-1]))
        low_bins = min(max(low_bins, 1), bins - 1)
        slack = len(values) // (4 * bins) if shares[cut - 1 : cut + 1].max() < FULLEST else 0
        edge = between(
            float(values[max(cut - 1 - slack, 0)]), float(values[min(cut + slack, len(values) - 1)]), self.feature
        )
        cut = int(np.searchsorted(values, edge, side="right"))
        yield from self._cover(values[:cut], shares[:cut], bottom, edge, low_bins)
        yield from self._cover(values[cut:], shares[cut:], edge, top, bins - low_bins)

    def _grid(self, bottom: float, top: float, bins: int) -> Piece | None:
        """The finest grid of round steps, if floats can hold its edges exactly."""
        least = (top - bottom) / (bins - 1)
        if not 1e-15 < least < 1e15:
            return None
        if self.feature.holds is Holds.TIMESTAMP:
            step = Fraction(next((s for s in _TIME_STEPS if least <= s < DAY), math.ceil(least / DAY) * DAY))
        else:
            unit = Fraction(10) ** math.floor(math.log10(max(least, 1) if is_whole(self.feature) else least))
            step = math.ceil(least / unit) * unit
        first, last = math.floor(Fraction(bottom) / step), math.ceil(Fraction(top) / step)
        if max(abs(first), abs(last)) * step.numerator > 2**52:
            return None
        inner = [k for k in range(first, last + 1) if bottom < k * step.numerator / step.denominator < top]
        return Piece(top, step, range(inner[0], inner[-1] + 1)) if 0 < len(inner) < bins else None
