"""What a model predicts, and what each kind of outcome is worth."""

import math
import re
from collections.abc import Mapping, Sequence

import msgspec

from sqlmine.errors import InputError

Label = str | bool | int | float
Payoff = str | Mapping[tuple[Label, Label], float]

LONGEST_COLUMN_NAME = 58  # bytes, leaving room for a number within PostgreSQL's limit


class Target(msgspec.Struct, omit_defaults=True):
    name: str
    classes: list[Label] = []  # in order; none for a number
    payoff: list[list[float]] = []  # by actual class, then by predicted class

    def __post_init__(self) -> None:
        if len(set(map(type, self.classes))) > 1 or len(set(self.classes)) < len(self.classes):
            raise ValueError("its classes repeat or differ in type")
        if self.payoff and {len(self.payoff), *map(len, self.payoff)} != {len(self.classes)}:
            raise ValueError("its payoffs do not match its classes")

    @property
    def label_type(self) -> type:
        return type(self.classes[0]) if self.classes else float

    def columns(self, prefix: str) -> list[str]:
        """A column name for each class, distinct however an engine folds or cuts names."""
        names = [f"{prefix}_{text_of(label)}" for label in self.classes]
        names = [name.encode()[:LONGEST_COLUMN_NAME].decode(errors="ignore") for name in names]
        if len({name.lower() for name in names}) < len(names):
            return [f"{name}_{number}" for number, name in enumerate(names, 1)]
        return names

    def outputs(self) -> list[str]:
        return ["prediction", *self.columns("probability")]

    def choose(self, weights: Sequence[float]) -> int:
        """The class to predict for rows whose classes weigh so much. A tie goes to the first."""
        worth = [sum(w * gain for w, gain in zip(weights, row, strict=True)) for row in zip(*self.payoff, strict=True)]
        worth = worth or list(weights)
        enough = max(worth) - 1e-12 * max(map(abs, worth))
        return next(number for number, value in enumerate(worth) if value >= enough)

    def stakes(self) -> list[float]:
        """How much hangs on predicting each class rightly, beside the average class."""
        ranges = [max(row) - min(row) for row in self.payoff]
        return [max(r * len(ranges) / sum(ranges), 1e-6) for r in ranges] or [1.0] * len(self.classes)

    def find(self, label: object, flag: str) -> int:
        """The number of the class that the user means."""
        for fold in (str, lambda text: text.strip().casefold()):
            found = [n for n, known in enumerate(self.classes) if fold(text_of(known)) == fold(text_of(label))]
            if len(found) == 1:
                return found[0]
        listed = ", ".join(map(text_of, self.classes[:20]))
        raise InputError(f'{flag} names "{label}", which is no class of {self.name}. Its classes are {listed}.')

    def with_payoff(self, payoff: Payoff | None) -> "Target":
        if not payoff:
            return self
        if not self.classes:
            raise InputError(f"--payoff needs classes, and {self.name} is taken as a number. Try: --criterion gini")
        matrix = [[0.0] * len(self.classes) for _ in self.classes]
        for (actual, predicted), gain in (self._parse(payoff) if isinstance(payoff, str) else payoff).items():
            if not math.isfinite(gain):
                raise InputError(f"A payoff must be a finite number, not {gain}.")
            matrix[self.find(actual, "--payoff")][self.find(predicted, "--payoff")] = float(gain)
        if all(max(row) == min(row) for row in matrix):
            raise InputError("With this --payoff every prediction is worth the same. Give a gain or a loss.")
        return Target(self.name, self.classes, matrix)

    def _parse(self, typed: str) -> dict[tuple[Label, Label], float]:
        """Labels may hold any of the separators, as `<=50K` does, so the known ones are matched first."""
        known = sorted(map(text_of, self.classes), key=len, reverse=True)
        label = "|".join([*map(re.escape, known), "[^:,]+?"])
        entry = re.compile(rf"\s*({label})\s*:\s*({label})\s*=\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(?:,|$)")
        gains: dict[tuple[Label, Label], float] = {}
        while typed:
            if not (found := entry.match(typed)):
                first, last = text_of(self.classes[0]), text_of(self.classes[-1])
                raise InputError(
                    f'Cannot read "{typed}" in --payoff, which takes ACTUAL:PREDICTED=GAIN entries.\n'
                    f'Try: --payoff "{last}:{last}=300,{first}:{last}=-700"'
                )
            gains[found[1], found[2]] = float(found[3])
            typed = typed[found.end() :]
        return gains


def text_of(label: object) -> str:
    return str(label).lower() if isinstance(label, bool) else str(label)
