-- One row per comparison, with the overlap that chance would give, and its variance: summed over the
-- size bands (as in the Cochran-Mantel-Haenszel test), or over all baskets at once where `is_plain`.
-- Bands cannot test a rule that nearly fills its band: they leave it next to no variance.
{% from "association/macros.sql" import overlap_mean, overlap_variance with context %}
{% macro over_bands(term) -%}
{% for band in bands %}{{ "\n                + " if not loop.first }}{{ term("a.in_%s" % band, "c.in_%s" % band, "n.in_%s" % band) }}{% endfor %}
{%- endmacro %}
SELECT
    {{ kept }},
    is_plain,
    observed - CASE WHEN is_plain THEN plain_mean ELSE banded_mean END AS excess,
    CASE WHEN is_plain THEN plain_mean ELSE banded_mean END AS expected,
    CASE WHEN is_plain THEN plain_variance ELSE banded_variance END AS variance
FROM (
    SELECT moments.*{% if decide %}, {{ "banded_variance < least(1, plain_variance / 10)" if by_size else "TRUE" }} AS is_plain{% endif %}

    FROM (
        SELECT
            comparison.*,
            x.baskets AS observed,
            {{ overlap_mean("a.baskets", "c.baskets", "n.baskets") }} AS plain_mean,
            {{ overlap_variance("a.baskets", "c.baskets", "n.baskets") }} AS plain_variance,
            {{ over_bands(overlap_mean) if bands else 0 }} AS banded_mean,
            {{ over_bands(overlap_variance) if bands else 0 }} AS banded_variance
        FROM {{ comparisons }} AS comparison
        JOIN {{ tally }} AS x ON x.id = comparison.both_id
        JOIN {{ tally }} AS a ON a.id = comparison.left_id
        JOIN {{ tally }} AS c ON c.id = comparison.right_id
        JOIN {{ tally }} AS n ON n.id = comparison.among_id
        {{ fn.computed_once() }}
    ) AS moments
) AS decided
