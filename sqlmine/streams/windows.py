"""Which baskets count, and how much. A clock runs in baskets or in seconds."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from sqlmine.errors import InputError

_SECONDS = {"s sec second": 1, "m min minute": 60, "h hour": 3600, "d day": 86_400, "w week": 604_800}
_UNITS = {name: seconds for names, seconds in _SECONDS.items() for name in names.split()}
_STEPS = (1, 5, 15, 60, 300, 900, 3600, 86_400)
MOST_TIME_PANES = 4000
MOST_HALVINGS = 500  # a weight stays a float above zero


@dataclass(frozen=True)
class Window:
    kind: str
    length: int = 0  # of a sliding window, or the half-life
    is_timed: bool = False
    step: int = 0  # the width of a sliding window's panes: pane p holds the clocks up to origin + p * step
    origin: int = 0

    @classmethod
    def parse(cls, text: str, tolerance: Fraction) -> "Window":
        typed = str(text).strip().lower()
        if typed == "landmark":
            return cls(typed)
        found = re.fullmatch(r"(sliding|damped): *(\d[\d_]{0,15}(?:\.\d+)?) *([a-z]*)", typed)
        unit = found[3] if found else ""
        unit = unit.removesuffix("s") if len(unit) > 2 else unit
        is_known = unit in ("", "row", "basket", *_UNITS)
        length = Fraction(found[2].replace("_", "")) * _UNITS.get(unit, 1) if found and is_known else Fraction(0)
        if not found or length < 1 or length.denominator > 1:
            raise InputError(
                f'--window takes landmark, sliding:N or damped:HALF_LIFE; not "{text}". A length is a whole number '
                "of baskets, or of seconds written as 30s, 15m, 2h, 7d or 4w.\nTry: --window sliding:100000"
            )
        step = 0
        if found[1] == "sliding" and unit in _UNITS:
            steps = [step for step in _STEPS if length % step == 0]
            step = next((step for step in steps if length / step <= MOST_TIME_PANES), steps[-1])
        elif found[1] == "sliding":
            step = math.floor(tolerance * length / 2) + 1
        return cls(found[1], int(length), unit in _UNITS, step)

    @property
    def is_damped(self) -> bool:
        return self.kind == "damped"

    @property
    def counts_baskets(self) -> bool:
        return self.kind != "landmark" and not self.is_timed

    def tolerance_of_counters(self, tolerance: Fraction) -> Fraction:
        """The pane that a window of baskets cuts takes the other half of the error."""
        return tolerance / 2 if self.step > 1 and self.counts_baskets else tolerance

    def end(self, now: float) -> int:
        """A window of time ends with a whole pane."""
        return math.ceil(now / self.step) * self.step if self.is_timed else int(now)

    def first_whole_pane(self, now: float) -> tuple[int | None, int]:
        """With how many baskets of the pane before it are still inside the window."""
        if not self.step:
            return None, 0
        start = self.end(now) - self.length
        passed = -((self.origin - start) // self.step)
        return passed + 1, self.origin + passed * self.step - start if start > 0 else 0

    def decay(self, elapsed: float) -> float:
        return 0.5 ** min(elapsed / self.length, MOST_HALVINGS) if self.is_damped else 1
