"""Naive Bayes from aggregate queries."""

import itertools
import logging
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sqlmine.checks import Number, check_choice
from sqlmine.engine.arrays import Floats
from sqlmine.engine.constants import by_column
from sqlmine.engine.database import Database
from sqlmine.engine.values import Kind, Sql
from sqlmine.errors import InputError
from sqlmine.results.models import FilePath, Holds
from sqlmine.results.result import noting_options
from sqlmine.sources.features import Feature
from sqlmine.sources.rows import ColumnNames
from sqlmine.sources.source import Source
from sqlmine.trees.bayes_code import MOST_VALUES_IN_A_CASE, words_in
from sqlmine.trees.bayes_model import BayesModel, Term
from sqlmine.trees.coding import Coded, choose_codes, store_codes
from sqlmine.trees.criteria import TINY, Classes
from sqlmine.trees.examples import Examples, Roles
from sqlmine.trees.fitted import Fit, Fitted, Parts, start_training
from sqlmine.trees.histograms import Cells, count_cells
from sqlmine.trees.holdout import HOLDOUT, Holdout
from sqlmine.trees.target import Label, Payoff

log = logging.getLogger("sqlmine")

MOST_WORDS = 100_000
DEEPEST_HALVING = int(math.log2(MOST_VALUES_IN_A_CASE))


class Bayes(Fitted[BayesModel]):
    pass


@noting_options
def fit_bayes(
    db: Database,
    source: object,
    *,
    target: str,
    features: ColumnNames | None = None,
    ignore: ColumnNames | None = None,
    categories: ColumnNames | None = None,
    text: str | None = None,
    document: str | None = None,
    word: str | None = None,
    numbers: str = "ranges",
    smoothing: float = 1.0,
    weight: str | None = None,
    frequency: bool = False,
    payoff: Payoff | None = None,
    group: str | None = None,
    use_group: bool = False,
    positive: Label | None = None,
    holdout: Number = HOLDOUT,
    trial_rows: int | None = None,
    seed: int = 0,
    model: FilePath | None = None,
    where: str | None = None,
    **file_options: Any,
) -> Bayes:
    """A naive Bayes model of `target`, with a row for each class and value."""
    check_choice(numbers, ("ranges", "gaussian"), "--numbers")
    if not 0 < smoothing < math.inf:
        raise InputError(f"--smoothing must be above 0, not {smoothing:g}. Try: --smoothing 0.01")
    with start_training(
        Source(db, source, where=where, **file_options),
        Roles(target, features, ignore, categories, weight, frequency, group, use_group, text, document, word),
        Holdout.of(holdout, trial_rows, seed),
        model,
        wants_classes=True,
        payoff=payoff,
        positive=positive,
    ) as training:
        chosen = training.examples.features
        texts = [feature for feature in chosen if feature.input.holds is Holds.WORDS]
        curved = [feature for feature in chosen if feature.input.holds.is_ordered and numbers == "gaussian"]
        coded = choose_codes(training.draw, [f for f in chosen if f not in texts + curved], is_exact=False)

        def learn(some: Examples) -> Fit[BayesModel]:
            weights, curves = _classes(some, curved)
            terms = [*_counted(some, coded), *curves, *(_words(some, feature) for feature in texts)]
            terms = [term for term in terms if term.counts or term.means]
            fitted = BayesModel(some.target, weights, smoothing, terms, some.document and some.document.input)
            importance = {term.feature.name: _information(term, np.array(weights)) for term in terms}
            return Fit(fitted, some.target.classes[some.target.choose(weights)], importance)

        fit, evaluation = training.fit(learn)
        if texts and not any(term.feature.holds is Holds.WORDS for term in fit.model.terms):
            raise InputError(f"{texts[0].name} holds no words. Check --text or --word.")
        bayes = Bayes(training, fit, evaluation, _parts(fit.model))
    bayes.write(model)
    return bayes


def _classes(examples: Examples, curved: Sequence[Feature]) -> tuple[list[float], list[Term]]:
    """Each class's weight, and a bell curve for each of its numbers."""
    run, values = examples.run, [feature.value(examples.run.dialect) for feature in curved]
    centres = [mean or 0.0 for mean in examples.means(curved)]
    sums = np.zeros((len(examples.target.classes), 1 + 3 * len(curved)))
    numbers = list(zip(values, centres, strict=True))
    for label, *row in run.fetch("trees/bayes/classes", rows=examples.rows, w=examples.weight, numbers=numbers):
        sums[label] = row
    terms = []
    for number, (feature, centre) in enumerate(zip(curved, centres, strict=True)):
        own = sums[:, 1 + 3 * number : 4 + 3 * number]
        weight, total, squares = own.sum(axis=0)
        if weight and (spread := squares / weight - (total / weight) ** 2) > 1e-12 * squares / weight:
            weights, totals, squared = np.where(own[:, :1] > 0, own, own.sum(axis=0)).T  # no values: those of all
            variances = np.maximum(squared / weights - (totals / weights) ** 2, 1e-9 * spread)
            terms.append(Term(feature.input, means=(centre + totals / weights).tolist(), variances=variances.tolist()))
    return sums[:, 0].tolist(), terms


def _counted(examples: Examples, coded: Sequence[Coded]) -> Iterator[Term]:
    if not coded:
        return
    table = store_codes(examples, coded)
    rows = examples.run.view("trees/growth/at_nodes", coded=table, route=0)
    for number, cells in count_cells(examples, rows, np.array([examples.count]), coded):
        one, has_missing = coded[number], bool(cells.code[0] == 0)
        missing = cells.sums[1:, :has_missing].T.tolist()
        end = len(one.categories) + 1 if one.categories is not None else math.inf
        present = cells.take(np.flatnonzero((cells.code > 0) & (cells.code < end)))
        if not len(present.code):
            continue
        if one.categories is not None:
            values = [one.categories[int(code) - 1] for code in present.code]
            yield Term(one.feature.input, present.sums[1:].T.tolist() + missing, has_missing, values=values)
        else:
            cuts = list(_ranges(present, 0, len(present.code), Classes("entropy", examples.cases_per_row)))
            counts = np.add.reduceat(present.sums[1:], [0, *cuts], axis=1).T.tolist()
            edges = [one.threshold(present.code[cut - 1], present.code[cut]) for cut in cuts]
            yield Term(one.feature.input, counts + missing, has_missing, edges=edges)
    examples.run.drop(table)


def _ranges(cells: Cells, start: int, end: int, criterion: Classes, depth: int = 0) -> Iterator[int]:
    """Where to cut a run of bins, by Fayyad and Irani's rule: halve it for as long as that pays for itself in bits."""
    if end - start < 2 or depth == DEEPEST_HALVING:
        return
    running = np.cumsum(cells.sums[:, start:end], axis=1)
    whole, left = running[:, -1], running[:, :-1]
    losses = criterion.impurity(left) + criterion.impurity(whole[:, None] - left)
    best = int(np.argmax(losses <= losses.min() * (1 + 1e-10)))
    parts = np.stack([whole, left[:, best], whole - left[:, best]], axis=1)
    entropy, classes = criterion.impurity(parts) / criterion.weight(parts), criterion.freedom(parts) + 1
    cost = math.log2(end - start - 1) + math.log2(max(3 ** int(classes[0]) - 2, 1)) - classes * entropy @ [1, -1, -1]
    if criterion.cases(whole) * (entropy[0] - losses[best] / criterion.weight(whole)) > max(cost, 0):
        cut = start + best + 1
        yield from _ranges(cells, start, cut, criterion, depth + 1)
        yield cut
        yield from _ranges(cells, cut, end, criterion, depth + 1)


def _words(examples: Examples, feature: Feature) -> Term:
    run, counts = examples.run, dict[str, list[float]]()
    words = words_in(run, examples.rows, feature.column, [Sql("y"), *[Sql("w")] * examples.is_weighted])
    for word, label, weight in run.fetch("trees/bayes/word_counts", words=words, w=examples.weight, most=MOST_WORDS):
        counts.setdefault(word, [0.0] * len(examples.target.classes))[label] = weight
    if len(counts) == MOST_WORDS:
        log.info(f"Only the {MOST_WORDS:,} most common words of {feature.name} are used.")
    return Term(feature.input, [counts[word] for word in sorted(counts)], values=sorted(counts))


def _information(term: Term, weights: Floats) -> float:
    """About how many bits the feature gives about the class, for each row."""
    priors = weights / weights.sum()
    if term.means:
        overall = priors @ (term.variances + (term.means - priors @ term.means) ** 2)
        within = priors @ np.log2(term.variances)
        return float(min((np.log2(overall) - within) / 2, -priors @ np.log2(np.maximum(priors, TINY))))
    criterion, sums = Classes("entropy", 1), np.vstack([np.zeros(len(term.counts)), np.transpose(term.counts)])
    return max(float(criterion.impurity(sums.sum(axis=1)) - criterion.impurity(sums).sum()) / weights.sum(), 0.0)


def _parts(model: BayesModel) -> Parts:
    """First each class's prior, with no feature. A vocabulary gives millions of rows, so they are built by column."""
    classes = model.target.classes
    types = {"class": model.target.label_type, "feature": str, "value": str}
    types |= dict.fromkeys(("count", "probability", "mean", "deviation"), float)
    columns = {name: (kind, list[Any]()) for name, (kind, _) in by_column(types, []).items()}

    def add(values: int, **given: list[Any]) -> None:
        given["class"] = classes * values
        for name, (_, column) in columns.items():
            column += given.get(name, [None] * len(classes) * values)

    add(1, count=model.weights, probability=model.priors())
    for term in model.terms:
        feature = [term.feature.name] * len(classes)
        if term.means:
            add(1, feature=feature, mean=term.means, deviation=np.sqrt(term.variances).tolist())
        else:
            add(
                len(term.counts),
                feature=feature * len(term.counts),
                value=[name for name in term.names() for _ in classes],
                count=list(itertools.chain.from_iterable(term.counts)),
                probability=term.likelihoods(model.smoothing).ravel().tolist(),
            )
    return Parts({"line": (Kind.INTEGER, np.arange(len(columns["class"][1])) + 1), **columns}, "line")
