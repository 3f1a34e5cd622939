"""Stand-ins, numbers and rival spellings among the values of columns of text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Literal, Sql
from sqlmine.profile.findings import Advice, Bar, ColumnSummary, Finding, flag, share
from sqlmine.wording import counted

BARS = 20
SHOWN_FAMILIES = 5
MOST_DROPPED = 0.01  # the share of a column's values that advice on spellings may leave out
_STAND_IN_WORDS = (
    "n/a na n.a. #n/a <na> nan null (null) \\n none nil unknown unspecified missing undefined ? ?? ??? - -- --- "
    "-99 -999 -9999 1900-01-01 0000-00-00 9999-12-31 #div/0! #value! #ref!"
)
_PATTERNS = {
    "padded": "^0[0-9]+$|^[0-9]{16,}$",
    "number": "^ *[+-]?[$€£]?([0-9][0-9,]*[.]?[0-9]*|[.][0-9]+)([eE][+-][0-9]+)? ?[%€]? *$",
    "code": "^[A-Za-z_-]*[0-9][A-Za-z0-9_-]*$",
    "spaces": "[ \t\u00a0]+",
}


class Value(NamedTuple):
    """One of the commonest values of its shape, with the totals of that shape."""

    shape: str
    text: str
    rows: int
    different: int
    shape_rows: int


class Texts(NamedTuple):
    commonest: list[Value]
    families: list[list[str]]  # spellings of one value, the commonest first
    family_count: int
    odd_rows: int


def count_texts(run: Run, source: Sql, columns: Sequence[tuple[Column, bool]]) -> list[Texts]:
    """One scan. Each column comes with whether its values are few enough to list."""
    patterns = {name: Literal(pattern) for name, pattern in _PATTERNS.items()}
    stand_ins = list(map(Literal, _STAND_IN_WORDS.split()))
    values = run.store("profile/values", source=source, columns=columns, stand_ins=stand_ins, **patterns)
    commonest: dict[int, list[Value]] = defaultdict(list)
    for place, shape, text, *counts in run.fetch("profile/commonest", values=values, rows=BARS):
        commonest[place].append(Value(shape, text, *map(int, counts)))
    families: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    totals = {}
    for place, position, text, count, odd_rows in run.fetch("profile/spellings", values=values, rows=SHOWN_FAMILIES):
        families[place][position].append(text)
        totals[place] = int(count), int(odd_rows)
    run.drop(values)
    return [Texts(commonest[p], list(families[p].values()), *totals.get(p, (0, 0))) for p in range(len(columns))]


def judge_texts(column: ColumnSummary, texts: Texts, advice: Advice, is_label: bool, is_listed: bool) -> list[Finding]:
    """Fill in the column's summary, and return what is wrong with it."""
    shapes = {value.shape: value for value in reversed(texts.commonest)}  # the commonest of each
    if blank := shapes.pop("blank", None):
        column.values, column.missing = column.values - blank.shape_rows, column.missing + blank.shape_rows
    odd = {text for family in texts.families for text in family[1:]}
    for place, value in enumerate(value for value in texts.commonest if value.shape != "blank"):
        suspect = "stand-in for missing" if value.shape == "stand-in" else "spellings" if value.text in odd else None
        if (is_listed and place < BARS) or suspect:
            column.bars.append(Bar(value.text, value.text, value.rows, suspect))
    if is_listed:
        column.different = sum(value.different for value in shapes.values())
    if column.kind is not Kind.TEXT:
        return []
    return [
        *_stand_ins(column, texts),
        *([] if is_label or not is_listed else _numbers(column, shapes, advice)),
        *_spellings(column, texts, advice),
    ]


def _stand_ins(column: ColumnSummary, texts: Texts) -> Iterator[Finding]:
    for value in texts.commonest:
        if value.shape == "stand-in":
            detail = f"{share(value.rows, column.values)} of the values"
            fix = flag("--missing", value.text.strip())
            yield Finding(column.name, "stand-in for missing", value.rows, value.text, detail, fix)


def _numbers(column: ColumnSummary, shapes: dict[str, Value], advice: Advice) -> Iterator[Finding]:
    """Leading zeros, or letters among digits, show a column of codes, which are rightly text."""
    numbers, words = shapes.get("number"), shapes.get("text")
    if not numbers or "padded" in shapes or "code" in shapes or (words and words.shape_rows * 4 > numbers.shape_rows):
        return
    if words:
        detail, fix = (
            f'all but {words.shape_rows:,}, such as "{words.text}", are numbers',
            flag("--missing", words.text),
        )
    else:
        detail = "every value is a number" + (" or a stand-in" if "stand-in" in shapes else "")
        fix = f"as the source, a SELECT with {advice.as_number(column.name)}"
    yield Finding(column.name, "numbers stored as text", numbers.shape_rows, numbers.text, detail, fix)


def _spellings(column: ColumnSummary, texts: Texts, advice: Advice) -> Iterator[Finding]:
    if texts.families:
        example = ", ".join(f'"{text}"' for text in texts.families[0][:4])
        detail = f"{counted(texts.family_count, 'value')} with spellings that differ only by case or spacing"
        name = advice.name(column.name)
        fix = f"as the source, a SELECT with lower(trim({name})) AS {name}"
        if texts.family_count <= SHOWN_FAMILIES and texts.odd_rows <= MOST_DROPPED * column.values:
            odd = ", ".join(advice.value(text) for family in texts.families for text in family[1:])
            condition = f"{name} NOT IN ({odd})" + f" OR {name} IS NULL" * bool(column.missing)
            fix = f"{fix}; or to leave out {counted(texts.odd_rows, 'row')}, {advice.where(condition)}"
        yield Finding(column.name, "spellings", texts.odd_rows, example, detail, fix)
