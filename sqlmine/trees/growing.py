"""Grow a tree level by level, then cut back what its data does not support."""

import itertools
import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sqlmine.engine.values import Sql
from sqlmine.errors import InputError, LimitError
from sqlmine.trees.coding import Coded, store_codes
from sqlmine.trees.contest import Contest
from sqlmine.trees.criteria import Criterion
from sqlmine.trees.exact_cuts import Guided
from sqlmine.trees.examples import Examples
from sqlmine.trees.histograms import Cells, count_cells
from sqlmine.trees.routing import Bud, Router
from sqlmine.trees.splitting import Splitter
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

    def _histograms(self, level: Level, rows: Sql) -> Iterator[tuple[int, Cells, bool]]:
        """Each feature's number and cells, and whether those are only its guide's."""
        sizes = np.array([bud.sums[0] for bud in level.buds[: level.counted]])
        counted = [one.to_count(sizes) for one in self.coded]
        above, self._above, room = self._above, {}, MOST_SUMS_KEPT if self._can_subtract else 0
        for number, cells in count_cells(self.examples, rows, sizes, counted):
            if level.parents:
                parents, siblings = np.array(level.parents), np.array(level.siblings)
                cells = cells.with_siblings(above.pop(number), parents, siblings, counted[number].codes)
            if (room := room - cells.sums.size) >= 0:
                self._above[number] = cells
            yield number, cells, counted[number].is_guide

    def _split(self, level: Level, router: Router) -> None:
        """Give each node its best split, if it is to have one."""
        limits, rows, guided = self.limits, router.rows(level.counted), {}
        histograms = self._histograms(level, rows)
        first = next(histograms)
        contest = self._open_contest(level, first[1])
        for number, cells, is_guide in itertools.chain([first], histograms):
            if is_guide:
                guided[number] = Guided(number, cells, self.splitter)
            else:
                contest.enter(number, cells, self.splitter.propose(cells, self.coded[number]))
        # The likeliest winners go first, so that the others have more to beat.
        for number in sorted(guided, key=lambda number: -guided[number].sure_gain):
            if cells_by_value := guided[number].best_cuts(self.examples, rows, contest.gain_to_beat()):
                contest.enter(number, cells_by_value, self.splitter.propose(cells_by_value, self.coded[number]))
        for node, (number, own, gain, margin) in contest.winners.items():
            bud = level.buds[node]
            if margin > 0 or not limits.prune or not bud.is_on_trial or bud.depth <= FREE_LEVELS:
                bud.feature, bud.gain, bud.margin = number, gain, margin
                self._branch(bud, own)

    def _open_contest(self, level: Level, cells: Cells) -> Contest:
        """Any one feature's cells give the nodes their sums."""
        totals, limits = cells.by_node(cells.sums), self.limits
        for bud, sums in zip(level.buds, totals.T, strict=True):
            bud.sums = sums
        is_open = np.array([self._is_open(bud) for bud in level.buds])
        return Contest(self.criterion, totals, is_open, len(self.coded), limits.min_gain, limits.prune)

    def _branch(self, bud: Bud, own: Cells) -> None:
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
