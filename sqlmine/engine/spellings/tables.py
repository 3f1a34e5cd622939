from sqlmine.engine.spellings.spelling import Spelling


class TableSpellings:
    """What reading and profiling tables need."""

    # (values): as a list
    list_of = Spelling(duckdb="[{0}]", postgresql="ARRAY[{0}]", spark="array({0})")
    # (text, separator): the list of its parts. Spark takes a pattern, in which \Q quotes.
    split = Spelling(
        duckdb="string_split({0}, {1})",
        postgresql="string_to_array({0}, {1})",
        spark=r"split({0}, concat('\\Q', replace({1}, '\\E', '\\E\\\\E\\Q'), '\\E'))",
    )
    # (text): without white space at either end
    trimmed = Spelling(
        duckdb="trim({0}, ' ' || chr(9) || chr(10) || chr(13) || chr(160))",
        postgresql=r"btrim({0}, E' \t\n\r\u00A0')",
        spark=r"btrim({0}, ' \t\n\r\u00A0')",
    )
    # (text, pattern): whether the regular expression is found in it
    matches = Spelling(duckdb="regexp_matches({0}, {1})", postgresql="({0} ~ {1})", spark="({0} RLIKE {1})")
    # (text, pattern, replacement): with every match replaced
    replace_all = Spelling("regexp_replace({0}, {1}, {2}, 'g')", spark="regexp_replace({0}, {1}, {2})")
    # (values, the numbers from 0, name, number's name): in a SELECT list, a row per value with its number
    unnest_numbered = Spelling(
        duckdb="unnest([{0}]) AS {2}, unnest([{1}]) AS {3}",
        postgresql="unnest(ARRAY[{0}]) AS {2}, unnest(ARRAY[{1}]) AS {3}",
        spark="posexplode(array({0})) AS ({3}, {2})",
    )
    # (): a regular expression for the column names that mean the same without quotes
    bare_name = Spelling("[A-Za-z_][A-Za-z0-9_]*", postgresql="[a-z_][a-z0-9_]*")
