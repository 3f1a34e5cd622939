"""From points in the engine to a model, by any method."""

import logging
from collections.abc import Sequence

import numpy as np

from sqlmine.clustering import earlier
from sqlmine.clustering.birch import clustering_features
from sqlmine.clustering.choosing import Choice, compare_centres, compare_cuts
from sqlmine.clustering.encoding import Encoding, Layout, to_vectors
from sqlmine.clustering.hierarchy import Hierarchy, grow_hierarchy, is_small
from sqlmine.clustering.linkage import cut
from sqlmine.clustering.lloyd import converge, too_few_points
from sqlmine.clustering.model import ClusterModel, Round
from sqlmine.clustering.plan import MOST_CLUSTERS, Plan
from sqlmine.clustering.points import Points, Summary
from sqlmine.clustering.profiles import profile
from sqlmine.clustering.quality import for_silhouette, judge
from sqlmine.clustering.search import search, usual_restarts
from sqlmine.clustering.space import Space
from sqlmine.engine.arrays import Floats
from sqlmine.errors import InputError, LimitError

progress = logging.getLogger("sqlmine.progress")

MOST_ROUND_VALUES = 2000  # centres are kept for each round only if they are this small


def fit(space: Space, plan: Plan, init: Floats | None = None, like: ClusterModel | None = None) -> ClusterModel:
    most = len(space.sample) if space.sample.is_complete else space.size
    ks = _possible(plan.ks, most)
    space.check_room(ks[-1])
    random = np.random.default_rng(plan.seed)
    if not plan.is_hierarchy:
        return _fit_centres(space, plan, ks, random, init, like)
    leaves = None if is_small(space) and plan.leaves is None else plan.small_clusters
    space.check_room(leaves or 0)
    linkage = "divisive" if plan.method == "divisive" else plan.linkage or "ward"
    hierarchy = grow_hierarchy(space, linkage, leaves, random)
    ks, choice = _possible(ks, len(hierarchy.sizes)), None
    if len(plan.ks) > 1:
        points = hierarchy.leaves(space.encoding, space.sample.is_cosine)
        choice = compare_cuts(space.sample, points, hierarchy.merges, ks, random)
    return cut_hierarchy(hierarchy, space.encoding, choice.k if choice else ks[0], like, choice)


def cut_hierarchy(
    hierarchy: Hierarchy, encoding: Encoding, k: int, like: ClusterModel | None = None, choice: Choice | None = None
) -> ClusterModel:
    if k > len(hierarchy.sizes):
        raise InputError(
            f"Cannot cut {k:,} clusters from a hierarchy of {len(hierarchy.sizes):,} leaves. "
            + ("They are all the distinct points." if hierarchy.is_exact else "Fit it again with more --leaves.")
        )
    _possible([k], k)
    leaves, labels = hierarchy.leaves(encoding, encoding.layout is Layout.TEXT), cut(hierarchy.merges, k)
    centres, summary = leaves.group(labels)
    numbers = _numbers(encoding, centres, summary, like)
    profiles, contrasts = profile(encoding, centres, summary, numbers)
    return ClusterModel(
        "divisive" if hierarchy.linkage == "divisive" else "agglomerative",
        profiles,
        judge(centres, summary, leaves, labels),
        contrasts,
        encoding,
        to_vectors(centres, encoding),
        choice=choice,
        hierarchy=hierarchy,
        leaf_clusters=[numbers[label] for label in labels],
    )


def _fit_centres(
    space: Space,
    plan: Plan,
    ks: list[int],
    random: np.random.Generator,
    init: Floats | None,
    like: ClusterModel | None,
) -> ClusterModel:
    encoding = space.encoding
    before = earlier.carried_over(like, encoding, "--like") if like else None
    choice: Choice | None = None
    rounds: list[Round] = []

    def find_centres(sample: Points) -> Floats:
        nonlocal choice
        choice = compare_centres(sample, ks, random) if len(plan.ks) > 1 else None
        k = choice.k if choice else ks[0]
        points = clustering_features(space, plan.small_clusters, random) if plan.method == "birch" else sample
        is_alike = before is not None and len(before) == k
        return search(points, k, random, plan.restarts or usual_restarts(k), before if is_alike else None)

    def record(summary: Summary) -> None:
        progress.info(f"Round {len(rounds) + 1}: squared error {summary.error:,.7g}")
        moved = encoding.in_units(summary.centres()).tolist() if summary.sums.size <= MOST_ROUND_VALUES else None
        rounds.append(Round(len(rounds) + 1, summary.error, np.rint(summary.sizes).astype(int).tolist(), moved))

    if plan.method == "birch":
        space.check_room(plan.small_clusters)
    start, first = space.fit(find_centres) if init is None else (init, None)
    max_rounds, tolerance = plan.stopping(is_sampled=not space.sample.is_complete)
    centres, summary, stop = converge(space, start, max_rounds, tolerance, first, record, may_hurry=init is None)

    is_numbered = init is not None and like is None
    numbers = list(range(1, len(centres) + 1)) if is_numbered else _numbers(encoding, centres, summary, like)
    order = np.argsort(numbers).tolist()
    for past in rounds:
        past.sizes, past.centres = [past.sizes[i] for i in order], past.centres and [past.centres[i] for i in order]
    profiles, contrasts = profile(encoding, centres, summary, numbers)
    judged = for_silhouette(space.sample, random)
    quality = judge(centres, summary, judged, judged.nearest(centres)[0])
    vectors = to_vectors(centres, encoding)
    return ClusterModel(plan.method, profiles, quality, contrasts, encoding, vectors, rounds, stop, choice)


def _possible(ks: Sequence[int], points: int) -> list[int]:
    if ks[0] > points:
        raise too_few_points(ks[0], points)
    if ks[-1] > MOST_CLUSTERS:
        raise LimitError(f"{ks[-1]:,} clusters are past the limit of {MOST_CLUSTERS:,}.\nTry: --k {MOST_CLUSTERS}")
    return [k for k in ks if k <= points]


def _numbers(encoding: Encoding, centres: Floats, summary: Summary, like: ClusterModel | None) -> list[int]:
    """From 1 for the largest, unless an earlier model has named them."""
    if like:
        return earlier.numbers_like(like, encoding, centres)
    return [int(rank) + 1 for rank in np.argsort(np.argsort(-summary.sizes, kind="stable"))]
