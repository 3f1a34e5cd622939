"""The counters of Karp, Papadimitriou and Shenker, decremented a batch at a time.

Taking the (m + 1)th highest count off every counter leaves at most m of them, and removes at least m + 1 times that
much from the total. So all decrements together, the slack, stay below the total over m, in any order of merging.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlmine.engine.run import Run
from sqlmine.engine.transfer import transfer
from sqlmine.engine.values import Column, Sql, Table
from sqlmine.streams.plan import Plan


class Summary(NamedTuple):
    panes: Table
    counters: Table


class Tolerance(NamedTuple):
    numerator: float
    denominator: float


class Members(NamedTuple):
    """A batch's baskets with their panes and weights, and a row for each of their items."""

    baskets: Sql
    items: Sql
    key: list[Column]
    is_one_pane: bool


def count_type(run: Run, plan: Plan) -> Sql:
    return run.dialect.float_type if plan.window.is_damped else Sql("BIGINT")


def summarise(run: Run, members: Members, plan: Plan, candidates: Sequence[Table] | None) -> Summary:
    """Count a batch where it is. With `candidates`, a table for each size, count only those, and exactly."""
    is_exact, is_damped = candidates is not None, plan.window.is_damped
    run.share(
        key=members.key,
        count=Sql("sum(weight)" if is_damped else "count(*)"),
        count_type=count_type(run, plan),
        tolerance=Tolerance(*map(float, (0, 1) if is_exact else plan.tolerance.as_integer_ratio())),
        is_damped=is_damped,
    )

    items = run.store("streams/item_counts", members=members.items, is_one_pane=members.is_one_pane)
    rows, weight = (members.baskets, "weight") if members.key else (items, "baskets")
    totals = run.store("streams/totals", rows=rows, weight=Sql(weight))
    levels: list[Sql] = [_wanted(run, items, 1, candidates)]
    if plan.max_size > 1:
        levels += _longer_levels(run, members, levels[0], totals, plan.max_size, candidates)
    panes = run.view("streams/batch_panes", levels=levels, totals=totals, is_exact=is_exact)
    return _fitted(run, panes, run.view("streams/batch_counters", levels=levels, totals=totals), is_exact)


def _longer_levels(
    run: Run, members: Members, items: Sql, totals: Table, max_size: int, candidates: Sequence[Sql] | None
) -> Iterator[Sql]:
    """Items are numbers meanwhile, which join and group twice as fast as text."""
    numbers = run.store("streams/numbers", level=items)
    counted = [Sql("pane"), Sql("is_open"), Sql("baskets")]

    def recoded(itemsets: Sql, size: int, kept: Sequence[object], to_numbers: bool = True) -> Sql:
        context = {"itemsets": itemsets, "size": size, "kept": kept, "to_numbers": to_numbers}
        return run.view("streams/recoded", numbers=numbers, **context)

    candidates = candidates and [recoded(table, size, []) for size, table in enumerate(candidates, 1)]
    held = run.view("streams/first_holders", members=members.items)
    held = recoded(held, 1, [*members.key, Sql("pane"), Sql("is_open"), Sql("weight")])
    level = recoded(items, 1, counted)
    for size in range(2, max_size + 1):
        holders = run.store("streams/holders", held=held, level=level, totals=totals, size=size - 1)
        held = run.view("streams/extended", holders=holders, size=size)
        level = _wanted(run, run.store("streams/level", held=held, totals=totals, size=size), size, candidates)
        yield recoded(level, size, counted, to_numbers=False)


def _wanted(run: Run, level: Table, size: int, candidates: Sequence[Sql] | None) -> Table:
    if candidates is None:
        return level
    return run.store("streams/only_candidates", level=level, candidates=candidates[size - 1], size=size)


def merge(run: Run, holder: Run, batch: Summary, earlier: Summary | None, is_exact: bool, **context: object) -> Summary:
    """Bring a batch's summary from the run that made it, and add the earlier one."""
    panes, counters = (transfer(holder.engine, table, run) for table in batch)
    both = Summary(
        run.store("streams/merged", is_panes=True, batch=panes, earlier=earlier and earlier.panes, **context),
        run.store("streams/merged", is_panes=False, batch=counters, earlier=earlier and earlier.counters, **context),
    )
    merged = _fitted(run, *both, is_exact)
    run.drop(panes, counters, *both)
    return merged


def _fitted(run: Run, panes: Sql, counters: Sql, is_exact: bool) -> Summary:
    if is_exact:
        return Summary(*(transfer(run.engine, rows, run, copy=True) for rows in (panes, counters)))
    panes = run.store("streams/decrements", panes=panes, counters=counters)
    return Summary(panes, run.store("streams/decremented", panes=panes, counters=counters))
