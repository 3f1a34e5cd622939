"""The mining steps as one query that an analyst can paste."""

from functools import cache

from sqlmine.association.counting import join_counter
from sqlmine.association.itemsets import itemset_context, itemset_shape
from sqlmine.association.lattice import Lattice, Level
from sqlmine.association.measures import measure_names
from sqlmine.association.pairs import PairCounter
from sqlmine.association.rule_steps import (
    RuleSearch,
    confident_rules,
    counted_rules,
    rule_context,
    rule_shape,
)
from sqlmine.association.scope import share_plain_scope
from sqlmine.association.thresholds import BUDGET, Ratio, Search
from sqlmine.checks import Number
from sqlmine.engine.dialect import dialect_named
from sqlmine.engine.values import Sql
from sqlmine.errors import InputError
from sqlmine.sources.baskets import Baskets
from sqlmine.sources.printed import Printed, printed_baskets

MOST_LEVELS = 12


def write_sql(
    baskets: Baskets,
    *,
    min_support: Number | None = None,
    min_count: int | None = None,
    max_size: int | None = None,
    pairs: str = "auto",
    levels: str = "auto",
    long: bool = False,
    rules: bool = False,
    min_confidence: Number | None = None,
    min_lift: Number | None = None,
    max_consequent: int | None = None,
    dialect: str | None = None,
) -> str:
    """One SELECT that gives the itemsets of up to `max_size` items; with any rule option, their rules."""
    search = Search(min_support, min_count, max_size, pairs, levels)
    if max_size is None or max_size > MOST_LEVELS:
        raise InputError(f"One query has a fixed number of levels, at most {MOST_LEVELS}.\nTry: --max-size 3")
    search.check_one_threshold()
    if not search.has_threshold:
        raise InputError("A printed query cannot choose its own threshold.\nTry: --min-support 0.01 or --min-count 100")
    if levels == "bitmap" or pairs == "bitmaps":
        raise InputError(
            "Bitmaps are built over several statements, not in one query.\nTry: --pairs okbaskets --levels join"
        )

    printed = printed_baskets(baskets, dialect_named(dialect) if dialect else None)
    script = printed.script
    share_plain_scope(script, printed.item.kind)
    lattice = _lattice(printed, search, max_size)
    if not rules and (min_confidence, min_lift, max_consequent) == (None, None, None):
        labels, shape = lattice.labels(with_digests=long), itemset_shape()
        table = script.finish("association/itemsets", **itemset_context(lattice, labels, [], None, long))
    else:
        wanted = RuleSearch.checked(
            search, 0.5 if min_confidence is None else min_confidence, min_lift, max_consequent or 1
        )
        labels, shape = lattice.labels(with_digests=True), rule_shape(measure_names("standard"), by="leverage")
        counted = counted_rules(lattice, confident_rules(lattice, wanted, BUDGET), wanted)
        context = rule_context(lattice, labels, counted, shape.measures, wanted.max_consequent)
        table = script.finish("association/rules/measured", **context)
    return script.query(shape.lengthen(script, table, labels) if long else table, shape.order(script, long))


def _lattice(printed: Printed, search: Search, max_size: int) -> Lattice:
    script, lines, key = printed.script, printed.lines, printed.key
    support = search.support
    totals = script.store(
        "association/totals",
        lines=printed.every_basket,
        key=key,
        support=support and Ratio(*support.as_integer_ratio()),
    )
    min_count = Sql(f"(SELECT min_count FROM {totals})") if support else search.count_for(0) or 1
    items = script.store("association/items", lines=lines)
    lattice = Lattice(script, items, Sql(f"(SELECT baskets FROM {totals})"), min_count)
    first = lattice.first_level(items)
    lattice.levels.append(Level(1, first))

    @cache
    def numbered(frequent: bool) -> Sql:
        context = {"lines": lines, "key": key, "items": items, "min_count": min_count, "has_repeats": False}
        label = "ok_baskets" if frequent else "baskets"
        return script.store("association/numbered_lines", label, frequent=frequent, **context)

    if max_size >= 2:
        common = Sql(f"(SELECT count(*) FROM {first})")
        gathering = {"lines": lines, "key": key, "items": items, "common": common, "whole": False}
        gathering |= {"by_size": False, "by_side": False, "is_hashed": False, "low": None, "high": None}
        lists = script.store("association/baskets", "basket_lists", **gathering)
        width = Sql(f"(SELECT count(*) + 1 FROM {first})")
        method = "okbaskets" if search.pairs == "auto" else search.pairs
        counts = PairCounter(script, min_count, key, numbered, lists, width).count(method).counts
        lattice.levels.append(Level(2, lattice.next_level(counts)))
    counter = join_counter(script, numbered(True), key)
    for size in range(3, max_size + 1):
        counted = counter.count(lattice.levels[-1], lattice.candidates(check_every_subset=True))
        lattice.levels.append(Level(size, lattice.next_level(counted)))
    return lattice
