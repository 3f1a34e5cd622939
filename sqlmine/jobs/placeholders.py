"""Parameters and environment variables in a job file. In SQL, a parameter is always one quoted value."""

import os
import re
from collections.abc import Mapping
from datetime import date
from urllib.parse import quote

import msgspec

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.values import Literal
from sqlmine.errors import InputError
from sqlmine.jobs.vocabulary import check_known

Value = str | int | float | bool | date
Parameters = Mapping[str, Value]

_PLACEHOLDER = re.compile(r"\$\{(\w+)\}")
_SQL_TOKEN = re.compile(
    r"""'\$\{(?P<quoted>\w+)\}'(?!')|\$\{(?P<braced>\w+)\}|(?<![:\w\[])\:(?P<colon>[A-Za-z_]\w*)"""
    r"""|(?P<inert>(?:'[^']*')+|"[^"]*"|`[^`]*`|--[^\n]*|/\*.*?\*/)""",
    re.DOTALL,
)


def settled(defaults: Parameters, given: Parameters, used: set[str]) -> dict[str, Value]:
    """A given value takes the type of its default. One with no default stays as it was given."""
    parameters = dict(defaults)
    for name, value in given.items():
        if name not in used | set(defaults):
            check_known(name, used | set(defaults) or ["none: the job has no parameters"], "parameter")
        try:
            parameters[name] = msgspec.convert(value, type(defaults.get(name, value)), strict=False)
        except msgspec.ValidationError:
            raise InputError(f"--set {name} takes a value like its default, {defaults[name]}; not {value!r}.") from None
    return parameters


def names_in(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text)) | set(re.findall(r"(?<![:\w]):([A-Za-z_]\w*)", text))


def filled(text: str, parameters: Parameters) -> Value:
    """Text that is not SQL, with each ${NAME} from the parameters or else the environment."""

    def value_of(name: str) -> Value:
        if name not in parameters and name not in os.environ:
            raise InputError(f"${{{name}}} has no value. Set that environment variable, or try: --set {name}=VALUE")
        return parameters.get(name, os.environ.get(name, ""))

    def replacement(found: re.Match[str]) -> str:
        is_password = re.search(r"://[^/@]*:$", text[: found.start()]) and text[found.end() :].startswith("@")
        return quote(str(value_of(found[1])), safe="") if is_password else str(value_of(found[1]))

    whole = _PLACEHOLDER.fullmatch(text)
    value = value_of(whole[1]) if whole else _PLACEHOLDER.sub(replacement, text)
    return value.isoformat() if isinstance(value, date) else value


def bound(sql: str, parameters: Parameters, dialect: Dialect) -> str:
    """SQL with each :name or ${name} as a literal. Not from the environment: SQL is logged, and secrets are not."""

    def replacement(found: re.Match[str]) -> str:
        if found["inert"]:
            if found[0].startswith("'") and _PLACEHOLDER.search(found[0]):
                raise InputError(
                    f"A parameter is a whole value, and cannot be part of {found[0]}. Join text with concat()."
                )
            return found[0]
        name = found["quoted"] or found["braced"] or found["colon"]
        if name not in parameters:
            raise InputError(
                f"The parameter {name} has no value.\nTry: --set {name}=VALUE, or a default under [parameters]"
            )
        value = parameters[name]
        return dialect.quote_literal(Literal(str(value) if found["quoted"] else value)).text

    return _SQL_TOKEN.sub(replacement, sql)
