"""From the shapes of a column's values to its type. sql/sources/text/shapes.sql names the shapes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from sqlmine.engine.values import Kind, Literal
from sqlmine.errors import InputError
from sqlmine.sources.options import FileOptions

# Missing, but only among numbers, dates or booleans: among words, NA may be a country or a product.
_SPREADSHEET_ERRORS = "#n/a #div/0! #value! #ref! #name? #num! #null! #nv #wert!"
MISSING_MARKS = frozenset(f"na n/a n.a. nan -nan nat null none nil <na> \\n ? - -- – — . {_SPREADSHEET_ERRORS}".split())
YES = ("1", "true", "yes", "t", "y", "x", "1.0")
NO = ("0", "false", "no", "f", "n", "0.0")
FLAGS = frozenset(YES + NO)

_WHOLE = {"integer", "signed"}
_CODES = {"zero padded", "long"}  # which a number would not give back
_POINT = {"point", "point grouped", "comma thousands", "infinity"}  # shapes that prove the point is the decimal mark
_COMMA = {"comma", "point thousands"}
_EITHER = {"point or thousands", "comma or thousands"}
_NUMBERS = _WHOLE | _POINT | _COMMA | _EITHER | _CODES | {"spaced", "exponent"}
_ISO = {"iso date", "iso second", "iso time", "zoned time"}
_ORDERED = {"day-first", "month-first", "either order", "same in either order"}
_DATES = _ISO | _ORDERED | {"named month"}


class Form(Enum):
    """How a column is written, which picks its cast in sql/sources/text/casts.sql."""

    TEXT = auto()
    WHOLE = auto()  # text, in which 5.0 is 5
    PLAIN = auto()  # as the engine's own cast reads it
    POINT = auto()  # a decimal point, with marks between thousands
    COMMA = auto()  # a decimal comma
    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    LIST = auto()
    EMPTY = auto()  # no values, so that a condition may take it for any type


class Seen(NamedTuple):
    """The values of one shape in a column."""

    values: int
    example: str
    has_time: bool
    too_long: str | None  # a value whose whole part a float would change
    too_fine: str | None  # a value whose fraction a float would round
    units: list[str]  # signs such as $ and % that were taken off the values; "()" or "-" for a minus; "" for none


Shapes = Mapping[str, Seen]


@dataclass(frozen=True)
class Typing:
    kind: Kind = Kind.TEXT
    form: Form = Form.TEXT
    marks: Seen | None = None  # values such as NA that are read as missing
    is_simple: bool = True  # whether one cheap test on each value proves it for the whole column
    doubt: str | None = None  # why its kind may surprise
    refusal: InputError | None = None  # it has two readings
    unit: Literal | None = None  # if its numbers are written as amounts, such as ($1,200) or 12%


def is_flag(value: str) -> bool:
    """Whether it says yes or no, as 1, x, true and 0.000e+00 do."""
    return value.lower() in FLAGS or bool(re.fullmatch(r"[01]([.,]0+)?([eE][+-]0+)?", value))


def type_columns(columns: Mapping[str, Shapes], options: FileOptions, usual_decimal: str | None) -> dict[str, Typing]:
    """A column that could have either decimal mark takes the one that the other columns prove."""
    proven = {mark for shapes in columns.values() if _known(shapes) <= _NUMBERS for mark in _decimal_marks(shapes)}
    decimal = options.decimal_mark or (proven.pop() if len(proven) == 1 else usual_decimal)
    return {name: _typing(name, shapes, options, decimal) for name, shapes in columns.items()}


def _known(shapes: Shapes) -> set[str]:
    return set(shapes) - {"mark"}


def _decimal_marks(shapes: Shapes) -> set[str]:
    return {mark for mark, proofs in ((".", _POINT - {"infinity"}), (",", _COMMA)) if proofs & set(shapes)}


def _typing(name: str, shapes: Shapes, options: FileOptions, decimal: str | None) -> Typing:
    known = _known(shapes)
    if not known:
        return Typing(form=Form.TEXT if shapes else Form.EMPTY, is_simple=False)
    if set(shapes) == {"list"}:
        return Typing(Kind.LIST, Form.LIST, is_simple=False)
    if known == {"boolean"}:
        typing = Typing(Kind.BOOLEAN, Form.PLAIN)
    elif known <= _NUMBERS:
        typing = _keeping_digits(name, shapes, _number(name, shapes, options.decimal_mark, decimal))
        typing = _with_unit(name, shapes, typing)
    elif known <= _DATES:
        typing = _date(name, shapes, options.dates)
    else:
        return Typing(doubt=_doubt(name, shapes))
    if "mark" in shapes and typing.kind is not Kind.TEXT:
        return replace(typing, marks=shapes["mark"], is_simple=False)
    return typing


def _number(name: str, shapes: Shapes, stated: str | None, usual: str | None) -> Typing:
    known, marks = _known(shapes), _decimal_marks(shapes)
    if known <= _WHOLE:
        example = shapes[min(known)].example
        is_serial = re.search(r"(?i)(date|day|datum)$", name) and re.fullmatch(r"[34]\d{4}", example)
        doubt = f"{name} is read as numbers, though {example} may be a spreadsheet's date" if is_serial else None
        return Typing(Kind.INTEGER, Form.PLAIN, doubt=doubt)
    if known <= _WHOLE | _CODES | {"exponent"}:
        return Typing(is_simple=False) if known != {"exponent"} else Typing(Kind.FLOAT, Form.PLAIN, is_simple=False)
    if codes := known & _CODES:
        return Typing(doubt=f"{name} is read as text, since a number would not give back {shapes[max(codes)].example}")
    if len(marks) > 1 or (stated and marks - {stated}):
        examples = " and ".join(shapes[min(known & proofs)].example for proofs in (_POINT, _COMMA) if known & proofs)
        against = f"--decimal {stated}" if len(marks) == 1 else "one decimal mark"
        return Typing(doubt=f"{name} is read as text, since {examples} cannot be read with {against}")
    decimal = marks.pop() if marks else usual
    if decimal is None and known & _EITHER:
        example = shapes[min(known & _EITHER)].example
        refusal = InputError(
            f"In the column {name}, {example} could have a decimal mark or a mark between thousands, and no other "
            "value settles it.\nTry: --decimal comma, or --decimal point"
        )
        return Typing(is_simple=False, refusal=refusal)
    if decimal == ",":
        is_whole = known <= _WHOLE | {"point or thousands", "point thousands", "spaced"}
        return Typing(Kind.INTEGER if is_whole else Kind.FLOAT, Form.COMMA, is_simple=False)
    if known & {"point grouped", "comma thousands", "comma or thousands", "spaced"}:
        is_whole = known <= _WHOLE | {"comma or thousands", "comma thousands", "spaced"}
        return Typing(Kind.INTEGER if is_whole else Kind.FLOAT, Form.POINT, is_simple=False)
    return Typing(Kind.FLOAT, Form.PLAIN, is_simple="point" in known)


def _keeping_digits(name: str, shapes: Shapes, typing: Typing) -> Typing:
    if typing.kind is not Kind.FLOAT:
        return typing
    if long := min(filter(None, (seen.too_long for seen in shapes.values())), default=None):
        return Typing(doubt=f"{name} is read as text, since a float would change the digits of {long}")
    if fine := min(filter(None, (seen.too_fine for seen in shapes.values())), default=None):
        return replace(typing, doubt=f"{name} is read as floats, which round {fine} (see --as-text)")
    return typing


def _with_unit(name: str, shapes: Shapes, typing: Typing) -> Typing:
    written = {unit for shape in _known(shapes) for unit in shapes[shape].units}
    if written == {""} or typing.kind is Kind.TEXT:
        return typing
    if written == {"()"}:  # years or area codes
        return Typing(is_simple=False)
    signs = written - {"", "()", "-"}
    if len(signs) > 1 or (signs == {"%"} and written != signs):
        units = " and ".join(sorted(signs) + ["none"] * (len(signs) == 1))
        return Typing(doubt=f"{name} is read as text, since its numbers have different units: {units}")
    if signs == {"%"}:
        return replace(
            typing, kind=Kind.FLOAT, is_simple=False, unit=Literal("%"), doubt=f"in {name}, 1% is read as 0.01"
        )
    sign = "".join(signs)
    how = f"the {sign} is left off" if sign else f"{'(1)' if '()' in written else '1- or −1'} is read as -1"
    doubt = typing.doubt or f"in {name}, {how}"
    return replace(typing, is_simple=False, unit=Literal(sign), doubt=doubt)


def _date(name: str, shapes: Shapes, stated: str | None) -> Typing:
    known = _known(shapes)
    kind = Kind.TIMESTAMP if any(seen.has_time for seen in shapes.values()) else Kind.DATE
    if known <= _ISO - {"zoned time"}:
        return Typing(kind, Form.PLAIN, is_simple=known in ({"iso date"}, {"iso second"}))
    orders = (known | {stated or ""}) & {"day-first", "month-first"}
    if len(orders) > 1:
        examples = " and ".join(f"{shapes[order].example} is {order}" for order in sorted(orders & known))
        way_out = f"Check --dates {stated}." if len(orders & known) == 1 else f"Mend the file, or try: --as-text {name}"
        return Typing(is_simple=False, refusal=InputError(f"In the column {name}, {examples}.\n{way_out}"))
    if not orders and "either order" in known:
        refusal = InputError(
            f"In the column {name}, {shapes['either order'].example} could be day-first or month-first, and no date "
            "has a day past 12 to settle it.\nTry: --dates day-first, or --dates month-first"
        )
        return Typing(is_simple=False, refusal=refusal)
    return Typing(kind, Form.MONTH_FIRST if "month-first" in orders else Form.DAY_FIRST, is_simple=False)


def _doubt(name: str, shapes: Shapes) -> str | None:
    total = sum(shapes[shape].values for shape in _known(shapes))
    if "measure" in shapes and shapes["measure"].values * 2 > total:
        return f'{name} is read as text, since its numbers have units, as in "{shapes["measure"].example}"'
    if "code" in shapes and _known(shapes) <= _WHOLE | _CODES | {"code", "text", "exponent"}:
        return None  # product codes, some of which are all digits
    for noun, family in (("a number", _NUMBERS - _CODES), ("a date", _DATES)):
        odd = [shapes[shape] for shape in sorted(_known(shapes) - family)]
        if odd and sum(seen.values for seen in odd) * 4 <= total:
            return f'{name} is read as text, since "{odd[0].example}" is not {noun} (see --missing)'
    return None
