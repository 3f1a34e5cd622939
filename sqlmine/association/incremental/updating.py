"""Bring the state up to date with the source, and read the frequent itemsets off it.

Building tracks every itemset down to a floor below the threshold. One that is not tracked can then become
frequent only by being common in the recent partitions, so mining those alone finds whatever must be added.
"""

import json
import logging
import math
from contextlib import suppress
from dataclasses import replace

from sqlmine.association.apriori import apriori
from sqlmine.association.encoding import Strata, encode
from sqlmine.association.incremental.partitions import Increments, Partitioned
from sqlmine.association.incremental.state import Facts, Partition, State, open_state
from sqlmine.association.incremental.tracking import Tracked
from sqlmine.association.lattice import Lattice, Level
from sqlmine.association.mining import Mining, mine
from sqlmine.association.scope import Universe
from sqlmine.association.tally import Tally, tally_of
from sqlmine.association.thresholds import Search
from sqlmine.engine.run import start_run
from sqlmine.engine.transfer import transfer
from sqlmine.engine.values import Sql, Table
from sqlmine.errors import InputError, LimitError
from sqlmine.results.origin import Origin
from sqlmine.sources.baskets import Lines
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")

FLOORS = (0.7, 0.9, 1.0)  # shares of the threshold; the later ones are for data too dense for the first
MOST_RECENT = 0.3  # a share of the lines, past which building afresh is the cheaper way


def mine_or_update(universe: Universe, search: Search, strata: Strata | None = None) -> Mining:
    increments = universe.increments
    if increments is None:
        return mine(universe, search, strata)
    if not search.has_threshold:
        raise InputError("An incremental run keeps to one threshold.\nTry: --min-count 100 or --min-support 0.001")
    universe.lines.origin.protect_file(increments.state)
    universe.narrow(replace(universe.lines, origin=universe.lines.origin | Origin("", (increments.state,))))
    source = Partitioned(universe.lines, increments.window)
    if not source.present:
        universe.narrow(
            replace(
                universe.lines,
                sql=universe.run.view("association/incremental/nothing", lines=universe.lines.sql),
                baskets=0,
            )
        )
        return mine(universe, search, strata)
    with open_state(universe.db.local, increments.state) as state:
        update = _Update(universe, search, increments, source, state)
        if spanning := source.count_baskets(update.changed) if update.changed else 0:
            log.warning(
                f"{spanning:,} baskets have lines in more than one partition, so counts cannot be kept by partition, "
                "and this is a full run. Give each basket one time, or add the date to --basket."
            )
            universe.narrow(source.as_one())
            return mine(universe, search, strata)
        return update.apply()


class _Update:
    def __init__(
        self, universe: Universe, search: Search, increments: Increments, source: Partitioned, state: State
    ) -> None:
        self.universe, self.run, self.search, self.source, self.state = universe, universe.run, search, source, state
        self.parameters = _parameters(universe, search, increments)
        self.facts = state.facts()
        self.why_rebuild = "there is no state yet"
        if self.facts and self.facts.parameters != self.parameters:
            self.facts, self.why_rebuild = None, "the parameters changed"
        self.changed, self.dropped = _compare(self.facts.partitions if self.facts else [], source.present)

    def apply(self) -> Mining:
        present = self.source.present
        lines = self.source.lines_of(present)
        min_count = self.search.count_for(lines.baskets) or 1
        tracked = self._extend(self.facts, min_count) if self.facts else None
        what = f"Partitions counted afresh: {len(self.changed):,}; stale ones dropped: {len(self.dropped):,}"
        if tracked is None:
            tracked, what = self._rebuild(lines, min_count), f"Built the state afresh, since {self.why_rebuild}"
        usable = counted(sum(partition.lines for partition in present), "usable line")
        log.info(f"Read {usable}: {counted(lines.baskets, 'basket')} in {counted(len(present), 'partition')}. {what}.")
        self.universe.narrow(lines)
        return self._read_off(tracked, lines, min_count)

    def _rebuild(self, lines: Lines, min_count: int) -> Tracked:
        items = self.run.store("association/items", lines=lines.sql)
        floors = sorted({math.ceil(min_count * share) for share in FLOORS})
        encoded = encode(lines, items, floors[0])
        for floor in floors:
            try:
                budget = self.search.budget if floor == min_count else self.search.budget // 10 + 1
                found = apriori(encoded, replace(self.search, budget=budget), floor)
                break
            except LimitError:
                if floor == min_count:
                    raise
        self.run.drop(encoded.baskets)
        self._check_size(found)
        tracked = Tracked(self.run).merged(found)
        for partition in self.source.present:
            partition.is_recent = False
        self._save(tracked, floor, tracked.new_itemsets(), tracked.count(lines), is_rebuilt=True)
        return tracked

    def _extend(self, facts: Facts, min_count: int) -> Tracked | None:
        """None if building afresh is better."""
        present, source = self.source.present, self.source
        recent = [partition for partition in present if partition.is_recent]
        enough = min_count - facts.floor + 1  # in the recent partitions, for one that is not tracked
        if enough < 1 or sum(p.lines for p in recent) > MOST_RECENT * sum(p.lines for p in present):
            self.why_rebuild = "much has changed since it was last built"
            return None
        labels, itemsets = (self._from_state(self.state.table(name)) for name in ("labels", "itemsets"))
        tracked = Tracked.stored(self.run, labels, itemsets, len(facts.level_sizes))
        if not self.changed and not self.dropped:
            return tracked
        if recent:
            found = self._mine(source.lines_of(recent), enough, most=sum(facts.level_sizes))
            if found is None:
                self.why_rebuild = "too many itemsets might have become frequent"
                return None
            tracked = tracked.merged(found)
        new = tracked.new_itemsets()
        counts = tracked.count(source.lines_of(self.changed)) if self.changed else []
        unchanged = [partition for partition in present if partition not in self.changed]
        if new.rows and unchanged:
            counts += tracked.count_new(source.lines_of(unchanged), new)
        self._save(tracked, facts.floor, new, counts, is_rebuilt=False)
        return tracked

    def _mine(self, lines: Lines, min_count: int, most: int) -> Lattice | None:
        lines = replace(lines, sql=self.run.store("association/incremental/copy", lines=lines.sql))
        encoded = encode(lines, self.run.store("association/items", lines=lines.sql), min_count)
        with suppress(LimitError):
            found = apriori(encoded, replace(self.search, budget=self.search.budget // 10 + 1), min_count)
            return found if found.found <= 2 * most + 1000 else None
        return None

    def _check_size(self, found: Lattice) -> None:
        rows = found.found * len(self.source.present)
        if rows > 10 * self.search.budget:
            raise LimitError(
                f"The state would count {found.found:,} itemsets in each of {len(self.source.present):,} partitions, "
                f"which is past ten times the budget of {self.search.budget:,}.\n"
                "Try: a higher --min-count, a lower --max-size, or a coarser --time"
            )

    def _save(self, tracked: Tracked, floor: int, new: Table, counts: list[Table], is_rebuilt: bool) -> None:
        assert tracked.labels
        facts = Facts(self.parameters, floor, self.source.present, [level.rows for level in tracked.levels])
        with start_run(self.universe.db.local) as local:
            labels, itemsets, *added = (
                transfer(self.run.engine, table, local) for table in (tracked.labels, new, *counts)
            )
            self.state.write(
                facts, is_rebuilt=is_rebuilt, dropped=self.dropped, labels=labels, itemsets=itemsets, counts=added
            )

    def _from_state(self, relation: Sql) -> Table:
        return transfer(self.universe.db.local, relation, self.run)

    def _read_off(self, tracked: Tracked, lines: Lines, min_count: int) -> Mining:
        run = self.run
        with start_run(self.universe.db.local) as local:
            summed = local.view("association/incremental/totals", counts=self.state.table("counts"))
        totals = self._from_state(summed)
        levels = [
            Level(
                size,
                run.store("association/incremental/frequent", level=table, totals=totals, min_count=min_count),
                table.rows,
            )
            for size, table in enumerate(tracked.levels, start=1)
        ]

        def tally() -> Tally:
            roots, itemsets = (
                run.view("association/incremental/some_totals", totals=totals, of_root=flag) for flag in (True, False)
            )
            return tally_of(run, roots, [itemsets], lines.baskets)

        lattice = Lattice(run, tracked.items(lines), lines.baskets, min_count, levels)
        return Mining(self.universe, lattice, min_count, tally)


def _compare(stored: list[Partition], present: list[Partition]) -> tuple[list[Partition], list[int]]:
    """Number the present partitions. Return the new or changed ones, and the sides whose counts are stale."""
    unmatched = {(partition.value, partition.lines, partition.fingerprint): partition for partition in stored}
    changed = []
    for partition in present:
        if same := unmatched.pop((partition.value, partition.lines, partition.fingerprint), None):
            partition.side, partition.baskets, partition.is_recent = same.side, same.baskets, same.is_recent
        else:
            changed.append(partition)
    taken = {partition.side for partition in stored}
    free = (side for side in range(len(stored) + len(changed)) if side not in taken)
    for partition, side in zip(changed, free, strict=False):
        partition.side, partition.is_recent = side, True
    return changed, [partition.side for partition in unmatched.values()]


def _parameters(universe: Universe, search: Search, increments: Increments) -> str:
    """Everything that, if changed, would make the kept counts answer another question."""
    lines = universe.lines
    reading = [lines.origin.title, universe.reading, lines.item.type, lines.run.dialect.name]
    where = increments.updated_at and universe.where  # checksums show what another --where changes
    mining = [search.support, search.min_count, search.max_size, [item.value for item in universe.excluded]]
    return json.dumps([reading, where, mining, increments.time, increments.window, increments.updated_at], default=str)
