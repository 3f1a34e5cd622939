"""What is mined beyond the plain lines: segments, a taxonomy, names, and chosen items."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from sqlmine.association.chosen import Items, chosen_items, resolve
from sqlmine.association.incremental.partitions import Increments
from sqlmine.association.measures import measure_names
from sqlmine.association.thresholds import Ratio, Search
from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql, Table
from sqlmine.errors import InputError
from sqlmine.sources import lookups
from sqlmine.sources.baskets import Baskets, Carried, Lines
from sqlmine.sources.rows import Rows

log = logging.getLogger("sqlmine")

_CALL = re.compile(r"\w*\(.*\)", re.DOTALL)
# A segment column of one of these names, or a measure's, is called `segment` in the result.
_RESULT_COLUMNS = re.compile(
    "(itemset|rule)_id|items?|names?|size|side|(antecedent|consequent)(_names)?|adjusted_lift|excess|q_value|baseline"
    "|customers|revenue"
)


@dataclass(frozen=True)
class Scope:
    contains: Items | None = None
    antecedent: Items | None = None
    consequent: Items | None = None
    exclude: Items | None = None
    per: str | None = None
    taxonomy: object = None
    names: object = None
    increments: Increments | None = None


def share_plain_scope(steps: Steps, item_kind: Kind) -> None:
    """What the templates ask about the scope, when there is nothing to it."""
    steps.share(roots=None, segment=None, names=None, has_ancestors=False, excluded=[], item_kind=item_kind)


@contextmanager
def open_universe(
    baskets: Baskets, scope: Scope, search: Search, carry: Mapping[str, Carried] | None = None
) -> Iterator["Universe"]:
    if not isinstance(baskets, Baskets):
        raise InputError(f"Expected sqlmine.Baskets(db, source, …), not a {type(baskets).__name__}.")
    if not scope.per:  # with segments, a count protects the small ones from a share
        search.check_one_threshold()
    carried = dict(carry or {})
    if scope.increments:
        chosen = {name: getattr(scope, name) for name in ("contains", "antecedent", "consequent", "per", "taxonomy")}
        if others := [name for name, value in (chosen | carried).items() if value is not None]:
            raise InputError(f"--{others[0]} needs every line on every run, so it cannot be used with --state.")
        carried |= scope.increments.carried
    if scope.per:
        if not isinstance(scope.per, str):
            raise InputError("--per takes one column. For several, try: --per \"concat(store, ' ', month)\"")
        carried["segment"] = Carried(Sql(scope.per) if _CALL.fullmatch(scope.per.strip()) else scope.per, "--per")
    groups: list[str] = []
    if scope.taxonomy is not None and not lookups.is_source(baskets.db, scope.taxonomy):
        typed = scope.taxonomy
        groups = [str(name).strip() for name in (typed if isinstance(typed, list | tuple) else str(typed).split(","))]
        carried |= {f"group_{i}": Carried(name, "--taxonomy") for i, name in enumerate(groups)}
    with baskets.open(carried, census=not scope.increments) as lines:
        yield Universe(baskets, lines, scope, search, groups)


class Universe:
    """`lines` are those that counts refer to. `focus` are the only ones in which a wanted itemset can be."""

    def __init__(self, baskets: Baskets, lines: Lines, scope: Scope, search: Search, groups: list[str]) -> None:
        self.db = baskets.db
        self.run = run = lines.run
        self.as_read = self.lines = lines
        self.segment: Name | None = None
        self.increments = scope.increments
        self.reading, self.where = [baskets.wanted, baskets.source.file_options], baskets.source.where
        self.excluded: list[Literal] = []
        self.segments = 1
        self.ancestry: Table | None = None
        self._item_name = baskets.wanted.item or "item"
        self._lowest_count: int | None = None
        self._is_announced = False
        share_plain_scope(run, lines.item.kind)
        if scope.names is not None:
            lookup = self._lookup(scope.names, lambda rows: lookups.name_columns(rows, self._item_name))
            names = run.store("association/scope/names", lookup=lookup, code_kind=run.describe(lookup)[0].kind)
            self._say_unmatched(names, "code", "--names")
            run.share(names=names)
        if scope.per:
            self._divide(scope.per, search)
        if scope.taxonomy is not None:
            self._add_ancestors(scope.taxonomy, groups)
        self.contains = self._resolve(scope.contains, "--contains")
        self.antecedent = self._resolve(scope.antecedent, "--antecedent")
        self.consequent = self._resolve(scope.consequent, "--consequent")
        if len(self.consequent) == 1 and self.consequent[0] in self.antecedent:
            raise InputError(f'"{self.consequent[0].value}" cannot be on both sides of a rule. Check --antecedent.')
        self.required = list(dict.fromkeys(self.contains + self.antecedent))
        if scope.exclude is not None:
            self.excluded = resolve(run, self.items, scope.exclude, "--exclude", must_exist=False)
            if both := set(self.excluded) & {*self.required, *self.consequent}:
                raise InputError(f'"{both.pop().value}" is both asked for and excluded. Check --exclude.')
            run.share(excluded=self.excluded)
            self.narrow(self.lines)  # to number the items again, with the excluded last
        self.focus = self._focus()

    @cached_property
    def items(self) -> Table:
        return self.run.store("association/items", lines=self.lines.sql)

    def count_for(self, search: Search) -> int | None:
        """The lowest threshold of any segment."""
        count = search.count_for(self.lines.baskets)
        return self._lowest_count if self._lowest_count and count else count

    def announce(self, kept_lines: int, repeats: int | None, is_whole: bool) -> None:
        """Say, once, what was read."""
        if self.lines.sql is not self.as_read.sql:
            self.announce_apart()
        elif not self._is_announced:
            self._is_announced = True
            self.as_read.say_what_was_read(self.items.rows, kept_lines, repeats, is_whole)

    def announce_apart(self) -> None:
        """Say what was read where mining does not count it anyway, if anyone is listening."""
        read = self.lines if self.increments else self.as_read
        if not self._is_announced and log.isEnabledFor(logging.WARNING):
            self._is_announced = True
            summary = self.run.fetch_one("association/scope/line_summary", lines=read.sql, key=read.key)
            items, kept_lines, repeats = map(int, summary)
            replace(read, read=kept_lines if self.increments else read.read).say_what_was_read(
                items, kept_lines, repeats, True
            )

    def narrow(self, lines: Lines) -> None:
        self.lines = lines
        vars(self).pop("items", None)

    def _resolve(self, typed: Items | None, flag: str) -> list[Literal]:
        return [] if typed is None else resolve(self.run, self.items, typed, flag)

    def _lookup(self, source: object, pick: Callable[[Rows], Mapping[str, Column]]) -> Table:
        table, origin = lookups.read_lookup(self.db, self.run, source, pick)
        self.lines = replace(self.lines, origin=self.lines.origin | origin)
        return table

    def _say_unmatched(self, lookup: Table, code: str, flag: str) -> None:
        unmatched, example = self.run.fetch_one(
            "association/scope/unmatched", items=self.items, lookup=lookup, code=Sql(code)
        )
        if unmatched:
            log.warning(f"{flag} has nothing for {unmatched:,} of the {self.items.rows:,} items, such as {example}.")

    def _divide(self, per: str, search: Search) -> None:
        """Each segment gets its own items, so that one run mines them all and no itemset spans two."""
        run, lines, segment = self.run, self.lines, self.lines.carried["segment"]
        roots = run.store(
            "association/scope/roots",
            lines=lines.every_basket,
            key=lines.key,
            segment=segment,
            min_count=int(search.min_count or 1),
            support=Ratio(*(search.support or 0).as_integer_ratio()),
        )
        summary = run.fetch_one("association/scope/root_summary", roots=roots, lines=lines.sql, segment=segment)
        baskets, self._lowest_count, unplaced = summary
        if unplaced:
            log.warning(f"{unplaced:,} lines have no {per}, and are left out.")
        rooted = run.view("association/scope/rooted_lines", lines=lines.sql, roots=roots, segment=segment)
        self.narrow(
            replace(lines, sql=rooted, key=[*lines.key, Column("root", Kind.INTEGER, "")], baskets=int(baskets))
        )
        is_taken = _RESULT_COLUMNS.fullmatch(per.lower()) or per.lower() in measure_names("formulas")
        self.segment = Name("segment" if is_taken or _CALL.fullmatch(per.strip()) else per)
        self.segments = roots.rows
        run.share(roots=roots, segment=self.segment)

    def _add_ancestors(self, taxonomy: object, groups: list[str]) -> None:
        run = self.run

        def pick(rows: Rows) -> dict[str, Column]:
            code = lookups.code_column(rows, self._item_name)
            groups.extend(column.name for column in lookups.other_columns(rows, code))
            if not groups:
                raise InputError(f"--taxonomy needs a column of items and one of groups; {rows.origin.title} has one.")
            return {"code": code} | {f"group_{i}": rows.column(name, "--taxonomy") for i, name in enumerate(groups)}

        lookup = None if groups else self._lookup(taxonomy, pick)
        lines, prefixes = self.lines, [Literal(f"{name}=") for name in groups]
        own = [] if lookup else [lines.carried[f"group_{i}"] for i in range(len(groups))]
        tree = lookup or run.store("association/scope/tree_of_lines", lines=lines.sql, columns=own)
        self.ancestry = run.store(
            "association/scope/ancestry", tree=tree, columns=run.describe(tree), prefixes=prefixes
        )
        if lookup:
            self._say_unmatched(self.ancestry, "item", "--taxonomy")
        sql = run.store(
            "association/scope/lines_with_ancestors",
            lines=lines.sql,
            ancestry=self.ancestry,
            others=[*lines.key, *lines.carried.values()],
            own_columns=own,
            prefixes=prefixes,
        )
        self.narrow(replace(lines, sql=sql, item=replace(lines.item, kind=Kind.TEXT)))
        run.share(has_ancestors=True, item_kind=Kind.TEXT)

    def _focus(self) -> Lines | None:
        wanted = [(self.required, len(self.required)), (self.consequent, 1)]
        conditions = [(chosen_items(self.run, self.items, texts), fewest) for texts, fewest in wanted if texts]
        if not conditions:
            return None
        lines = self.lines
        return replace(
            lines, sql=self.run.store("association/scope/focus", lines=lines.sql, key=lines.key, conditions=conditions)
        )
