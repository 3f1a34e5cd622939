"""What trees, naive Bayes and regression share: how they are trained and tested, and the result."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from sqlmine.engine.constants import Columns, lookup
from sqlmine.engine.values import Sql
from sqlmine.results.models import FilePath, Model, check_model_path
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result
from sqlmine.sources.source import Source
from sqlmine.trees.evaluation import Evaluation, check_groups, evaluate, positive_class
from sqlmine.trees.examples import Examples, Roles, read_examples
from sqlmine.trees.holdout import Draw, Holdout
from sqlmine.trees.target import Label, Payoff

progress = logging.getLogger("sqlmine.progress")
M = TypeVar("M", bound=Model)


class Fit(NamedTuple, Generic[M]):
    model: M
    usual: Label  # the best answer that ignores the features
    importance: Mapping[str, float]  # on any scale


class Parts(NamedTuple):
    """A model as the rows of a result."""

    columns: Columns
    order: str


@dataclass
class Training:
    source: Source
    origin: Origin
    examples: Examples
    draw: Draw
    holdout: Holdout
    positive: int | None

    def fit(self, learn: Callable[[Examples], Fit[M]]) -> tuple[Fit[M], Evaluation]:
        """Learn from every row, and measure a model that was learned in the same way from only some."""
        examples = self.examples
        final = learn(examples)
        if not (trial := self.draw.trial(self.holdout)):
            return final, evaluate(final.model, examples, examples, final.usual, self.positive)
        progress.info(f"Training again on {trial.trained.count:,} rows, to test on {trial.held.count:,} others")
        model, usual, _ = learn(trial.trained)
        return final, evaluate(model, trial.held, trial.trained, usual, self.positive)


@contextmanager
def start_training(
    source: Source,
    roles: Roles,
    holdout: Holdout,
    path: FilePath | None,
    wants_classes: bool | None,
    payoff: Payoff | None = None,
    positive: Label | None = None,
) -> Iterator[Training]:
    with source.open() as rows:
        if path is not None:
            check_model_path(path, rows.origin)
        examples = read_examples(rows, roles, wants_classes)
        examples = replace(examples, target=examples.target.with_payoff(payoff))
        check_groups(examples)
        yield Training(
            source, rows.origin, examples, Draw(examples), holdout, positive_class(examples.target, positive)
        )


class Fitted(Result, Generic[M]):
    """A model, its parts as rows, and how well it does."""

    def __init__(self, training: Training, fit: Fit[M], evaluation: Evaluation, parts: Parts) -> None:
        examples, run = training.examples, training.examples.run
        table = run.finish("sources/all", relation=lookup(run, "parts", parts.columns))
        order = [Sql(parts.order)]
        super().__init__(
            training.source.db, run, table, order=order, origin=training.origin, source_rows=examples.count
        )
        self.model = fit.model
        self.target = examples.target
        self.evaluation = evaluation
        self.identifiers = examples.identifiers
        total = sum(fit.importance.values()) or 1
        shares = {feature.name: fit.importance.get(feature.name, 0) / total for feature in examples.features}
        self.importance = dict(sorted(shares.items(), key=lambda named: -named[1]))

    def write(self, path: FilePath | None) -> None:
        """Save the model as JSON, if a path is given."""
        if path is not None:
            self.model.write(path, self.origin)
