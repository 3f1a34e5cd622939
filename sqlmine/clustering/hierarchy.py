"""A tree of merges over leaves, which holds enough to be cut at any k without the source."""

import msgspec
import numpy as np

from sqlmine.clustering.encoding import Encoding, Vector, to_matrix, to_vectors
from sqlmine.clustering.linkage import Merge, agglomerate, divide
from sqlmine.clustering.points import Matrix, Points
from sqlmine.clustering.search import small_clusters
from sqlmine.clustering.space import Space

MOST_LEAVES = 5000


class Hierarchy(msgspec.Struct, omit_defaults=True):
    """A row belongs to the leaf whose position is nearest."""

    linkage: str  # or "divisive"
    merges: list[Merge]
    positions: list[Vector]
    sizes: list[int]
    known: list[Vector] | None = None  # the share of each leaf's rows that has each value
    means: list[Vector] | None = None  # these two are None where each leaf is one distinct point
    scatter: list[float] | None = None

    def __post_init__(self) -> None:
        leaves = len(self.positions)
        lists = (self.sizes, self.known, self.means, self.scatter)
        if any(part is not None and len(part) != leaves for part in lists) or min(self.sizes, default=0) < 1:
            raise ValueError("its leaves disagree")
        children = sorted(child for merge in self.merges for child in merge[:2])
        is_upward = all(max(merge[:2]) < node for node, merge in enumerate(self.merges, leaves))
        if children != list(range(2 * leaves - 2)) or not is_upward:
            raise ValueError("its merges are no tree")

    @property
    def is_exact(self) -> bool:
        return self.means is None

    def leaves(self, encoding: Encoding, is_cosine: bool) -> Points:
        known = None if self.known is None else to_matrix(self.known, encoding.width)
        scatter = None if self.scatter is None else np.array(self.scatter)
        values = to_matrix(self.means or self.positions, encoding.width)
        return Points(values, np.array(self.sizes, np.float64), known, is_cosine, scatter)


def is_small(space: Space) -> bool:
    return space.sample.is_complete and len(space.sample) <= MOST_LEAVES


def grow_hierarchy(space: Space, linkage: str, leaves: int | None, random: np.random.Generator) -> Hierarchy:
    """Over that many small clusters, or over every distinct point if `leaves` is None."""
    positions: Matrix
    if leaves is None:
        points = _distinguishable(space.sample)
        positions = points.values
    else:
        centres, summary = space.fit(lambda sample: small_clusters(sample, leaves, random))
        points, positions = summary.features(centres), centres[summary.sizes > 0]
    encoding = space.encoding
    return Hierarchy(
        linkage,
        divide(points, random) if linkage == "divisive" else agglomerate(points, linkage),
        to_vectors(positions, encoding),
        np.rint(points.weights).astype(int).tolist(),
        None if points.known is None else to_vectors(points.known, encoding),
        None if points.scatter is None else to_vectors(points.values, encoding),
        None if points.scatter is None else points.scatter.tolist(),
    )


def _distinguishable(points: Points) -> Points:
    """A row with gaps can match a fuller one in all that it has. It joins that leaf, as it will when it is scored."""
    if points.known is None:
        return points
    points = points.take(np.argsort(-np.asarray(points.known.sum(axis=1)), kind="stable"))
    matches = points.distances(points.values) == 0
    leaves = np.flatnonzero(matches.argmax(axis=1) == np.arange(len(points)))
    kept = points.take(leaves)
    kept.weights = np.bincount(points.nearest(kept.values)[0], points.weights, len(leaves)).astype(np.float64)
    return kept.take(np.flatnonzero(kept.weights))
