"""The features compete to split each node of a level."""

import math
from typing import NamedTuple

import numpy as np

from sqlmine.engine.arrays import Flags, Floats
from sqlmine.trees.criteria import TINY, Criterion
from sqlmine.trees.histograms import Cells
from sqlmine.trees.splitting import TIE, Proposal


class Winner(NamedTuple):
    feature: int
    cells: Cells  # the node's own, with the branch of each in place of its node
    gain: float
    margin: float


class Contest:
    """Features may enter in any order. A tie goes to the one with the lower number."""

    def __init__(
        self, criterion: Criterion, totals: Floats, is_open: Flags, features: int, min_gain: float, prune: bool
    ) -> None:
        self._is_open, self._min_gain, self._prune = is_open, min_gain, prune
        self._by_ratio = criterion.name == "gain-ratio"
        self._stake, self._impurity = criterion.stake(totals), np.maximum(criterion.impurity(totals), TINY)
        # Larger nodes must show more, as under the Bayesian information criterion.
        self._bar = math.log(10 * features) + np.log(np.maximum(criterion.cases(totals), 1)) / 2
        self._best, self._leader = np.full(len(is_open), -np.inf), np.full(len(is_open), -1)
        self.winners: dict[int, Winner] = {}

    def enter(self, number: int, cells: Cells, proposal: Proposal) -> None:
        margin, gain = proposal.evidence - proposal.search - self._bar, proposal.gain / self._stake
        score = self._score(proposal, margin)
        is_ahead = score > self._best + np.where(number < self._leader, -TIE, TIE)
        is_better = self._is_open & (gain >= self._min_gain - TIE) & is_ahead
        for node in np.flatnonzero(is_better).tolist():
            span = cells.span(node)
            own = Cells(proposal.branch[span].copy(), cells.code[span].copy(), cells.sums[:, span].copy())
            self.winners[node] = Winner(number, own, float(gain[node]), float(margin[node]))
        self._best[is_better], self._leader[is_better] = score[is_better], number

    def gain_to_beat(self) -> Floats:
        """By node. A ratio can be high at any gain."""
        return np.asarray(np.maximum(self._best, 0) * self._impurity * (not self._by_ratio))

    def _score(self, proposal: Proposal, margin: Floats) -> Floats:
        """Under pruning, each feature first gives up what chance would gain from its many values."""
        score = np.maximum(proposal.gain, 0) / self._impurity
        if self._by_ratio:
            score = score / np.maximum(proposal.balance, TINY)
        if self._prune:
            earned = np.minimum((proposal.evidence - proposal.search) / np.maximum(proposal.statistic / 2, 1), 1)
            score = np.where(margin > 0, score * earned, margin)
        return np.where(np.isfinite(proposal.gain), score, -np.inf)
