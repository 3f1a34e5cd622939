-- One row per rule that reaches a bound.
SELECT * FROM {{ rules }} AS rule WHERE {{ column }} {{ "<=" if is_upper else ">=" }} {{ bound }}
