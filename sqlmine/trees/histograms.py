"""The only thing that leaves the engine as a tree grows: sums by node and code."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sqlmine.engine.arrays import Floats, Integers, fetch_columns
from sqlmine.engine.values import Sql
from sqlmine.trees.coding import Coded
from sqlmine.trees.criteria import Classes, Criterion
from sqlmine.trees.examples import Examples

CELLS_AT_ONCE = 1_500_000
FEATURES_IN_A_PASS = 8  # more grouping sets than this at once are slower
MOST_ROWS_BY_VALUE = 50_000  # past this, the engine picks among exact values, and sends only its best cut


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


def count_cells(
    examples: Examples, rows: Sql, sizes: Floats, coded: Sequence[Coded], features: Sequence[int]
) -> Iterator[tuple[int, Cells]]:
    """Each feature's cells, in few scans. `rows` has a `node` for each of `sizes`, its count of rows."""
    classes = len(examples.target.classes)
    for batch in _batches(sizes, coded, features, classes or 1):
        context = {"rows": rows, "features": batch, "classes": classes, "is_weighted": examples.is_weighted}
        feature, *columns = fetch_columns(examples.run, "trees/growth/histograms", **context)
        feature = feature.astype(np.uint16)
        order = np.argsort(feature, kind="stable")
        for number, places in zip(batch, np.split(order, np.cumsum(np.bincount(feature)[batch])[:-1]), strict=True):
            code, slot, *measures = (column[places] for column in columns)
            yield number, _gather(code, slot.astype(np.int64), measures, classes, coded[number].codes)


def best_cuts(examples: Examples, rows: Sql, number: int, criterion: Criterion, min_leaf: int) -> Cells:
    """An exact feature's cells, merged on each side of the cut that the engine finds best."""
    classes, w = len(examples.target.classes), examples.weight.text
    measures = [f"CASE WHEN y = {k} THEN {w} ELSE 0 END" for k in range(classes)] or [w, f"{w} * y", f"{w} * y * y"]
    stakes = criterion.stakes if isinstance(criterion, Classes) else None
    node, code, values, *sums = fetch_columns(
        examples.run,
        "trees/growth/best_cuts",
        rows=rows,
        code=Sql(f"b{number}"),
        missing=-np.inf,
        measures=[Sql(measure) for measure in ("1", *measures)],
        stakes=[1] * classes if stakes is None else stakes.tolist(),
        is_gini=criterion.name == "gini",
        sized=[0] if criterion.cases_per_row else list(range(1, (classes or 1) + 1)),
        min_leaf=min_leaf,
    )
    cells = Cells(node.astype(np.int64), code, np.stack(sums))
    cells.values = values[cells.starts]
    return cells


def _batches(sizes: Floats, coded: Sequence[Coded], features: Sequence[int], classes: int) -> Iterator[list[int]]:
    batch: list[int] = []
    cells = 0.0
    for number in features:
        most = float(np.minimum(sizes, coded[number].codes * classes).sum())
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
