"""Give new rows their clusters: in a run, or as a query to take away."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sqlmine.clustering import sparse_steps
from sqlmine.clustering.dense_steps import Coordinates, encoded
from sqlmine.clustering.encoding import Encoding, Layout
from sqlmine.clustering.points import Matrix, as_dense
from sqlmine.engine.constants import constants
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run, Steps
from sqlmine.engine.script import Script
from sqlmine.engine.templates import render
from sqlmine.engine.values import Column, Kind, Sql
from sqlmine.sources.features import feature_value

SOURCE = Sql("source")
WHOLE_ROW = Sql("whole_row")


class Targets(NamedTuple):
    """A row takes the number of the nearest of these positions."""

    encoding: Encoding
    positions: Matrix
    numbers: list[int]


def assigned(run: Run, targets: Targets, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Sql:
    if targets.encoding.layout is not Layout.COLUMNS:
        return _sparse(run, targets, rows, kept, inputs)
    aliased = [(Sql(f"kept_{number}"), column) for number, column in enumerate(kept)]
    coordinates, points = _points(run.dialect, targets.encoding, rows, aliased, inputs)
    if run.dialect.has_vector_distance and not coordinates.is_list:  # which is far faster, but takes no NULL
        gaps = run.fetch_one("clustering/dense/has_gaps", points=points, coordinates=coordinates.names)
        coordinates = Coordinates(run.dialect, gaps)
    placed = coordinates.nearest(points, as_dense(targets.positions), [alias for alias, _ in aliased])
    return run.view("clustering/dense/scored", placed=placed, kept=aliased, numbers=targets.numbers)


def printed(dialect: Dialect, targets: Targets) -> str:
    """A query that adds `cluster` to the columns of a table or view named `source`."""
    inputs = {wanted.name: Column(wanted.name, wanted.kind, "") for wanted in targets.encoding.inputs}
    header = f"-- Reads a table or view named {SOURCE}.\n"
    if targets.encoding.layout is Layout.COLUMNS:
        kept = [(WHOLE_ROW, dialect.whole_row("source_row"))]
        coordinates, points = _points(dialect, targets.encoding, SOURCE, kept, inputs)
        placed = coordinates.nearest(points, as_dense(targets.positions), [WHOLE_ROW])
        context = {"placed": placed, "kept": [(WHOLE_ROW, None)], "numbers": targets.numbers}
        return header + render("clustering/dense/scored", dialect, context) + ";\n"
    script = Script(dialect, SOURCE.text)
    return header + script.query(_sparse(script, targets, SOURCE, [], inputs), []).rstrip() + ";\n"


def _points(
    dialect: Dialect,
    encoding: Encoding,
    rows: Sql,
    kept: Sequence[tuple[Sql, Column | Sql]],
    inputs: Mapping[str, Column],
) -> tuple[Coordinates, Sql]:
    values = {wanted.name: feature_value(dialect, inputs[wanted.name], wanted.holds) for wanted in encoding.inputs}
    coordinates = Coordinates(dialect, [True] * encoding.width)
    return coordinates, coordinates.points(rows, encoded(dialect, encoding, values), kept)


def _sparse(steps: Steps, targets: Targets, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Sql:
    encoding = targets.encoding
    columns, is_text = [inputs[wanted.name] for wanted in encoding.inputs], encoding.layout is Layout.TEXT
    listed = {
        "dimension": (Kind.INTEGER, np.arange(encoding.width)),
        "feature": (Kind.TEXT, encoding.names),
        "shift": (Kind.FLOAT, encoding.shifts),
        "unit": (Kind.FLOAT, encoding.units),
    }
    features = constants(steps, "features", listed)
    if is_text:
        vectors = sparse_steps.word_vectors(steps, *sparse_steps.count_words(steps, rows, columns[0]), features)
    else:
        pairs = sparse_steps.pairs_of(steps, rows, columns, encoding.layout, as_labels=True)
        members = steps.store("clustering/sparse/members", pairs=pairs)
        vectors = sparse_steps.Cells(members, steps.store("clustering/sparse/cells", pairs=pairs, features=features))
    placed = sparse_steps.nearest(steps, vectors, targets.positions, encoding.layout)
    assignments = steps.view("clustering/sparse/assignments", placed=placed, numbers=targets.numbers)
    context = {"rows": rows, "kept": kept, "key": columns[0], "is_text": is_text}
    return steps.view("clustering/sparse/scored", assignments=assignments, **context)
