-- One row per row of the source, with its likeliest or best-paying class, and the probability of each.
WITH placed AS (
    SELECT
        *
{% for name, value in places %}
        , {{ value }} AS {{ name }}
{% endfor %}
{% if keeps_order %}
        , row_number() OVER () AS sqlmine_line
{% endif %}
    FROM {{ rows }} AS source
    {{ fn.computed_once() }}
), scores AS (
    SELECT
        placed.*
{% for terms in scores %}
{# In brackets, since engines limit how deep an expression may be. #}
        , ({{ terms | batch(50) | map("join", "\n            + ") | join(")\n            + (") }}) AS sqlmine_score_{{ loop.index0 }}
{% endfor %}
    FROM placed
{% for alias, relation, known, place in joins %}
    LEFT JOIN {{ relation }} AS {{ alias }} ON {{ known }} = placed.{{ place }}
{% endfor %}
    {{ fn.computed_once() }}
), odds AS (
    SELECT
        *
{% for k in classes %}
        , exp(greatest(sqlmine_score_{{ k }} - sqlmine_top, {{ floor }})) AS sqlmine_odds_{{ k }}
{% endfor %}
    FROM (SELECT *, greatest({{ classes | each("sqlmine_score_%s") }}, NULL) AS sqlmine_top FROM scores {{ fn.computed_once() }}) AS topped
    {{ fn.computed_once() }}
), summed AS (
    SELECT *, {{ classes | each("sqlmine_odds_%s") | join(" + ") }} AS sqlmine_total, greatest({{ worths }}, NULL) AS sqlmine_best
    FROM odds
    {{ fn.computed_once() }}
)
SELECT
{% for column in kept %}
    {{ column }},
{% endfor %}
    CASE
{% for label in labels %}
        WHEN {{ worths[loop.index0] }} = sqlmine_best THEN {{ label }}
{% endfor %}
    END AS prediction
{% for name in probabilities %}
    , sqlmine_odds_{{ loop.index0 }} / sqlmine_total AS {{ name }}
{% endfor %}
FROM summed
{% if keeps_order %}
ORDER BY sqlmine_line
{% endif %}
