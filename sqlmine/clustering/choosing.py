"""Compare values of k, and tell clusters from slices of a shapeless cloud."""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from sqlmine.clustering.linkage import Merge, cut
from sqlmine.clustering.points import Labels, Points, Summary
from sqlmine.clustering.projection import principal_axes
from sqlmine.clustering.quality import davies_bouldin, for_silhouette, silhouettes
from sqlmine.clustering.search import search
from sqlmine.engine.arrays import Floats

TRIAL_POINTS = 5000
CLOUD_POINTS = 1500
CLOUD_DIMENSIONS = 200
CLOUDS = 4
RESTARTS = 3
CLEAR_LEAD = 0.08  # over the best cloud's silhouette, as a share of it


class Trial(msgspec.Struct):
    """One value of k, judged on the sample."""

    k: int
    sse: float
    silhouette: float | None
    davies_bouldin: float | None


class Choice(msgspec.Struct):
    k: int  # the one with the best silhouette
    trials: list[Trial]
    cloud_silhouette: float  # the best that k clusters reach in shapeless clouds like the data
    has_structure: bool


def compare_centres(sample: Points, ks: Sequence[int], random: np.random.Generator) -> Choice:
    points = sample.thinned(TRIAL_POINTS, random)
    judged = for_silhouette(sample, random)
    fits = [(centres, sample.assign(centres)) for centres in (search(points, k, random, RESTARTS) for k in ks)]
    fits = [fit for fit in fits if fit[1].sizes.all()] or fits[:1]
    return _choose(sample, fits, judged, [judged.nearest(centres)[0] for centres, _ in fits], random)


def compare_cuts(
    sample: Points, leaves: Points, merges: list[Merge], ks: Sequence[int], random: np.random.Generator
) -> Choice:
    labellings = [cut(merges, k) for k in ks]
    return _choose(sample, [leaves.group(labels) for labels in labellings], leaves, labellings, random)


def _choose(
    sample: Points,
    fits: list[tuple[Floats, Summary]],
    judged: Points,
    labellings: list[Labels],
    random: np.random.Generator,
) -> Choice:
    trials = [
        Trial(len(centres), summary.error, score, davies_bouldin(centres, summary) if summary.sizes.all() else None)
        for (centres, summary), score in zip(fits, silhouettes(judged, labellings), strict=True)
    ]
    k = max(trials, key=lambda trial: -1 if trial.silhouette is None else trial.silhouette).k
    # The data and the clouds get the same treatment, at the same size.
    points = sample.thinned(CLOUD_POINTS, random)
    cloud = max(_reached(cloud, k, random) for cloud in _clouds(points, random))
    noise = 0.3 / np.sqrt(min(points.weights.sum(), CLOUD_POINTS))
    return Choice(k, trials, cloud, bool(_reached(points, k, random) > cloud + CLEAR_LEAD * abs(cloud) + noise))


def _reached(points: Points, k: int, random: np.random.Generator) -> float:
    return silhouettes(points, [points.nearest(search(points, k, random, RESTARTS))[0]])[0] or 0.0


def _clouds(points: Points, random: np.random.Generator) -> Iterator[Points]:
    """Data with the same spread and no clusters: bell-shaped and flat by turns, or if sparse, dealt out afresh."""
    if points.is_sparse:
        yield from (_dealt(points, random) for _ in range(CLOUDS // 2))
        return
    mean, axes = principal_axes(points, CLOUD_DIMENSIONS, random)
    deviations = np.sqrt(np.average(((points.values - mean) @ axes) ** 2, axis=0, weights=points.weights))
    shape = int(min(points.weights.sum(), CLOUD_POINTS)), len(deviations)
    for number in range(CLOUDS):
        draws = random.standard_normal(shape) if number % 2 else random.uniform(-(3**0.5), 3**0.5, shape)
        yield Points(draws * deviations, np.ones(shape[0]))


def _dealt(points: Points, random: np.random.Generator) -> Points:
    """Each row keeps its number of values, and each value its feature."""
    from scipy.sparse import csr_array

    values = points.values
    order = random.permutation(values.nnz)
    dealt = csr_array((values.data[order], values.indices[order], values.indptr.copy()), shape=values.shape)
    dealt.sum_duplicates()
    if points.is_cosine:
        dealt.data /= np.repeat(np.sqrt((dealt * dealt).sum(axis=1)), np.diff(dealt.indptr))
    known = csr_array((np.ones(dealt.nnz), dealt.indices, dealt.indptr), shape=dealt.shape)
    return Points(dealt, np.ones(len(points)), None if points.known is None else known, points.is_cosine)
