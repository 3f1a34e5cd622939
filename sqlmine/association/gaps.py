"""The campaign list: who has a rule's left side and lacks its right."""

import logging

from sqlmine.association.chosen import Items
from sqlmine.association.scope import Scope, Universe, open_universe
from sqlmine.association.thresholds import Search
from sqlmine.association.why import rule_sides
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql, Table
from sqlmine.errors import InputError, LimitError
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result, noting_options
from sqlmine.sources import lookups
from sqlmine.sources.baskets import Baskets, Carried
from sqlmine.sources.rows import Rows

log = logging.getLogger("sqlmine")

RULE_COLUMNS = ("rule_id", "antecedent", "consequent")
MOST_MATCHES = 1_000_000_000  # of a rule's item with a basket or customer that has it


class Gaps(Result):
    noun = "gaps"


@noting_options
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
        typed = [customer] if customer else lines.key_names
        names = [Name(f"{name}_key" if name.lower() in ("baskets", "rule_id") else name) for name in typed]
        owned = run.store(
            "association/questions/owned", lines=lines.sql, key=lines.key, unit=unit, rule_items=rule_items
        )
        unknown, example = run.fetch_one("association/questions/unknown_items", rule_items=rule_items, owned=owned)
        if unknown and lines.baskets:
            if "=" in example and taxonomy is None and not baskets.wanted.layout:
                raise InputError(
                    f'The rules name "{example}", which no basket holds.\nTry: the --taxonomy that they were mined with'
                )
            log.warning(f'No basket holds {unknown:,} of the items in the rules, such as "{example}".')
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

    def pick(rows: Rows) -> dict[str, Column]:
        names = [column.name for column in rows.columns]
        first = rows.columns.index(rows.column("rule_id", "--rules"))
        others = ("run_id", "run_key", *(column.name for column in rows.row_labels))
        if segments := [name for name in names[:first] if name not in others]:
            raise InputError(
                f"These rules hold for one {segments[0]} each. Take one at a time: choose its lines with --where, and "
                f'its rules with --rules "SELECT rule_id, antecedent, consequent FROM … WHERE {segments[0]} = …"'
            )
        wanted = ("rule_id", "side", "item") if "side" in names else RULE_COLUMNS
        return {name: rows.column(name, "--rules") for name in wanted}

    run = universe.run
    table, origin = lookups.read_lookup(universe.db, run, rules, pick, RULE_COLUMNS)
    last = run.describe(table)[-1]
    context = {"is_long": last.name == "item", "is_json": last.kind is Kind.TEXT, "kind": last.element or last.kind}
    return run.store("association/questions/rule_items", rules=table, **context), origin
