"""Rules that rose or fell between two periods or segments."""

import logging
import math
from dataclasses import replace

from sqlmine.association import significance
from sqlmine.association.chosen import Items
from sqlmine.association.encoding import Strata
from sqlmine.association.lattice import IDS_PER_LEVEL
from sqlmine.association.mining import mine
from sqlmine.association.rule_steps import RuleSearch, confident_rules, rule_context
from sqlmine.association.scope import Scope, Universe, open_universe
from sqlmine.association.significance import SIGNIFICANT, Families, Testing
from sqlmine.association.thresholds import BUDGET, Search
from sqlmine.checks import Number
from sqlmine.engine.values import Column, Kind, Sql, Table
from sqlmine.errors import InputError
from sqlmine.results.result import Result, noting_options
from sqlmine.sources.baskets import Baskets, Carried

log = logging.getLogger("sqlmine")

SIDES = ("before", "after")
MEASURES_TESTED = 2  # confidence and support


class Changes(Result):
    """`compared` is how many rules meet the thresholds on either side; `baskets` has each side's."""

    noun = "changed rules"
    compared = 0
    baskets = (0, 0)


@noting_options
def compare_rules(
    baskets: Baskets,
    *,
    before: str,
    after: str | None = None,
    min_support: Number | None = None,
    min_count: int | None = None,
    min_confidence: Number = 0.1,
    max_size: int | None = None,
    correction: str = "bh",
    unchanged: bool = False,
    exclude: Items | None = None,
    names: object = None,
    budget: int = BUDGET,
) -> Changes:
    """`before` and `after` are SQL conditions; without `after`, it is every other line."""
    search = Search(min_support, min_count, max_size, budget=budget)
    wanted, testing = RuleSearch.checked(search, min_confidence, None, 1), Testing(correction=correction)
    conditions = {"before": before, "after": after or f"NOT (\n{before}\n)"}
    carry = {
        f"is_{side}": Carried(baskets.db.home.dialect.as_flag(condition), f"--{side}")
        for side, condition in conditions.items()
    }
    with open_universe(baskets, Scope(exclude=exclude, names=names), search, carry) as universe:
        run, totals = universe.run, _divide(universe)
        found, items = [], 0
        for side, total in enumerate(totals):
            rules, frequent_items, count = _rules_of_side(universe, side, total, search, wanted)
            found.append(rules)
            items = max(items, frequent_items)
            if not search.has_threshold:
                search = replace(search, min_support=f"{count}/{total}")
                log.warning(f"No threshold was given, so this uses --min-support {count / total:.3g} on each side.")
        rules = run.store("association/compare/either", tables=found)
        families = Families([(items, MEASURES_TESTED)], search.max_size, 1)
        q_values = _q_values(universe, rules, totals, families, testing)
        most = 1.0 if unchanged else SIGNIFICANT
        table = run.finish(
            "association/compare/changes", rules=rules, q_values=q_values, totals=totals, most=most, level=SIGNIFICANT
        )
        order = list(
            map(
                Sql,
                ["direction = 'unchanged'", "measure", "q_value NULLS LAST", "abs(change) DESC NULLS LAST", "rule_id"],
            )
        )
        changes = Changes(baskets.db, run, table, order=order, origin=universe.lines.origin, source_rows=sum(totals))
        changes.compared, changes.baskets = rules.rows, (totals[0], totals[1])
        return changes


def _divide(universe: Universe) -> list[int]:
    """Keep the lines of the two sides, and return the baskets of each."""
    run, lines = universe.run, universe.lines
    *totals, overlap = map(int, run.fetch_one("association/compare/sides", lines=lines.every_basket, key=lines.key))
    if overlap:
        raise InputError(f"{overlap:,} baskets have lines that meet both --before and --after. Make them exclusive.")
    for side, total in zip(SIDES, totals, strict=True):
        if not total:
            raise InputError(f"No basket is on the --{side} side, so there is nothing to compare. Check the condition.")
    sided = run.view("association/compare/sided_lines", lines=lines.sql, key=lines.key)
    universe.narrow(replace(lines, sql=sided, key=[*lines.key, Column("side", Kind.INTEGER, "")], baskets=sum(totals)))
    return totals


def _rules_of_side(
    universe: Universe, side: int, total: int, search: Search, wanted: RuleSearch
) -> tuple[Table, int, int]:
    """One side's rules with their counts on both; its frequent items; and its threshold."""
    run, lines = universe.run, universe.lines
    focus = replace(lines, sql=run.view("association/compare/one_side", lines=lines.sql, side=side), baskets=total)
    own = replace(search, min_support=None, min_count=search.count_for(total))
    mining = mine(universe, own, Strata.SIDE, focus)
    lattice, counts = mining.lattice, mining.tally()
    confident = confident_rules(lattice, wanted, search.budget)
    sided = run.store("association/compare/counted", rules=confident, tally=counts.table, ids_per_level=IDS_PER_LEVEL)
    columns = ["size", "count_before", "count_after", "antecedent_before", "antecedent_after"]
    context = rule_context(lattice, lattice.labels(with_digests=True), sided, columns, max_consequent=1)
    return run.store("association/rules/measured", **context), lattice.levels[0].table.rows, mining.min_count


def _q_values(universe: Universe, rules: Table, totals: list[int], families: Families, testing: Testing) -> Table:
    run, key = universe.run, [Sql("rule_id"), Sql("measure")]
    moments = run.view("association/compare/moments", rules=rules, totals=totals)
    tested = run.store("association/significance/tail", rows=moments, kept=[*key, Sql("size")])
    (longest,) = run.fetch_one("association/compare/longest", rules=rules)
    # Either direction would be reported, which doubles the tests.
    weights = [(size, families.ln_tests(size) + math.log(2)) for size in range(2, (longest or 2) + 1)]
    hopeful = significance.hopeful_tests(run, tested, Sql("size"), weights)
    return significance.q_values(run, hopeful, key, testing.correction)
