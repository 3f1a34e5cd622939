"""The few directions along which points vary most."""

import numpy as np

from sqlmine.clustering.points import Points
from sqlmine.engine.arrays import Floats

SPARE_DIRECTIONS = 10
SHARPENINGS = 3


def principal_axes(points: Points, count: int, random: np.random.Generator) -> tuple[Floats, Floats]:
    """The mean, and at most `count` axes as columns. The search is randomised, so sparse points stay sparse."""
    values, shares = points.values, points.weights / points.weights.sum()
    mean, roots = shares @ values, np.sqrt(shares)[:, None]

    def along(axes: Floats) -> Floats:
        return np.asarray(roots * (values @ axes - mean @ axes))

    axes = random.standard_normal((values.shape[1], min(count + SPARE_DIRECTIONS, *values.shape)))
    for _ in range(SHARPENINGS):
        scores = roots * np.linalg.qr(along(axes))[0]
        axes = values.T @ scores - np.outer(mean, scores.sum(axis=0))
    axes = np.linalg.qr(axes)[0]
    turns = np.linalg.svd(along(axes), full_matrices=False)[2]
    return mean, axes @ turns[:count].T
