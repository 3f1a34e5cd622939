"""A repeatable draw of the examples, for choosing bins and for testing a model on rows that it has not seen."""

import logging
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlmine.checks import Number, exact
from sqlmine.engine.values import Sql, Table
from sqlmine.errors import InputError
from sqlmine.sources.rows import count_rows
from sqlmine.trees.examples import Examples

log = logging.getLogger("sqlmine")

HOLDOUT = 0.2
TRIAL_ROWS = 250_000
FEWEST_TRIAL_ROWS = 50_000
TRIAL_VALUES = 10_000_000  # rows times features
TICKETS = 1 << 30


class Trial(NamedTuple):
    trained: Examples
    held: Examples


@dataclass(frozen=True)
class Holdout:
    share: float = HOLDOUT
    trial_rows: int | None = None
    seed: int = 0

    @classmethod
    def of(cls, share: Number, trial_rows: int | None, seed: int) -> "Holdout":
        return cls(float(exact(share, "--holdout")), trial_rows, seed)

    def __post_init__(self) -> None:
        if not 0 <= self.share < 1:
            raise InputError(f"--holdout is a share from 0 up to 1, not {self.share:g}. Try: --holdout 0.2")
        if self.trial_rows is not None and self.trial_rows < 1:
            raise InputError(f"--trial-rows must be at least 1, not {self.trial_rows}.")


class Draw:
    """About `most` of the examples, chosen by their values and so whatever their order."""

    def __init__(self, examples: Examples, most: int | None = None) -> None:
        self.examples = examples
        self.most = most or min(TRIAL_ROWS, max(FEWEST_TRIAL_ROWS, TRIAL_VALUES // len(examples.features)))

    def below(self, rows: int) -> int:
        """The ticket below which there are about so many rows."""
        return min(TICKETS, TICKETS * rows // self.examples.count)

    @cached_property
    def table(self) -> Table:
        examples, run = self.examples, self.examples.run
        features = [examples.document] if examples.document else examples.features
        features = [f for f in features if f.name != examples.group]  # so that --use-group holds out the same rows
        keys = [*(feature.column for feature in features), Sql("y"), *[Sql("w")] * examples.is_weighted]
        keys += [Sql("g")] * bool(examples.group)
        context = {"rows": examples.rows, "keys": keys, "tickets": TICKETS, "below": self.below(self.most)}
        if examples.count > self.most:  # numbering copies sorts every row, so first see whether any need it
            table = run.store("trees/examples/drawn", **context, numbers_copies=False)
            (different,) = run.fetch_one("trees/examples/different", rows=table, value=Sql("content"))
            if different >= 0.95 * max(self.most, table.rows):
                return table
            run.drop(table)
        return run.store("trees/examples/drawn", **context, numbers_copies=True)

    def trial(self, holdout: Holdout) -> Trial | None:
        """Rows to train on, and others to test on."""
        if not holdout.share:
            return None
        examples, run = self.examples, self.examples.run
        is_same = min(holdout.trial_rows or self.most, examples.count) == min(self.most, examples.count)
        drawn = (self if is_same else Draw(examples, holdout.trial_rows)).table
        context = {"drawn": drawn, "seed": holdout.seed, "tickets": TICKETS, "held": int(holdout.share * TICKETS)}
        trained, held = (run.view("trees/examples/parted", **context, is_held=side) for side in (False, True))
        count = count_rows(run, held)
        if not 0 < count < drawn.rows:
            log.warning("There are too few rows to hold any out, so the model is measured on its own rows.")
            return None
        return Trial(examples.among(trained, drawn.rows - count), examples.among(held, count))
