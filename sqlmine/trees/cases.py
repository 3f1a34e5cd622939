"""CASE expressions, which nest too deeply for a template."""

from collections.abc import Sequence

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.values import Literal, Sql


def case(whens: Sequence[tuple[object, object]], otherwise: object, depth: int | None = None) -> Sql:
    """On one line, or laid out for `depth` enclosing CASEs."""
    if not whens:
        return Sql(str(otherwise))
    end = " " if depth is None else "\n" + "    " * depth
    start = " " if depth is None else end + "    "
    branches = "".join(f"{start}WHEN {condition} THEN {result}" for condition, result in whens)
    return Sql(f"CASE{branches}{start}ELSE {otherwise}{end}END")


def search(value: object, bounds: Sequence[object], results: Sequence[object]) -> Sql:
    """The result beside the first of the rising bounds that the value does not pass, or else the last result."""
    if not bounds:
        return Sql(str(results[0]))
    middle = len(bounds) // 2
    low = search(value, bounds[:middle], results[: middle + 1])
    return case([(f"{value} <= {bounds[middle]}", low)], search(value, bounds[middle + 1 :], results[middle + 1 :]))


def place_among(dialect: Dialect, value: str, known: Sequence[str | float], first: int = 0) -> Sql:
    """The place of a value that is one of the sorted `known`."""
    bounds = [dialect.quote_literal(Literal(one)) for one in known[:-1]]
    return search(value, bounds, range(first, first + len(known)))
