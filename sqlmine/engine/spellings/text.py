from sqlmine.engine.spellings.spelling import Spelling

# Engines disagree on what a letter is, so words are told by code point: whatever is not listed here.
_BETWEEN_WORDS = (
    "1-2F 3A-40 5B-60 7B-A9 AB-B4 B6-B9 BB-BF D7 F7 "  # Latin punctuation and signs
    "37E 387 55A-55F 589-58A 5BE 5C0 5C3 60C-60D 61B-61F 66A-66D 6D4 964-965 E5A-E5B F0B-F14 104A-104B 1360-1368 "
    "1680 17D4-17D6 2000-200B 200E-2BFF 2E00-2E7F 3000-3004 3008-3020 30FB FE00-FE1F FE30-FE6F FEFF-FF0F FF1A-FF20 "
    "FF3B-FF40 FF5B-FF65 FFFC-FFFD 1F000-1FAFF"
)
_WORDS_ALONE = "3400-4DBF 4E00-9FFF F900-FAFF 20000-323AF"  # Chinese characters, which no spaces divide


def word_pattern(escape: str) -> str:
    """A regular expression for one word, with each code point written by the %-pattern `escape`."""

    def spelled(ranges: str) -> str:
        return "".join("-".join(escape % int(end, 16) for end in span.split("-")) for span in ranges.split())

    return f"[^{spelled(_BETWEEN_WORDS)}{spelled(_WORDS_ALONE)}]+|[{spelled(_WORDS_ALONE)}]"


class TextSpellings:
    """Words, patterns and parsing."""

    # (text): in lower case, letter by letter. The two replaced are those whose lower case engines differ on.
    folded = Spelling(
        "replace(lower(replace({0}, 'İ', 'i')), 'ς', 'σ')",
        postgresql="""replace(lower(replace({0}, 'İ', 'i') COLLATE "und-x-icu"), 'ς', 'σ') COLLATE "C\"""",
    )
    # (text): the list of its words, in order
    words = Spelling(
        duckdb="regexp_extract_all({0}, '" + word_pattern(r"\x{{%X}}") + "')",
        postgresql="ARRAY(SELECT m[1] FROM regexp_matches({0}, E'" + word_pattern(r"\\x%X") + "', 'g') AS m)",
        spark="regexp_extract_all({0}, '" + word_pattern(r"\\x{{%X}}") + "', 0)",
    )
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
    # (): a regular expression for the column names that mean the same without quotes
    bare_name = Spelling("[A-Za-z_][A-Za-z0-9_]*", postgresql="[a-z_][a-z0-9_]*")
