"""The SQL that turns columns into points and finds their nearest centres, for fitting and scoring alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from sqlmine.clustering.encoding import Encoding
from sqlmine.engine.arrays import Floats
from sqlmine.engine.dialect import Dialect
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Literal, Sql

MOST_COLUMNS = 300  # past this many dimensions a point is one list
MOST_TERMS = 6000  # past this many squared differences, distances are worked out over lists
MOST_CENTRE_COLUMNS = 1000
POINT = Sql("point")


def nested(dialect: Dialect, template: str, **context: object) -> Sql:
    return subquery(render(f"clustering/dense/{template}", dialect, context))


@dataclass(frozen=True)
class Coordinates:
    """The columns of a relation of points."""

    dialect: Dialect
    gaps: Sequence[bool]  # whether each dimension may be NULL

    @property
    def is_list(self) -> bool:
        return len(self.gaps) > MOST_COLUMNS

    @property
    def names(self) -> list[Sql]:
        return [POINT] if self.is_list else [Sql(f"scaled_{number}") for number in range(1, len(self.gaps) + 1)]

    def points(self, rows: Sql, values: Sequence[Sql], kept: Sequence[tuple[Sql, object]] = ()) -> Sql:
        values = [self.dialect.list_of(values)] if self.is_list else values
        columns = [*kept, *zip(self.names, values, strict=True)]
        return nested(self.dialect, "columns", rows=rows, columns=columns, is_costly=True)

    def nearest(self, points: Sql, centres: Floats, kept: Sequence[Sql]) -> Sql:
        """The `kept` columns, the `place` of the nearest centre from 1, and the squared `distance`."""
        fn = self.dialect
        # The engine's own distance is far faster than spelled terms, but takes no NULL.
        is_spelled = np.array(self.gaps) | (not fn.has_vector_distance)
        terms = len(centres) * is_spelled.sum()
        if len(centres) > MOST_CENTRE_COLUMNS or terms > (0 if self.is_list else MOST_TERMS):
            listed = {"point": self._as_list(self.names), "centres": fn.constant_vectors(centres.tolist())}
            return nested(fn, "nearest_by_lists", points=points, kept=kept, **listed)
        parts = [
            (fn.constant_vector(centre[~is_spelled].tolist()), list(map(fn.constant_float, centre[is_spelled])))
            for centre in centres
        ]
        spelled = {"coordinates": list(compress(self.names, is_spelled)), "gaps": list(compress(self.gaps, is_spelled))}
        point = None if is_spelled.all() else self._as_list(compress(self.names, ~is_spelled))
        return nested(fn, "nearest", points=points, kept=kept, point=point, centres=parts, **spelled)

    def _as_list(self, names: Iterable[Sql]) -> Sql:
        return POINT if self.is_list else self.dialect.list_of(list(names))


def encoded(dialect: Dialect, encoding: Encoding, values: Mapping[str, Sql]) -> list[Sql]:
    """Each dimension's coordinate, from each input's value."""
    coordinates = []
    for name, level, shift, unit in zip(encoding.names, encoding.levels, encoding.shifts, encoding.units, strict=True):
        value = values[name]
        if level is not None:
            text = dialect.as_float(f"CAST({value} = {dialect.quote_literal(Literal(level))} AS INTEGER)").text
        else:
            text = f"({value} - {dialect.constant_float(shift)})" if shift else value.text
            text += f" / {dialect.constant_float(unit)}" if unit != 1 else ""
        coordinates.append(Sql(text))
    return coordinates
