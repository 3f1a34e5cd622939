"""Grow a tree level by level, then cut back what its data does not support."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sqlmine.engine.arrays import Floats
from sqlmine.errors import InputError, LimitError
from sqlmine.trees.coding import Coded, store_codes
from sqlmine.trees.criteria import TINY, Criterion
from sqlmine.trees.examples import Examples
from sqlmine.trees.histograms import MOST_ROWS_BY_VALUE, Cells, best_cuts, count_cells
from sqlmine.trees.routing import Bud, Router
from sqlmine.trees.splitting import TIE, Proposal, Splitter
from sqlmine.trees.tree_model import DEEPEST

progress = logging.getLogger("sqlmine.progress")

MOST_NODES = 500_000
MOST_SUMS_KEPT = 4_000_000  # of a level's histograms, so that the next need count only the smaller siblings
FREE_LEVELS = 2  # near the root, several splits in a row may be on trial


@dataclass(frozen=True)
class Limits:
    max_depth: int | None
    min_leaf: int
    min_gain: float
    prune: bool

    def __post_init__(self) -> None:
        if self.max_depth is not None and not 0 <= self.max_depth <= DEEPEST:
            raise InputError(f"--max-depth takes 0 to {DEEPEST}, not {self.max_depth}.")
        if self.min_leaf < 1:
            raise InputError(f"--min-leaf is a count of rows, at least 1, not {self.min_leaf}.")
        if not self.min_gain >= 0:
            raise InputError(f"--min-gain must be at least 0, not {self.min_gain}.")

    @property
    def depth(self) -> int:
        return DEEPEST if self.max_depth is None else self.max_depth


class Level(NamedTuple):
    """The nodes that the engine counts, then those whose sums are a parent's less a counted sibling's."""

    buds: list[Bud]
    parents: list[int]  # in the level above
    siblings: list[int]

    @property
    def counted(self) -> int:
        return len(self.buds) - len(self.parents)


class Grower:
    def __init__(self, examples: Examples, coded: Sequence[Coded], splitter: Splitter, limits: Limits) -> None:
        self.examples, self.coded, self.splitter, self.limits = examples, coded, splitter, limits
        self.criterion: Criterion = splitter.criterion
        self._above: dict[int, Cells] = {}
        # Only counts subtract exactly, and only whole codes line up.
        is_counted = bool(examples.target.classes) and not examples.is_weighted
        self._can_subtract = is_counted and not any(one.is_exact for one in coded)

    def grow(self) -> Bud:
        root = Bud(np.array([float(self.examples.count)]))
        router = Router(self.examples, self.coded, store_codes(self.examples, self.coded), root)
        level, nodes = Level([root], [], []), 1
        while level.buds:
            start = time.perf_counter()
            self._split(level, router)
            born = sum(len(bud.children) for bud in level.buds)
            if (seconds := time.perf_counter() - start) >= 0.1:
                progress.info(f"Depth {level.buds[0].depth + 1}: {born:,} nodes, {seconds:.1f} s")
            if (nodes := nodes + born) > MOST_NODES:
                raise LimitError(f"The tree has passed {MOST_NODES:,} nodes.\nTry: --max-depth 16, or --min-leaf 100")
            level = self._next(level)
            if level.buds:
                router.descend(level.buds)
        router.close()
        if self.limits.prune:
            _prune(root)
        return root

    def _histograms(self, level: Level, router: Router) -> Iterator[tuple[int, Cells]]:
        """In the features' order, which settles ties."""
        rows, sizes = router.rows(level.counted), np.array([bud.sums[0] for bud in level.buds[: level.counted]])
        in_engine = [one.is_exact and sizes.sum() > MOST_ROWS_BY_VALUE for one in self.coded]
        others = [number for number, is_cut in enumerate(in_engine) if not is_cut]
        counted = count_cells(self.examples, rows, sizes, self.coded, others)
        above, self._above, room = self._above, {}, MOST_SUMS_KEPT if self._can_subtract else 0
        for number, one in enumerate(self.coded):
            if in_engine[number]:
                yield number, best_cuts(self.examples, rows, number, self.criterion, self.limits.min_leaf)
                continue
            _, cells = next(counted)
            if level.parents:
                cells = cells.with_siblings(
                    above.pop(number), np.array(level.parents), np.array(level.siblings), one.codes
                )
            if (room := room - cells.sums.size) >= 0:
                self._above[number] = cells
            yield number, cells

    def _split(self, level: Level, router: Router) -> None:
        """Give each node its best split, if it is to have one."""
        criterion, limits = self.criterion, self.limits
        best = np.full(len(level.buds), -np.inf)
        for number, cells in self._histograms(level, router):
            if number == 0:
                totals = cells.by_node(cells.sums)
                for bud, sums in zip(level.buds, totals.T, strict=True):
                    bud.sums = sums
                is_open = np.array([self._is_open(bud) for bud in level.buds])
                stake, impurity = criterion.stake(totals), np.maximum(criterion.impurity(totals), TINY)
                # Larger nodes must show more, as under the Bayesian information criterion.
                bar = math.log(10 * len(self.coded)) + np.log(np.maximum(criterion.cases(totals), 1)) / 2
                winners: dict[int, tuple[int, Cells, float, float]] = {}
            proposal = self.splitter.propose(cells, self.coded[number])
            margin = proposal.evidence - proposal.search - bar
            score = self._score(proposal, impurity, margin)
            is_better = is_open & (proposal.gain / stake >= limits.min_gain - TIE) & (score > best + TIE)
            for node in np.flatnonzero(is_better).tolist():
                span = cells.span(node)
                own = Cells(proposal.branch[span].copy(), cells.code[span].copy(), cells.sums[:, span].copy())
                winners[node] = (number, own, proposal.gain[node] / stake[node], margin[node])
            best[is_better] = score[is_better]
        for node, (number, own, gain, margin_of_node) in winners.items():
            bud = level.buds[node]
            if margin_of_node > 0 or not limits.prune or not bud.is_on_trial or bud.depth <= FREE_LEVELS:
                bud.feature, bud.gain, bud.margin = number, float(gain), float(margin_of_node)
                self._branch(bud, own)

    def _score(self, proposal: Proposal, impurity: Floats, margin: Floats) -> Floats:
        """What features compete on. Under pruning, each first gives up what chance would gain from its many values."""
        score = np.maximum(proposal.gain, 0) / impurity
        if self.criterion.name == "gain-ratio":
            score = score / np.maximum(proposal.balance, TINY)
        if self.limits.prune:
            earned = np.minimum((proposal.evidence - proposal.search) / np.maximum(proposal.statistic / 2, 1), 1)
            score = np.where(margin > 0, score * earned, margin)
        return np.where(np.isfinite(proposal.gain), score, -np.inf)

    def _branch(self, bud: Bud, own: Cells) -> None:
        """`own` has the node's cells, with the branch of each in place of its node."""
        coded, branch = self.coded[bud.feature], own.node
        if coded.categories is None:
            sums = [own.sums[:, branch == side].sum(axis=1) for side in (0, 1)]
            is_present = own.code > coded.missing
            low, high = (own.code[is_present & (branch == side)] for side in (0, 1))
            bud.cut = (float(low[-1]), float(high[0])) if len(low) else None
            bud.missing = None if is_present[0] else int(branch[0])
        else:
            order = np.argsort(branch, kind="stable")
            groups = np.split(order, np.flatnonzero(np.diff(branch[order])) + 1)
            groups.sort(key=lambda group: (len(group), group[0]))  # the longest list comes last, as the ELSE
            sums = [own.sums[:, group].sum(axis=1) for group in groups]
            bud.codes = [own.code[group].astype(int).tolist() for group in groups]
        bud.children = [Bud(one, bud.depth + 1, is_on_trial=bud.margin <= 0) for one in sums]

    def _is_open(self, bud: Bud) -> bool:
        has_room = bud.depth < self.limits.depth and bud.sums[0] > 1
        return bool(
            has_room and self.criterion.size(bud.sums) >= 2 * self.limits.min_leaf and self.criterion.is_mixed(bud.sums)
        )

    def _next(self, level: Level) -> Level:
        counted: list[Bud] = []
        derived, parents, siblings = [], [], []
        for node, bud in enumerate(level.buds):
            children = sorted(bud.children, key=lambda child: child.sums[0])
            if len(children) == 2 and len(self._above) == len(self.coded) and self._is_open(children[1]):
                parents.append(node)
                siblings.append(len(counted))
                counted.append(children[0])
                derived.append(children[1])
            else:
                counted += filter(self._is_open, children)
        return Level(counted + derived, parents, siblings)


def _prune(bud: Bud) -> float:
    """Cut off each subtree whose splits, taken together, show less than they cost. Returns what is left over."""
    margin = bud.margin + sum(map(_prune, bud.children)) if bud.children else 0.0
    if margin <= 0:
        bud.children = []
    return max(margin, 0.0)
