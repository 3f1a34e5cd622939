"""Cluster people by the item clusters that they like, and items by the people clusters that like them."""

import logging

import numpy as np

from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.search import search
from sqlmine.clustering.sparse import SparseSpace
from sqlmine.engine.arrays import Floats
from sqlmine.engine.constants import constants
from sqlmine.engine.values import Kind, Sql, Table
from sqlmine.recommend.ranking import Audience, from_lists
from sqlmine.recommend.training import Training

log = logging.getLogger("sqlmine")
progress = logging.getLogger("sqlmine.progress")

MOST_ROUNDS = 100
RESTARTS = 3
BLOCK_SHRINKAGE = 10  # ratings of no effect that each block is averaged with
# Members were placed to suit the very ratings that the blocks then average, which flatters the blocks.
TRUST = 0.4


class CoClusters:
    """`people` and `things` have a member and its cluster, from 1."""

    def __init__(self, training: Training, k: int, seed: int) -> None:
        self._training, self._run, self._k, self._seed = training, training.run, k, seed
        self._has_ratings = training.biases is not None
        run = self._run
        self.people = self._start(run.store("recommend/clusters/vectors", tastes=training.tastes))
        profiles = self._profiles("i", self.people)
        self.things = self._start(run.store("recommend/clusters/profile_vectors", profiles=profiles))
        for self.rounds in range(1, MOST_ROUNDS + 1):
            self.people, people_moved = self._move("u", self.people, self.things)
            self.things, things_moved = self._move("i", self.things, self.people)
            progress.info(f"Round {self.rounds}: {people_moved:,} people and {things_moved:,} items moved")
            if not people_moved + things_moved:
                break
        else:
            log.warning(f"Stopped after {MOST_ROUNDS} rounds, with {people_moved + things_moved:,} still moving.")
        self._blocks = self._effects()

    def recommend(self, audience: Audience) -> Sql:
        run, training = self._run, self._training
        context = {
            "members": self.things,
            "blocks": self._blocks,
            "items": training.items,
            "users": training.active_users,
        }
        members = run.view("recommend/clusters/members", people=self.people, audience=audience.users)
        return from_lists(training, audience, members, run.store("recommend/clusters/lists", **context))

    def predict(self, pairs: Sql) -> Sql:
        context = {"people": self.people, "things": self.things, "blocks": self._blocks}
        return self._run.store("recommend/clusters/predicted", pairs=pairs, **context)

    def _start(self, vectors: Table) -> Table:
        """k-means on vectors of member, feature and amount."""
        run, layout = self._run, Layout.UNKNOWN if self._has_ratings else Layout.ZERO
        space = SparseSpace.of_lines(run, vectors, run.describe(vectors), layout, k=self._k, seed=self._seed)
        centres = search(space.sample, min(self._k, len(space.sample)), np.random.default_rng(self._seed), RESTARTS)
        return run.store("recommend/clusters/started", assignments=space.assignments(centres))

    def _profiles(self, key: str, others: Table) -> Table:
        return self._run.store("recommend/clusters/profiles", tastes=self._training.tastes, key=Sql(key), others=others)

    def _sums(self, profiles: Table, members: Table) -> tuple[Floats, Floats]:
        """Rows and summed weights, by cluster and cluster of the other side."""
        sums = np.zeros((2, self._k, self._k))
        for own, other, rows, total in self._run.fetch("recommend/clusters/blocks", profiles=profiles, members=members):
            sums[:, own - 1, other - 1] = float(rows), float(total)
        return sums[0], sums[1]

    def _move(self, key: str, members: Table, others: Table) -> tuple[Table, int]:
        """Each step lowers the squared error of ratings, or raises the likelihood of purchases, so it ends."""
        run, profiles = self._run, self._profiles(key, others)
        rows, totals = self._sums(profiles, members)
        if self._has_ratings:
            means = np.round(totals / (rows + BLOCK_SHRINKAGE))
            per_row, per_weight = means**2, -2 * means
        else:
            shares = (rows + 0.01) / (rows + 0.01).sum(axis=1, keepdims=True)
            per_row, per_weight = np.round(-1e6 * np.log(shares)), np.zeros_like(rows)
        in_use = (np.flatnonzero(rows.sum(axis=1)) + 1).tolist()
        columns = {"feature": np.arange(self._k) + 1}
        for cluster in in_use:
            columns |= {f"per_row_{cluster}": per_row[cluster - 1], f"per_weight_{cluster}": per_weight[cluster - 1]}
        costs = constants(run, "costs", {name: (Kind.INTEGER, values.astype(int)) for name, values in columns.items()})
        moved = run.store("recommend/clusters/moved", profiles=profiles, costs=costs, members=members, clusters=in_use)
        run.drop(profiles, costs, members)
        return moved, int(run.fetch_one("recommend/clusters/moves", members=moved)[0])

    def _effects(self) -> Table:
        """What each block adds to a rating, or multiplies an item's popularity by."""
        rows, totals = self._sums(self._profiles("u", self.things), self.people)
        expected = np.outer(rows.sum(axis=1), rows.sum(axis=0)) / rows.sum()
        effect = TRUST * totals / (rows + BLOCK_SHRINKAGE) if self._has_ratings else (rows + 1) / (expected + 1)
        people, things = (np.indices(effect.shape) + 1).reshape(2, -1)
        places = {"people": (Kind.INTEGER, people), "things": (Kind.INTEGER, things)}
        return constants(self._run, "blocks", {**places, "effect": (Kind.FLOAT, effect.ravel())})
