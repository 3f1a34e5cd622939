"""A step is a command's Python function, and its keys are that function's keywords."""

import dataclasses
import difflib
import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

import msgspec

from sqlmine.engine.database import Database
from sqlmine.errors import InputError
from sqlmine.sources.baskets import Baskets
from sqlmine.sources.options import FileOptions


class Command(NamedTuple):
    function_name: str
    reads: str = "rows"  # rows, baskets (as Baskets), keywords of baskets, or a model
    writes_model: bool = False

    @property
    def function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(import_module("sqlmine"), self.function_name)
        return function

    @property
    def keywords(self) -> dict[str, Any]:
        """Each keyword with its annotation."""
        reading = {} if self.reads == "model" else _file_keywords()
        if self.reads in ("baskets", "keywords of baskets"):
            reading |= _keywords_of(Baskets)
        return reading | _keywords_of(self.function)

    def call(self, db: Database, source: object, keywords: dict[str, Any]) -> Any:
        if self.reads == "model":
            return self.function(source, **keywords)
        if self.reads != "baskets":
            return self.function(db, source, **keywords)
        own = _keywords_of(self.function)
        baskets = Baskets(db, source, **{key: value for key, value in keywords.items() if key not in own})
        return self.function(baskets, **{key: value for key, value in keywords.items() if key in own})


COMMANDS = {
    "itemsets": Command("find_itemsets", "baskets"),
    "rules": Command("find_rules", "baskets"),
    "compare": Command("compare_rules", "baskets"),
    "why": Command("explain_rule", "baskets"),
    "gaps": Command("find_gaps", "baskets"),
    "sql": Command("write_sql", "baskets"),
    "load": Command("load"),
    "profile": Command("profile_data", "keywords of baskets"),
    "tree": Command("grow_tree", writes_model=True),
    "bayes": Command("fit_bayes", writes_model=True),
    "regress": Command("fit_regression", writes_model=True),
    "cluster": Command("find_clusters", writes_model=True),
    "predict": Command("predict"),
    "show": Command("show_model", "model"),
    "recommend": Command("recommend_items"),
    "stream": Command("count_stream", "keywords of baskets"),
}


def check_known(name: str, known: Iterable[str], what: str) -> None:
    known = sorted(known)
    if name not in known:
        nearest = difflib.get_close_matches(name, known, n=1, cutoff=0.5)
        advice = f"Did you mean {nearest[0]}?" if nearest else f"Choose from {', '.join(known)}."
        raise InputError(f'There is no {what} "{name}". {advice}')


def converted(key: str, value: object, annotation: Any) -> object:
    """The value as its keyword's type: parameters from --set arrive as text."""
    try:
        with suppress(TypeError):  # an annotation too rich for msgspec; the function checks those itself
            return msgspec.convert(value, annotation, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{key} cannot be {value!r}. {error}.") from None
    return value


def _keywords_of(function: Callable[..., Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters.values()
    return {p.name: p.annotation for p in parameters if p.kind is inspect.Parameter.KEYWORD_ONLY}


def _file_keywords() -> dict[str, Any]:
    return {"where": str} | {field.name: field.type for field in dataclasses.fields(FileOptions)}
