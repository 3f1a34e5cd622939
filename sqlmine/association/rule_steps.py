"""From frequent itemsets to measured rules: the steps that a printed query shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.budget import over_budget
from sqlmine.association.lattice import Lattice
from sqlmine.association.mined import Shape
from sqlmine.association.thresholds import Ratio, Search, ratio
from sqlmine.checks import Number, check_positive
from sqlmine.engine.values import Name, Sql, Table
from sqlmine.errors import InputError

RULES_PER_CANDIDATE = 4  # trying a rule costs about a quarter of counting a candidate
SMALLER_IS_BETTER = ("q_value", "fisher_p", "imbalance")


@dataclass(frozen=True)
class RuleSearch:
    """Which rules to keep."""

    confidence: Ratio
    lift: Ratio | None
    max_consequent: int

    @classmethod
    def checked(cls, search: Search, confidence: Number, lift: Number | None, max_consequent: int) -> "RuleSearch":
        if not search.allows(2):
            raise InputError("A rule has at least two items, one on each side.\nTry: --max-size 2")
        check_positive(max_consequent, "--max-consequent")
        min_lift = None if lift is None else ratio(lift, "--min-lift", at_most_one=False)
        return cls(ratio(confidence, "--min-confidence"), min_lift, max_consequent)


def confident_rules(lattice: Lattice, wanted: RuleSearch, budget: int) -> Sql:
    """A relation of itemset, antecedent, consequent and baskets, by the itemsets' ids."""
    steps, depth = lattice.steps, len(lattice.levels)
    _check(sum(level.size * level.table.rows for level in lattice.levels[1:]), budget, f"--max-size {depth // 2 + 1}")
    context = {"links": lattice.links, "confidence": wanted.confidence}
    rules = [steps.store("association/rules/confident", "confident_1", **context)]
    for level in lattice.levels[1 : min(wanted.max_consequent, depth - 1)]:
        if not rules[-1].rows:
            break
        # Each rule can move over only the items after its last: on average, its share of the rest.
        tries = sum(table.rows for table in rules) + rules[-1].rows * (depth - level.size + 1) // level.size
        _check(tries, budget, f"--max-consequent {level.size - 1}")
        label = f"confident_{level.size}"
        rules.append(
            steps.store(
                "association/rules/grown", label, rules=rules[-1], level=level.table, size=level.size, **context
            )
        )
    return lattice.union(rules, "confident")


def counted_rules(
    lattice: Lattice, confident: Sql, wanted: RuleSearch, conditions: Sequence[tuple[str, Sql]] = ()
) -> Sql:
    """The rules with their four counts, if each of `conditions` has the id in that column."""
    return lattice.steps.view(
        "association/rules/counted",
        rules=confident,
        itemsets=lattice.itemsets if wanted.max_consequent > 1 else lattice.levels[0].table,
        total=lattice.total,
        lift=wanted.lift,
        conditions=[(Sql(column), ids) for column, ids in conditions],
    )


def rule_context(
    lattice: Lattice, labels: Table, rules: Sql, columns: Sequence[str], max_consequent: int
) -> dict[str, object]:
    """What association/rules/measured needs."""
    longest = len(lattice.levels) - 1
    return {
        "rules": rules,
        "antecedents": lattice.labelled("antecedents", labels, [(rules, "antecedent")], longest, True),
        "consequents": lattice.labelled(
            "consequents", labels, [(rules, "consequent")], min(longest, max_consequent), True
        ),
        "columns": list(map(Sql, columns)),
    }


def rule_shape(columns: Sequence[str], by: str, segment: Name | None = None) -> Shape:
    # An empty conviction or odds ratio is an infinite one.
    nulls = "FIRST" if by in ("conviction", "odds_ratio") else "LAST"
    first = f"{by} {'ASC' if by in SMALLER_IS_BETTER else 'DESC'} NULLS {nulls}"
    ranking = [first, *(f"{tie} DESC" for tie in ("confidence", "count") if tie != by), "rule_id"]
    return Shape(segment, ranking, "rule_id", ["antecedent", "consequent"], columns)


def _check(tries: int, budget: int, flag: str) -> None:
    if tries > RULES_PER_CANDIDATE * budget:
        cause = f"There are {tries:,} rules to try, which cost as much as {tries // RULES_PER_CANDIDATE:,} candidates"
        raise over_budget(cause, budget, [flag, "a higher --min-count", "a higher --budget"])
