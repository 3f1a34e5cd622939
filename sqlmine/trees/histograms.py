"""The only thing that leaves the engine as a tree grows: sums by node and code."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sqlmine.engine.arrays import Floats, Integers, fetch_columns
from sqlmine.engine.values import Sql
from sqlmine.trees.coding import Coded
from sqlmine.trees.examples import Examples

CELLS_AT_ONCE = 1_500_000
FEATURES_IN_A_PASS = 8  # more grouping sets than this at once are slower


class Cells:
    """One feature's histograms, in order of node and then code. Every node has a cell."""

    def __init__(self, node: Integers, code: Floats, sums: Floats) -> None:
        self.node, self.code, self.sums = node, code, sums

    @cached_property
    def values(self) -> Integers:
        """How many codes each node has, or had before they were merged."""
        return self.lengths

    @cached_property
    def starts(self) -> Integers:
        return np.flatnonzero(np.diff(self.node, prepend=-1))

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.starts, append=len(self.node))

    def span(self, node: int) -> slice:
        return slice(self.starts[node], self.starts[node] + self.lengths[node])

    def by_node(self, values: NDArray[Any]) -> Floats:
        return np.add.reduceat(values, self.starts, axis=-1, dtype=float)

    def spread(self, of_nodes: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(of_nodes, self.lengths, axis=-1)

    def running(self, totals: Floats) -> Floats:
        """The sums of each cell and those before it in its node, given the nodes' `totals`."""
        sums = self.sums.copy()
        sums[:, self.starts[1:]] -= totals[:, :-1]  # so that they start afresh in each node
        return np.cumsum(sums, axis=1, out=sums)

    def take(self, places: Integers) -> "Cells":
        return Cells(self.node[places], self.code[places], self.sums.take(places, axis=1))

    def of_nodes(self, nodes: Integers) -> "Cells":
        """The cells of those nodes, numbered afresh in that order."""
        lengths = self.lengths[nodes]
        places = np.repeat(self.starts[nodes] - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
        return Cells(np.repeat(np.arange(len(nodes)), lengths), self.code[places], self.sums.take(places, axis=1))

    def with_siblings(self, above: "Cells", parents: Integers, siblings: Integers, codes: float) -> "Cells":
        """These nodes, and after them those whose cells are a parent's less a sibling's."""
        rest, counted = above.of_nodes(parents), self.of_nodes(siblings)
        places = np.searchsorted(rest.node * codes + rest.code, counted.node * codes + counted.code)
        rest.sums[:, places] -= counted.sums
        rest = rest.take(np.flatnonzero(rest.sums[0]))
        nodes = np.concatenate([self.node, rest.node + len(self.starts)])
        return Cells(nodes, np.concatenate([self.code, rest.code]), np.concatenate([self.sums, rest.sums], axis=1))


def count_cells(examples: Examples, rows: Sql, sizes: Floats, coded: Sequence[Coded]) -> Iterator[tuple[int, Cells]]:
    """Each feature's cells, in few scans. `rows` has a `node` for each of `sizes`, its count of rows."""
    classes = len(examples.target.classes)
    for batch in _batches(sizes, coded, classes or 1):
        features = [(number, coded[number].column(number)) for number in batch]
        context = {"rows": rows, "features": features, "classes": classes, "is_weighted": examples.is_weighted}
        feature, *columns = fetch_columns(examples.run, "trees/growth/histograms", **context)
        feature = feature.astype(np.uint16)
        order = np.argsort(feature, kind="stable")
        for number, places in zip(batch, np.split(order, np.cumsum(np.bincount(feature)[batch])[:-1]), strict=True):
            code, slot, *measures = (column[places] for column in columns)
            yield number, _gather(code, slot.astype(np.int64), measures, classes, coded[number].codes)


def _batches(sizes: Floats, coded: Sequence[Coded], classes: int) -> Iterator[list[int]]:
    batch: list[int] = []
    cells = 0.0
    for number, one in enumerate(coded):
        most = float(np.minimum(sizes, one.codes * classes).sum())
        if batch and (cells + most > CELLS_AT_ONCE or len(batch) == FEATURES_IN_A_PASS):
            yield batch
            batch, cells = [], 0
        batch.append(number)
        cells += most
    if batch:
        yield batch


def _gather(code: NDArray[Any], slot: Integers, measures: list[NDArray[Any]], classes: int, codes: float) -> Cells:
    node, label = np.divmod(slot, classes or 1)
    values, code = np.unique(code, return_inverse=True) if np.isinf(codes) else (np.arange(codes), code)
    key = node * len(values) + code.astype(np.int64)
    if key.max() < 8 * len(key):  # counting is quicker than sorting
        is_present = np.bincount(key) > 0
        keys, cell = np.flatnonzero(is_present), (np.cumsum(is_present) - 1)[key]
    else:
        keys, cell = np.unique(key, return_inverse=True)
    sums = np.zeros((1 + (classes or 3), len(keys)))
    sums[0] = np.bincount(cell, measures[0])
    if classes:
        sums[1 + label, cell] = measures[-1]
    else:
        sums[1:, cell] = measures[-3:]
    return Cells(keys // len(values), values[keys % len(values)].astype(float), sums)
