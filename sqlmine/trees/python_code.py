"""What every model's exported Python shares: reading a row's values just as the engines do."""

import re
from collections.abc import Iterable

from sqlmine.engine.spellings.text import word_pattern
from sqlmine.results.models import Holds, Input

_READERS = {
    Holds.NUMBER: '''
def number(value):
    """None for whatever is missing or not finite."""
    return None if is_missing(value) or not math.isfinite(float(value)) else float(value)
''',
    Holds.DATE: """
def date(value):
    return None if is_missing(value) else timestamp(value).date()
""",
    Holds.TIMESTAMP: '''
def timestamp(value):
    """As the clock on the wall shows it."""
    if is_missing(value):
        return None
    moment = datetime.datetime.fromisoformat(str(value))
    return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
''',
    Holds.BOOLEAN: """
def boolean(value):
    return None if is_missing(value) else str(value if isinstance(value, str) else bool(value)).lower()
""",
    Holds.CATEGORY: '''
def category(value, is_number=False):
    """A number has one text in every type: 10.0 is 10."""
    text = None if is_missing(value) else str(value).strip(" ")
    return text.rstrip("0").rstrip(".") if is_number and text and "." in text and "e" not in text.lower() else text
''',
    Holds.WORDS: '''
def words(value):
    """The words of a text, or those of a list as they are."""
    if isinstance(value, list | tuple):
        return [str(word) for word in value]
    text = "" if is_missing(value) else str(value).replace("İ", "i").lower().replace("ς", "σ")
    return re.findall(r"PATTERN", text)
'''.replace("PATTERN", word_pattern(r"\U%08X")),
}
_SINCE_1970 = """
def since_1970(moment):
    if isinstance(moment, datetime.datetime):
        return float((moment - datetime.datetime(1970, 1, 1)) // datetime.timedelta(microseconds=1))
    return moment and float((moment - datetime.date(1970, 1, 1)).days)
"""
_MISSING = r"""
def is_missing(value):
    if isinstance(value, str):
        return not value.strip(" \t\n\r\f")
    return value is None or str(value) in ("nan", "NaN", "NaT", "<NA>")
"""


def module(title: str, inputs: Iterable[Input], body: str) -> str:
    """A module that needs only the standard library."""
    holds = {feature.holds for feature in inputs}
    holds |= {Holds.TIMESTAMP} if Holds.DATE in holds else set()
    readers = [reader for held, reader in _READERS.items() if held in holds]
    code = "\n".join([f"\n{body}\n", *readers, *[_SINCE_1970] * ("since_1970(" in body), _MISSING])
    imports = "".join(f"import {name}\n" for name in ("datetime", "math", "re") if re.search(rf"\b{name}\.", code))
    return (
        f'"""{title}, written by sqlmine. predict takes a mapping from column names to values."""\n\n{imports}\n{code}'
    )


def reading(feature: Input) -> str:
    is_code = feature.holds is Holds.CATEGORY and feature.kind.is_number
    return f"{feature.holds.value}(row[{feature.name!r}]{', is_number=True' * is_code})"


def reading_number(feature: Input) -> str:
    """A number as it is, and a time as the days or microseconds since 1970."""
    if feature.holds is Holds.NUMBER:
        return reading(feature)
    return f"since_1970({reading(feature)})"
