"""Solve the normal equations, leaving out each term that follows from those before it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sqlmine.engine.arrays import Floats
from sqlmine.errors import LimitError

COLLINEAR = 1e-11  # the share of a term's variance that the earlier terms must leave unexplained
LARGEST = 1e70  # and its inverse the smallest: a ratio of two squares must still be a float


class Solution(NamedTuple):
    """By term, after the intercept. A term that was left out has 0 for both."""

    coefficients: Floats
    errors: Floats  # standard errors; NaN if no freedom is left
    follows: dict[int, list[int]]  # each term that was left out, and those that it is a sum of
    freedom: float
    r_squared: float | None
    spreads: Floats  # by term, the root of its sum of squares


def out_of_range(name: str) -> LimitError:
    return LimitError(
        f"The numbers in {name} are too large or too small to square: their size must be between {1 / LARGEST:g} and "
        f"{LARGEST:g}. Rescale them in a SELECT, or if one stands for a missing value, name it with --missing."
    )


def solve(products: Floats, centres: Floats, cases: float, names: Sequence[str]) -> Solution:
    """`products` are of 1, the terms and lastly the target, each less its entry in `centres`."""
    weight, sums = products[0, 0], products[0, 1:]
    sizes = np.maximum(np.sqrt(np.diag(products)[1:]) / np.sqrt(weight), np.abs(centres))
    for name, size in zip(names, sizes, strict=True):
        if size and not 1 / LARGEST <= size <= LARGEST:
            raise out_of_range(name)
    means = sums / weight + centres
    spread = products[1:, 1:] - np.outer(sums, sums) / weight
    varies = np.diag(spread) > 1e-12 * np.diag(products)[1:]
    scale = np.sqrt(np.where(varies, np.diag(spread), 1))
    correlation = spread / np.outer(scale, scale) * np.outer(varies, varies)

    # The inverse of the Cholesky factor, a row at a time, so that each term is tested against the kept ones.
    terms = len(means) - 1
    inverse, follows = np.zeros((terms, terms)), {}
    for term in range(terms):
        known = inverse[:term, :term]
        along = known @ correlation[:term, term]
        made_of, rest = along @ known, correlation[term, term] - along @ along
        if rest > COLLINEAR * (1 + made_of @ made_of):
            inverse[term, : term + 1] = np.append(-made_of, 1) / np.sqrt(rest)
        else:
            follows[term] = np.flatnonzero(np.abs(made_of) > 1e-6).tolist()

    along = inverse @ correlation[:terms, terms]
    unexplained = max(correlation[terms, terms] - along @ along, 0.0)
    freedom = cases - 1 - terms + len(follows)
    variance = unexplained * scale[-1] ** 2 / freedom if freedom > 0 else np.nan
    inverse /= scale[:-1]
    slopes = along @ inverse * scale[-1]
    variances = np.append(1 / weight + np.sum((inverse @ means[:-1]) ** 2), np.sum(inverse**2, axis=0))
    coefficients = np.append(means[-1] - slopes @ means[:-1], slopes)
    r_squared = float(1 - unexplained) if varies[-1] else None
    return Solution(coefficients, np.sqrt(variance * variances), follows, freedom, r_squared, scale[:-1])
