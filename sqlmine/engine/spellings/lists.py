from sqlmine.engine.spellings.spelling import Spelling


class ListSpellings:
    # (values): as a list
    list_of = Spelling(duckdb="[{0}]", postgresql="ARRAY[{0}]", spark="array({0})")
    # (value): aggregate into a list, in any order
    gather_all = Spelling("array_agg({0})", spark="collect_list({0})")
    # (value): aggregate into a sorted list, which `without_repeats` finishes
    gather_set = Spelling(
        duckdb="list_sort(list({0}))",
        postgresql="array_agg(DISTINCT {0} ORDER BY {0})",
        spark="sort_array(collect_set({0}))",
    )
    # (list from gather_set). On DuckDB this is three times as fast as list_distinct.
    without_repeats = Spelling("{0}", duckdb="list_filter({0}, lambda x, i: x IS DISTINCT FROM {0}[i + 1])")
    # (values): as a list, text by code point. A printed query may not know whether they are text.
    sorted_list = Spelling(
        duckdb="list_sort([{0}])",
        postgresql=(
            "ARRAY(SELECT x FROM unnest(ARRAY[{0}]) AS x ORDER BY "
            "CASE WHEN pg_typeof(x) IN ('text', 'varchar') THEN CAST(x AS TEXT) COLLATE \"C\" END, x)"
        ),
        spark="sort_array(array({0}))",
    )
    # (keys, values): the values as a list, in the order of their keys
    sorted_by = Spelling(
        duckdb="list_select([{1}], list_grade_up([{0}]))",
        postgresql="ARRAY(SELECT v FROM unnest(ARRAY[{0}], ARRAY[{1}]) AS pairs (k, v) ORDER BY k)",
        spark="transform(sort_array(zip_with(array({0}), array({1}), (k, v) -> struct(k, v))), pair -> pair.v)",
    )
    # (first, last): in a SELECT list, a row per whole number between them
    series = Spelling(
        duckdb="unnest(generate_series({0}, {1}))",
        postgresql="generate_series({0}, {1})",
        spark="explode(sequence({0}, {1}))",
    )
    # (list, place from 1)
    element_at = Spelling("({0})[{1}]", spark="element_at({0}, {1})")
    # (list, list of places from 1). Only where `has_fast_list_lookups`.
    elements_at = Spelling(duckdb="list_select({0}, {1})")
    # (text of a JSON array): its elements, as a list of text
    json_items = Spelling(
        duckdb="""from_json({0}, '["VARCHAR"]')""",
        postgresql="ARRAY(SELECT json_array_elements_text(CAST({0} AS JSON)))",
        spark="from_json({0}, 'array<string>')",
    )
    # (list)
    length = Spelling("cardinality({0})", duckdb="len({0})")
    # (list)
    least_element = Spelling(
        duckdb="list_min({0})", postgresql="(SELECT min(x) FROM unnest({0}) AS x)", spark="array_min({0})"
    )
    # (list, value): where it first is, from 1
    place_of = Spelling("CAST(array_position({0}, {1}) AS INTEGER)")
    # (list): in a SELECT list, a row per element
    unnest = Spelling("unnest({0})", spark="explode({0})")
    # (list, name, place's name): in a SELECT list, a row per element with its place
    unnest_placed = Spelling(
        "unnest({0}) AS {1}, generate_subscripts({0}, 1) AS {2}", spark="posexplode({0}) AS ({2}, {1})"
    )
    # (place from unnest_placed): how many elements come before it
    count_before = Spelling("{0} - 1", spark="{0}")
    # (list, place from unnest_placed): the elements before it
    before = Spelling("{0}[:{1} - 1]", spark="slice({0}, 1, {1})")
    # (sorted list, most): the elements that are no greater
    up_to = Spelling(
        duckdb="list_filter({0}, lambda x: x <= {1})",
        postgresql="{0}[:width_bucket(CAST({1} AS INTEGER), {0})]",  # a binary search, as the list is sorted
        spark="filter({0}, x -> x <= {1})",
    )
    # (values, the numbers from 0, name, number's name): in a SELECT list, a row per value with its number.
    # Unlike unnest_placed of a list_of, it spells each value once.
    unnest_numbered = Spelling(
        duckdb="unnest([{0}]) AS {2}, unnest([{1}]) AS {3}",
        postgresql="unnest(ARRAY[{0}]) AS {2}, unnest(ARRAY[{1}]) AS {3}",
        spark="posexplode(array({0})) AS ({3}, {2})",
    )
