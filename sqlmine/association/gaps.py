"""The campaign list: who has a rule's left side and lacks its right."""

from sqlmine.association import lookups
from sqlmine.association.chosen import Items
from sqlmine.association.scope import Scope, Universe, open_universe
from sqlmine.association.thresholds import Search
from sqlmine.association.why import rule_sides
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql, Table
from sqlmine.errors import InputError, LimitError
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result
from sqlmine.sources.baskets import Baskets, Carried
from sqlmine.sources.rows import Rows

MOST_MATCHES = 1_000_000_000  # of a rule's item with a basket or customer that has it


class Gaps(Result):
    noun = "gaps"


def find_gaps(
    baskets: Baskets,
    *,
    antecedent: Items | None = None,
    consequent: Items | None = None,
    rules: object = None,
    customer: str | None = None,
    taxonomy: object = None,
) -> Gaps:
    """For one rule, or for each in `rules`: a result of `find_rules`, or the table or file that it went into."""
    if (rules is None) == (antecedent is None or consequent is None) or (
        rules is not None and (antecedent or consequent)
    ):
        raise InputError("Name one rule with --antecedent and --consequent, or a table of them with --rules.")
    carry = {"customer": Carried(customer, "--customer")} if customer else {}
    with open_universe(baskets, Scope(taxonomy=taxonomy), Search(), carry) as universe:
        run, lines, origin = universe.run, universe.lines, universe.lines.origin
        if antecedent is not None and consequent is not None:
            left, right = rule_sides(universe, antecedent, consequent)
            sides = [
                (Literal(side), item) for side, items in (("antecedent", left), ("consequent", right)) for item in items
            ]
            rule_items = run.store("association/questions/one_rule", items=sides)
        else:
            rule_items, saved = _saved_rule_items(universe, rules)
            origin |= saved
        unit = [lines.carried["customer"]] if customer else lines.key
        names = [Name(name) for name in ([customer] if customer else lines.key_names)]
        owned = run.store(
            "association/questions/owned", lines=lines.sql, key=lines.key, unit=unit, rule_items=rule_items
        )
        (matches,) = run.fetch_one("association/questions/matches", owned=owned, rule_items=rule_items)
        if matches > MOST_MATCHES:
            raise LimitError(
                f"These rules match {matches:,} times, and the limit is {MOST_MATCHES:,}.\n"
                "Try: fewer rules, such as those of `sqlmine rules --significant --top 100`"
            )
        table = run.finish(
            "association/questions/gaps",
            owned=owned,
            rule_items=rule_items,
            unit=list(zip(unit, names, strict=True)),
            with_rule=rules is not None,
            per_customer=bool(customer),
        )
        universe.announce_apart()
        order = [Sql("rule_id")] * (rules is not None) + [Sql("baskets DESC")] * bool(customer)
        order += map(run.dialect.quote_name, names)
        return Gaps(baskets.db, run, table, order=order, origin=origin, source_rows=lines.baskets)


def _saved_rule_items(universe: Universe, rules: object) -> tuple[Table, Origin]:
    """A table of rule_id, side and item, as text."""
    is_long = False

    def pick(rows: Rows) -> dict[str, Column]:
        nonlocal is_long
        is_long = any(column.name == "side" for column in rows.columns)
        wanted = ("rule_id", "side", "item") if is_long else ("rule_id", "antecedent", "consequent")
        picked = {name: rows.column(name, "--rules") for name in wanted}
        if not is_long and picked["antecedent"].kind is not Kind.LIST:
            raise InputError(f"The rules in {rows.origin.title} hold their items as text. Save them with --long.")
        return picked

    run = universe.run
    table, origin = lookups.read_lookup(
        universe.db, run, rules.to_arrow() if isinstance(rules, Result) else rules, pick
    )
    return run.store("association/questions/rule_items", rules=table, is_long=is_long), origin
