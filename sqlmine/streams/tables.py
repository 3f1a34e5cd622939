"""A growing table as a feed. Rows at the highest value of its order column are read again, as more may join them."""

import itertools
from collections.abc import Callable
from dataclasses import replace

from sqlmine.engine.store import Store
from sqlmine.engine.templates import render, subquery
from sqlmine.engine.values import Column, Kind, Name, Sql
from sqlmine.errors import GuardError, InputError
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result
from sqlmine.sources.baskets import Baskets
from sqlmine.sources.options import folded, split_names
from sqlmine.sources.rows import Rows
from sqlmine.sources.source import Source
from sqlmine.streams.batches import Feed, Take, place_literal, read_batch, single_item
from sqlmine.streams.plan import Plan
from sqlmine.streams.state import Facts, TableMark
from sqlmine.wording import counted

_ORDERED = (Kind.INTEGER, Kind.DECIMAL, Kind.DATE, Kind.TIMESTAMP, Kind.TEXT, Kind.UNKNOWN)


class TableFeed(Feed):
    """With `until`, it reads no row beyond that value of the order column."""

    def __init__(
        self, baskets: Baskets, plan: Plan, facts: Facts, order: str | None, resumes: bool, until: str | None
    ) -> None:
        self._db, self._source, self._plan, self._facts = baskets.db, baskets.source, plan, facts
        self._wanted = replace(baskets.wanted, max_basket_size=None)
        self._order, self._until = order, until
        self._needs_order = bool(order) or resumes or plan.window.counts_baskets
        self.origin = Origin("the table")
        if plan.is_timed_by_arrival:
            raise InputError("A window of time needs to know when each row of a table happened.\nTry: --time COLUMN")

    def pour(self, take: Take, settle: Callable[[], None]) -> None:
        mark = self._facts.table
        with self._source.open(self._wanted.expected) as rows:
            self.origin = rows.origin
            if not self._needs_order:
                take(read_batch(rows, self._wanted, None, self._plan.time))
                return
            order, is_single = self._order_column(rows), bool(single_item(rows, self._wanted))
            if self._db.home.log.control.is_checking:
                read_batch(rows, self._wanted, order.name, self._plan.time)
            context = {
                "rows": subquery(rows.select({"place": order})),
                "edge": self._literal(mark.edge, order),
                "is_whole_number": order.kind is Kind.INTEGER,
            }
            (found,) = self._store.fetch(render("streams/arrivals", self._store.dialect, context))
        unplaced, behind, at_edge, ahead, lowest, highest = found
        self._check_order(order, unplaced, late=behind - mark.behind)
        mark.behind, is_gone = behind, mark.edge is not None and not at_edge
        if not ahead or (ahead == at_edge == mark.ahead):
            return
        ends: list[str | None] = [self._until]
        if is_single and lowest is not None and self._until is None:  # a basket could lie across a cut
            count = -(-ahead // self._plan.batch_rows)
            ends[:0] = [str(lowest + (highest - lowest) * part // count) for part in range(1, count)]
        for end, _ in itertools.groupby(ends):
            is_gone &= not self._take_up_to(end, order, take, is_gone)
            settle()

    def rest(self) -> None:
        self._db.home.release()

    @property
    def _store(self) -> Store:
        source = self._source.source
        return (
            source.engine
            if isinstance(source, Result)
            else self._db.home
            if isinstance(source, str)
            else self._db.local
        )

    def _take_up_to(self, end: str | None, order: Column, take: Take, is_gone: bool) -> bool:
        source, mark, name = self._source, self._facts.table, self._store.dialect.quote_name(Name(order.name))
        bounds = {">=": mark.edge if is_gone else mark.reread_from, "<=": end}
        conditions = [f"{name} {sign} {self._literal(at, order)}" for sign, at in bounds.items() if at is not None]
        conditions += [f"(\n{source.where}\n)"] if source.where else []
        part = Source(self._db, source.source, where=" AND ".join(conditions), **vars(source.file_options))
        with part.open(self._wanted.expected) as rows:
            batch, run = read_batch(rows, self._wanted, order.name, self._plan.time), rows.run
            earlier = None if mark.edge is None else place_literal(run.dialect, mark.edge, order.kind)
            batch.is_reread, batch.since, batch.closes_open = True, earlier, is_gone
            if not (reach := take(batch)):
                return False
            edge = place_literal(run.dialect, reach.edge, order.kind)
            passed, ahead = run.fetch_one("streams/passed", raw=batch.raw, edge=edge, earlier=earlier)
        self._facts.table = TableMark(reach.edge, reach.start, mark.behind + passed, ahead)
        return True

    def _literal(self, text: str | None, order: Column) -> Sql | None:
        return None if text is None else place_literal(self._store.dialect, text, order.kind)

    def _order_column(self, rows: Rows) -> Column:
        names = [folded(column.name) for column in rows.columns]
        key = split_names(self._wanted.basket or "basket")
        usual = [name for name in ("id", self._plan.time, key[0] * (len(key) == 1)) if name and folded(name) in names]
        name = self._order or self._facts.settings.get("order") or next(iter(usual), None)
        if name is None:
            raise InputError(
                f"The rows of {rows.origin.title} have no order, so nothing tells which are new.\n"
                "Try: --order COLUMN, with a serial number or a time of arrival"
            )
        order = rows.column(name, "--order")
        if order.kind not in _ORDERED:
            raise InputError(f"--order takes whole numbers, dates, timestamps or text, and {name} is {order.type}.")
        if (earlier := self._facts.settings.setdefault("order", order.name)) != order.name:
            raise InputError(f"The state was counted with --order {earlier}. Keep to that, or name another --state.")
        return order

    def _check_order(self, order: Column, unplaced: int, late: int) -> None:
        if unplaced:
            raise InputError(
                f"{order.name} is missing on {counted(unplaced, 'row')} of {self.origin.title}, so nothing tells "
                "whether they are new.\nTry: --order with a column that is always filled"
            )
        if late > 0:
            raise GuardError(
                f"{counted(late, 'row')} arrived in {self.origin.title} with {order.name} below "
                f"{self._facts.table.edge}, which is counted already. Nothing was changed.\n"
                "Try: another --state to start afresh, with --order on a column that only grows"
            )
