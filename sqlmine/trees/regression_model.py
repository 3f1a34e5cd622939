"""A linear formula as plain data."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import msgspec

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Literal, Sql
from sqlmine.results.models import Holds, Input, Model, Scored
from sqlmine.sources.features import feature_value
from sqlmine.trees import python_code
from sqlmine.trees.cases import case
from sqlmine.trees.comparing import as_trained
from sqlmine.trees.thresholds import DAY

TERM_COLUMNS = ("term", "coefficient", "std_error", "t_value", "p_value", "low_95", "high_95")


class Slope(msgspec.Struct):
    feature: Input
    coefficient: float  # for each day since 1970, if it is a time

    @property
    def factor(self) -> float:
        return self.coefficient / unit_of(self.feature)


class Levels(msgspec.Struct):
    """What each category adds. The first, which the others are measured against, adds 0."""

    feature: Input
    values: list[str | None]
    coefficients: list[float]
    other: float  # for a value that training did not meet: the average over its rows


class RegressionModel(Model):
    kind: ClassVar[str] = "regression"
    formats: ClassVar[tuple[str, ...]] = ("text", "sql", "python")

    target: str
    intercept: float
    slopes: list[Slope]
    levels: list[Levels]
    r_squared: float | None = None
    # Each term that was left out, and those that it follows from.
    collinear: dict[str, list[str]] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        if any(len(one.values) != len(one.coefficients) for one in self.levels):
            raise ValueError("its coefficients do not match its categories")
        if not all(slope.feature.holds.is_ordered for slope in self.slopes):
            raise ValueError("it has a slope for what is no number")

    def inputs(self) -> Sequence[Input]:
        return [slope.feature for slope in self.slopes] + [one.feature for one in self.levels]

    def outputs(self) -> Sequence[str]:
        return ["prediction"]

    def score(self, run: Run, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Scored:
        return Scored(run.view("trees/regression/scored", rows=rows, kept=kept, formula=self._sql(run.dialect, inputs)))

    def show(self, format: str, dialect: Dialect) -> str:
        if format == "sql":
            return f"{self._sql(dialect, {feature.name: as_trained(feature) for feature in self.inputs()})}\n"
        return self._python() if format == "python" else self._text()

    def _sql(self, dialect: Dialect, inputs: Mapping[str, Column]) -> Sql:
        def literal(value: str | float) -> Sql:
            return dialect.quote_literal(Literal(value))

        values = {one.name: feature_value(dialect, inputs[one.name], one.holds) for one in self.inputs()}
        parts = [literal(self.intercept).text]
        parts += [f"{literal(slope.factor)} * {values[slope.feature.name]}" for slope in self.slopes]
        for one in self.levels:
            value = values[one.feature.name]
            tests = (f"{value} IS NULL" if known is None else f"{value} = {literal(known)}" for known in one.values)
            parts.append(
                case(list(zip(tests, map(literal, one.coefficients), strict=True)), literal(one.other), 0).text
            )
        return Sql("\n+ ".join(parts))

    def _python(self) -> str:
        lines = ["def predict(row):", f"    total = {self.intercept!r}"]
        for slope in self.slopes:
            lines += [f"    if (x := {python_code.reading_number(slope.feature)}) is None:", "        return None"]
            lines += [f"    total += {slope.factor!r} * x"]
        for one in self.levels:
            table = dict(zip(one.values, one.coefficients, strict=True))
            lines += [f"    total += {table!r}.get({python_code.reading(one.feature)}, {one.other!r})"]
        return python_code.module("A linear formula", self.inputs(), "\n".join([*lines, "    return total"]))

    def _text(self) -> str:
        terms = [(slope.coefficient, term_name(slope.feature)) for slope in self.slopes]
        for one in self.levels:
            named = (f"[{level_name(one.feature, value)}]" for value in one.values)
            terms += [term for term in zip(one.coefficients, named, strict=True) if term[0]]
        lines = [f"    {'-' if number < 0 else '+'} {abs(number):.6g} * {name}" for number, name in terms]
        return "\n".join([f"{self.target} = {self.intercept:.6g}", *lines, ""])


def unit_of(feature: Input) -> int:
    return DAY if feature.holds is Holds.TIMESTAMP else 1


def term_name(feature: Input) -> str:
    return feature.name if feature.holds is Holds.NUMBER else f"{feature.name} (days since 1970)"


def level_name(feature: Input, value: str | None) -> str:
    return f"{feature.name} is missing" if value is None else f"{feature.name} = {value}"
