"""The SQL that turns columns into points and finds their nearest centres, for fitting and scoring alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
        fn, rows = self.dialect, centres.tolist()
        point = POINT if self.is_list else fn.list_of(self.names)
        if len(rows) <= MOST_CENTRE_COLUMNS:
            if fn.has_vector_distance and not any(self.gaps):
                vectors = [fn.constant_vector(row) for row in rows]
                return nested(fn, "nearest", points=points, kept=kept, point=point, centres=vectors)
            if not self.is_list and centres.size <= MOST_TERMS:
                terms = [[fn.constant_float(value) for value in row] for row in rows]
                spelled = {"coordinates": self.names, "gaps": self.gaps, "centres": terms}
                return nested(fn, "nearest", points=points, kept=kept, point=None, **spelled)
        return nested(fn, "nearest_by_lists", points=points, kept=kept, point=point, centres=fn.constant_vectors(rows))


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
