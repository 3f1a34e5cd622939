"""A model's clusters as the table that a result holds."""

from typing import Any

import numpy as np

from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.model import ClusterModel
from sqlmine.clustering.profiles import as_held, label
from sqlmine.engine.constants import Columns
from sqlmine.engine.values import Kind
from sqlmine.results.models import Holds, Input

_KINDS = {
    "cluster": Kind.INTEGER,
    "size": Kind.INTEGER,
    "sse": Kind.FLOAT,
    "spread": Kind.FLOAT,
    "nearest": Kind.INTEGER,
    "gap": Kind.FLOAT,
    "description": Kind.TEXT,
}
_HELD = {Holds.NUMBER: Kind.FLOAT, Holds.DATE: Kind.DATE, Holds.TIMESTAMP: Kind.TIMESTAMP}


def cluster_columns(
    model: ClusterModel | None, layout: Layout, inputs: list[Input], details: bool, long: bool
) -> Columns:
    """Without a model, the same columns and no rows."""
    names = list(_KINDS) if details else ["cluster", "size", "sse"]
    if layout is not Layout.COLUMNS and not details and not long:
        names.append("description")
    profiles = [model.clusters[place] for place in model.by_number] if model else []
    centres: dict[str, tuple[Kind, Any]] = {}
    if long:
        places, features, values = _long_centres(model) if model else ([], [], [])
        profiles = [profiles[place] for place in places]
        centres = {"feature": (Kind.TEXT, features), "centre": (Kind.FLOAT, values)}
    elif layout is Layout.COLUMNS:
        by_name = feature_centres(model) if model else {}
        taken = {wanted.name.lower() for wanted in inputs}
        for wanted in inputs:
            name = wanted.name
            while name.lower() in names or (name != wanted.name and name.lower() in taken):
                name += "_centre"
            centres[name] = _HELD.get(wanted.holds, Kind.TEXT), by_name.get(wanted.name, [])
    return {**{name: (_KINDS[name], [getattr(profile, name) for profile in profiles]) for name in names}, **centres}


def feature_centres(model: ClusterModel) -> dict[str, list[Any]]:
    """Each column's centre in each cluster, by number: a mean in its own units, or the commonest category."""
    encoding, centres = model.encoding, _in_units(model)
    dimensions: dict[str, list[int]] = {wanted.name: [] for wanted in encoding.inputs}
    for dimension, name in enumerate(encoding.names):
        dimensions[name].append(dimension)
    found: dict[str, list[Any]] = {}
    for wanted in encoding.inputs:
        own = dimensions[wanted.name]
        if wanted.holds.is_ordered:
            values = centres[:, own[0]].tolist()
            found[wanted.name] = [None if np.isnan(value) else as_held(value, wanted.holds) for value in values]
        else:
            shares = np.nan_to_num(centres[:, own]).round(9)
            found[wanted.name] = [encoding.levels[own[row.argmax()]] if row.any() else None for row in shares]
    return found


def _in_units(model: ClusterModel) -> np.ndarray:
    centres = model.encoding.in_units(model.coordinates())
    for place, profile in enumerate(model.clusters):
        centres[place, profile.blanks] = np.nan
    return centres[model.by_number]


def _long_centres(model: ClusterModel) -> tuple[Any, list[str], Any]:
    """A sparse centre lists only the features that its cluster has."""
    centres, encoding = _in_units(model), model.encoding
    is_listed = ~np.isnan(centres)
    if encoding.layout in (Layout.ZERO, Layout.TEXT):
        is_listed &= centres != 0
    places, dimensions = np.nonzero(is_listed)
    return places, [label(encoding, dimension) for dimension in dimensions.tolist()], centres[places, dimensions]
