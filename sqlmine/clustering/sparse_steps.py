"""The SQL that turns long form or text into sparse vectors and finds their nearest centres, to fit and to score."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.points import Matrix, as_dense, squares
from sqlmine.engine.constants import constants
from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Kind, Sql, Table
from sqlmine.results.models import Holds
from sqlmine.sources.features import feature_value
from sqlmine.sources.words import split_words

MOST_CENTRE_COLUMNS = 256


class Cells(NamedTuple):
    members: Table  # row_key, copies
    cells: Table  # row_key, dimension, x


def pairs_of(steps: Steps, lines: Sql, columns: Sequence[Column], layout: Layout, as_labels: bool = False) -> Table:
    """`columns` are the row, the feature and perhaps the value."""
    row, feature, *value = columns
    return steps.store(
        "clustering/sparse/pairs",
        lines=lines,
        row=row,
        feature=feature,
        amount=feature_value(steps.dialect, value[0], Holds.NUMBER) if value else 1.0,
        has_values=bool(value),
        is_unknown=layout is Layout.UNKNOWN,
        as_labels=as_labels,
    )


def count_words(steps: Steps, rows: Sql, text: Column) -> tuple[Table, Table]:
    """The distinct texts, and how often each has each word."""
    documents = steps.store("clustering/sparse/documents", rows=rows, text=text)
    words = split_words(steps, steps.spread(documents), Sql("body"), keep=[Sql("row_key"), Sql("copies")])
    return documents, steps.store("clustering/sparse/word_counts", words=words)


def word_vectors(steps: Steps, documents: Table, counts: Table, vocabulary: Sql) -> Cells:
    weights = steps.store("clustering/sparse/word_weights", counts=counts, vocabulary=vocabulary)
    steps.drop(counts)
    cells = steps.store("clustering/sparse/word_vectors", documents=documents, weights=weights)
    steps.drop(weights)
    return Cells(documents, cells)


def nearest(steps: Steps, vectors: Cells, centres: Matrix, layout: Layout) -> Table:
    """Each member's `row_key` and `copies`, the `place` of its nearest centre from 1, and the squared `distance`."""
    k, width = centres.shape
    lengths = squares(centres) if layout is Layout.ZERO else np.full(k, float(layout is Layout.TEXT))
    context = {"members": vectors.members, "cells": vectors.cells, "is_unknown": layout is Layout.UNKNOWN}
    if k <= MOST_CENTRE_COLUMNS:
        columns = {f"c{place}": (Kind.FLOAT, centre) for place, centre in enumerate(as_dense(centres), 1)}
        table = constants(steps, "centres", {"dimension": (Kind.INTEGER, np.arange(width)), **columns})
        placed = steps.store("clustering/sparse/nearest", centres=table, lengths=lengths.tolist(), **context)
    else:
        from scipy.sparse import coo_array

        cells = coo_array(centres)
        keys = {"place": (Kind.INTEGER, cells.row + 1), "dimension": (Kind.INTEGER, cells.col)}
        table = constants(steps, "centres", {**keys, "c": (Kind.FLOAT, cells.data)})
        listed = constants(
            steps, "lengths", {"place": (Kind.INTEGER, np.arange(1, k + 1)), "length": (Kind.FLOAT, lengths)}
        )
        placed = steps.store("clustering/sparse/nearest_by_join", centres=table, lengths=listed, **context)
        steps.drop(listed)
    steps.drop(table)
    return placed
