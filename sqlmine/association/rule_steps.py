"""From frequent itemsets to measured rules."""

from dataclasses import dataclass

from sqlmine.association.budget import over_budget
from sqlmine.association.lattice import Lattice
from sqlmine.association.thresholds import Number, Ratio, check_positive, ratio
from sqlmine.engine.values import Sql, Table

MEASURES = ("count", "support", "confidence", "lift", "leverage", "conviction")
RULES_PER_CANDIDATE = 4  # trying a rule costs about a quarter of counting a candidate


@dataclass(frozen=True)
class RuleSearch:
    """Which rules to keep."""

    confidence: Ratio
    lift: Ratio | None
    max_consequent: int

    @classmethod
    def checked(cls, min_confidence: Number, min_lift: Number | None, max_consequent: int) -> "RuleSearch":
        check_positive(max_consequent, "--max-consequent")
        lift = None if min_lift is None else ratio(min_lift, "--min-lift", at_most_one=False)
        return cls(ratio(min_confidence, "--min-confidence"), lift, max_consequent)


def confident_rules(lattice: Lattice, wanted: RuleSearch, budget: int) -> Sql:
    """A relation of itemset, antecedent, consequent and baskets, by the itemsets' ids."""
    steps, depth = lattice.steps, len(lattice.levels)
    _check(
        sum(level.size * level.table.rows for level in lattice.levels[1:]),
        budget,
        f"--max-size {depth // 2 + 1}",
    )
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
                "association/rules/grown",
                label,
                rules=rules[-1],
                level=level.table,
                size=level.size,
                **context,
            )
        )
    return lattice.union(rules, "confident")


def rule_table(lattice: Lattice, rules: Sql, wanted: RuleSearch, long: bool) -> Table:
    steps, labels = lattice.steps, lattice.labels(with_digests=True)

    def labelled(side: str, max_size: int) -> Sql:
        used = [
            steps.view("association/used", f"{side}s_{level.size}", level=level.table, wanted=rules, column=Sql(side))
            for level in lattice.levels[: min(max_size, len(lattice.levels) - 1)]
        ]
        return lattice.labelled(f"{side}s", used, labels, with_digests=True)

    context = {
        "rules": rules,
        "antecedents": labelled("antecedent", len(lattice.levels)),
        "consequents": labelled("consequent", wanted.max_consequent),
        "total": lattice.total,
        "lift": wanted.lift,
    }
    if not long:
        return steps.finish("association/rules/measured", **context)
    measured = steps.store("association/rules/measured", **context)
    return steps.finish("association/rules/long", rules=measured, measures=list(map(Sql, MEASURES)))


def rule_order(long: bool) -> list[Sql]:
    return [Sql("leverage DESC"), Sql("confidence DESC"), Sql("rule_id, side, item" if long else "rule_id")]


def _check(tries: int, budget: int, flag: str) -> None:
    if tries > RULES_PER_CANDIDATE * budget:
        cause = f"There are {tries:,} rules to try, which cost as much as {tries // RULES_PER_CANDIDATE:,} candidates"
        raise over_budget(cause, budget, [flag, "a higher --min-count", "a higher --budget"])
