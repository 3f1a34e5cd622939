"""Stand-ins and implausible values among a column's numbers or times, judged from its narrow buckets."""

import itertools
import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlmine.engine.values import Kind
from sqlmine.profile.findings import Advice, Bar, ColumnSummary, Finding, flag, number_text, share

STEPS = 1000  # buckets to each factor of e
BARS = 30
FEWEST_VALUES = 8  # to call any of them implausible
MOST_ODD_SHARE = 0.05
OLDEST_AGE = 122
_EPOCH = datetime(1970, 1, 1)
_NINES = {float("9" * digits) for digits in range(3, 13)}
_STAND_IN_NUMBERS = _NINES | {-nines for nines in _NINES} | {-99.0, -9.0, -1.0, -99.9, -999.9, -999.25, 2.0**31 - 1}
_STAND_IN_DATES = "0001-01-01 1753-01-01 1800-01-01 1899-12-30 1899-12-31 1900-01-01 1901-01-01 1970-01-01 2099-12-31"
_STAND_IN_DAYS = {
    (datetime.fromisoformat(day) - _EPOCH).days for day in f"{_STAND_IN_DATES} 2999-12-31 9999-01-01 9999-12-31".split()
}


class Bucket(NamedTuple):
    lowest: float
    highest: float
    rows: int


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def judge_numbers(column: ColumnSummary, buckets: list[Bucket], advice: Advice, is_label: bool) -> list[Finding]:
    """Fill in the column's summary, and return what is wrong with it. A label, such as an id, has no right size."""
    if not buckets:
        return []
    column.lowest, column.highest = _shown(column, buckets[0].lowest), _shown(column, buckets[-1].highest)
    column.median = _shown(column, _median(buckets))
    stand_ins = _stand_ins(buckets, column.kind.is_time)
    rest = [bucket for bucket in buckets if bucket not in stand_ins]
    negative = _negative(column, rest)
    rest = rest[len(negative) :]
    usual = rest if is_label else _usual(column, rest)
    odd = [bucket for bucket in rest if not usual[0].lowest <= bucket.lowest <= usual[-1].lowest]
    noun = "negative quantities" if _is_quantity(column) else "negative values"
    column.bars = _bars(column, usual, None)
    for suspect, group in (("stand-in for missing", stand_ins), (noun, negative), ("implausible values", odd)):
        column.bars += _bars(column, group, suspect)
    column.bars.sort(key=lambda bar: bar.lowest)
    return list(_findings(column, advice, stand_ins, (noun, negative), usual, odd))


def _findings(
    column: ColumnSummary,
    advice: Advice,
    stand_ins: list[Bucket],
    negatives: tuple[str, list[Bucket]],
    usual: list[Bucket],
    odd: list[Bucket],
) -> Iterator[Finding]:
    name = advice.name(column.name)
    for bucket in stand_ins:
        value = number_text(_shown(column, bucket.lowest))[: 10 if column.kind.is_time else None]
        detail = f"{value} lies apart from the other values"
        yield Finding(column.name, "stand-in for missing", bucket.rows, value, detail, flag("--missing", value))
    noun, negative = negatives
    if negative:
        rows, is_quantity = _rows(negative), _is_quantity(column)
        detail = f"{share(rows, column.values)} are below zero" + (", as returns are" if is_quantity else "")
        fix = advice.where(f"{name} {'>' if is_quantity else '>='} 0")
        yield Finding(column.name, noun, rows, number_text(negative[0].lowest), detail, fix)
    if odd:
        low, high = _shown(column, usual[0].lowest), _shown(column, usual[-1].highest)
        farthest = odd[-1].highest if odd[-1].highest > usual[-1].highest else odd[0].lowest
        detail = f"the others run from {number_text(low)} to {number_text(high)}"
        edges = (low, high)
        if column.kind is Kind.TIMESTAMP:  # a float of days is not exact to the microsecond
            edges = (_shown(column, usual[0].lowest // 1), _shown(column, usual[-1].highest // 1 + 1))
        fix = advice.where(f"{name} BETWEEN {advice.value(edges[0])} AND {advice.value(edges[1])}")
        yield Finding(column.name, "implausible values", _rows(odd), number_text(_shown(column, farthest)), detail, fix)


def _stand_ins(buckets: list[Bucket], is_time: bool) -> list[Bucket]:
    """Well-known values at either end, with a gap between them and the rest."""

    def is_known(bucket: Bucket) -> bool:
        if is_time:
            return bucket.lowest // 1 == bucket.highest // 1 and bucket.lowest // 1 in _STAND_IN_DAYS
        return bucket.lowest == bucket.highest and bucket.lowest in _STAND_IN_NUMBERS

    low = list(itertools.takewhile(is_known, buckets))
    high = list(itertools.takewhile(is_known, reversed(buckets[len(low) :])))
    rest = buckets[len(low) : len(buckets) - len(high)]
    if not rest:
        return []
    least, most = rest[0].lowest, rest[-1].highest

    def is_apart(bucket: Bucket) -> bool:
        gap = max(least - bucket.highest, bucket.lowest - most)
        if is_time:
            return gap > max(365, 0.1 * (most - least))
        if bucket.lowest < 0 <= least:
            return bucket.lowest < -9 or len(rest) >= 10  # -1, 0, 1 is a scale
        return bucket.lowest not in (-1, -9) and gap > 0.5 * (most - least) and gap > 0.1 * abs(bucket.lowest)

    return [bucket for bucket in low + high if is_apart(bucket)]


def _is_quantity(column: ColumnSummary) -> bool:
    return not {"quantity", "qty", "units", "menge"}.isdisjoint(words_of(column.name))


def _negative(column: ColumnSummary, buckets: list[Bucket]) -> list[Bucket]:
    """The values below zero, in a column whose name says that there should be none."""
    words = words_of(column.name)
    is_size = _is_quantity(column) or words[-1:] in (["price"], ["weight"], ["height"], ["count"])
    negative = [bucket for bucket in buckets if bucket.highest < 0]
    is_minor = _rows(negative) * (2 if _is_quantity(column) else 4) <= _rows(buckets)
    return negative if is_size and column.kind.is_number and is_minor and "change" not in words else []


def _usual(column: ColumnSummary, buckets: list[Bucket]) -> list[Bucket]:
    """The buckets without the few that lie past a gap which is wide against the spread of all the others."""
    if "age" in words_of(column.name)[-1:] and column.kind.is_number and 1 <= _median(buckets) <= 90:
        human = [bucket for bucket in buckets if bucket.lowest >= 0 and bucket.highest <= OLDEST_AGE]
        buckets = human if _rows(human) >= 0.7 * _rows(buckets) else buckets
    total = _rows(buckets)
    if total < FEWEST_VALUES:
        return buckets
    few = max(1, int(total * MOST_ODD_SHARE))
    # Start from the middle, and take in each neighbour that is near enough.
    below = list(itertools.accumulate(bucket.rows for bucket in buckets))
    first = next(place for place, rows in enumerate(below) if rows > few)
    last = max(first, next(place for place, rows in enumerate(below) if rows >= total - few))
    if last - first < 3:  # too few different values to know their spread, as with flags, or mostly zeros
        return buckets
    median = _median(buckets)

    def is_near(gap: float, reach: float, other_reach: float) -> bool:
        has_long_tail = reach > 3 * other_reach  # prices and incomes thin out slowly
        return gap <= (reach + other_reach) * (5 if has_long_tail else 0.45 if total >= 50 else 1)

    while True:
        up, down = buckets[last].highest - median, median - buckets[first].lowest
        if last + 1 < len(buckets) and is_near(buckets[last + 1].lowest - buckets[last].highest, up, down):
            last += 1
        elif first > 0 and is_near(buckets[first].lowest - buckets[first - 1].highest, down, up):
            first -= 1
        else:
            return buckets[first : last + 1]


def _bars(column: ColumnSummary, buckets: list[Bucket], suspect: str | None) -> list[Bar]:
    """The buckets gathered into at most BARS ranges of even width."""
    if not buckets:
        return []
    least, width = buckets[0].lowest, (buckets[-1].highest / BARS - buckets[0].lowest / BARS) or 1
    groups = (list(g) for _, g in itertools.groupby(buckets, lambda b: min(BARS - 1, (b.lowest - least) // width)))
    return [Bar(_shown(column, g[0].lowest), _shown(column, g[-1].highest), _rows(g), suspect) for g in groups]


def _median(buckets: list[Bucket]) -> float:
    half, below = _rows(buckets) / 2, itertools.accumulate(bucket.rows for bucket in buckets)
    return next(bucket.lowest for bucket, rows in zip(buckets, below, strict=True) if rows >= half)


def _rows(buckets: list[Bucket]) -> int:
    return sum(bucket.rows for bucket in buckets)


def _shown(column: ColumnSummary, value: float) -> float | date | datetime:
    if not column.kind.is_time:
        return int(value) if column.kind is Kind.INTEGER else value
    seconds = min(max(round(value * 86400), -62135596800), 253402300799)  # the years 1 to 9999
    moment = _EPOCH + timedelta(seconds=seconds)
    return moment.date() if column.kind is Kind.DATE else moment
