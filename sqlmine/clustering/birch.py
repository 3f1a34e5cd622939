"""BIRCH's clustering features: one scan gives the count, sum and sum of squares of each of many small clusters."""

import heapq
from typing import NamedTuple

import numpy as np

from sqlmine.clustering.dense import DenseSpace
from sqlmine.clustering.dense_steps import nested
from sqlmine.clustering.points import Labels, Points
from sqlmine.clustering.search import small_clusters
from sqlmine.clustering.space import Space
from sqlmine.engine.values import Sql

MOST_DEPTH = 40


class Split(NamedTuple):
    dimension: int
    threshold: float
    low: "Split | int"  # a box is its number, from 1
    high: "Split | int"


def clustering_features(space: Space, leaves: int, random: np.random.Generator) -> Points:
    """At most `leaves` heavy points that hold all the rows between them."""
    if not isinstance(space, DenseSpace) or space.coordinates.is_list:  # a cut along one of so many axes says little
        centres = small_clusters(space.sample, leaves, random)
        return space.assign(centres).features(centres)
    tree, boxes = grow_boxes(space.sample, leaves)
    names, gaps = space.coordinates.names, space.coordinates.gaps
    values = [Sql(f"coalesce({name}, 0)") if gap else name for name, gap in zip(names, gaps, strict=True)]
    placed = nested(space.run.dialect, "boxes", points=space.points, tree=tree, coordinates=names, values=values)
    return space.summarise(placed, boxes).features(np.zeros((boxes, len(names))))


def grow_boxes(points: Points, most: int) -> tuple[Split | int, int]:
    """A tree of boxes, and how many it has. The box with the most error is halved along its widest axis."""
    cuts: dict[int, tuple[int, float]] = {}  # the children of node n are 2n and 2n + 1
    waiting: list[tuple[float, int, int, float, Labels]] = []

    def consider(node: int, rows: Labels) -> None:
        if len(rows) > 1 and node.bit_length() <= MOST_DEPTH:
            values, weights = points.values[rows], points.weights[rows]
            mean = weights @ values / weights.sum()
            errors = weights @ (values - mean) ** 2
            widest = int(errors.argmax())
            if values[:, widest].min() <= mean[widest] < values[:, widest].max():
                heapq.heappush(waiting, (-errors.sum(), node, widest, float(mean[widest]), rows))

    consider(1, np.arange(len(points)))
    while waiting and len(cuts) + 1 < most:
        _, node, dimension, threshold, rows = heapq.heappop(waiting)
        cuts[node] = dimension, threshold
        is_low = points.values[rows, dimension] <= threshold
        consider(2 * node, rows[is_low])
        consider(2 * node + 1, rows[~is_low])

    numbers = iter(range(1, len(cuts) + 2))

    def build(node: int) -> Split | int:
        return Split(*cuts[node], build(2 * node), build(2 * node + 1)) if node in cuts else next(numbers)

    return build(1), len(cuts) + 1
