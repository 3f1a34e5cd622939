"""Which rules are more than chance, given how many could have been looked at."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.lattice import IDS_PER_LEVEL, Lattice
from sqlmine.association.tally import Tally
from sqlmine.checks import check_choice
from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql, Table

SIGNIFICANT = 0.05
COLUMNS = ("adjusted_lift", "excess", "q_value", "baseline")


@dataclass(frozen=True)
class Testing:
    baseline: str = "size"
    correction: str = "bh"

    def __post_init__(self) -> None:
        check_choice(self.baseline, ("size", "independence"), "--baseline")
        check_choice(self.correction, ("bh", "bonferroni"), "--correction")


@dataclass(frozen=True)
class Families:
    """The rules that could have been looked at, size by size."""

    universes: Sequence[tuple[int, int]]  # a number of items, and how many segments have that many
    max_size: int | None
    max_consequent: int
    required: int = 0  # items that every rule must hold
    targets: int = 0  # items that the consequent is chosen from, if not all

    def ln_tests(self, size: int) -> float:
        """Each size has half the share of error of the one before, so its tests count double."""
        fixed = min(size, self.required + bool(self.targets))
        itemsets = sum(n * math.comb(max(items, size) - fixed, size - fixed) for items, n in self.universes)
        widest = min(self.max_consequent, size - 1)
        splits = sum(math.comb(min(self.targets or size, size), k) for k in range(1, widest + 1))
        share = 0.5 ** (size - 1) / (1 - 0.5 ** (self.max_size - 1) if self.max_size else 1)
        return math.log(max(1, itemsets * max(1, self.targets) * splits)) - math.log(share)


def judge(run: Run, lattice: Lattice, counts: Tally, rules: Sql, families: Families, testing: Testing) -> Table:
    """The rules, with the columns of COLUMNS added."""
    kept = [Sql(column.name) for column in run.describe(rules)]
    by_size = testing.baseline == "size"
    context = {"tally": counts.table, "bands": counts.strata if by_size else [], "by_size": by_size}
    wholes = run.view("association/significance/wholes", rules=rules)
    expected = run.view("association/significance/expected", comparisons=wholes, kept=kept, decide=True, **context)
    extra = [Sql("is_plain"), Sql("expected"), Sql("excess")]
    tested = run.store("association/significance/tail", "tested", rows=expected, kept=kept + extra)

    size = run.dialect.quotient("itemset", IDS_PER_LEVEL)
    weights = [(level.size - 1, families.ln_tests(level.size)) for level in lattice.levels[1:]]
    hopeful = hopeful_tests(run, tested, size, weights)
    key = [Sql("itemset"), Sql("consequent")]
    if len(lattice.levels) > 2:
        sides = [Sql("antecedent"), Sql("consequent")][: min(2, families.max_consequent)]
        parts = run.store("association/significance/parts", rules=hopeful, links=lattice.links, sides=sides)
        expected = run.view("association/significance/expected", comparisons=parts, kept=key, decide=False, **context)
        parts = run.store("association/significance/tail", "parts_tested", rows=expected, kept=key)
        hopeful = run.store("association/significance/weakest", rules=hopeful, parts=parts)
    judged = run.store(
        "association/significance/judged",
        rules=tested,
        kept=kept,
        q_values=q_values(run, hopeful, key, testing.correction),
    )
    run.drop(tested)
    return judged


def hopeful_tests(run: Run, tests: Table, size: Sql, weights: list[tuple[int, float]]) -> Table:
    """The tests whose q-value could be below 1, with `ln_tests` added."""
    ln_most = math.log(max(1, tests.rows))
    return run.store("association/significance/weighted", tests=tests, size=size, families=weights, ln_most=ln_most)


def q_values(run: Run, tests: Sql, key: list[Sql], correction: str) -> Table:
    return run.store("association/significance/q_values", tests=tests, key=key, bonferroni=correction == "bonferroni")


def universes(run: Run, items: Sql) -> list[tuple[int, int]]:
    return [(count, segments) for count, segments in run.fetch("association/significance/universes", items=items)]
