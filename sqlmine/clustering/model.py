"""Clusters as plain data: the model file."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import msgspec
import numpy as np

from sqlmine.clustering import assigning
from sqlmine.clustering.choosing import Choice
from sqlmine.clustering.encoding import Encoding, Layout, Vector, to_matrix
from sqlmine.clustering.hierarchy import Hierarchy
from sqlmine.clustering.lloyd import Stop
from sqlmine.clustering.points import as_dense
from sqlmine.clustering.profiles import Contrasts, Profile
from sqlmine.clustering.quality import Quality
from sqlmine.engine.arrays import Floats
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Sql
from sqlmine.results.models import Input, Model, Scored
from sqlmine.wording import counted


class Round(msgspec.Struct):
    """One pass: the error and sizes once the rows were assigned, and where the centres then moved to."""

    number: int
    sse: float
    sizes: list[int]
    centres: list[list[float]] | None  # in the source's units; None if they are too many to keep


class ClusterModel(Model):
    """Clusters are listed in the order that settles ties, which `by_number` puts right for reading."""

    kind: ClassVar[str] = "clusters"

    method: str
    clusters: list[Profile]
    quality: Quality
    contrasts: Contrasts
    encoding: Encoding
    centres: list[Vector]
    rounds: list[Round] = msgspec.field(default_factory=list)
    stop: Stop | None = None
    choice: Choice | None = None
    hierarchy: Hierarchy | None = None
    leaf_clusters: list[int] = msgspec.field(default_factory=list)  # the cluster of each leaf of the hierarchy

    def __post_init__(self) -> None:
        numbers, tree = self.numbers, self.hierarchy
        if not numbers or len(set(numbers)) != len(self.centres) or len(numbers) != len(self.centres):
            raise ValueError("its clusters and centres disagree")
        vectors = [*self.centres, *([*tree.positions, *(tree.means or ()), *(tree.known or ())] if tree else ())]
        if not all(vector.fits(self.encoding.width) for vector in vectors):
            raise ValueError("a centre does not fit its dimensions")
        if tree and (len(self.leaf_clusters) != len(tree.positions) or set(self.leaf_clusters) != set(numbers)):
            raise ValueError("its leaves and clusters disagree")

    @property
    def numbers(self) -> list[int]:
        return [profile.cluster for profile in self.clusters]

    @property
    def by_number(self) -> list[int]:
        """The places of the clusters, from the lowest number up."""
        return [int(place) for place in np.argsort(self.numbers)]

    def coordinates(self) -> Floats:
        return as_dense(to_matrix(self.centres, self.encoding.width))

    def inputs(self) -> Sequence[Input]:
        return self.encoding.inputs

    def outputs(self) -> Sequence[str]:
        return ["cluster"]

    def score(self, run: Run, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Scored:
        return Scored(assigning.assigned(run, self.targets(), rows, kept, inputs))

    def show(self, format: str, dialect: Dialect) -> str:
        if format == "sql":
            return assigning.printed(dialect, self.targets())
        lines = [self.headline(), ""]
        for profile in (self.clusters[place] for place in self.by_number):
            apart = "" if profile.gap is None else f", {profile.gap:.4g} from cluster {profile.nearest}"
            lines.append(f"Cluster {profile.cluster}: {profile.size:,} rows, spread {profile.spread:.4g}{apart}")
            lines.append(f"  {profile.description}")
        return "\n".join([*lines, "", self.verdict(), *filter(None, [self.ending(), self.caution()])]) + "\n"

    def headline(self) -> str:
        rows, k = sum(profile.size for profile in self.clusters), len(self.clusters)
        method = self.method
        if self.hierarchy:
            method += f" ({self.hierarchy.linkage})" if method == "agglomerative" else ""
            method += "" if self.hierarchy.is_exact else f" over {len(self.leaf_clusters):,} small clusters"
        noun = "documents" if self.encoding.layout is Layout.TEXT else "rows"
        return f"{counted(k, 'cluster')} of {rows:,} {noun}, by {method}."

    def verdict(self) -> str:
        quality = self.quality
        parts = [f"Squared error {quality.sse:,.7g}"]
        if quality.silhouette is not None:
            parts.append(f"silhouette {'' if quality.is_exact else 'about '}{quality.silhouette:.3f}")
        if quality.davies_bouldin is not None:
            parts.append(f"Davies-Bouldin {quality.davies_bouldin:.3f}")
        return ", ".join([*parts, f"size balance {quality.balance:.3g}."])

    def ending(self) -> str | None:
        """Why the rounds stopped."""
        rounds = counted(len(self.rounds), "round")
        if self.stop is Stop.MAX_ROUNDS:
            return f"Stopped at --max-rounds, after {rounds}, while rows were still changing cluster."
        if self.stop is Stop.TOLERANCE:
            return f"Assignments settled after {rounds}, to within --tolerance: a few rows on borders could still move."
        return self.stop and f"Assignments settled after {rounds}."

    def caution(self) -> str | None:
        if self.choice is None or self.choice.has_structure:
            return None
        return (
            "The data has no more structure than a shapeless cloud, in which as many clusters reach a silhouette of "
            f"{self.choice.cloud_silhouette:.3f}. These clusters are slices of it, not natural groups."
        )

    def targets(self) -> assigning.Targets:
        vectors, numbers = (
            (self.hierarchy.positions, self.leaf_clusters) if self.hierarchy else (self.centres, self.numbers)
        )
        return assigning.Targets(self.encoding, to_matrix(vectors, self.encoding.width), numbers)
