"""Good centres for a bounded sample: careful seeds, restarts, and swaps out of poor local optima."""

import math
from contextlib import suppress

import numpy as np

from sqlmine.clustering.lloyd import Fit, converge
from sqlmine.clustering.points import Points, unit_length
from sqlmine.clustering.projection import principal_axes
from sqlmine.engine.arrays import Floats
from sqlmine.errors import InputError

CORE_POINTS = 4000  # restarts work on about this many
CORE_POINTS_PER_CLUSTER = 40
FINALISTS = 3
MOST_ROUNDS = 300
ROUGH, CLOSE = 1e-4, 3e-7  # tolerances
MANY_DIMENSIONS = 1000
MOST_PROJECTED = 100
MOST_SWAPS, MOST_FAILED_SWAPS = 30, 4
WORTH_CHANGING = 0.001  # a share of the error, below which earlier centres are kept


def usual_restarts(k: int) -> int:
    return 10 if k <= 50 else 3


def search(points: Points, k: int, random: np.random.Generator, restarts: int, earlier: Floats | None = None) -> Floats:
    """The best centres found, largest cluster first. Those from `earlier` win unless they are clearly worse."""
    close = CLOSE * k  # a sample itself misplaces more centres by more
    tolerance = 0 if points.is_complete else close
    try:
        if points.is_sparse:
            starts = _projected_starts(points, k, random, restarts)
            if points.values.shape[1] <= MANY_DIMENSIONS:
                starts += _starts(points, k, random, restarts)
            elif not points.is_cosine:
                starts.append(seed_centres(points, k, random))
        else:
            starts = _starts(points, k, random, restarts)
        best = min((converge(points, centres, MOST_ROUNDS, ROUGH) for centres in starts), key=_error)
        best = converge(points, best.centres, MOST_ROUNDS, close, best.summary, may_hurry=True)
        best = converge(points, best.centres, MOST_ROUNDS, tolerance, best.summary)
    except InputError:  # too few points here. A pass over the table will find more, or say that there are none.
        return seed_centres(points, k, random)
    if earlier is not None:
        kept = converge(points, earlier, MOST_ROUNDS, tolerance)
        best = kept if _error(kept) <= _error(best) * (1 + WORTH_CHANGING) else best
    return best.centres[np.argsort(-best.summary.sizes, kind="stable")]


def small_clusters(points: Points, count: int, random: np.random.Generator) -> Floats:
    """At most `count` centres that cover the points well enough to be merged."""
    centres = np.unique(seed_centres(_core(points, count, random), min(count, len(points)), random), axis=0)
    with suppress(InputError):
        centres = converge(points, centres, 5, ROUGH).centres
    return centres


def seed_centres(points: Points, k: int, random: np.random.Generator) -> Floats:
    """Greedy k-means++: each seed is the best of a few points, drawn by their squared distance from the others."""
    centres = [points.as_centres(random.choice(len(points), 1, p=points.weights / points.weights.sum()))[0]]
    distances = points.distances(centres[0][None])[:, 0]
    for _ in range(1, k):
        centre, distances = _next_seed(points, distances, 2 + int(math.log(k)), random)
        centres.append(centre)
    return np.array(centres)


def _next_seed(points: Points, distances: Floats, tries: int, random: np.random.Generator) -> tuple[Floats, Floats]:
    running = np.cumsum(points.weights * distances)
    drawn = np.searchsorted(running, random.random(tries) * running[-1], side="right")
    candidates = points.as_centres(np.minimum(drawn, len(points) - 1))
    left = np.minimum(points.distances(candidates), distances[:, None])
    best = int((points.weights @ left).argmin())
    return candidates[best], left[:, best]


def _starts(points: Points, k: int, random: np.random.Generator, restarts: int) -> list[Floats]:
    core = _core(points, k, random)
    fits = [converge(core, seed_centres(core, k, random), MOST_ROUNDS, ROUGH) for _ in range(restarts)]
    fits.sort(key=_error)
    fits[0] = _swapped(core, fits[0], random)
    finalists = fits[:1]
    for fit in fits[1:]:  # the core may rank close optima wrongly
        if _error(finalists[-1]) * (1 + 10 * ROUGH) < _error(fit) < _error(fits[0]) * 1.05:
            finalists.append(fit)
    return [fit.centres for fit in finalists[: FINALISTS if k <= 50 else 1]]


def _core(points: Points, k: int, random: np.random.Generator) -> Points:
    """Fewer points, among them those of any small cluster far from the rest."""
    most = max(CORE_POINTS, CORE_POINTS_PER_CLUSTER * k)
    if len(points) <= 2 * most:
        return points
    labels, distances = points.nearest(seed_centres(points, min(k, 30), random))
    sizes = np.bincount(labels, points.weights)
    error = points.weights @ distances
    importance = 1 / sizes.sum() + 1 / (len(sizes) * sizes[labels]) + distances / (error or 1)
    return points.thinned(most, random, importance)


def _swapped(points: Points, fit: Fit, random: np.random.Generator) -> Fit:
    """Move the centre that would be missed least to where one is needed most, for as long as that helps."""
    k, failures = len(fit.centres), 0
    for _ in range(MOST_SWAPS):
        if failures >= min(MOST_FAILED_SWAPS, k - 1) or not _error(fit):
            break
        distances = points.distances(fit.centres)
        labels = distances.argmin(axis=1)
        nearest, second = np.partition(distances, 1, axis=1)[:, :2].T
        place = np.argsort(np.bincount(labels, points.weights * (second - nearest), k), kind="stable")[failures]
        centres = fit.centres.copy()
        centres[place] = _next_seed(points, nearest, 10, random)[0]
        tried = converge(points, centres, MOST_ROUNDS, ROUGH)
        fit, failures = (tried, 0) if _error(tried) < _error(fit) * (1 - 5 * ROUGH) else (fit, failures + 1)
    return fit


def _projected_starts(points: Points, k: int, random: np.random.Generator, restarts: int) -> list[Floats]:
    """Two sparse rows share little, so a row is a poor seed. Along the principal axes, clusters show."""
    mean, axes = principal_axes(points, min(k + 1, MOST_PROJECTED), random)
    scores = points.values @ axes - mean @ axes
    if points.is_cosine or points.known is not None:  # length tells only how many values a row has
        scores = unit_length(scores)
    projected = Points(scores, points.weights, chances=points.chances)
    try:
        labellings = [projected.nearest(centres)[0] for centres in _starts(projected, k, random, restarts)]
    except InputError:
        return [seed_centres(points, k, random)]
    whole = [points.group(labels)[0] for labels in labellings if labels.max() == k - 1]
    return whole or [seed_centres(points, k, random)]


def _error(fit: Fit) -> float:
    return fit.summary.error
