"""Linear regression from sums of cross-products."""

import logging
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from sqlmine.checks import Number
from sqlmine.engine.constants import by_column
from sqlmine.engine.database import Database
from sqlmine.errors import InputError
from sqlmine.results.models import FilePath
from sqlmine.results.result import noting_options
from sqlmine.sources.features import Feature
from sqlmine.sources.rows import ColumnNames
from sqlmine.sources.source import Source
from sqlmine.trees.examples import Examples, Roles
from sqlmine.trees.fitted import Fit, Fitted, Parts, start_training
from sqlmine.trees.holdout import HOLDOUT, Holdout
from sqlmine.trees.least_squares import Solution, solve
from sqlmine.trees.moments import Moments, sum_products
from sqlmine.trees.regression_model import TERM_COLUMNS, Levels, RegressionModel, Slope, level_name, term_name, unit_of

log = logging.getLogger("sqlmine")


class Regression(Fitted[RegressionModel]):
    noun = "terms"


@noting_options
def fit_regression(
    db: Database,
    source: object,
    *,
    target: str,
    features: ColumnNames | None = None,
    ignore: ColumnNames | None = None,
    categories: ColumnNames | None = None,
    weight: str | None = None,
    frequency: bool = False,
    group: str | None = None,
    use_group: bool = False,
    holdout: Number = HOLDOUT,
    trial_rows: int | None = None,
    seed: int = 0,
    model: FilePath | None = None,
    where: str | None = None,
    **file_options: Any,
) -> Regression:
    """The least-squares formula for `target`, with a row for each term."""
    with start_training(
        Source(db, source, where=where, **file_options),
        Roles(target, features, ignore, categories, weight, frequency, group, use_group),
        Holdout.of(holdout, trial_rows, seed),
        model,
        wants_classes=False,
    ) as training:
        examples = training.examples
        centres = _centres(examples)
        named = [feature for feature in examples.features if not feature.input.holds.is_ordered]
        formulas: list[Formula] = []

        def learn(some: Examples) -> Fit[RegressionModel]:
            moments = sum_products(some, list(centres), list(centres.values()), named)
            if some is examples:
                _report_gaps(examples.count, moments.rows)
            if not moments.rows:
                return Fit(RegressionModel(some.target.name, some.centre, [], []), some.centre, {})
            formulas.append(Formula(some, moments, centres, named))
            return formulas[-1].fit()

        fit, evaluation = training.fit(learn)
        for name, others in fit.model.collinear.items():
            reason = f"is collinear with {', '.join(others)}" if others else "is constant"
            log.warning(f"Left out {name}, which {reason}.")
        regression = Regression(training, fit, evaluation, formulas[0].parts())
    regression.write(model)
    return regression


def _centres(examples: Examples) -> dict[Feature, float]:
    """Each number's mean. Products of numbers far from zero would lose their digits."""
    numbers = [feature for feature in examples.features if feature.input.holds.is_ordered]
    means = dict(zip(numbers, examples.means(numbers), strict=True))
    for feature in (feature for feature, mean in means.items() if mean is None):
        log.warning(f"Left out {feature.name}, which has no values.")
    return {feature: mean for feature, mean in means.items() if mean is not None}


def _report_gaps(total: int, complete: int) -> None:
    if not complete:
        raise InputError("Every row lacks one of the numbers. Leave out the sparse columns with --ignore.")
    if complete < total:
        log.warning(f"Left out {total - complete:,} of {total:,} rows, which lack one of the numbers.")


class Formula:
    """The terms are the numbers, then each category's levels but the first."""

    def __init__(
        self, examples: Examples, moments: Moments, centres: dict[Feature, float], named: Sequence[Feature]
    ) -> None:
        self.examples, self.moments, self.numbers, self.named = examples, moments, list(centres), named
        levels, self.first_level = moments.levels, len(centres) + 2
        self.compared = [n for n in range(1, len(levels)) if levels[n].category == levels[n - 1].category]
        order = [*range(len(centres) + 1), *(self.first_level + n for n in self.compared), len(centres) + 1]
        self.owners = self.numbers + [named[levels[n].category] for n in self.compared]
        self.names = [term_name(feature.input) for feature in self.numbers]
        self.names += [level_name(named[levels[n].category].input, levels[n].value) for n in self.compared]
        self.units = np.array([1, *(unit_of(feature.input) for feature in self.owners)])
        shifts = np.array([*centres.values(), *[0] * len(self.compared), examples.centre])
        cases = moments.products[0, 0] if examples.cases_per_row is None else moments.rows
        products = moments.products[np.ix_(order, order)]
        self.solution: Solution = solve(products, shifts, cases, [*self.names, examples.target.name])

    def fit(self) -> Fit[RegressionModel]:
        solution, products = self.solution, self.moments.products
        intercept, *coefficients = (solution.coefficients * self.units).tolist()
        slopes = [Slope(f.input, coefficients[n]) for n, f in enumerate(self.numbers) if n not in solution.follows]
        added = dict(zip(self.compared, coefficients[len(self.numbers) :], strict=True))
        levels = [Levels(feature.input, [], [], 0.0) for feature in self.named]
        for number, (category, value) in enumerate(self.moments.levels):
            own = levels[category]
            own.values.append(value)
            own.coefficients.append(added.get(number, 0.0))
            own.other += own.coefficients[-1] * float(products[0, self.first_level + number] / products[0, 0])
        collinear = {self.names[term]: [self.names[n] for n in of] for term, of in solution.follows.items()}
        model = RegressionModel(self.examples.target.name, intercept, slopes, levels, solution.r_squared, collinear)
        importance: defaultdict[str, float] = defaultdict(float)
        for owner, effect in zip(self.owners, solution.coefficients[1:] * solution.spreads, strict=True):
            importance[owner.name] = math.hypot(importance[owner.name], effect)
        return Fit(model, self.examples.centre + float(products[0, self.first_level - 1] / products[0, 0]), importance)

    def parts(self) -> Parts:
        from scipy.special import stdtr, stdtrit

        solution, rows = self.solution, list[tuple[Any, ...]]()
        reach = float(stdtrit(solution.freedom, 0.975))
        estimates = zip(
            (solution.coefficients * self.units).tolist(), (solution.errors * self.units).tolist(), strict=True
        )
        for place, (name, (value, error)) in enumerate(zip(["intercept", *self.names], estimates, strict=True)):
            t = value / error if error else math.nan
            numbers = [
                value,
                error,
                t,
                2 * float(stdtr(solution.freedom, -abs(t))),
                value - reach * error,
                value + reach * error,
            ]
            is_left_out = place - 1 in solution.follows
            rows.append((place, name, *(None if is_left_out or math.isnan(n) else n for n in numbers)))
        return Parts(by_column({"line": int, "term": str} | dict.fromkeys(TERM_COLUMNS[1:], float), rows), "line")
