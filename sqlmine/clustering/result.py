"""Clusters as a result: a row for each, the model, and what a picture of them needs."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from sqlmine.checks import whole_number
from sqlmine.clustering.choosing import Choice
from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.fitting import cut_hierarchy
from sqlmine.clustering.linkage import Merge
from sqlmine.clustering.model import ClusterModel, Round
from sqlmine.clustering.plan import parse_ks
from sqlmine.clustering.points import Points
from sqlmine.clustering.profiles import Contrasts, Profile
from sqlmine.clustering.projection import principal_axes
from sqlmine.clustering.quality import Quality
from sqlmine.clustering.tables import cluster_columns
from sqlmine.engine.constants import constants
from sqlmine.engine.database import Database
from sqlmine.engine.run import Run, start_run
from sqlmine.engine.values import Sql
from sqlmine.errors import GuardError, InputError
from sqlmine.results.models import FilePath, Input
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result

MAP_POINTS = 2000


class Spot(NamedTuple):
    x: float
    y: float
    cluster: int


class Map(NamedTuple):
    """A sample and the centres, along the two directions in which the sample varies most. It names no row."""

    points: list[Spot]
    centres: list[Spot]


class Form(NamedTuple):
    """The columns of the result."""

    layout: Layout
    inputs: list[Input]
    details: bool
    long: bool


class Clusters(Result):
    noun = "clusters"

    def __init__(
        self, db: Database, run: Run, origin: Origin, form: Form, model: ClusterModel | None, sample: Points | None
    ) -> None:
        table = constants(run, "clusters", cluster_columns(model, *form), is_result=True)
        order = [Sql("cluster"), Sql("feature")] if form.long else [Sql("cluster")]
        rows = sum(profile.size for profile in model.clusters) if model else 0
        super().__init__(db, run, table, order=order, origin=origin, source_rows=rows)
        self.form, self._model = form, model
        self._sample = sample and sample.thinned(MAP_POINTS, np.random.default_rng(0))
        if form.long:
            self.noun = "centre values"

    @property
    def model(self) -> ClusterModel:
        if self._model is None:
            raise GuardError(f"{self.origin.title} gave no rows, so there is no model. Check the source and --where.")
        return self._model

    @property
    def profiles(self) -> list[Profile]:
        return [self.model.clusters[place] for place in self.model.by_number]

    @property
    def contrasts(self) -> Contrasts:
        """With a row for each of `profiles`."""
        found = self.model.contrasts
        return Contrasts(found.features, [found.differences[place] for place in self.model.by_number])

    @property
    def quality(self) -> Quality:
        return self.model.quality

    @property
    def rounds(self) -> list[Round]:
        return self.model.rounds

    @property
    def choice(self) -> Choice | None:
        return self.model.choice

    @property
    def merges(self) -> list[Merge]:
        return self.model.hierarchy.merges if self.model.hierarchy else []

    @cached_property
    def map(self) -> Map:
        model = self.model
        sample, targets = self._sample, model.targets()
        assert sample is not None
        mean, axes = principal_axes(sample, 2, np.random.default_rng(0))
        axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
        numbers = [targets.numbers[place] for place in sample.nearest(targets.positions)[0]]
        points, centres = ((values @ axes - mean @ axes).T.tolist() for values in (sample.values, model.coordinates()))
        return Map(
            list(map(Spot, *points, numbers)), sorted(map(Spot, *centres, model.numbers), key=lambda s: s.cluster)
        )

    def write(self, path: FilePath) -> None:
        """Save the model, for `predict`, `show`, `--like` and `--cut`."""
        self.model.write(path, self.origin)

    def cut(self, k: int) -> "Clusters":
        """The same hierarchy as k clusters. The source is not read."""
        return cut_again(self.db, self.model, k, self.origin, self.form.details, self.form.long)


def cut_again(
    db: Database,
    model: ClusterModel,
    k: int,
    origin: Origin,
    details: bool,
    long: bool,
    like: ClusterModel | None = None,
) -> Clusters:
    if model.hierarchy is None:
        raise InputError(
            f"A {model.method} model has no hierarchy to cut. Fit one with --method agglomerative or --method divisive."
        )
    (k,) = parse_ks(whole_number(k, "--cut"), "--cut")
    encoding = model.encoding
    db.check_open()
    with start_run(db.local) as run:
        leaves = model.hierarchy.leaves(encoding, encoding.layout is Layout.TEXT)
        form = Form(encoding.layout, encoding.inputs, details, long)
        return Clusters(db, run, origin, form, cut_hierarchy(model.hierarchy, encoding, k, like), leaves)
