"""From items as the user typed them to items of the source."""

import difflib
import logging
import re
from collections.abc import Iterable, Sequence

from sqlmine.engine.run import Run
from sqlmine.engine.values import Literal, Sql, Table
from sqlmine.errors import InputError

log = logging.getLogger("sqlmine")

Items = str | int | Sequence[str | int]  # one item, a list, or text with commas
SUGGESTED_FROM = 5000  # the commonest items


def as_texts(items: Items | None) -> list[str]:
    if items is None:
        return []
    return [str(item) for item in (items if isinstance(items, Iterable) and not isinstance(items, str) else [items])]


def resolve(run: Run, items: Table, typed: Items | None, flag: str, *, must_exist: bool = True) -> list[Literal]:
    """Text is one item if the source has such an item, commas and all; otherwise it is a list."""
    texts = as_texts(typed)
    if not texts:
        return []
    spellings = {_folded(part) for text in texts for part in (text, *text.split(","))}
    spellings |= {part.strip() for text in texts for part in (text, *text.split(","))} | set(texts)
    rows = run.fetch(
        "association/scope/matching",
        items=items,
        texts=[Literal(text) for text in sorted(spellings)],
        lowered=[Literal(text.lower()) for text in sorted(spellings)],
    )
    present = {text for (text,) in rows}

    def match(text: str) -> str | None:
        alike = [item for item in present if _folded(item) == _folded(text)]
        return text if text in present else alike[0] if len(alike) == 1 else None

    found: dict[str, None] = {}
    for text in texts:
        for part in [text] if match(text) else text.split(","):
            if item := match(part):
                found[item] = None
            elif not items.rows:
                found[part] = None
            elif must_exist:
                raise _no_such_item(run, items, part.strip(), flag)
            else:
                log.warning(f'{flag} names "{part.strip()}", which is not among the items.')
    return [Literal(item) for item in found]


def chosen_items(run: Run, items: Table, texts: list[Literal]) -> Sql:
    """A relation of id and item."""
    return run.view("association/scope/chosen", items=items, texts=texts)


def _folded(text: str) -> str:
    """Without letter case, surrounding space, or the zeros that end a decimal."""
    return re.sub(r"^(-?\d+)(?:\.0+|(\.\d*?)0+)$", r"\1\2", text.strip().lower())


def _no_such_item(run: Run, items: Table, text: str, flag: str) -> InputError:
    known = [item for (item,) in run.fetch("association/scope/commonest", items=items, count=SUGGESTED_FROM)]
    nearest = sorted((item for item in known if text.lower() in item.lower()), key=len)[:4]
    nearest = nearest or difflib.get_close_matches(text, known, n=4, cutoff=0.4) or known[:4]
    return InputError(f'No basket holds "{text}".\nTry: {flag} ' + " or ".join(f'"{item}"' for item in nearest))
