"""The best of all a number's split points, found in the engine. Only bins that could hold it are sorted by value."""

import itertools
from collections.abc import Iterator

import numpy as np

from sqlmine.engine.arrays import Floats, fetch_columns
from sqlmine.engine.constants import lookup
from sqlmine.engine.values import Kind, Sql
from sqlmine.trees.bins import BYTE_CODES
from sqlmine.trees.criteria import Classes, Criterion
from sqlmine.trees.examples import Examples
from sqlmine.trees.histograms import Cells
from sqlmine.trees.splitting import Splitter

MOST_CLASSES_TO_BOUND = 5  # a bin has a corner for each set of classes
SLACK = 1e-7  # of the node's impurity: well above rounding, so that cuts which tie are all tried


class Guided:
    """What an exact feature's `bins` tell of its best cuts: the bins that could hold them, and what each could gain."""

    def __init__(self, number: int, bins: Cells, splitter: Splitter) -> None:
        self._number, self._splitter = number, splitter
        criterion, totals = splitter.criterion, bins.by_node(bins.sums)
        parent, left = bins.spread(totals), bins.running(totals)
        missing = bins.spread(bins.sums[:, bins.starts] * (bins.code[bins.starts] == 0))
        lefts = [left, left - missing] if missing.any() else [left]
        at_edge = np.min([splitter.loss(left, parent) for left in lefts], axis=0)
        # Parting only the missing values is no cut among the numbers, so it sets no bar.
        at_edge[bins.code == 0] = at_edge[bins.starts + bins.lengths - 1] = np.inf
        unsplit = criterion.loss(totals, totals)
        sure_gain = unsplit - np.minimum.reduceat(at_edge, bins.starts)
        least = np.min([_least_inside(bins.sums, left, parent, criterion) for left in lefts], axis=0)
        most_gain = bins.spread(unsplit + SLACK * criterion.impurity(totals)) - least
        is_promising = (bins.code > 0) & (most_gain >= bins.spread(sure_gain))
        self._slots = (bins.node * BYTE_CODES + bins.code)[is_promising].astype(np.int32)
        self._most_gain = most_gain[is_promising]
        self.sure_gain = float(np.maximum(sure_gain, 0).sum())

    def best_cuts(self, examples: Examples, rows: Sql, gain_to_beat: Floats) -> Cells | None:
        """The cells on each side of a node's best cut, wherever that could gain so much. None if it could nowhere."""
        run, criterion = examples.run, self._splitter.criterion
        slots = self._slots[self._most_gain >= gain_to_beat[self._slots // BYTE_CODES]]
        if not len(slots):
            return None
        promising = lookup(run, "promising", {"slot": (Kind.INTEGER, slots)})
        classes = len(examples.target.classes)
        stakes = criterion.stakes if isinstance(criterion, Classes) else None
        node, code, values, *sums = fetch_columns(
            run,
            "trees/growth/best_cuts",
            rows=rows,
            feature=self._number,
            promising=promising,
            codes=BYTE_CODES,
            missing=-np.inf,
            classes=classes,
            weight=examples.weight,
            stakes=[1] * classes if stakes is None else stakes.tolist(),
            is_gini=criterion.name == "gini",
            sized=[0] if criterion.cases_per_row else list(range(1, (classes or 1) + 1)),
            least_size=self._splitter.least_size,
        )
        run.drop(promising)
        cells = Cells(node.astype(np.int64), code, np.stack(sums))
        cells.values = values[cells.starts].astype(np.int64)
        return cells


def _least_inside(sums: Floats, left: Floats, parent: Floats, criterion: Criterion) -> Floats:
    """Loss is concave in the sums on the left, so no cut in a bin does better than the best of the bin's corners."""
    least = np.full(sums.shape[1], np.inf)
    if len(sums) - 1 > MOST_CLASSES_TO_BOUND:
        return -least
    with np.errstate(over="ignore"):  # on an empty side, which then bounds nothing
        for corner in _corners(sums, criterion):
            low = left - corner
            least = np.minimum(least, criterion.loss(low, parent) + criterion.loss(parent - low, parent))
    return least


def _corners(sums: Floats, criterion: Criterion) -> Iterator[Floats]:
    """Of a shape that holds the sums of any part of each bin."""
    if isinstance(criterion, Classes):
        for chosen in itertools.product((0, 1), repeat=len(sums) - 1):
            yield sums * np.array([0, *chosen])[:, None]
        return
    # By Cauchy and Schwarz, no part's total is further than this from its share of the bin's.
    reach = np.sqrt((criterion.impurity(sums) + SLACK * sums[3]) * sums[1]) / 2
    for share, sign in itertools.product((0, 1), (-1, 1)):
        corner = sums * share
        corner[2] += sign * reach
        yield corner
