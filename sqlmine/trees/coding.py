"""Each feature as a small code that histograms can count: a bin, a category's number, or an exact value."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sqlmine.engine.arrays import Floats, fetch_columns
from sqlmine.engine.constants import by_column, lookup
from sqlmine.engine.run import Run
from sqlmine.engine.values import Kind, Literal, Sql, Table
from sqlmine.results.models import Holds
from sqlmine.sources.features import Feature
from sqlmine.trees.bins import Bins
from sqlmine.trees.cases import case, place_among
from sqlmine.trees.examples import Examples
from sqlmine.trees.holdout import Draw
from sqlmine.trees.thresholds import between

log = logging.getLogger("sqlmine")

SAMPLE_ROWS = 30_000
MOST_EXACT_CELLS = 50_000  # past this, the engine picks among exact values, and sends only its best cut
MOST_CATEGORIES = 50_000
MOST_CATEGORIES_IN_A_CASE = 16
FEATURES_AT_ONCE = 24  # grouping sets cost the square of their number in planning, and Spark takes only 64


@dataclass
class Coded:
    """A feature with categories has code 0 for missing, then one each, then one for all that are too rare."""

    feature: Feature
    categories: list[str] | None = None
    has_rare: bool = False
    bins: Bins | None = None
    dictionary: Sql | None = None
    # On many rows an exact feature is binned as well, and its different values are counted.
    guide: "Coded | None" = None
    different: int = 0
    is_guide: bool = False

    def column(self, number: int) -> Sql:
        return Sql(f"{'g' if self.is_guide else 'b'}{number}")

    def to_count(self, sizes: Floats) -> "Coded":
        """Its guide, if nodes of these sizes would have too many exact values to fetch."""
        return self.guide if self.guide and np.minimum(sizes, self.different).sum() > MOST_EXACT_CELLS else self

    @property
    def is_exact(self) -> bool:
        return self.categories is None and self.bins is None

    @property
    def missing(self) -> float:
        """The code of a missing value, which is below every other."""
        return -math.inf if self.is_exact else 0

    @property
    def codes(self) -> float:
        """More than the greatest code."""
        return len(self.bins.edges) + 2 if self.bins else math.inf if self.is_exact else len(self.categories or ()) + 2

    def threshold(self, low: float, high: float) -> float:
        """A number that parts the values of two codes."""
        return self.bins.threshold(int(low), int(high)) if self.bins else between(low, high, self.feature.input)


def choose_codes(draw: Draw, features: Sequence[Feature], is_exact: bool) -> list[Coded]:
    examples, run = draw.examples, draw.examples.run
    coded = [Coded(feature) for feature in features]
    named = [one for one in coded if not one.feature.input.holds.is_ordered]
    for start in range(0, len(named), FEATURES_AT_ONCE):
        _find_categories(examples, named[start : start + FEATURES_AT_ONCE])
    ordered = [one for one in coded if one.feature.input.holds.is_ordered]
    if ordered and (not is_exact or examples.count > MOST_EXACT_CELLS):
        samples = fetch_columns(
            run,
            "trees/examples/numbers",
            drawn=draw.table,
            values=[one.feature.value(run.dialect) for one in ordered],
            missing=math.nan,
            below=draw.below(SAMPLE_ROWS),
        )
        for one, sample in zip(ordered, samples, strict=True):
            bins = Bins(sample, one.feature.input)
            if is_exact:
                one.guide = Coded(one.feature, bins=bins, is_guide=True)
                value = one.feature.value(run.dialect)
                (one.different,) = run.fetch_one("trees/examples/different", rows=examples.rows, value=value)
            else:
                one.bins = bins
    return coded


def code_columns(coded: Sequence[Coded]) -> list[tuple[int, Coded]]:
    """Each feature and each guide, with the feature's number. Guides come last, or each would be padded to a float."""
    return [*enumerate(coded), *((number, one.guide) for number, one in enumerate(coded) if one.guide)]


def store_codes(examples: Examples, coded: Sequence[Coded]) -> Table:
    """The examples as a column of codes for each feature and guide, y and w. A numeric y is centred."""
    run, dialect = examples.run, examples.run.dialect
    classes = len(examples.target.classes)
    y = Sql(f"y - {dialect.quote_literal(Literal(examples.centre))}" if not classes else "y")
    return run.store(
        "trees/examples/coded",
        rows=examples.rows,
        values=[one.feature.column if _is_plain(one) else one.feature.value(dialect) for one in coded],
        codes=[(one.column(number), _code(run, one, number)) for number, one in code_columns(coded)],
        dictionaries=[(number, one.dictionary) for number, one in enumerate(coded) if one.dictionary],
        y=dialect.as_byte(y) if 0 < classes < 256 else y,
        is_weighted=examples.is_weighted,
    )


def _is_plain(one: Coded) -> bool:
    """Whole numbers are binned as they are, which is quicker than as floats."""
    return one.bins is not None and one.feature.input.holds is Holds.NUMBER and one.feature.column.kind is Kind.INTEGER


def _find_categories(examples: Examples, batch: Sequence[Coded]) -> None:
    run = examples.run
    found: list[list[str]] = [[] for _ in batch]
    values = [one.feature.value(run.dialect) for one in batch]
    context = {"rows": examples.rows, "values": values, "most": MOST_CATEGORIES + 1}
    for number, category in run.fetch("trees/examples/categories", **context):
        found[number].append(category)
    for one, categories in zip(batch, found, strict=True):
        one.categories, one.has_rare = sorted(categories[:MOST_CATEGORIES]), len(categories) > MOST_CATEGORIES
        if one.has_rare:
            log.warning(f'"{one.feature.name}" has over {MOST_CATEGORIES:,} values. The rarest are taken as one.')
        if len(categories) > MOST_CATEGORIES_IN_A_CASE:
            numbered = list(enumerate(one.categories, 1))
            one.dictionary = lookup(run, "dictionary", by_column({"code": int, "category": str}, numbered))


def _code(run: Run, one: Coded, number: int) -> Sql:
    dialect, value = run.dialect, f"x{number}"
    if one.bins:
        return one.bins.code(dialect, value)
    if one.categories is None:
        return Sql(f"coalesce({value}, {dialect.quote_literal(Literal(one.missing))})")
    rare = len(one.categories) + 1
    known = (
        f"coalesce(d{number}.code, {rare})"
        if one.dictionary
        else place_among(dialect, value, one.categories or [""], 1)
    )
    code = case([(f"{value} IS NULL", 0)], known)
    return dialect.as_byte(code) if rare < 256 else Sql(f"CAST({code} AS INTEGER)")
