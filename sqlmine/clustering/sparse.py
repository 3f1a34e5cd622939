"""Sparse vectors: (row, feature, value) lines, or documents. The work follows the values that are present."""

import logging
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from sqlmine.clustering import sparse_steps
from sqlmine.clustering.encoding import NO_WORDS, Encoding, Layout
from sqlmine.clustering.points import Matrix, Points, Summary, steadied
from sqlmine.clustering.space import Drawn, Emphasis, Space, check_magnitude, sample_size
from sqlmine.clustering.sparse_steps import Cells
from sqlmine.engine.arrays import Floats
from sqlmine.engine.run import Run
from sqlmine.engine.store import Row
from sqlmine.engine.values import Column, Kind, Sql, Table
from sqlmine.errors import InputError, LimitError
from sqlmine.results.models import Holds, Input

log = logging.getLogger("sqlmine")

MOST_FEATURES = 3_000_000
FEW_DOCUMENTS = 50  # among more, a word that only one has is left out


class SparseSpace(Space):
    def __init__(self, run: Run, vectors: Cells, encoding: Encoding, size: int, seed: int, k: int) -> None:
        self.run, self.vectors, self.encoding, self.size, self._seed = run, vectors, encoding, size, seed
        members = vectors.members
        self._most = sample_size(members.rows, 2 * vectors.cells.rows / members.rows, k)  # a value and its dimension
        self.sample = self._draw(members)

    @classmethod
    def of_lines(
        cls,
        run: Run,
        lines: Sql,
        columns: Sequence[Column],
        layout: Layout,
        *,
        k: int,
        seed: int = 0,
        scale: bool = False,
        names: Sequence[str] = (),
    ) -> "SparseSpace":
        """`columns` are the row, feature and perhaps value in `lines`, and `names` what the source calls them."""
        row, feature, *_ = columns
        (left_out,) = run.fetch_one("clustering/sparse/left_out", lines=lines, row=row, feature=feature)
        if left_out:
            log.warning(f"Left out {left_out:,} lines that name no row or no feature.")
        pairs = sparse_steps.pairs_of(run, lines, columns, layout)
        members = run.store("clustering/sparse/members", pairs=pairs)
        meaning = {"is_unknown": layout is Layout.UNKNOWN, "is_scaled": scale}
        features = run.store("clustering/sparse/features", pairs=pairs, members=members.rows, **meaning)
        if not features.rows:
            raise InputError("There is nothing to cluster by: no line has a row, a feature and a value.")
        if features.rows > MOST_FEATURES:
            raise LimitError(
                f"There are {features.rows:,} features, and {MOST_FEATURES:,} at most fit. "
                "Group them in a SELECT, or keep fewer with --where."
            )
        cells = run.store("clustering/sparse/cells", pairs=pairs, features=features)
        holds = (Holds.CATEGORY, Holds.CATEGORY, Holds.NUMBER)
        inputs = list(map(Input, names or [c.name for c in columns], holds, [c.kind for c in columns]))
        encoding = _encoding(
            layout, inputs, run.fetch("clustering/sparse/labels", features=features, kind=feature.kind)
        )
        run.drop(pairs, features)
        return cls(run, Cells(members, cells), encoding, members.rows, seed, k)

    @classmethod
    def of_texts(
        cls, run: Run, rows: Sql, size: int, text: Column, name: str, *, k: int, seed: int, max_words: int
    ) -> "SparseSpace":
        documents, counts = sparse_steps.count_words(run, rows, text)
        limits = {"fewest": 2 if size > FEW_DOCUMENTS else 1, "most": max_words}
        vocabulary = run.store("clustering/sparse/vocabulary", counts=counts, documents=size, **limits)
        if not vocabulary.rows:
            raise InputError(f'There is nothing to cluster by: no two texts in "{name}" share a word. Check --text.')
        words = [(NO_WORDS, 0.0, 1.0), *run.fetch("clustering/sparse/labels", features=vocabulary, kind=Kind.TEXT)]
        encoding = _encoding(Layout.TEXT, [Input(name, Holds.WORDS, text.kind)], words)
        return cls(run, sparse_steps.word_vectors(run, documents, counts, vocabulary), encoding, size, seed, k)

    def assign(self, centres: Floats) -> Summary:
        placed = self._nearest(centres)
        is_unknown = self.encoding.layout is Layout.UNKNOWN
        found = self.run.fetch(
            "clustering/sparse/summary", placed=placed, cells=self.vectors.cells, is_unknown=is_unknown
        )
        self.run.drop(placed)
        totals, sums = np.zeros((len(centres), 4)), np.zeros(centres.shape)
        counts = np.zeros(centres.shape) if is_unknown else None
        for place, *total, dimensions, values, present in found:
            totals[place - 1] = total
            if dimensions:
                sums[place - 1, dimensions] = values
                if counts is not None:
                    counts[place - 1, dimensions] = present
        sizes, sse, reach, farthest = totals.T
        check_magnitude(np.sqrt(farthest.max()), self.encoding.inputs[-1].name)
        return Summary(sizes, sums, counts, sse, reach, self.sample.is_cosine, float(farthest.max()))

    def assignments(self, centres: Matrix) -> Table:
        """Each `row_key` with its `cluster`, from 1 in the order of the centres, and its squared `distance`."""
        placed = self._nearest(centres)
        numbers = list(range(1, centres.shape[0] + 1))
        assignments = self.run.store("clustering/sparse/assignments", placed=placed, numbers=numbers)
        self.run.drop(placed)
        return assignments

    def draw_again(self, centres: Floats, emphasis: Emphasis, has_repeats: bool) -> Points:
        placed = self._nearest(centres)
        sample = self._draw(placed, emphasis)
        self.run.drop(placed)
        return sample

    def _nearest(self, centres: Matrix) -> Table:
        return sparse_steps.nearest(self.run, self.vectors, centres, self.encoding.layout)

    def _draw(self, members: Sql, emphasis: Emphasis | None = None) -> Points:
        ranked = self.run.view(
            "clustering/sample",
            points=members,
            columns=[Sql("row_key")],
            seed=self._seed,
            emphasis=emphasis,
            bound=None,
            copies=Sql("copies"),
            most=self._most + 1,
        )
        rows = self.run.fetch("clustering/sparse/sampled", drawn=ranked, cells=self.vectors.cells)
        return _as_points(Drawn.of(rows, self._most), self.encoding)


def _encoding(layout: Layout, inputs: list[Input], features: Sequence[Row]) -> Encoding:
    names, shifts, units = map(list, zip(*features, strict=True))
    return Encoding(layout, inputs, names, [None] * len(names), shifts, units, [1.0] * len(names))


def _as_points(drawn: Drawn, encoding: Encoding) -> Points:
    """Equal rows merged, in an order that depends on the values alone."""
    rows = [row if row[0] and row[0][0] is not None else ([], []) for row in drawn.rows]
    starts = np.cumsum([0, *(len(dimensions) for dimensions, _ in rows)])
    dimensions = np.concatenate([np.array(row[0], np.int32) for row in rows])
    numbers = np.concatenate([np.array(row[1], np.float64) for row in rows])
    check_magnitude(np.abs(numbers).max(initial=0), encoding.inputs[-1].name)
    values = csr_array((steadied(numbers), dimensions, starts), shape=(len(rows), encoding.width))
    values.sort_indices()
    if encoding.layout is not Layout.UNKNOWN:
        values.eliminate_zeros()

    cuts = [slice(*ends) for ends in zip(values.indptr[:-1].tolist(), values.indptr[1:].tolist(), strict=True)]
    leading_first = values.data.astype(">f8")  # so that a value's last bit hardly matters to the order
    keys = [(values.indices[cut].tobytes(), leading_first[cut].tobytes()) for cut in cuts]
    distinct = {key: number for number, key in enumerate(sorted(set(keys)))}
    groups = np.array([distinct[key] for key in keys])
    first = np.unique(groups, return_index=True)[1]
    values = values[first]

    known = None
    if encoding.layout is Layout.UNKNOWN:
        known = csr_array((np.ones(values.nnz), values.indices.copy(), values.indptr.copy()), shape=values.shape)
    weights = np.bincount(groups, drawn.weights).astype(np.float64)
    chances = None if drawn.chances is None else drawn.chances[first]
    return Points(values, weights, known, encoding.layout is Layout.TEXT, chances=chances)
