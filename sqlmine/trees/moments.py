"""The cross-products that a regression needs, summed in the engine."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sqlmine.engine.arrays import Floats
from sqlmine.engine.values import Sql
from sqlmine.errors import LimitError
from sqlmine.sources.features import Feature
from sqlmine.trees.examples import Examples

MOST_TERMS = 2_000
MOST_NUMBERS = 500
MOST_FACTORS_IN_ONE_ROW = 18
FACTORS_IN_A_BLOCK = 34


class Level(NamedTuple):
    category: int
    value: str | None


class Moments(NamedTuple):
    """`products` has a row and a column for 1, each centred number, the centred target, and each level."""

    rows: int
    products: Floats
    levels: list[Level]


def sum_products(
    examples: Examples, numbers: Sequence[Feature], centres: Sequence[float], categories: Sequence[Feature]
) -> Moments:
    """Over the rows that have every number."""
    if len(numbers) > MOST_NUMBERS:
        raise LimitError(f"A formula takes at most {MOST_NUMBERS} numbers. Choose some with --features.")
    run, size = examples.run, len(numbers) + 2
    values = [*(feature.value(run.dialect) for feature in numbers), Sql("y")]
    centred = run.view(
        "trees/regression/centred",
        rows=examples.rows,
        w=examples.weight,
        numbers=list(zip(values, [*centres, examples.centre], strict=True)),
        categories=[feature.value(run.dialect) for feature in categories],
    )
    rows, lower = (_in_one_row if size <= MOST_FACTORS_IN_ONE_ROW else _in_blocks)(examples, centred, size)
    moments = Moments(rows, np.tril(lower) + np.tril(lower, -1).T, [])
    return _with_levels(examples, moments, centred, categories) if categories and rows else moments


def _in_one_row(examples: Examples, centred: Sql, size: int) -> tuple[int, Floats]:
    """How many rows there are, and a matrix whose lower triangle has the products."""
    lower, pairs = np.zeros((size, size)), np.tril_indices(size)
    weight = [Sql("w")] * examples.is_weighted
    factors = [weight + [Sql(f"x{n - 1}") for n in pair if n] for pair in zip(*pairs, strict=True)]
    rows, *sums = examples.run.fetch_one("trees/regression/products", centred=centred, products=factors)
    lower[pairs] = [total or 0 for total in sums]
    return rows, lower


def _in_blocks(examples: Examples, centred: Sql, size: int) -> tuple[int, Floats]:
    """The same, by a few sums over many groups: thousands of sums are slow to plan, and Spark cannot compile them."""
    run, rows, lower = examples.run, 0, np.zeros((size, size))
    factors = [Sql("one"), *(Sql(f"x{n}") for n in range(size - 1))]
    for start in range(0, size, FACTORS_IN_A_BLOCK):
        block = slice(start, start + FACTORS_IN_A_BLOCK)
        context = {"factors": factors[start:], "others": factors[block], "is_weighted": examples.is_weighted}
        for place, count, *sums in run.fetch("trees/regression/product_rows", centred=centred, **context):
            rows, lower[start + place, block] = count, sums
    return rows, lower


def _with_levels(examples: Examples, moments: Moments, centred: Sql, categories: Sequence[Feature]) -> Moments:
    """A level is a column of 0s and 1s, so its products are sums over its rows."""
    run, size = examples.run, len(moments.products)
    context = {"categories": range(len(categories)), "numbers": range(size - 1)}
    cells = run.store("trees/regression/cells", centred=centred, **context)
    found = run.fetch("trees/regression/levels", cells=cells, most=MOST_TERMS + 1, **context)
    if len(found) > MOST_TERMS:
        widest = categories[Counter(row[0] for row in found).most_common(1)[0][0]].name
        raise LimitError(f"The categories would give the formula over {MOST_TERMS:,} terms.\nTry: --ignore {widest}")
    found.sort(key=lambda row: (row[0], row[1] is None, row[1]))
    places = {Level(*row[:2]): size + number for number, row in enumerate(found)}
    products = np.pad(moments.products, (0, len(found)))
    for place, (_, _, *sums) in zip(places.values(), found, strict=True):
        products[place, :size] = products[:size, place] = sums
        products[place, place] = sums[0]
    if pairs := list(itertools.combinations(range(len(categories)), 2)):
        for a, first, b, second, weight in run.fetch("trees/regression/pairs", cells=cells, pairs=pairs):
            one, other = places[Level(a, first)], places[Level(b, second)]
            products[one, other] = products[other, one] = weight
    run.drop(cells)
    return Moments(moments.rows, products, list(places))
