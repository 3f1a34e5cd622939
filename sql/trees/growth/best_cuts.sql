-- Up to three rows per node: the sums of its missing values, and of each side of one feature's best cut.
-- The edge of each bin is tried, and every value in the promising bins, with the missing values on either side.
-- s0 counts rows.
{% set sums = range(1 + (classes or 3)) %}
{% macro loss(side) %}
{% set weight %}({% for s in sums[1:] %}{{ stakes[s - 1] if stakes }} * {{ side }}{{ s }}{{ " + " if not loop.last }}{% endfor %}){% endset %}
{% if not stakes %}
-power({{ side }}2 - {{ side }}1 * t2 / t1, 2) / nullif({{ side }}1, 0)
{%- elif is_gini %}
({% for s in sums[1:] %}{{ stakes[s - 1] }} * {{ side }}{{ s }} * ({{ weight }} - {{ stakes[s - 1] }} * {{ side }}{{ s }}){{ " + " if not loop.last }}{% endfor %}) / nullif({{ weight }}, 0)
{%- else %}
{{ weight }} * ln(greatest({{ weight }}, 1e-300))
{%- for s in sums[1:] %} - {{ stakes[s - 1] }} * {{ side }}{{ s }} * ln(greatest({{ stakes[s - 1] }} * {{ side }}{{ s }}, 1e-300)){% endfor %}
{%- endif %}
{% endmacro %}
WITH cells AS (
    SELECT
        node, min(b{{ feature }}) AS lowest, max(b{{ feature }}) AS code, {{ fn.as_float("count(*)") }} AS s0
{% for s in sums[1:] %}
    {% set measure = "CASE WHEN y = %s THEN %s ELSE 0 END" % (s - 1, weight) if classes else weight ~ " * y" * (s - 1) %}
        , {{ fn.as_float("sum(%s)" % measure) }} AS s{{ s }}
{% endfor %}
    FROM {{ rows }} AS examples
    LEFT JOIN {{ promising }} AS promising ON promising.slot = node * {{ codes }} + g{{ feature }}
    GROUP BY node, g{{ feature }}, CASE WHEN promising.slot IS NOT NULL THEN b{{ feature }} END
), totals AS (
    SELECT
        node
{% for s in sums %}
        , sum(s{{ s }}) AS t{{ s }}, sum(CASE WHEN code = {{ missing }} THEN s{{ s }} ELSE 0 END) AS m{{ s }}
{% endfor %}
    FROM cells
    GROUP BY node
), variety AS (
    SELECT node, count(*) AS code_count
    FROM (SELECT DISTINCT node, b{{ feature }} FROM {{ rows }} AS examples) AS found
    GROUP BY node
), cuts AS (
    SELECT
        node, code, lead(lowest) OVER (PARTITION BY node ORDER BY code) AS next_code
{% for s in sums %}
        , sum(s{{ s }}) OVER (PARTITION BY node ORDER BY code ROWS UNBOUNDED PRECEDING) AS c{{ s }}
{% endfor %}
    FROM cells
    WHERE code > {{ missing }}
), sides AS (
    SELECT
        *
{% for s in sums %}
        , c{{ s }} + with_missing * m{{ s }} AS l{{ s }}, t{{ s }} - c{{ s }} - with_missing * m{{ s }} AS r{{ s }}
{% endfor %}
    FROM cuts
    JOIN totals USING (node)
    JOIN (VALUES (0), (1)) AS choices (with_missing) ON with_missing <= m0
), losses AS (
    SELECT
        node, code, next_code{% for s in sums %}, c{{ s }}{% endfor %},
        CASE WHEN next_code IS NOT NULL
            AND {{ sized | each("l%s") | join(" + ") }} >= {{ least_size }}
            AND {{ sized | each("r%s") | join(" + ") }} >= {{ least_size }}
        THEN ({{ loss("l") }})
            + ({{ loss("r") }})
        END AS loss
    FROM sides
), least_losses AS (
    SELECT node, min(loss) AS least_loss
    FROM losses
    GROUP BY node
), best AS (
    -- Of cuts that tie, the lowest. A node with no cut keeps its last value, which has no next.
    SELECT losses.*, row_number() OVER (PARTITION BY losses.node ORDER BY code) AS place
    FROM losses
    JOIN least_losses ON least_losses.node = losses.node
    WHERE loss <= least_loss + 1e-12 * abs(least_loss) OR (least_loss IS NULL AND next_code IS NULL)
)
SELECT
    totals.node,
    CASE part WHEN 0 THEN {{ missing }} WHEN 1 THEN code ELSE next_code END AS code,
    code_count
{% for s in sums %}
    , CASE part WHEN 0 THEN m{{ s }} WHEN 1 THEN c{{ s }} ELSE t{{ s }} - m{{ s }} - c{{ s }} END AS s{{ s }}
{% endfor %}
FROM totals
JOIN variety ON variety.node = totals.node
LEFT JOIN best ON best.node = totals.node AND best.place = 1
CROSS JOIN (VALUES (0), (1), (2)) AS parts (part)
WHERE CASE part WHEN 0 THEN m0 > 0 WHEN 1 THEN code IS NOT NULL ELSE next_code IS NOT NULL END
ORDER BY 1, 2
