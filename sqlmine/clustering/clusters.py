"""Find clusters."""

import logging
import os
from pathlib import Path
from typing import Any

from sqlmine.clustering import earlier
from sqlmine.clustering.fitting import fit
from sqlmine.clustering.lloyd import Stop
from sqlmine.clustering.model import ClusterModel
from sqlmine.clustering.plan import MOST_CLUSTERS, Ks, Plan, parse_ks
from sqlmine.clustering.reading import Shape
from sqlmine.clustering.result import Clusters, Form, cut_again
from sqlmine.engine.database import Database
from sqlmine.errors import InputError
from sqlmine.results.models import FilePath, check_model_path
from sqlmine.results.origin import Origin
from sqlmine.results.result import noting_options
from sqlmine.sources.rows import ColumnNames
from sqlmine.sources.source import Source

log = logging.getLogger("sqlmine")


@noting_options
def find_clusters(
    db: Database,
    source: object,
    *,
    k: Ks | None = None,
    method: str = "kmeans",
    features: ColumnNames | None = None,
    ignore: ColumnNames | None = None,
    categories: ColumnNames | None = None,
    scale: bool | None = None,
    row: str | None = None,
    feature: str | None = None,
    value: str | None = None,
    absent: str | None = None,
    text: str | None = None,
    max_words: int | None = None,
    seed: int = 0,
    init: object = None,
    like: object = None,
    restarts: int | None = None,
    max_rounds: int | None = None,
    tolerance: float | None = None,
    linkage: str | None = None,
    leaves: int | None = None,
    cut: int | None = None,
    details: bool = False,
    long: bool = False,
    model: FilePath | None = None,
    where: str | None = None,
    **file_options: Any,
) -> Clusters:
    """Group a table's rows, the rows of long form (`row`, `feature`, `value`), or the documents in `text`.

    With `cut`, the source is a model that has a hierarchy, which is cut into that many clusters.
    """
    if model is not None:
        check_model_path(model)
    old = None if like is None else earlier.cluster_model(like, "--like")
    shape = Shape(features, ignore, categories, scale, row, feature, value, absent, text, max_words)
    if cut is not None:
        if shape != Shape() or any(v is not None for v in (k, init, where, linkage, leaves, restarts, max_rounds)):
            raise InputError("--cut reads a saved hierarchy and fits nothing. Leave out --k and the flags that fit.")
        is_file = isinstance(source, str | os.PathLike)
        origin = Origin(str(source), (Path(str(source)).expanduser(),)) if is_file else Origin("the model")
        clusters = cut_again(db, earlier.cluster_model(source, "With --cut, SOURCE"), cut, origin, details, long, old)
    else:
        given = None if init is None else earlier.read_init(db, init)
        plan = Plan(_ks(k, given, old), method, seed, linkage, leaves, restarts, max_rounds, tolerance)
        plan.check_method("--init", given, ("kmeans",))
        with Source(db, source, where=where, **file_options).open() as rows:
            data = shape.read(rows)
            fitted = sample = None
            if data.size:
                space = data.space(k=min(plan.ks[-1], MOST_CLUSTERS), seed=seed)
                fitted = fit(space, plan, earlier.given_centres(given, space.encoding) if given else None, old)
                sample = space.sample
                _tell(fitted, plan)
            else:
                log.warning("There are no rows to cluster. Check the source and --where.")
            clusters = Clusters(
                db, rows.run, rows.origin, Form(data.layout, data.inputs, details, long), fitted, sample
            )
    if model is not None:
        clusters.write(model)
    return clusters


def _ks(k: Ks | None, given: ClusterModel | list[earlier.Centre] | None, old: ClusterModel | None) -> tuple[int, ...]:
    if given is None:
        return parse_ks(k if k is not None else len(old.clusters) if old else "auto")
    count = len(given.clusters if isinstance(given, ClusterModel) else given)
    if k is not None and parse_ks(k) != (count,):
        raise InputError(f"--init gives {count:,} centres, and --k is {k}. Leave --k out.")
    return (count,)


def _tell(model: ClusterModel, plan: Plan) -> None:
    if choice := model.choice:
        tried = [trial.k for trial in choice.trials]
        is_at_edge = choice.k == plan.ks[-1] and choice.has_structure
        advice = " That is the highest tried, so a wider range may do better." if is_at_edge else ""
        log.info(f"Of k from {tried[0]} to {tried[-1]}, {choice.k} has the best silhouette.{advice}")
    if ending := model.ending():
        is_cut_short = model.stop is Stop.MAX_ROUNDS and plan.method == "kmeans"
        log.log(logging.WARNING if is_cut_short else logging.INFO, ending)
    if caution := model.caution():
        log.warning(caution)
