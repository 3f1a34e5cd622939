"""The frequent itemsets as tables, a level per size, and the links from each to its subsets."""

from dataclasses import dataclass, field
from functools import cached_property

from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Run, Steps
from sqlmine.engine.values import Literal, Sql, Table

IDS_PER_LEVEL = 10**12


@dataclass(frozen=True)
class Level:
    """Columns: id, parent, item, item_1 … item_k from the rarest item on, baskets."""

    size: int
    table: Table
    candidates: int = 0
    has_counts: bool = True  # without them it can still be tallied


@dataclass
class Lattice:
    steps: Steps
    items: Table
    total: int | Sql  # baskets
    min_count: int | Sql
    levels: list[Level] = field(default_factory=list)

    def first_level(self, item_counts: Sql) -> Table:
        return self.steps.store("association/level_1", counts=item_counts, min_count=self.min_count)

    def candidates(self, check_every_subset: bool) -> Table:
        """Of the subsets beyond its two parents, the rarest prunes nearly all that checking each would."""
        level = self.levels[-1]
        checked = range(1 if check_every_subset else level.size - 1, level.size)
        label = f"candidates_{level.size + 1}"
        return self.steps.store("association/candidates", label, level=level.table, size=level.size, checked=checked)

    def next_level(self, counts: Sql, hint: Hint | None = None) -> Table:
        parents = self.levels[-1]
        size = parents.size + 1
        return self.steps.store(
            "association/level",
            f"level_{size}",
            hint,
            counts=counts,
            parents=parents.table,
            size=size,
            first_id=(size - 1) * IDS_PER_LEVEL,
            min_count=self.min_count,
        )

    @property
    def found(self) -> int:
        return sum(level.table.rows for level in self.levels)

    @cached_property
    def itemsets(self) -> Sql:
        """A relation of every level's id and baskets."""
        return self.steps.view("association/all_levels", "itemsets", levels=[level.table for level in self.levels])

    @cached_property
    def links_by_level(self) -> list[Table]:
        """Tables of itemset, item, subset, baskets, subset_baskets, from the pairs on."""
        links: list[Table] = []
        for parents, level in zip(self.levels, self.levels[1:], strict=False):
            tables = {"level": level.table, "parents": parents.table, "parent_links": links[-1] if links else None}
            links.append(self.steps.store("association/links", f"links_{level.size}", size=level.size, **tables))
        return links

    @cached_property
    def links(self) -> Sql:
        return self.union(self.links_by_level, "links")

    def union(self, tables: list[Table], label: str) -> Sql:
        return tables[0] if len(tables) == 1 else self.steps.view("association/union", label, tables=tables)

    def holding(self, texts: list[Literal], only: bool = False) -> Sql:
        """A relation of the ids of itemsets that hold all these items, or `only` some of them and no other."""
        assert isinstance(self.steps, Run)
        ids = [id for id, _ in self.steps.fetch("association/scope/chosen", items=self.items, texts=texts)]
        levels = [level.table for level in self.levels]
        return self.steps.view("association/holding", levels=levels, ids=ids or [0], count=len(texts), only=only)

    def labels(self, with_digests: bool) -> Table:
        level_1 = self.levels[0].table
        return self.steps.store("association/labels", items=self.items, level_1=level_1, with_digests=with_digests)

    def labelled(
        self, label: str, labels: Table, wanted: list[tuple[Sql, str]], max_size: int | None, with_digests: bool
    ) -> Sql:
        """A relation of id, items, size, baskets: of the itemsets whose id is in that column of each of `wanted`."""
        levels: list[Sql] = [level.table for level in self.levels[:max_size]]
        if wanted:
            conditions = [(rows, Sql(column)) for rows, column in wanted]
            levels = [
                self.steps.view("association/used", f"{label}_{size}", level=level, wanted=conditions)
                for size, level in enumerate(levels, start=1)
            ]
        looks_up = self.steps.dialect.has_fast_list_lookups and isinstance(self.steps, Run)  # joins read better
        template = "association/labelled_by_lookups" if looks_up else "association/labelled"
        return self.steps.view(template, label, levels=levels, labels=labels, with_digests=with_digests)
