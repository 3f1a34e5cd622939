"""Association rules."""

import logging
import math

from sqlmine.association.encoding import Encoded
from sqlmine.association.itemsets import NO_BASKETS
from sqlmine.association.lattice import Lattice
from sqlmine.association.mined import Mined
from sqlmine.association.mining import mine, suggest_count
from sqlmine.association.rule_steps import RuleSearch, confident_rules, rule_order, rule_table
from sqlmine.association.thresholds import BUDGET, Number, Search
from sqlmine.errors import InputError
from sqlmine.sources.baskets import Baskets

log = logging.getLogger("sqlmine")


class Rules(Mined):
    noun = "rules"
    headline = ("antecedent", "consequent", "side", "item", "count", "support", "confidence", "lift")


def find_rules(
    baskets: Baskets,
    *,
    min_support: Number | None = None,
    min_count: int | None = None,
    min_confidence: Number = 0.5,
    min_lift: Number | None = None,
    max_size: int | None = None,
    max_consequent: int = 1,
    pairs: str = "auto",
    levels: str = "auto",
    budget: int = BUDGET,
    long: bool = False,
) -> Rules:
    """Every rule "baskets with these items also hold those" that meets the thresholds."""
    search = Search(min_support, min_count, max_size, pairs, levels, budget)
    wanted = RuleSearch.checked(min_confidence, min_lift, max_consequent)
    check_rule_size(search)
    with baskets.open() as lines:
        encoded, lattice = mine(lines, search)
        table = rule_table(lattice, confident_rules(lattice, wanted, budget), wanted, long)
        if not table.rows:
            log.warning(_why_none(encoded, lattice, wanted))
        return Rules(baskets.db, lines, lattice, table, rule_order(long))


def check_rule_size(search: Search) -> None:
    if not search.allows(2):
        raise InputError("A rule has at least two items, one on each side.\nTry: --max-size 2")


def _why_none(encoded: Encoded, lattice: Lattice, wanted: RuleSearch) -> str:
    if not encoded.lines.baskets:
        return NO_BASKETS
    if not lattice.levels[1].table.rows:
        count = suggest_count(encoded, size=2)
        way = f"Try: --min-count {count} --min-confidence 0" if count else "Check --basket: do baskets hold several?"
        return f"No two items share {lattice.min_count:,} baskets, so there are no rules. {way}"
    (best,) = encoded.lines.run.fetch_one("association/rules/best_confidence", links=lattice.links)
    if best * wanted.confidence.denominator >= wanted.confidence.numerator:
        return "No confident rule has enough lift. Try: a lower --min-lift"
    return f"No rule is confident enough: the best has {best:.3g}. Try: --min-confidence {math.floor(best * 80) / 100}"
