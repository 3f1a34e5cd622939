"""Hierarchies over weighted points: by merging from the bottom, or by bisecting from the top."""

import heapq
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sqlmine.clustering.lloyd import converge
from sqlmine.clustering.points import Labels, Points
from sqlmine.clustering.search import MOST_ROUNDS, seed_centres
from sqlmine.engine.arrays import Floats
from sqlmine.errors import InputError

LINKAGES = ("ward", "average", "complete", "single")


class Merge(NamedTuple):
    """A row of SciPy's linkage matrix: with n leaves, the merge at place i makes node n + i."""

    left: int
    right: int
    height: float
    size: int  # rows of the source


Join = tuple[float, int, int]  # a height, and a leaf from each side


def agglomerate(points: Points, linkage: str) -> list[Merge]:
    """Merge the two nearest clusters until one is left. Chains of nearest neighbours find them in quadratic time."""
    sizes, gaps = points.weights.copy(), points.between()
    for row in range(len(points)):
        gaps[row, :row] = gaps[:row, row]  # a chain ends only if the gaps are symmetric to the last bit
    for row in range(len(points)):
        gaps[row] = (
            gaps[row] * (2 * (sizes * sizes[row]) / (sizes + sizes[row])) if linkage == "ward" else gaps[row] ** 0.5
        )
    np.fill_diagonal(gaps, np.inf)

    joins: list[Join] = []
    chain: list[int] = []
    gone = np.zeros(len(points))  # infinite for a cluster that was merged into another
    while len(joins) < len(points) - 1:
        chain = chain or [int(gone.argmin())]
        a = chain[-1]
        b = int((gaps[a] + gone).argmin())
        if len(chain) == 1 or gaps[a, b] < gaps[a, chain[-2]]:
            chain.append(b)
            continue
        b = chain[-2]
        del chain[-2:]
        joins.append((float(gaps[a, b] ** 0.5 if linkage == "ward" else gaps[a, b]), a, b))
        gaps[a] = gaps[:, a] = _gaps_from_union(gaps, sizes, a, b, linkage)
        gaps[a, a] = gone[b] = np.inf
        sizes[a] += sizes[b]
    return _numbered(sorted(joins, key=lambda join: join[0]), points.weights)


def divide(points: Points, random: np.random.Generator) -> list[Merge]:
    """Bisect the cluster with the most error, by 2-means, down to single points. A height is that error."""
    joins: list[Join] = []
    waiting: list[tuple[float, int, Labels, Points]] = []

    def consider(rows: Labels, most: float) -> None:
        if len(rows) > 1:
            part = _narrowed(points.take(rows))
            error = part.group(np.zeros(len(rows), np.intp))[1].error
            heapq.heappush(waiting, (-min(error, most), int(rows[0]), rows, part))

    consider(np.arange(len(points)), np.inf)
    while waiting:
        error, _, rows, part = heapq.heappop(waiting)
        is_first = _bisect(part, random, restarts=8 if len(joins) < 64 else 1)
        joins.append((-error, int(rows[is_first][0]), int(rows[~is_first][0])))
        consider(rows[is_first], -error)
        consider(rows[~is_first], -error)
    return _numbered(joins[::-1], points.weights)


def cut(merges: list[Merge], k: int) -> Labels:
    """The cluster of each leaf, from 0, once the last k - 1 merges are undone."""
    leaves = len(merges) + 1
    roots = np.arange(2 * leaves - k)
    for place in reversed(range(leaves - k)):
        roots[[merges[place].left, merges[place].right]] = roots[leaves + place]
    return np.unique(roots[:leaves], return_inverse=True)[1]


def _gaps_from_union(gaps: Floats, sizes: Floats, a: int, b: int, linkage: str) -> Floats:
    """The formulas of Lance and Williams. Ward's gaps are squared."""
    if linkage == "ward":
        weighted = (sizes + sizes[a]) * gaps[a] + (sizes + sizes[b]) * gaps[b] - sizes * gaps[a, b]
        return np.asarray(np.maximum(weighted / (sizes + sizes[a] + sizes[b]), 0))
    if linkage == "average":
        return np.asarray((sizes[a] * gaps[a] + sizes[b] * gaps[b]) / (sizes[a] + sizes[b]))
    return np.asarray((np.maximum if linkage == "complete" else np.minimum)(gaps[a], gaps[b]))


def _bisect(points: Points, random: np.random.Generator, restarts: int) -> np.ndarray:
    is_first = np.arange(len(points)) < len(points) // 2
    if len(points) > 2:
        with suppress(InputError):  # rows that differ only in what is missing cannot be told apart
            fits = [converge(points, seed_centres(points, 2, random), MOST_ROUNDS, 0) for _ in range(restarts)]
            is_first = points.nearest(min(fits, key=lambda fit: fit.summary.error).centres)[0] == 0
    return is_first


def _narrowed(points: Points) -> Points:
    """Without the dimensions in which none of these points has a value."""
    if not points.is_sparse:
        return points
    used = np.union1d((points.values if points.known is None else points.known).indices, [0])
    return replace(points, values=points.values[:, used], known=None if points.known is None else points.known[:, used])


def _numbered(joins: list[Join], weights: Floats) -> list[Merge]:
    sizes, parents = np.rint(weights).astype(int).tolist(), list(range(len(weights)))

    def root(node: int) -> int:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    merges = []
    for height, a, b in joins:
        left, right = sorted((root(a), root(b)))
        parents[left] = parents[right] = len(parents)
        parents.append(len(parents))
        sizes.append(sizes[left] + sizes[right])
        merges.append(Merge(left, right, height, sizes[-1]))
    return merges
