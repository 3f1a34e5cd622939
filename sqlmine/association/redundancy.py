"""Drop a rule when one with fewer conditions is at least as confident."""

from typing import NamedTuple

from sqlmine.association.lattice import IDS_PER_LEVEL, Lattice
from sqlmine.engine.run import Run
from sqlmine.engine.values import Sql, Table


class Ids(NamedTuple):
    first: int
    last: int


def not_redundant(run: Run, lattice: Lattice, confident: Sql, rules: Table) -> Table:
    """Carry the best confidence of each consequent up from the pairs, as far as the longest of `rules`."""
    (last_itemset,) = run.fetch_one("association/rules/summary", rules=rules)
    if (last_itemset or 0) < 2 * IDS_PER_LEVEL:
        return rules
    inherited: list[Table] = []
    for size, links in enumerate(lattice.links_by_level[: last_itemset // IDS_PER_LEVEL], start=2):
        ids = Ids((size - 1) * IDS_PER_LEVEL, size * IDS_PER_LEVEL - 1)
        below = inherited[-1] if inherited else None
        inherited.append(
            run.store("association/rules/inherited", rules=confident, size=size, ids=ids, links=links, below=below)
        )
    kept = run.store("association/rules/not_redundant", rules=rules, inherited=lattice.union(inherited, "inherited"))
    run.drop(*inherited)
    return kept
