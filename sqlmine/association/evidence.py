"""The customers and the revenue behind each rule."""

from sqlmine.association.lattice import Lattice
from sqlmine.engine.values import Sql, Table
from sqlmine.errors import InputError
from sqlmine.sources.baskets import Lines


def evidence_columns(lines: Lines) -> list[str]:
    value = lines.carried.get("value")
    if value and not value.kind.is_number and lines.baskets:
        raise InputError(f"--value needs a column of numbers, and this one holds {value.kind.value}.")
    return ["customers"] * ("customer" in lines.carried) + ["revenue"] * (value is not None)


def with_evidence(lines: Lines, lattice: Lattice, rules: Table) -> Table:
    """List the baskets of the rules' itemsets, level by level, each from those of its parent."""
    run, needed = lines.run, list[Table]()
    for level in reversed(lattice.levels[1:]):
        above = needed[0] if needed else None
        needed.insert(0, run.store("association/evidence/needed", level=level.table, rules=rules, above=above))
    context = {"key": lines.key, "customer": lines.carried.get("customer"), "value": lines.carried.get("value")}
    base = run.store(
        "association/evidence/lines",
        lines=lines.sql,
        items=lattice.items,
        needed=lattice.union(needed, "needed"),
        **context,
    )
    holders: Table | None = None
    sums = []
    for itemsets in needed:
        earlier = holders
        holders = run.store("association/evidence/holders", lines=base, holders=earlier, needed=itemsets, **context)
        sums.append(run.store("association/evidence/summed", holders=holders, **context))
        run.drop(*filter(None, [earlier]))
    columns = list(map(Sql, evidence_columns(lines)))
    return run.store(
        "association/evidence/joined", rules=rules, evidence=lattice.union(sums, "evidence"), columns=columns
    )
