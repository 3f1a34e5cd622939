{# Each measure of a rule. n is all baskets; a, c and ac hold the antecedent, the consequent and both. #}
{% from "association/macros.sql" import wilson with context %}

{% set standard = {
    "count": "ac",
    "support": fn.ratio("ac", "n"),
    "confidence": fn.ratio("ac", "a"),
    "lift": fn.ratio("ac * n", "a * c"),
    "leverage": fn.ratio("ac * n - a * c", "n * n"),
    "conviction": fn.ratio("a * (n - c)", "n * (a - ac)"),
} %}

{# Those that --measures adds. fisher_p is a sum of many terms, worked out in fisher.sql. #}
{% set optional = {
    "jaccard": fn.ratio("ac", "a + c - ac"),
    "cosine": fn.ratio("ac", "sqrt(%s)" % fn.as_float("a * c")),
    "kulczynski": fn.ratio("ac * (a + c)", "2 * a * c"),
    "imbalance": fn.ratio("abs(a - c)", "a + c - ac"),
    "odds_ratio": fn.ratio("ac * (n - a - c + ac)", "(a - ac) * (c - ac)"),
    "phi": fn.ratio("ac * n - a * c", "sqrt(%s * ((n - a) * (n - c)))" % fn.as_float("a * c")),
    "all_confidence": fn.ratio("ac", "greatest(a, c)"),
    "fisher_p": "rule.fisher_p",
    "confidence_low": wilson("ac", "a", "-"),
    "confidence_high": wilson("ac", "a", "+"),
} %}

{% set formulas = dict(standard, **optional) %}
