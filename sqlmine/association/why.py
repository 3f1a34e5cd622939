"""The evidence for one rule, whether or not any threshold would have found it."""

from contextlib import suppress
from typing import NamedTuple

from sqlmine.association.chosen import Items, chosen_items, resolve
from sqlmine.association.scope import Scope, Universe, open_universe
from sqlmine.association.thresholds import Search
from sqlmine.engine.engine import Engine
from sqlmine.engine.store import Row
from sqlmine.engine.values import Literal, Sql
from sqlmine.errors import InputError
from sqlmine.results.result import Result
from sqlmine.sources.baskets import Baskets
from sqlmine.sources.printed import printed_baskets

EXAMPLES = 5


class TwoByTwo(NamedTuple):
    both: int
    antecedent_only: int
    consequent_only: int
    neither: int


class Explanation(Result):
    """A row per band of basket sizes. `query` confirms the count, where one query can."""

    noun = "size bands"
    antecedent: list[str]
    consequent: list[str]
    counts: TwoByTwo
    examples: list[Row]  # the keys of some baskets that hold both sides
    query: str | None = None


def explain_rule(baskets: Baskets, *, antecedent: Items, consequent: Items, taxonomy: object = None) -> Explanation:
    with open_universe(baskets, Scope(taxonomy=taxonomy), Search()) as universe:
        run, lines = universe.run, universe.lines
        left, right = rule_sides(universe, antecedent, consequent)
        sides = [(chosen_items(run, universe.items, side), len(side)) for side in (left, right)]
        flagged = run.store("association/questions/flagged", lines=lines.sql, key=lines.key, sides=sides)
        table = run.finish("association/questions/bands", baskets=flagged)
        found = Explanation(
            baskets.db, run, table, order=[Sql("size_from")], origin=lines.origin, source_rows=lines.baskets
        )
        found.antecedent, found.consequent = ([str(item.value) for item in side] for side in (left, right))
        a, c, both = (sum(int(band[name]) for band in found.head(99)) for name in ("antecedent", "consequent", "count"))
        found.counts = TwoByTwo(both, a - both, c - both, lines.baskets - a - c + both)
        found.examples = run.fetch("association/questions/examples", baskets=flagged, key=lines.key, count=EXAMPLES)
        universe.announce_apart()
    if taxonomy is None and (baskets.source.files or isinstance(baskets.db.home, Engine)):
        with suppress(InputError):  # a data frame, or a file that had to be converted first
            printed = printed_baskets(baskets, None)
            context = {
                "lines": printed.lines,
                "key": printed.key,
                "item_kind": printed.item.kind,
                "items": left + right,
            }
            found.query = printed.script.query(printed.script.finish("association/questions/confirm", **context), [])
    return found


def rule_sides(universe: Universe, antecedent: Items, consequent: Items) -> tuple[list[Literal], list[Literal]]:
    left = resolve(universe.run, universe.items, antecedent, "--antecedent")
    right = resolve(universe.run, universe.items, consequent, "--consequent")
    if not left or not right or set(left) & set(right):
        raise InputError("A rule needs --antecedent and --consequent, with different items on the two sides.")
    return left, right
