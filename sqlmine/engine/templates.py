"""Render the files of sql/."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import jinja2

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql


@dataclass(frozen=True)
class QuotedColumn(Sql):
    kind: Kind
    element: Kind | None


def render(template: str, dialect: Dialect, context: Mapping[str, object]) -> str:
    """The SELECT in sql/`template`.sql, spelled for `dialect`."""
    values = {key: _quoted(value, dialect) for key, value in context.items()}
    return _environment().get_template(f"{template}.sql").render(values, fn=dialect, Kind=Kind).strip()


def exported(template: str, name: str, dialect: Dialect) -> Any:
    """A variable that a template sets."""
    return getattr(_environment().get_template(f"{template}.sql").make_module({"fn": dialect}), name)


def subquery(select: str) -> Sql:
    """A rendered SELECT, without its header comment, in brackets."""
    return Sql("(\n" + indented(split_header(select)[1]) + "\n)")


def split_header(select: str) -> tuple[str, str]:
    body = re.sub(r"\A(--.*\n)+", "", select)
    return select[: len(select) - len(body)], body


def indented(sql: str, margin: str = "    ") -> str:
    """Indent every line. A line break inside quotes is part of a name or value, and is left alone."""
    token = r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|`[^`]*`|\$(\w*)\$.*?\$\1\$|\n"""
    if "\\'" in sql:  # engines disagree on whether that ends a string
        return sql
    return margin + re.sub(token, lambda m: "\n" + margin if m[0] == "\n" else m[0], sql, flags=re.DOTALL)


def _quoted(value: Any, dialect: Dialect) -> Any:
    match value:
        case None | bool() | Sql() | Enum() | range():
            return value
        case int() if value >= 0:  # stays a number, for loops and sums in the template
            return value
        case int() | float() | Decimal():
            return dialect.quote_literal(Literal(value))
        case Integral() | Real():  # NumPy's numbers
            return _quoted(int(value) if isinstance(value, Integral) else float(value), dialect)
        case Literal():
            return dialect.quote_literal(value)
        case Name():
            return dialect.quote_name(value)
        case Column():
            return QuotedColumn(dialect.quote_name(Name(value.name)).text, value.kind, value.element)
        case dict():
            return {key: _quoted(inner, dialect) for key, inner in value.items()}
        case tuple() if hasattr(value, "_make"):
            return value._make(_quoted(inner, dialect) for inner in value)
        case list() | tuple():
            return [_quoted(inner, dialect) for inner in value]
    raise TypeError(f"{value!r} cannot go into SQL as it is: wrap it in Name, Literal or Sql.")


def _printed(value: object) -> object:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "NULL" if value is None else value


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent.parent / "sql"),
        undefined=jinja2.StrictUndefined,
        finalize=_printed,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # folding constants costs more than one run saves
    )
    environment.filters["each"] = lambda values, pattern: [pattern.replace("%s", str(v)) for v in values]
    return environment
