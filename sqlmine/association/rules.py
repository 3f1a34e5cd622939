"""Association rules."""

import logging
import os
from collections.abc import Sequence

from sqlmine.association.chosen import Items
from sqlmine.association.encoding import Strata
from sqlmine.association.incremental.partitions import Increments
from sqlmine.association.incremental.updating import mine_or_update
from sqlmine.association.measures import chosen_measures
from sqlmine.association.mined import EACH_SEGMENT, NO_BASKETS, Mined
from sqlmine.association.mining import Mining, suggest_count
from sqlmine.association.rule_selection import Selected, Selection
from sqlmine.association.rule_steps import RuleSearch
from sqlmine.association.scope import Scope, open_universe
from sqlmine.association.significance import Testing
from sqlmine.association.tally import recounted
from sqlmine.association.thresholds import BUDGET, Search
from sqlmine.association.top import search_threshold
from sqlmine.checks import Number, check_positive
from sqlmine.engine.values import Sql, Table
from sqlmine.errors import InputError
from sqlmine.results.result import noting_options
from sqlmine.sources.baskets import Baskets, Carried

log = logging.getLogger("sqlmine")

FEWEST_CUSTOMERS = 5


class Rules(Mined):
    """`verdict` counts the significant rules, and `leading` holds the first that are not redundant."""

    noun = "rules"

    def __init__(self, selected: Selected, table: Table, order: Sequence[Sql], by: str) -> None:
        super().__init__(selected.mining, table, order)
        self.by = by
        self.verdict = selected.verdict
        self.leading = selected.leading


@noting_options
def find_rules(
    baskets: Baskets,
    *,
    min_support: Number | None = None,
    min_count: int | None = None,
    min_confidence: Number = 0.5,
    min_lift: Number | None = None,
    max_size: int | None = None,
    max_consequent: int = 1,
    significant: bool = False,
    correction: str = "bh",
    baseline: str = "size",
    no_redundant: bool = False,
    top: int | None = None,
    by: str = "excess",
    measures: bool | str | Sequence[str] = False,
    antecedent: Items | None = None,
    consequent: Items | None = None,
    contains: Items | None = None,
    exclude: Items | None = None,
    customer: str | None = None,
    min_customers: int | None = None,
    value: str | None = None,
    per: str | None = None,
    taxonomy: object = None,
    names: object = None,
    time: str | None = None,
    state: str | os.PathLike[str] | None = None,
    window: int | None = None,
    updated_at: str | None = None,
    pairs: str = "auto",
    levels: str = "auto",
    budget: int = BUDGET,
    long: bool = False,
) -> Rules:
    """Every rule "baskets with these items also hold those" that meets the thresholds."""
    search = Search(min_support, min_count, max_size, pairs, levels, budget)
    check_positive(top, "--top")
    selection = Selection(
        RuleSearch.checked(search, min_confidence, min_lift, max_consequent),
        Testing(baseline, correction),
        significant,
        no_redundant,
        _fewest_customers(customer, min_customers),
        chosen_measures(measures),
        top,
        by.replace("-", "_"),
    )
    carry = {"customer": Carried(customer, "--customer")} if customer else {}
    carry |= {"value": Carried(value, "--value", verbatim=False)} if value else {}
    scope = Scope(
        contains,
        antecedent,
        consequent,
        exclude,
        per,
        taxonomy,
        names,
        Increments.checked(state, time, window, updated_at),
    )
    with open_universe(baskets, scope, search, carry) as universe:
        run, shape = universe.run, selection.shape(universe)

        def attempt(search: Search) -> Selected:
            mining = mine_or_update(universe, search, Strata.SIZE)
            counts = mining.tally()
            lattice = recounted(mining.lattice, counts) if universe.focus else mining.lattice
            return selection.select(mining, lattice, counts, search)

        selected = search_threshold(attempt, search, top, selection.by)
        if selected.verdict.withheld:
            log.warning(
                f"Withheld {selected.verdict.withheld:,} rules that rest on fewer than {selection.min_customers} "
                "customers (--min-customers)."
            )
        if not selected.table.rows:
            log.warning(selected.why_none or _why_no_pairs(selected.mining))
        table = shape.lengthen(run, selected.table, selected.labels) if long else selected.table
        return Rules(selected, table, shape.order(run, long), selection.by)


def _fewest_customers(customer: str | None, min_customers: int | None) -> int:
    if min_customers is None:
        return FEWEST_CUSTOMERS if customer else 0
    if not customer:
        raise InputError("--min-customers needs to know who the customers are.\nTry: --customer COLUMN")
    check_positive(min_customers, "--min-customers", or_zero=True)
    return min_customers


def _why_no_pairs(mining: Mining) -> str:
    if not mining.universe.lines.baskets:
        return NO_BASKETS
    if mining.universe.segment:
        return f"No two items share enough baskets, so there are no rules. {EACH_SEGMENT}"
    count = suggest_count(mining.universe, size=2)
    way = f"Try: --min-count {count} --min-confidence 0" if count else "Check --basket: do baskets hold several?"
    return f"No two items share {mining.min_count:,} baskets, so there are no rules. {way}"
