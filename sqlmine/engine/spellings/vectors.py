from collections.abc import Sequence

from sqlmine.engine.spellings.spelling import Spelling
from sqlmine.engine.values import Sql


class VectorSpellings:
    """What distances and similarities need. A vector is a list of floats."""

    name: str

    # (vector, vector), neither with a NULL. Only where `has_vector_distance`.
    vector_distance = Spelling(duckdb="list_distance({0}, {1})")
    # (vector, constant_vectors): a list of its squared distance from each, NULL elements left out
    squared_distances = Spelling(
        duckdb=(
            "list_transform({1}, lambda centre: "
            "coalesce(list_sum(list_transform(centre, lambda c, i: ({0}[i] - c) * ({0}[i] - c))), 0))"
        ),
        postgresql=(
            "ARRAY(SELECT (SELECT coalesce(sum((x - c) * (x - c)), 0) FROM unnest({0}, centre) AS pairs (x, c)) "
            "FROM (VALUES {1}) AS centres (centre))"
        ),
        spark=(
            "transform({1}, centre -> "
            "aggregate(zip_with({0}, centre, (x, c) -> coalesce((x - c) * (x - c), 0D)), 0D, (a, b) -> a + b))"
        ),
    )

    @property
    def has_vector_distance(self) -> bool:
        return self.name == "duckdb"

    def constant_float(self, value: float) -> Sql:
        """Shorter than a cast. With an exponent, no engine rounds it as a decimal."""
        text = repr(float(value))
        text = text if "e" in text else f"{text}e0"
        return Sql(f"({text})" if text.startswith("-") else text)

    def constant_vector(self, values: Sequence[float]) -> Sql:
        """One quoted text where the engine reads that, which it plans far faster than a list of numbers."""
        if self.name == "spark":
            return Sql(f"array({', '.join(self.constant_float(value).text for value in values)})")
        numbers = ", ".join(map(repr, values))
        if self.name == "postgresql":
            return Sql(f"CAST('{{{numbers}}}' AS DOUBLE PRECISION[])")
        return Sql(f"CAST('[{numbers}]' AS DOUBLE[])")

    def constant_vectors(self, rows: Sequence[Sequence[float]]) -> Sql:
        """What `squared_distances` takes."""
        if self.name == "duckdb":
            return Sql(f"CAST('{[list(row) for row in rows]}' AS DOUBLE[][])")
        vectors = ", ".join(f"({self.constant_vector(row)})" for row in rows)
        return Sql(f"array({vectors})" if self.name == "spark" else vectors)
