"""How messages and reports write counts and users' text."""

import re

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """The text with each control character but the line break spelled out, so that it cannot act."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
