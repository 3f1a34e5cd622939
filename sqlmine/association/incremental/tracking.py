"""The tracked itemsets: a family closed under subsets, whose items and itemsets keep their numbers."""

from dataclasses import dataclass, replace

from sqlmine.association.encoding import BANDS, Strata, encode
from sqlmine.association.lattice import IDS_PER_LEVEL, Lattice, Level
from sqlmine.association.tally import stratum_counts
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Run
from sqlmine.engine.values import Kind, Sql, Table
from sqlmine.sources.baskets import Lines


@dataclass(frozen=True)
class Tracked:
    run: Run
    labels: Table | None = None  # id, label
    levels: tuple[Table, ...] = ()  # as a lattice's, with is_new and without counts

    @classmethod
    def stored(cls, run: Run, labels: Table, itemsets: Table, depth: int) -> "Tracked":
        levels = (
            run.store("association/incremental/known_level", itemsets=itemsets, size=size + 1) for size in range(depth)
        )
        return cls(run, labels, tuple(levels))

    def merged(self, found: Lattice) -> "Tracked":
        """These, and the itemsets of a mining that numbered its items in its own way."""
        run, known_count = self.run, self.labels.rows if self.labels else 0
        context = {"items": found.items, "level_1": found.levels[0].table, "known_count": known_count}
        labels = run.store("association/incremental/labels", known=self.labels, **context)
        numbers = run.store("association/incremental/renumbering", items=found.items, labels=labels)
        levels = list(self.levels)
        for level in found.levels:
            known = levels[level.size - 1] if level.size <= len(levels) else None
            merged = run.store(
                "association/incremental/merged_level",
                level=level.table,
                size=level.size,
                numbers=numbers,
                known=known,
                parents=levels[level.size - 2] if level.size > 1 else None,
                last_id=(level.size - 1) * IDS_PER_LEVEL + (known.rows if known else 0),
            )
            levels[level.size - 1 : level.size] = [merged]
        return Tracked(run, labels, tuple(levels))

    def new_itemsets(self) -> Table:
        return self.run.store("association/incremental/new_itemsets", levels=self.levels)

    def items(self, lines: Lines) -> Table:
        """id and item, as a lattice has them."""
        is_text = lines.item.kind is Kind.TEXT
        return self.run.store(
            "association/incremental/typed_items", labels=self.labels, is_text=is_text, type=Sql(lines.item.type)
        )

    def count(self, lines: Lines, only: Table | None = None) -> list[Table]:
        """Tables of side, id, band, baskets: for every itemset and the root, or `only` for some itemsets."""
        run = self.run
        assert self.labels
        counted = run.store("association/items", lines=lines.sql)
        items = run.store(
            "association/incremental/items", counted=counted, labels=self.labels, tracked=self.labels.rows
        )
        encoded = encode(lines, items, 1, strata=Strata.SIDE | Strata.SIZE, common=self.labels.rows)
        lattice = Lattice(
            run, items, 0, 1, [Level(size, table, has_counts=False) for size, table in enumerate(self.levels, start=1)]
        )

        def stored(counts: Sql) -> Table:
            return run.store(
                "association/incremental/counts", "", Hint.JOINS_AS_WRITTEN, counts=counts, bands=BANDS, only=only
            )

        roots = [] if only else [stored(run.view("association/tally/roots", baskets=encoded.baskets))]
        counts = roots + list(map(stored, stratum_counts(encoded, lattice)))
        run.drop(encoded.baskets)
        return counts

    def count_new(self, lines: Lines, new: Table) -> list[Table]:
        """Only a basket with a new itemset's rarest item can hold it."""
        leads = self.run.view("association/incremental/leads", items=self.items(lines), itemsets=new)
        focus = self.run.store("association/scope/focus", lines=lines.sql, key=lines.key, conditions=[(leads, 1)])
        return self.count(replace(lines, sql=focus), only=new)
