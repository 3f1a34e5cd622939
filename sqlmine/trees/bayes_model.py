"""Naive Bayes as plain data: the counts, from which the scores follow."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import msgspec
import numpy as np

from sqlmine.engine.arrays import Floats
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Sql
from sqlmine.results.models import Holds, Input, Model, Scored
from sqlmine.trees.conditions import Condition
from sqlmine.trees.target import Target, text_of

GRAIN = 2.0**-30  # sums of its multiples are exact, so no order of adding words can break a tie
SHOWN_VALUES = 5


class Term(msgspec.Struct, omit_defaults=True):
    """What one feature says: counts by range, category or word, or else a bell curve for each class."""

    feature: Input
    counts: list[list[float]] = []  # for each value, by class; those of the missing values come last
    has_missing: bool = False
    values: list[str] = []
    edges: list[float] = []  # a range runs from above one edge up to the next
    means: list[float] = []
    variances: list[float] = []

    @property
    def size(self) -> int:
        """How many values it has, apart from missing."""
        return len(self.edges) + 1 if self.feature.holds.is_ordered else len(self.values)

    def names(self) -> list[str | None]:
        """What each row of `counts` is for."""
        names: list[str | None] = list(self.values)
        if self.feature.holds.is_ordered:
            bounds = itertools.pairwise([None, *self.edges, None])
            names = [Condition(self.feature, low, high).text() for low, high in bounds]
        return names + [None] * self.has_missing

    def likelihoods(self, smoothing: float) -> Floats:
        """The chance of each value, in each class."""
        counts = np.array(self.counts, float) + smoothing
        return np.asarray(counts / counts.sum(axis=0))

    def curves(self) -> list[tuple[float, float, float]]:
        """For each class (height, mean, width), where a score is height - (x - mean)² / width."""
        return [(-math.log(2 * math.pi * v) / 2, m, 2 * v) for m, v in zip(self.means, self.variances, strict=True)]


class BayesModel(Model):
    kind: ClassVar[str] = "bayes"
    formats: ClassVar[tuple[str, ...]] = ("text", "sql", "python")

    target: Target
    weights: list[float]  # of the classes
    smoothing: float
    terms: list[Term]
    document: Input | None = None  # where documents come as (document, word) rows

    def __post_init__(self) -> None:
        classes = len(self.target.classes)
        if len(self.weights) != classes or min(self.weights, default=-1) < 0 or not any(self.weights):
            raise ValueError("its weights do not match its classes")
        if self.smoothing <= 0:
            raise ValueError("its smoothing is not above 0")
        for term in self.terms:
            if term.means:
                is_whole = len(term.means) == len(term.variances) == classes and min(term.variances) > 0
            else:
                is_whole = len(term.counts) == term.size + term.has_missing > 0 and term.edges == sorted(term.edges)
            if not is_whole or any(len(row) != classes or min(row) < 0 for row in term.counts):
                raise ValueError(f"its counts for {term.feature.name} are not whole")

    def priors(self) -> list[float]:
        return [weight / sum(self.weights) for weight in self.weights]

    def inputs(self) -> Sequence[Input]:
        return [*(term.feature for term in self.terms), *filter(None, [self.document])]

    def outputs(self) -> Sequence[str]:
        return self.target.outputs()

    def score(self, run: Run, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Scored:
        from sqlmine.trees.bayes_code import score_rows

        return score_rows(self, run, rows, kept, inputs)

    def show(self, format: str, dialect: Dialect) -> str:
        from sqlmine.trees import bayes_code

        if format == "sql":
            return bayes_code.as_sql(self, dialect)
        return bayes_code.as_python(self) if format == "python" else "\n".join([*self._lines(), ""])

    def _lines(self) -> Iterator[str]:
        """For each class, its curves, and the values that most favour it over the other classes."""
        tables = [(term, term.names(), term.likelihoods(self.smoothing).tolist()) for term in self.terms if term.counts]
        for k, (label, prior) in enumerate(zip(self.target.classes, self.priors(), strict=True)):
            yield f"{self.target.name} = {text_of(label)} ({prior:.1%} of the rows)"
            others = [weight * (number != k) for number, weight in enumerate(self.weights)]
            signs = []
            for term, names, likelihoods in tables if any(others) else ():
                for name, row in zip(names, likelihoods, strict=True):
                    ratio = row[k] * sum(others) / sum(p * weight for p, weight in zip(row, others, strict=True))
                    signs.append((-row[k] * math.log(ratio), _phrase(term, name), ratio))
            for telling, phrase, ratio in sorted(signs)[:SHOWN_VALUES]:
                if telling < 0:
                    yield f"    {phrase}: {ratio:,.1f} times as likely as in the other classes"
            for term in self.terms:
                if term.means:
                    yield f"    {term.feature.name}: mean {term.means[k]:.6g}, deviation {term.variances[k] ** 0.5:.4g}"


def scores_of(chances: Floats | list[float]) -> Floats:
    return np.asarray(np.round(np.log(np.maximum(chances, 1e-300)) / GRAIN) * GRAIN)


def _phrase(term: Term, value: str | None) -> str:
    if value is None:
        return f"{term.feature.name} is missing"
    if term.feature.holds is Holds.WORDS:
        return f'the word "{value}"'
    return value if term.feature.holds.is_ordered else f"{term.feature.name} = {value}"
