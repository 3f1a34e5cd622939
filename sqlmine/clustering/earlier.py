"""Centres that come from outside: those of `--init`, and the model of `--like`."""

import os
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np

from sqlmine.clustering.encoding import Encoding, Layout
from sqlmine.clustering.model import ClusterModel
from sqlmine.clustering.points import Points, unit_length
from sqlmine.clustering.profiles import EPOCH
from sqlmine.clustering.space import LARGEST_VALUE
from sqlmine.engine.arrays import Floats
from sqlmine.engine.database import Database
from sqlmine.errors import InputError
from sqlmine.results.models import Holds, load_model
from sqlmine.results.result import Result
from sqlmine.sources.source import Source

Centre = Sequence[Any] | Mapping[str, Any]  # values in the order of the features, or by their names


def cluster_model(model: object, flag: str) -> ClusterModel:
    if isinstance(model, str | os.PathLike):
        model = load_model(model, {ClusterModel.kind: ClusterModel})
    found = getattr(model, "model", model)
    if not isinstance(found, ClusterModel):
        raise InputError(f"{flag} takes a model of clusters or the name of its file, not a {type(model).__name__}.")
    return found


def read_init(db: Database, init: Any) -> ClusterModel | list[Centre]:
    """From text such as `1,1;0,2`, lists, a model, or any source with a row per centre."""
    if isinstance(init, ClusterModel | Result) or (isinstance(init, str | os.PathLike) and _is_json(init)):
        return cluster_model(init, "--init")
    centres: list[Centre]
    if isinstance(init, str) and not set(init) - set("0123456789+-.eE,; "):
        centres = [centre.split(",") for centre in init.split(";") if centre.strip()]
    elif isinstance(init, list | tuple | np.ndarray):
        centres = [
            centre if isinstance(centre, Mapping) else np.atleast_1d(np.array(centre, object)).tolist()
            for centre in init
        ]
    else:
        with Source(db, init).open() as rows:
            relation = rows.read({column.name: column for column in rows.columns})
            found = rows.run.fetch("clustering/given_centres", rows=relation.sql)
            centres = [dict(zip((column.name for column in relation.columns), row, strict=True)) for row in found]
    if not centres:
        raise InputError('--init holds no centres.\nTry: --init "1,1;0,2"')
    return centres


def given_centres(given: ClusterModel | list[Centre], encoding: Encoding) -> Floats:
    if isinstance(given, ClusterModel):
        return carried_over(given, encoding, "--init")[given.by_number]
    centres = encoding.coordinates(np.array([_values(centre, encoding) for centre in given]))
    return unit_length(centres) if encoding.layout is Layout.TEXT else centres


def carried_over(model: ClusterModel, encoding: Encoding, flag: str) -> Floats:
    """A model's centres as coordinates of today's data, whose features and scales may differ."""
    old = model.encoding
    places = {key: place for place, key in enumerate(zip(old.names, old.levels, strict=True))}
    found = np.array([places.get(key, -1) for key in zip(encoding.names, encoding.levels, strict=True)])
    if (found < 0).all() or old.layout is not encoding.layout:
        raise InputError(
            f"The model of {flag} was fitted to other features ({', '.join(i.name for i in old.inputs[:8])}), "
            f"or to another kind of data. Give a model of this data, or leave {flag} out."
        )
    centres = encoding.coordinates(np.where(found < 0, np.nan, old.in_units(model.coordinates())[:, found]))
    return unit_length(centres) if encoding.layout is Layout.TEXT else centres


def numbers_like(model: ClusterModel, encoding: Encoding, centres: Floats) -> list[int]:
    """Pair new clusters with old so that the centres move least. A cluster left over gets an unused number."""
    from scipy.optimize import linear_sum_assignment

    moves = Points(centres, np.ones(len(centres))).distances(carried_over(model, encoding, "--like"))
    paired = dict(zip(*(side.tolist() for side in linear_sum_assignment(np.sqrt(moves))), strict=True))
    old = model.numbers
    unused = iter(range(max(old) + 1, max(old) + 1 + len(centres)))
    return [old[paired[place]] if place in paired else next(unused) for place in range(len(centres))]


def _is_json(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".json")


def _values(centre: Centre, encoding: Encoding) -> list[float]:
    is_table = encoding.layout is Layout.COLUMNS
    names = [wanted.name for wanted in encoding.inputs] if is_table else encoding.names
    listed = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
    if not isinstance(centre, Mapping):
        if len(centre) != len(names):
            raise InputError(
                f"A centre of --init has {len(centre)} values, and needs one for each of the {len(names):,} features: "
                f"{listed}. Correct it, or choose the features with --features."
            )
        centre = dict(zip(names, centre, strict=True))
    if is_table:
        folded = {str(name).lower(): value for name, value in centre.items()}
        if lacking := [name for name in names if name.lower() not in folded]:
            raise InputError(f'--init gives no value for "{lacking[0]}". It needs one for each of {listed}.')
        centre = {n: folded.get(f"{n.lower()}_centre", centre.get(n, folded[n.lower()])) for n in names}
    holds = {wanted.name: wanted.holds for wanted in encoding.inputs} if is_table else {}
    return [
        _number(centre.get(name), name, level, holds.get(name, Holds.NUMBER))
        for name, level in zip(encoding.names, encoding.levels, strict=True)
    ]


def _number(value: Any, name: str, level: str | None, holds: Holds) -> float:
    if value is None:
        return np.nan
    if level is not None:
        return float((str(value).lower() if isinstance(value, bool) else str(value)) == level)
    if isinstance(value, date):
        moment = value.replace(tzinfo=None) if isinstance(value, datetime) else datetime.combine(value, time())
        return (moment - EPOCH) / (timedelta(days=1) if holds is Holds.DATE else timedelta(microseconds=1))
    try:
        if abs(number := float(value)) <= LARGEST_VALUE:
            return number
    except (TypeError, ValueError):
        pass
    raise InputError(f'--init gives {value!r} for "{name}", which needs a number.')
