"""Brute force: every split of a node's rows, and a walk that hands each node its rows."""

import itertools
import math
from collections import Counter

import sqlmine
from tests.helpers import rows_of


def impurity(rows, criterion):
    total = sum(row.get("w", 1) for row in rows)
    if criterion == "variance":
        mean = sum(row["y"] * row.get("w", 1) for row in rows) / total
        return sum((row["y"] - mean) ** 2 * row.get("w", 1) for row in rows) / total
    weights = Counter()
    for row in rows:
        weights[row["y"]] += row.get("w", 1) / total
    return sum(p * (1 - p) if criterion == "gini" else -p * math.log2(p) for p in weights.values())


def gain(parts, criterion):
    weights = [sum(row.get("w", 1) for row in part) for part in parts]
    after = sum(weight * impurity(part, criterion) for weight, part in zip(weights, parts, strict=True))
    return impurity(list(itertools.chain(*parts)), criterion) - after / sum(weights)


def best_gain(rows, features, criterion, min_leaf=1):
    """None if there is no split."""
    gains = []
    for name in features:
        values = {row[name] for row in rows}
        if any(isinstance(value, str) for value in values):
            sides = (set(side) for size in range(1, len(values)) for side in itertools.combinations(values, size))
        else:
            ordered = sorted(values - {None})
            sides = ({*ordered[:cut], *extra} for cut in range(len(ordered) + 1) for extra in ([], [None]))
        for side in sides:
            parts = [[row for row in rows if (row[name] in side) == is_in] for is_in in (True, False)]
            if min(map(len, parts)) >= min_leaf:
                gains.append(gain(parts, criterion))
    return max(gains, default=None)


def branch_of(model, split, row):
    feature = model.features[split.feature]
    value = row[feature.name]
    if value is None:
        return split.missing
    if feature.holds.is_ordered:
        return int(split.threshold is None or value > split.threshold)
    return next((branch for branch, values in enumerate(split.values) if value in values), split.other)


def walk(model, rows, node=None):
    """Each node, with the rows in it, and those in each of its branches."""
    node = node or model.nodes[0]
    branches = list(model.branches(node))
    parts = [[row for row in rows if branch_of(model, split, row) == branch] for split, branch, _ in branches]
    yield node, rows, parts
    for (_, _, child), part in zip(branches, parts, strict=True):
        yield from walk(model, part, child)


def exported(model):
    """The function that the model's Python defines."""
    names = {}
    exec(sqlmine.show_model(model, format="python"), names)
    return names["predict"]


def predictions(db, source, model, **options):
    rows = rows_of(sqlmine.predict(db, source, model=model, **options))
    return [row["prediction"] for row in sorted(rows, key=lambda row: row.get("id", 0))]
