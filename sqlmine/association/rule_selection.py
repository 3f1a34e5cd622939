"""From tallied itemsets to the table of rules that was asked for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlmine.association import significance
from sqlmine.association.evidence import evidence_columns, with_evidence
from sqlmine.association.lattice import Lattice
from sqlmine.association.measures import measure_names
from sqlmine.association.mined import Shape
from sqlmine.association.mining import Mining
from sqlmine.association.redundancy import not_redundant
from sqlmine.association.rule_steps import (
    RuleSearch,
    confident_rules,
    counted_rules,
    rule_context,
    rule_shape,
)
from sqlmine.association.scope import Universe
from sqlmine.association.significance import SIGNIFICANT, Families, Testing
from sqlmine.association.tally import Tally
from sqlmine.association.thresholds import Search
from sqlmine.checks import check_choice
from sqlmine.engine.values import Sql, Table
from sqlmine.errors import InputError

LEADING_RULES = 100


class Verdict(NamedTuple):
    """Of the rules that were kept, before any --top."""

    rules: int
    significant: int
    findings: int  # significant, and not redundant
    withheld: int  # for too few customers; not among `rules`


class Selected(NamedTuple):
    mining: Mining
    table: Table
    labels: Table
    verdict: Verdict
    leading: list[dict[str, Any]]  # the first findings
    why_none: str


@dataclass(frozen=True)
class Selection:
    wanted: RuleSearch
    testing: Testing
    significant: bool
    no_redundant: bool
    min_customers: int
    measures: Sequence[str]
    top: int | None
    by: str

    def columns(self, universe: Universe) -> list[str]:
        chosen = [name for name in measure_names("optional") if name in (*self.measures, self.by)]
        return [*measure_names("standard"), *significance.COLUMNS, *evidence_columns(universe.lines), *chosen]

    def shape(self, universe: Universe) -> Shape:
        columns = self.columns(universe)
        if self.by not in columns and (flag := {"customers": "--customer", "revenue": "--value"}.get(self.by)):
            raise InputError(f"--by {self.by} needs the column that it comes from.\nTry: {flag} COLUMN")
        check_choice(
            self.by, [name for name in dict.fromkeys(columns + measure_names("optional")) if name != "baseline"], "--by"
        )
        return rule_shape(columns, self.by, universe.segment)

    def select(self, mining: Mining, lattice: Lattice, counts: Tally, search: Search) -> Selected:
        universe, run = mining.universe, mining.universe.run
        confident = confident_rules(lattice, self.wanted, search.budget)
        counted = counted_rules(lattice, confident, self.wanted, _conditions(universe, lattice))
        judged = rules = significance.judge(run, lattice, counts, counted, self._families(mining, search), self.testing)

        def bounded(rules: Table, column: str, bound: float, is_upper: bool) -> Table:
            return run.store(
                "association/rules/at_least", rules=rules, column=Sql(column), bound=bound, is_upper=is_upper
            )

        if self.significant:
            rules = bounded(rules, "q_value", SIGNIFICANT, is_upper=True)
        if self.no_redundant:
            rules = not_redundant(run, lattice, confident, rules)
        before_withholding = rules.rows
        if evidence_columns(universe.lines):
            rules = with_evidence(universe.lines, lattice, rules)
        if self.min_customers:
            rules = bounded(rules, "customers", self.min_customers, is_upper=False)
        columns = self.columns(universe)
        if "fisher_p" in columns:
            rules = run.store("association/rules/fisher", rules=rules)

        significant = rules if self.significant else bounded(rules, "q_value", SIGNIFICANT, is_upper=True)
        findings = significant if self.no_redundant else not_redundant(run, lattice, confident, significant)
        verdict = Verdict(rules.rows, significant.rows, findings.rows, before_withholding - rules.rows)

        labels = lattice.labels(with_digests=True)
        context = rule_context(lattice, labels, rules, columns, self.wanted.max_consequent)
        table = self.shape(universe).finish(run, "association/rules/measured", self.top, context)
        leading = self._leading(universe, lattice, labels, findings) if findings.rows and not self.top else []
        why_none = "" if table.rows else self._why_none(universe, lattice, judged, verdict)
        return Selected(mining, table, labels, verdict, leading, why_none)

    def _families(self, mining: Mining, search: Search) -> Families:
        """A focus picks its frequent items by the very overlaps that are tested, so there all items count."""
        universe = mining.universe
        items = universe.items if universe.focus else mining.lattice.levels[0].table
        return Families(
            significance.universes(universe.run, items),
            search.max_size,
            self.wanted.max_consequent,
            required=len([item for item in universe.required if item not in universe.consequent]),
            targets=len(universe.consequent),
        )

    def _leading(self, universe: Universe, lattice: Lattice, labels: Table, findings: Table) -> list[dict[str, Any]]:
        run = universe.run
        order = list(map(Sql, ["excess DESC", "a", "itemset", "consequent"]))
        first = findings
        if self.by == "excess":  # known before the rules are labelled, which spares labelling them all twice
            first = run.store(
                "association/first", rows=findings, columns=Sql("*"), order=order, count=LEADING_RULES, within=None
            )
        context = rule_context(lattice, labels, first, self.columns(universe), self.wanted.max_consequent)
        measured = run.store("association/rules/measured", **context)
        ranking = list(map(Sql, self.shape(universe).ranking))
        rows = run.fetch(
            "association/first", rows=measured, columns=Sql("*"), order=ranking, count=LEADING_RULES, within=None
        )
        names = run.column_names(measured)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _why_none(self, universe: Universe, lattice: Lattice, judged: Table, verdict: Verdict) -> str:
        if verdict.withheld:
            return "Every rule rests on too few customers. Try: a lower --min-customers"
        if judged.rows:
            return f"All {judged.rows:,} rules are consistent with chance. Leave out --significant to see them."
        (best,) = universe.run.fetch_one("association/rules/best_confidence", links=lattice.links)
        if best is None:
            return ""
        if best * self.wanted.confidence.denominator >= self.wanted.confidence.numerator:
            return "No rule meets every condition. Try: a lower --min-confidence, --min-lift or --min-count"
        return (
            f"No rule is confident enough: the best has {best:.3g}. Try: --min-confidence {math.floor(best * 80) / 100}"
        )


def _conditions(universe: Universe, lattice: Lattice) -> list[tuple[str, Sql]]:
    chosen = {"itemset": universe.contains, "antecedent": universe.antecedent, "consequent": universe.consequent}
    return [(column, lattice.holding(items, only=column == "consequent")) for column, items in chosen.items() if items]
