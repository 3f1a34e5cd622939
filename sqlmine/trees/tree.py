"""Decision trees."""

import logging
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from sqlmine.checks import Number, check_choice
from sqlmine.engine.constants import by_column
from sqlmine.engine.database import Database
from sqlmine.results.models import FilePath
from sqlmine.results.result import noting_options
from sqlmine.sources.rows import ColumnNames
from sqlmine.sources.source import Source
from sqlmine.trees.coding import Coded, choose_codes
from sqlmine.trees.conditions import rules
from sqlmine.trees.criteria import Classes, Criterion, Variance
from sqlmine.trees.examples import Examples, Roles
from sqlmine.trees.fitted import Fit, Fitted, Parts, start_training
from sqlmine.trees.growing import Grower, Limits
from sqlmine.trees.holdout import HOLDOUT, Holdout
from sqlmine.trees.routing import Bud
from sqlmine.trees.splitting import Splitter
from sqlmine.trees.target import Label, Payoff
from sqlmine.trees.tree_model import DEEPEST, Node, Split, TreeModel
from sqlmine.trees.tree_text import accuracy

log = logging.getLogger("sqlmine")

CRITERIA = ("gini", "entropy", "gain-ratio", "variance")
MOST_EXACT_ROWS = 50_000
MOST_EXACT_VALUES = 1_000_000  # rows times features, in a table that counts as small
LISTED_CATEGORIES = 100  # in a rule of the result, and in a branch that takes all other values anyway


class Tree(Fitted[TreeModel]):
    noun = "leaves"


@noting_options
def grow_tree(
    db: Database,
    source: object,
    *,
    target: str,
    features: ColumnNames | None = None,
    ignore: ColumnNames | None = None,
    categories: ColumnNames | None = None,
    criterion: str | None = None,
    splits: str = "binary",
    exact: bool = False,
    max_depth: int | None = None,
    min_leaf: int = 1,
    min_gain: float = 0.0,
    prune: bool = True,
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
) -> Tree:
    """A tree that predicts `target`, with a row for each leaf."""
    criterion = criterion and criterion.lower().replace("_", "-")
    check_choice(criterion, CRITERIA, "--criterion", or_none=True)
    check_choice(splits, ("binary", "multiway"), "--splits")
    limits = Limits(max_depth, min_leaf, min_gain, prune)
    with start_training(
        Source(db, source, where=where, **file_options),
        Roles(target, features, ignore, categories, weight, frequency, group, use_group),
        Holdout.of(holdout, trial_rows, seed),
        model,
        wants_classes=criterion != "variance" if criterion else True if payoff else None,
        payoff=payoff,
        positive=positive,
    ) as training:
        examples = training.examples
        is_small = examples.count <= min(MOST_EXACT_ROWS, MOST_EXACT_VALUES / len(examples.features))
        coded = choose_codes(training.draw, examples.features, exact or is_small)
        splitter = Splitter(_criterion(criterion, examples), min_leaf, splits == "multiway")

        def learn(some: Examples) -> Fit[TreeModel]:
            return _finish(Grower(some, coded, splitter, limits).grow(), some, coded, splitter.criterion)

        fit, evaluation = training.fit(learn)
        leaves = _leaves(fit.model)
        if max_depth is None and DEEPEST in leaves.columns["depth"][1]:
            log.warning(f"The tree was stopped at depth {DEEPEST}, the most that it may have.")
        tree = Tree(training, fit, evaluation, leaves)
    tree.write(model)
    return tree


def _criterion(name: str | None, examples: Examples) -> Criterion:
    target = examples.target
    if not target.classes:
        return Variance("variance", examples.cases_per_row)
    return Classes(name or "gini", examples.cases_per_row, np.array(target.stakes()) if target.payoff else None)


def _finish(root: Bud, examples: Examples, coded: Sequence[Coded], criterion: Criterion) -> Fit[TreeModel]:
    target, nodes = examples.target, list[Node]()
    tested: dict[int, int] = {}
    importance: defaultdict[str, float] = defaultdict(float)

    def add(bud: Bud) -> int:
        place, weight = len(nodes), float(criterion.weight(bud.sums))
        if target.classes:
            classes = bud.sums[1:].tolist()
            node = Node(int(bud.sums[0]), weight, target.classes[target.choose(classes)], classes)
        else:
            rmse = math.sqrt(criterion.impurity(bud.sums) / weight) if criterion.is_mixed(bud.sums) else 0.0
            node = Node(int(bud.sums[0]), weight, _mean(examples.centre, float(bud.sums[2]) / weight), rmse=rmse)
        nodes.append(node)
        if bud.children:
            feature = tested.setdefault(bud.feature, len(tested))
            importance[coded[bud.feature].feature.name] += bud.gain * float(criterion.stake(bud.sums))
            largest = int(np.argmax([round(float(criterion.weight(child.sums)) / weight, 9) for child in bud.children]))
            node.split = _split(
                bud, coded[bud.feature], Split(feature, list(map(add, bud.children)), bud.gain, largest)
            )
        return place

    add(root)
    model = TreeModel(target, criterion.name, [coded[number].feature.input for number in tested], nodes)
    return Fit(model, nodes[0].prediction, importance)


def _mean(centre: float, offset: float) -> float:
    """Without the last digits, which are only the rounding of the centred sum."""
    scale = max(abs(centre), abs(offset))
    return round(centre + offset, 13 - math.floor(math.log10(scale))) + 0.0 if scale else 0.0


def _split(bud: Bud, coded: Coded, split: Split) -> Split:
    """Fill in a split whose `missing` is its largest branch, which also takes whatever training did not meet."""
    missing = bud.missing
    if bud.codes and coded.categories is not None:
        rare = len(coded.categories) + 1
        missing = next((branch for branch, codes in enumerate(bud.codes) if codes[0] == 0), None)
        split.other = next((branch for branch, codes in enumerate(bud.codes) if codes[-1] == rare), split.missing)
        split.values = [[coded.categories[code - 1] for code in codes if 0 < code < rare] for codes in bud.codes]
        if len(split.values[split.other]) > LISTED_CATEGORIES:
            split.values[split.other] = []
    elif bud.cut:
        split.threshold = coded.threshold(*bud.cut)
    if missing is not None:
        split.missing, split.has_missing = missing, True
    return split


def _leaves(model: TreeModel) -> Parts:
    target, total = model.target, model.nodes[0].weight
    measures = ["accuracy", *target.columns("probability")] if target.classes else ["rmse"]
    columns = {"leaf": int, "rule": str, "prediction": target.label_type, "row_count": int, "coverage": float}
    rows = []
    for number, rule in enumerate(rules(model), 1):
        leaf = rule.leaf
        measured = [accuracy(model, leaf), *leaf.probabilities] if target.classes else [leaf.rmse]
        text = rule.text(LISTED_CATEGORIES)
        rows.append((number, text, leaf.prediction, leaf.rows, leaf.weight / total, *measured, rule.depth))
    return Parts(by_column(columns | dict.fromkeys(measures, float) | {"depth": int}, rows), "leaf")
