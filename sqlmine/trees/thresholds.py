"""Short numbers and times to split at."""

import math
from datetime import date, datetime, timedelta
from decimal import Decimal

from sqlmine.engine.values import Kind
from sqlmine.results.models import Holds, Input

DAY = 86_400_000_000
# In microseconds: days, hours, minutes, seconds and their parts.
TIME_UNITS = (DAY, 3_600_000_000, 60_000_000, 1_000_000, 1_000, 1)
_EPOCH = datetime(1970, 1, 1)


def is_whole(feature: Input) -> bool:
    return feature.kind is Kind.INTEGER or feature.holds in (Holds.DATE, Holds.TIMESTAMP)


def between(low: float, high: float, feature: Input) -> float:
    """A short threshold that `low` does not pass and `high` does, well away from both if there is room."""
    margin = high / 4 - low / 4
    if is_whole(feature) and high - low <= 2:
        return low
    if feature.holds is Holds.TIMESTAMP and high - low <= DAY and not low % DAY and not high % DAY:
        return low  # dates kept as timestamps
    found = within(low + margin, high - margin, feature)
    return found if low <= found < high else low


def within(low: float, high: float, feature: Input) -> float:
    """The shortest number from `low` to `high`; of several, the nearest to the middle."""
    middle = low / 2 + high / 2
    if low == high:
        return low
    if feature.holds is Holds.TIMESTAMP:
        options = (float(round(middle / unit) * unit) for unit in TIME_UNITS)
    else:
        coarsest = -math.ceil(math.log10(max(abs(low), abs(high))))
        options = (round(middle, digits) + 0.0 for digits in range(max(coarsest, -307), coarsest + 19))
    return next((option for option in options if low <= option <= high), low)


def as_value(threshold: float, feature: Input) -> date | Decimal | float:
    """A threshold as people write it. One with many digits stays a float, so that no engine rounds it otherwise."""
    if feature.holds is Holds.NUMBER:
        digits = Decimal(repr(threshold)).normalize()
        return digits if len(f"{abs(digits):f}") <= 15 else threshold
    micros = math.floor(threshold) * (DAY if feature.holds is Holds.DATE else 1)
    earliest, latest = ((limit - _EPOCH) // timedelta(microseconds=1) for limit in (datetime.min, datetime.max))
    moment = _EPOCH + timedelta(microseconds=min(max(micros, earliest), latest))
    return moment.date() if feature.holds is Holds.DATE else moment


def as_text(threshold: float, feature: Input) -> str:
    value = as_value(threshold, feature)
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
