"""How mixed a set of rows is, and how surely a split is more than chance.

Rows are summed into `sums`, whose first axis is: the count of rows, then the weight of each class; or, for a
numeric target, the count, the weight, and the weighted sums of the target and of its square.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from sqlmine.engine.arrays import Flags, Floats

TINY = 1e-300


@dataclass
class Criterion(ABC):
    name: str
    cases_per_row: float | None  # None where a weight is a count of rows

    def size(self, sums: Floats) -> Floats:
        """The rows that the sums stand for."""
        return self.weight(sums) if self.cases_per_row is None else np.asarray(sums[0])

    def cases(self, sums: Floats) -> Floats:
        return self.size(sums) * (self.cases_per_row or 1)

    @abstractmethod
    def weight(self, sums: Floats) -> Floats: ...

    def stake(self, sums: Floats) -> Floats:
        """The weight that impurity is an average over."""
        return self.weight(sums)

    @abstractmethod
    def impurity(self, sums: Floats) -> Floats:
        """Summed over the rows, so that a split's gain is the parent's less its children's."""

    def loss(self, sums: Floats, parent: Floats) -> Floats:
        """Impurity, less any amount that adds up to the same however the parent is split."""
        return self.impurity(sums)

    @abstractmethod
    def is_mixed(self, sums: Floats) -> Flags: ...

    @abstractmethod
    def surprise(self, child: Floats, parent: Floats) -> Floats:
        """The child's part in one or more chi-squared statistics, of which the least counts."""

    @abstractmethod
    def freedom(self, parent: Floats) -> Floats:
        """The degrees of freedom that each further branch adds."""


@dataclass
class Classes(Criterion):
    stakes: Floats | None = None  # what each class is weighted by, under a payoff

    def weight(self, sums: Floats) -> Floats:
        return np.asarray(sums[1:].sum(axis=0))

    def staked(self, sums: Floats) -> Floats:
        return sums[1:] if self.stakes is None else (sums[1:].T * self.stakes).T

    def stake(self, sums: Floats) -> Floats:
        return np.asarray(self.staked(sums).sum(axis=0))

    def impurity(self, sums: Floats) -> Floats:
        classes = self.staked(sums)
        total = np.maximum(classes.sum(axis=0), TINY)
        if self.name == "gini":
            return np.asarray(total - np.einsum("k...,k...->...", classes, classes) / total)
        return np.asarray(-(classes * np.log2(np.maximum(classes / total, TINY))).sum(axis=0))

    def is_mixed(self, sums: Floats) -> Flags:
        return np.asarray(self.freedom(sums) > 0)

    def surprise(self, child: Floats, parent: Floats) -> Floats:
        weight = self.weight(parent)
        expected = np.maximum(parent[1:] * self.weight(child) / weight, TINY)
        likelihood = (child[1:] * (np.log(np.maximum(child[1:], TINY)) - np.log(expected))).sum(axis=0)
        return np.stack([2 * likelihood * self.cases(parent) / weight])

    def freedom(self, parent: Floats) -> Floats:
        return np.asarray((parent[1:] > 1e-12 * self.weight(parent)).sum(axis=0) - 1.0)


@dataclass
class Variance(Criterion):
    def weight(self, sums: Floats) -> Floats:
        return np.asarray(sums[1])

    def impurity(self, sums: Floats) -> Floats:
        return np.asarray(np.maximum(sums[3] - sums[2] ** 2 / np.maximum(sums[1], TINY), 0))

    def loss(self, sums: Floats, parent: Floats) -> Floats:
        with np.errstate(over="ignore"):  # on an empty side, which is never chosen
            return np.asarray(-((sums[2] - sums[1] * (parent[2] / parent[1])) ** 2) / np.maximum(sums[1], TINY))

    def is_mixed(self, sums: Floats) -> Flags:
        return np.asarray(self.impurity(sums) > 1e-11 * sums[3])

    def surprise(self, child: Floats, parent: Floats) -> Floats:
        """Against the parent's spread, and against the child's own, which a few outliers cannot fool."""
        between = -self.loss(child, parent)
        pooled = self.cases(parent) * between / np.maximum(self.impurity(parent), TINY)
        return np.stack([pooled, self.cases(child) * between / np.maximum(self.impurity(child) + between, TINY)])

    def freedom(self, parent: Floats) -> Floats:
        return np.ones(parent.shape[1:])


def evidence(statistic: Floats, freedom: Floats) -> Floats:
    """Minus the log of the chi-squared tail, by Inglot's bound, which is close wherever the tail is small."""
    freedom = np.maximum(freedom, 1)
    excess = np.maximum(statistic - freedom, 0)
    return np.asarray((excess - freedom * np.log1p(excess / freedom)) / 2 + np.log1p(excess * np.sqrt(np.pi / freedom)))
