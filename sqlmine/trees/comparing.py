"""Comparisons with a threshold, in SQL and in Python, that agree with training on every value."""

from datetime import date, datetime

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql
from sqlmine.results.models import Holds, Input
from sqlmine.trees.thresholds import as_value


def as_trained(feature: Input) -> Column:
    """The column that exported SQL reads."""
    return Column(feature.name, feature.kind, "")


def compare_in_sql(dialect: Dialect, column: Column, feature: Input, operator: str, threshold: float) -> Sql:
    """A condition that no missing value meets."""
    name, bound = dialect.quote_name(Name(column.name)), dialect.quote_literal(Literal(as_value(threshold, feature)))
    if feature.holds is Holds.TIMESTAMP:
        moment, text = dialect.wall_clock(name), dialect.quote_literal(Literal(str(as_value(threshold, feature))))
        return Sql(f"{moment} {operator} {dialect.wall_clock(text)} AND {dialect.is_finite_time(moment)}")
    if feature.holds is Holds.DATE:
        day = name if column.kind is Kind.DATE else f"CAST({name} AS DATE)"
        return Sql(f"{day} {operator} {bound} AND {dialect.is_finite_time(day)}")
    if column.kind is Kind.INTEGER:
        return Sql(f"{name} {operator} {bound}")
    number = dialect.as_float(name)
    return Sql(f"{number} {operator} {bound} AND {dialect.is_finite(number)}")


def threshold_in_python(threshold: float, feature: Input) -> str:
    value = as_value(threshold, feature)
    return repr(value if isinstance(value, date | datetime) else threshold)
