"""How good a clustering is."""

import msgspec
import numpy as np

from sqlmine.clustering.points import Floats, Labels, Points, Summary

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
    """The mean silhouette of each labelling of the same points. An unknown value counts as the middle of the data."""
    labellings = [np.unique(labels, return_inverse=True)[1] for labels in labellings]
    members = [points.weights[:, None] * (labels[:, None] == np.arange(labels.max() + 1)) for labels in labellings]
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
    within = totals[own] / np.where(is_alone, 1, others)
    means = totals / sizes
    means[own] = np.inf
    beside = means.min(axis=1)
    widest = np.maximum(within, beside)
    scores = np.where(is_alone, 0, (beside - within) / np.where(widest > 0, widest, 1))
    return float(points.weights @ scores / points.weights.sum())
