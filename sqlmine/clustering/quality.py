"""How good a clustering is."""

import msgspec
import numpy as np

from sqlmine.clustering.points import Labels, Points, Summary
from sqlmine.engine.arrays import Floats

EXACT_SILHOUETTE = 5000  # distinct points
SILHOUETTE_SAMPLE = 2000
BLOCK_ROWS = 500


class Quality(msgspec.Struct):
    """The two measures that compare clusters are None if there is only one."""

    sse: float
    silhouette: float | None
    davies_bouldin: float | None
    balance: float  # the smallest cluster's size over the largest's
    is_exact: bool = True  # False if the silhouette is an estimate


def judge(centres: Floats, summary: Summary, points: Points, labels: Labels) -> Quality:
    """`points`, with their `labels`, serve the silhouette. The rest is from the summary of all rows."""
    balance = float(summary.sizes.min() / summary.sizes.max())
    is_exact = points.is_complete and points.scatter is None
    (score,) = silhouettes(points, [labels])
    return Quality(summary.error, score, davies_bouldin(centres, summary), balance, is_exact)


def for_silhouette(sample: Points, random: np.random.Generator) -> Points:
    return sample if len(sample) <= EXACT_SILHOUETTE else sample.thinned(SILHOUETTE_SAMPLE, random)


def centre_gaps(centres: Floats) -> Floats:
    """Infinite from a centre to itself."""
    gaps = np.sqrt(Points(centres, np.ones(len(centres))).between())
    np.fill_diagonal(gaps, np.inf)
    return gaps


def davies_bouldin(centres: Floats, summary: Summary) -> float | None:
    if len(centres) < 2:
        return None
    radii, gaps = summary.reach / summary.sizes, centre_gaps(centres)
    return float(((radii[:, None] + radii) / np.where(gaps > 0, gaps, np.inf)).max(axis=1).mean())


def silhouettes(points: Points, labellings: list[Labels]) -> list[float | None]:
    """The mean silhouette of each labelling of the same points. A gap in a table counts as the middle of the data."""
    labellings = [np.unique(labels, return_inverse=True)[1] for labels in labellings]
    members = [points.weights[:, None] * (labels[:, None] == np.arange(labels.max() + 1)) for labels in labellings]
    if points.is_sparse and points.known is not None:
        return [_shared_silhouette(points, *pair) for pair in zip(labellings, members, strict=True)]
    totals = [np.empty_like(weights) for weights in members]
    for start in range(0, len(points), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        distances = Points(points.values[block], points.weights[block]).distances(points.values)
        if points.scatter is not None:
            distances += points.scatter[block, None] + points.scatter
        np.sqrt(distances, out=distances)
        for weights, total in zip(members, totals, strict=True):
            total[block] = distances @ weights
    return [_silhouette(points, *pair) for pair in zip(labellings, totals, strict=True)]


def _silhouette(points: Points, labels: Labels, totals: Floats) -> float | None:
    """`totals` has each point's summed distance to the rows of each cluster."""
    sizes, own = np.bincount(labels, points.weights), (np.arange(len(points)), labels)
    if len(sizes) < 2:
        return None
    others = sizes[labels] - (1 if points.chances is None else 1 / points.chances)  # a row is not its own neighbour
    is_alone = others < 1e-6
    means = totals / sizes
    means[own] = np.where(is_alone, np.inf, totals[own] / np.where(is_alone, 1, others))
    return _mean_score(points, labels, means)


def _shared_silhouette(points: Points, labels: Labels, members: Floats) -> float | None:
    """Where most values are unknown, a row is compared with a cluster's other rows in the features that they share."""
    if members.shape[1] < 2:
        return None
    values, known, squared = points.values, points.known, points.values * points.values
    assert known is not None
    counts = known.T @ members
    totals = squared @ counts - 2 * values @ (values.T @ members) + known @ (squared.T @ members)
    shared = known @ counts
    shared[np.arange(len(points)), labels] -= known.sum(axis=1) / (1 if points.chances is None else points.chances)
    means = np.where(shared > 1e-6, np.sqrt(np.maximum(totals, 0) / np.maximum(shared, 1e-6)), np.inf)
    return _mean_score(points, labels, means)


def _mean_score(points: Points, labels: Labels, means: Floats) -> float:
    """From each point's distance to each cluster. It scores 0 if it has none to its own, or to any other."""
    own = np.arange(len(points)), labels
    within = means[own]
    means[own] = np.inf
    beside = means.min(axis=1)
    widest = np.maximum(within, beside)
    scored = np.isfinite(widest) & (widest > 0)
    return float(points.weights[scored] @ ((beside[scored] - within[scored]) / widest[scored]) / points.weights.sum())
