"""How well a model does, overall and in each group, beside always giving one answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sqlmine.engine.arrays import Floats
from sqlmine.engine.store import Row
from sqlmine.engine.values import Column, Kind, Sql
from sqlmine.errors import InputError, LimitError
from sqlmine.results.models import Model
from sqlmine.trees.examples import Examples
from sqlmine.trees.target import Label, Target
from sqlmine.trees.tree_model import TreeModel

MOST_GROUPS = 1_000


@dataclass
class Measures:
    """Each is weighted, and None where it does not apply or has no rows to go by."""

    rows: int
    accuracy: float | None = None
    profit: float | None = None  # per row, under the payoff
    selection_rate: float | None = None  # the share predicted to be of the positive class
    false_positive_rate: float | None = None
    false_negative_rate: float | None = None
    rmse: float | None = None
    mean_error: float | None = None  # the prediction less the truth


@dataclass
class Evaluation:
    overall: Measures
    baseline: Measures  # of always predicting `baseline_prediction`
    baseline_prediction: Label
    is_held_out: bool  # or else it was measured on the rows that it learned from
    trained_rows: int
    classes: list[Label]
    positive: Label | None
    confusion: list[list[float]]  # by actual class, then by predicted class
    group: str | None = None
    groups: dict[str | None, Measures] = field(default_factory=dict)


def positive_class(target: Target, named: Label | None) -> int | None:
    """The class that counts as being selected: the one named, the one that pays best, or the last."""
    if named is not None and not target.classes:
        raise InputError(f"--positive names a class, and {target.name} is taken as a number.")
    if named is not None:
        return target.find(named, "--positive")
    paying = [row[number] for number, row in enumerate(target.payoff)] or [0.0] * len(target.classes)
    return max(range(len(paying)), key=lambda number: (paying[number], number), default=None)


def evaluate(model: Model, tested: Examples, trained: Examples, usual: Label, positive: int | None) -> Evaluation:
    """`usual` is the best single answer for the rows that the model learned from."""
    target = tested.target
    if isinstance(model, TreeModel) and tested is trained and not tested.group:
        found = _from_leaves(model)
    else:
        found = _by_scoring(model, tested, usual)
    size, places = len(target.classes), {label: number for number, label in enumerate(target.classes)}
    rows: dict[str | None, int] = {}
    sums: dict[str | None, Floats] = {}
    for group, count, *rest in found:
        rows[group] = rows.get(group, 0) + count
        if target.classes:
            if group not in sums:
                sums[group] = np.zeros((size, size))
            sums[group][rest[0], places[rest[1]]] += rest[2]
        else:
            sums[group] = np.array(rest, float)
    count, total = sum(rows.values()), sum(sums.values(), np.zeros((size, size) if size else 5))
    if target.classes:
        constant = np.zeros((size, size))
        constant[:, places[usual]] = total.sum(axis=1)
    else:
        constant = total[[0, 3, 4]]

    def measures(count: int, sums: Floats) -> Measures:
        return _of_numbers(count, sums) if positive is None else _of_classes(count, sums, target.payoff, positive)

    groups = sorted(sums, key=lambda group: (group is None, group)) if tested.group else []
    return Evaluation(
        measures(count, total),
        measures(count, constant),
        usual,
        is_held_out=tested is not trained,
        trained_rows=trained.count,
        classes=target.classes,
        positive=None if positive is None else target.classes[positive],
        confusion=total.tolist() if size else [],
        group=tested.group,
        groups={group: measures(rows[group], sums[group]) for group in groups},
    )


def _by_scoring(model: Model, tested: Examples, usual: Label) -> list[Row]:
    run = tested.run
    names = ["y", *["w"] * tested.is_weighted, *["g"] * bool(tested.group)]
    inputs = {feature.name: feature.column for feature in (*tested.features, *filter(None, [tested.document]))}
    scored = model.score(run, tested.rows, [Column(name, Kind.OTHER, "") for name in names], inputs).rows
    context = {"scored": scored, "w": Sql("w" if tested.is_weighted else "1"), "has_group": bool(tested.group)}
    if tested.target.classes:
        return run.fetch("trees/confusion", **context)
    return run.fetch("trees/errors", **context, usual=float(usual))


def _from_leaves(model: TreeModel) -> list[Row]:
    """What scoring its own rows would find, which a tree has counted already."""
    root, leaves = model.nodes[0], model.leaves()
    if not model.target.classes:
        squares = sum(leaf.weight * leaf.rmse**2 for leaf in leaves)
        return [(None, root.rows, root.weight, 0, squares, 0, root.weight * root.rmse**2)]
    return [
        (None, 0 if label else leaf.rows, label, leaf.prediction, weight)
        for leaf in leaves
        for label, weight in enumerate(leaf.classes)
    ]


def check_groups(examples: Examples) -> None:
    if (
        examples.group
        and len(examples.run.fetch("trees/groups", rows=examples.rows, most=MOST_GROUPS + 1)) > MOST_GROUPS
    ):
        raise LimitError(f"--group {examples.group} has more than {MOST_GROUPS:,} values. Band them in a SELECT.")


def _of_classes(rows: int, confusion: Floats, payoff: Sequence[Sequence[float]], positive: int) -> Measures:
    total, hits = confusion.sum(), confusion[positive, positive]
    actual, selected = confusion[positive].sum(), confusion[:, positive].sum()
    return Measures(
        rows,
        accuracy=_share(np.trace(confusion), total),
        profit=_share((confusion * payoff).sum(), total) if payoff else None,
        selection_rate=_share(selected, total),
        false_positive_rate=_share(selected - hits, np.delete(confusion, positive, axis=0).sum()),
        false_negative_rate=_share(actual - hits, actual),
    )


def _of_numbers(rows: int, sums: Floats) -> Measures:
    weight, errors, squares = sums[:3]
    return Measures(rows, rmse=math.sqrt(squares / weight) if weight else None, mean_error=_share(errors, weight))


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None
