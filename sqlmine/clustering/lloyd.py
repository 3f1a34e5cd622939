"""The rounds of k-means, the same on a sample in memory and on the table in the engine."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, Protocol

import numpy as np

from sqlmine.clustering.points import Points, Summary, unit_length
from sqlmine.engine.arrays import Floats
from sqlmine.errors import InputError

MOST_REPAIRS = 10
CREEPING = 0.4  # a round's gain, as a share of the one before
STRIDE, MOMENTUM = 1.5, 0.6


class Assignable(Protocol):
    def assign(self, centres: Floats) -> Summary: ...

    def outliers(self, centres: Floats, summary: Summary) -> Points: ...


class Stop(StrEnum):
    SETTLED = "settled"
    TOLERANCE = "tolerance"
    MAX_ROUNDS = "max-rounds"


class Fit(NamedTuple):
    """`summary` is of the rows nearest to exactly these centres."""

    centres: Floats
    summary: Summary
    stop: Stop


def converge(
    rows: Assignable,
    centres: Floats,
    max_rounds: int,
    tolerance: float,
    summary: Summary | None = None,
    on_round: Callable[[Summary], None] | None = None,
    may_hurry: bool = False,
) -> Fit:
    """Assign each row to its nearest centre and move each centre to its rows' mean, until that changes nothing.

    If it `may_hurry`, centres that creep on round after round are pushed on past their means.
    """
    rounds, last_gain, last_error = 0, np.inf, np.inf
    before: Floats | None = None  # the centres of the round before, while hurrying
    while True:
        centres, summary = _without_empty(rows, centres, summary or rows.assign(centres))
        rounds += 1
        if on_round and rounds <= max_rounds:
            on_round(summary)
        moved = summary.centres()
        gain = float((summary.present * (moved - centres) ** 2).sum())  # what moving takes off the error
        if gain <= 1e-20 * summary.error + 1e-25 * float((summary.present * moved**2).sum()):  # only rounding
            return Fit(centres, summary, Stop.SETTLED)
        if gain <= tolerance * summary.error:
            return Fit(centres, summary, Stop.TOLERANCE)
        if rounds > max_rounds:
            return Fit(centres, summary, Stop.MAX_ROUNDS)
        is_creeping = rounds > 2 and (before is not None or gain > CREEPING * last_gain) and summary.error < last_error
        if may_hurry and tolerance and is_creeping and rounds < max_rounds:
            moved = centres + STRIDE * (moved - centres) + (0 if before is None else MOMENTUM * (centres - before))
            moved, before = unit_length(moved) if summary.is_cosine else moved, centres
        else:
            before = None
        last_gain, last_error = gain, summary.error
        centres, summary = moved, None


def too_few_points(k: int, points: int) -> InputError:
    counted = "is only 1 distinct point" if points == 1 else f"are only {points:,} distinct points"
    return InputError(f"Cannot make {k:,} clusters: there {counted}.\nTry: --k {points}")


def _without_empty(rows: Assignable, centres: Floats, summary: Summary) -> tuple[Floats, Summary]:
    """Move each centre that has no rows to the point that is served worst."""
    for _ in range(MOST_REPAIRS + len(centres)):
        if summary.sizes.all():
            return centres, summary
        points = rows.outliers(centres, summary)
        distances = points.nearest(centres)[1]
        if not distances.any():
            break
        centres = centres.copy()
        for place in np.flatnonzero(summary.sizes == 0):
            if distances.any():
                centres[place] = points.as_centres(distances.argmax(0, keepdims=True))[0]
                distances = np.minimum(distances, points.distances(centres[place : place + 1])[:, 0])
        summary = rows.assign(centres)
    raise too_few_points(len(centres), int(np.count_nonzero(summary.sizes)))
