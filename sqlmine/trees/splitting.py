"""One feature's best split in every node of a level, from its histograms."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from sqlmine.engine.arrays import Flags, Floats, Integers
from sqlmine.trees.coding import Coded
from sqlmine.trees.criteria import TINY, Classes, Criterion, evidence
from sqlmine.trees.histograms import Cells

TIE = 1e-10  # gains closer than this share of the impurity are equal, since engines round sums differently
MOST_VALUES_FOR_EVERY_SUBSET = 12


@dataclass
class Proposal:
    """By node: what the split gains, summed over the rows, or -inf if there is none."""

    gain: Floats
    balance: Floats  # the entropy of the branches' sizes
    statistic: Floats  # chi-squared
    evidence: Floats  # minus the log of the chance that one split fixed in advance would do as well
    search: Floats  # the log of how many splits it was chosen from
    branch: Integers  # by cell; the numbers in a node may have gaps


@dataclass
class Splitter:
    criterion: Criterion
    min_leaf: int
    is_multiway: bool

    @property
    def least_size(self) -> float:
        """Of a leaf, with room for rounding in a sum of weights."""
        return self.min_leaf - 1e-6

    def propose(self, cells: Cells, coded: Coded) -> Proposal:
        totals = cells.by_node(cells.sums)
        if coded.categories is None:
            goes_right = self._cut(cells, totals, cells.code[cells.starts] == coded.missing)
            search = np.log(np.maximum(cells.values - 1, 1))
        elif self.is_multiway:
            return self._by_value(cells, totals)
        else:
            order = np.lexsort((self._ranking(cells, totals), cells.node))
            goes_right = np.empty(len(order), bool)
            goes_right[order] = self._cut(cells.take(order), totals, np.zeros(len(cells.starts), bool))
            search = (cells.lengths - 1) * math.log(2) * (cells.lengths > 2)
        sides = [cells.by_node(cells.sums * side) for side in (~goes_right, goes_right)]
        children = Cells(
            np.repeat(np.arange(totals.shape[1]), 2), np.empty(0), np.stack(sides, 2).reshape(len(totals), -1)
        )
        return self._measure(children, totals, search, goes_right.astype(np.int64))

    def _cut(self, cells: Cells, totals: Floats, has_missing: Flags) -> Flags:
        """Which cells lie past each node's best cut. A first cell of missing values may go either way."""
        criterion, starts = self.criterion, cells.starts
        parent, left = cells.spread(totals), cells.running(totals)
        loss = self.loss(left, parent)
        missing_right = np.zeros(len(loss), bool)
        tolerance = TIE * criterion.impurity(totals)
        if has_missing.any():
            other = self.loss(left - cells.spread(cells.sums[:, starts] * has_missing), parent)
            other[starts + cells.lengths - 1] = np.inf  # the same split as that after the first cell
            missing_right = other + cells.spread(tolerance) < loss
            loss = np.minimum(loss, other)
        is_best = loss <= cells.spread(np.minimum.reduceat(loss, starts) + tolerance)
        places = np.arange(len(loss))
        best = np.minimum.reduceat(np.where(is_best, places, len(loss)), starts)
        goes_right: Flags = places > cells.spread(np.where(np.isfinite(loss[best]), best, len(loss)))
        goes_right[starts] |= missing_right[best]
        return goes_right

    def loss(self, left: Floats, parent: Floats) -> Floats:
        """Of parting `left` from the rest; infinite where a side is too small."""
        criterion, right = self.criterion, parent - left
        loss = criterion.loss(left, parent) + criterion.loss(right, parent)
        loss[~(self._is_enough(left) & self._is_enough(right))] = np.inf
        return loss

    def _is_enough(self, sums: Floats) -> Flags:
        return np.asarray(self.criterion.size(sums) >= self.least_size)

    def _ranking(self, cells: Cells, totals: Floats) -> Floats:
        """An order of each node's categories in which the best split is a cut."""
        criterion = self.criterion
        if not isinstance(criterion, Classes):
            rank = cells.sums[2] / cells.sums[1]
            rank = np.round(rank / (np.abs(rank).max() or 1), 13)
        else:
            rank = np.round(cells.sums[-1] / criterion.weight(cells.sums), 13)
        # Breiman's order is provably best only for two classes or a number, and if no leaf can be too small.
        is_proved = len(totals) == 3 or not isinstance(criterion, Classes)
        if is_proved and self.min_leaf == 1:
            return np.asarray(rank)
        for node in np.flatnonzero((cells.lengths > 2) & criterion.is_mixed(totals)).tolist():
            span = cells.span(node)
            if cells.lengths[node] <= MOST_VALUES_FOR_EVERY_SUBSET:
                rank[span] = self._best_subset(cells.sums[:, span], totals[:, node, None])
            elif isinstance(criterion, Classes) and not is_proved:
                rank[span] = _principal_component(criterion.staked(cells.sums[:, span]))
        return np.asarray(rank)

    def _best_subset(self, sums: Floats, total: Floats) -> Floats:
        subsets = _subsets(sums.shape[1])
        loss = self.loss(sums @ subsets, total)
        return subsets[:, np.argmax(loss <= loss.min() + TIE * self.criterion.impurity(total))]

    def _by_value(self, cells: Cells, totals: Floats) -> Proposal:
        """A branch for each category. Those too small for a leaf join the largest."""
        places, size = np.arange(len(cells.node)), self.criterion.size(cells.sums)
        is_largest = size == cells.spread(np.maximum.reduceat(size, cells.starts))
        largest = np.minimum.reduceat(np.where(is_largest, places, len(places)), cells.starts)
        branch = np.where(self._is_enough(cells.sums), places, cells.spread(largest))
        sums = np.stack([np.bincount(branch, row, len(places)) for row in cells.sums], dtype=float)
        return self._measure(Cells(cells.node, cells.code, sums), totals, np.zeros(totals.shape[1]), branch)

    def _measure(self, children: Cells, totals: Floats, search: Floats, branch: Integers) -> Proposal:
        criterion, parent = self.criterion, children.spread(totals)
        branches = children.by_node(children.sums[0] > 0)
        gain = criterion.loss(totals, totals) - children.by_node(criterion.loss(children.sums, parent))
        share = criterion.stake(children.sums) / criterion.stake(parent)
        statistic = children.by_node(criterion.surprise(children.sums, parent)).min(axis=0)
        return Proposal(
            np.where(branches > 1, np.maximum(gain, 0), -np.inf),
            children.by_node(-share * np.log2(np.maximum(share, TINY))),
            statistic,
            evidence(statistic, (branches - 1) * criterion.freedom(totals)),
            search,
            branch,
        )


@cache
def _subsets(values: int) -> Floats:
    """A column for each way to part the values in two."""
    return (np.arange(1, 2 ** (values - 1)) >> np.arange(values)[:, None] & 1).astype(float)


def _principal_component(classes: Floats) -> Floats:
    """Where each category's mix of classes lies along the line on which the mixes differ most."""
    weights = classes.sum(axis=0)
    mixes = classes / weights - classes.sum(axis=1, keepdims=True) / weights.sum()
    direction = np.linalg.eigh((mixes * weights) @ mixes.T)[1][:, -1]
    return np.asarray(np.round(direction @ mixes * np.sign(direction[np.argmax(np.abs(direction).round(9))]), 12))
