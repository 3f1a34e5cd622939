"""What was asked for, checked before any work."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sqlmine.checks import check_choice, whole_number
from sqlmine.clustering.hierarchy import MOST_LEAVES
from sqlmine.clustering.linkage import LINKAGES
from sqlmine.errors import InputError, LimitError

METHODS = ("kmeans", "birch", "agglomerative", "divisive")
AUTO = range(2, 21)
MOST_CLUSTERS = 1000
MOST_TRIALS = 100
USUAL_LEAVES = 256
USUAL_ROUNDS = 100
USUAL_TOLERANCE = 5e-5

Ks = int | str | Iterable[int]


@dataclass(frozen=True)
class Plan:
    ks: tuple[int, ...]  # the values to compare, or just one
    method: str = "kmeans"
    seed: int = 0
    linkage: str | None = None
    leaves: int | None = None
    restarts: int | None = None
    max_rounds: int | None = None
    tolerance: float | None = None

    def __post_init__(self) -> None:
        check_choice(self.method, METHODS, "--method")
        check_choice(self.linkage, LINKAGES, "--linkage", or_none=True)
        for flag, value, least, most, methods in (
            ("--seed", self.seed, 0, 2**31 - 1, METHODS),
            ("--leaves", self.leaves, self.ks[-1], MOST_LEAVES, METHODS[1:]),
            ("--restarts", self.restarts, 1, 1000, METHODS[:2]),
            ("--max-rounds", self.max_rounds, 0, 100_000, METHODS[:2]),
        ):
            self.check_method(flag, value, methods)
            if value is not None and not least <= whole_number(value, flag) <= most:
                raise InputError(f"{flag} must be from {least:,} to {most:,}, not {value}.")
        self.check_method("--linkage", self.linkage, ("agglomerative",))
        self.check_method("--tolerance", self.tolerance, METHODS[:2])
        if self.tolerance is not None and not 0 <= self.tolerance < 1:
            raise InputError(f"--tolerance is a share of the error, from 0 to below 1; not {self.tolerance}.")

    def check_method(self, flag: str, value: object, methods: tuple[str, ...]) -> None:
        if value is not None and self.method not in methods:
            raise InputError(f"{flag} does not apply to --method {self.method}.\nTry: --method {methods[0]}")

    def stopping(self, is_sampled: bool) -> tuple[int, float]:
        """The most rounds, and the tolerance. Only where a pass is costly is it worth stopping short."""
        rounds = 1 if is_sampled and self.method == "birch" else USUAL_ROUNDS
        tolerance = USUAL_TOLERANCE if is_sampled else 0
        return (
            rounds if self.max_rounds is None else self.max_rounds,
            tolerance if self.tolerance is None else self.tolerance,
        )

    @property
    def is_hierarchy(self) -> bool:
        return self.method in METHODS[2:]

    @property
    def small_clusters(self) -> int:
        return self.leaves or max(USUAL_LEAVES, min(5 * self.ks[-1], 2 * MOST_CLUSTERS))


def parse_ks(k: Ks, flag: str = "--k") -> tuple[int, ...]:
    """A number, `auto`, a range such as `2..15`, or several numbers."""
    if isinstance(k, str):
        found = re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:\.\.|-)\s*(\d{1,9})\s*)?", k)
        if not found and k.strip().lower() != "auto":
            raise InputError(f"{flag} takes a whole number, auto, or a range such as 2..15; not {k!r}.")
        k = range(int(found[1]), int(found[2] or found[1]) + 1) if found else AUTO
    if isinstance(k, range) and len(k) > MOST_TRIALS:
        raise LimitError(f"{flag} compares at most {MOST_TRIALS} values, not {len(k):,}. Narrow the range.")
    ks = sorted({whole_number(value, flag) for value in (k if isinstance(k, Iterable) else [k])})
    if not ks or ks[0] < 1:
        raise InputError(f"{flag} must be at least 1, and a range must run upwards, as 2..15 does.")
    return tuple(ks)
