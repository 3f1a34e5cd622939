"""Which node each example has reached.

While the tree is small, that is an expression over the coded rows, and nothing is rewritten. Once that would be
slow, each level stores the rows that are still in play, by a join with the splits of the level above.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sqlmine.engine.arrays import Flags, Floats
from sqlmine.engine.constants import by_column, lookup
from sqlmine.engine.values import Literal, Sql, Table
from sqlmine.trees.cases import case
from sqlmine.trees.coding import Coded, code_columns
from sqlmine.trees.examples import Examples

MOST_TESTS_IN_A_CASE = 150
CODES_PER_TEST = 3
TESTS_PER_LOOKUP = 4  # what looking a code up in a list costs, where that is fast
MOST_FEATURES_TO_ROUTE_AFRESH = 16  # more are counted in several passes, which share the routed rows


@dataclass(eq=False)
class Bud:
    """A node while the tree grows."""

    sums: Floats
    depth: int = 0
    is_on_trial: bool = False  # its parent's split may be chance, so its own must not be
    children: list["Bud"] = field(default_factory=list)
    feature: int = 0
    gain: float = 0.0
    margin: float = 0.0  # the split's evidence, beyond what chance and the search explain
    codes: list[list[int]] | None = None  # of each branch, for categories
    cut: tuple[float, float] | None = None  # the codes on each side of a threshold; None parts only the missing
    missing: int | None = None  # the branch of missing numbers, if there are any


class Router:
    def __init__(self, examples: Examples, coded: Sequence[Coded], table: Table, root: Bud) -> None:
        self._run, self._coded, self._table, self._root = examples.run, coded, table, root
        self._columns = [one.column(number) for number, one in code_columns(coded)]
        self._columns += [Sql("y")] + [Sql("w")] * examples.is_weighted
        self._level = [root]
        self._stored: Table | None = None
        self._routed: list[Table] = []
        self._tests = 0
        self._tested: set[int] = set()

    def descend(self, level: list[Bud]) -> None:
        """Move on to some children of the present level."""
        self._run.drop(*self._routed)
        split = [bud for bud in self._level if bud.children]
        self._tests += sum(1 + sum(map(len, bud.codes or ())) // CODES_PER_TEST for bud in split)
        self._tested.update(bud.feature for bud in split)
        if self._tests > MOST_TESTS_IN_A_CASE:
            stored = self._step(self._stored or self._by_case(self._level), level)
            self.close()
            self._stored = stored
        self._level = level

    def rows(self, nodes: int) -> Sql:
        """The examples in the first nodes of the level, each with the `node` that it is in."""
        if self._stored:
            return self._run.view("trees/growth/first_nodes", rows=self._stored, nodes=nodes)
        routed = self._by_case(self._level[:nodes])
        if len(self._coded) <= MOST_FEATURES_TO_ROUTE_AFRESH or self._level == [self._root]:
            return routed
        self._routed = [self._run.store("trees/growth/first_nodes", rows=routed, nodes=nodes)]
        return self._routed[0]

    def close(self) -> None:
        self._run.drop(self._stored or self._table, *self._routed)

    def _by_boxes(self, nodes: Sequence[Bud]) -> Sql:
        """A node is a box: a set of codes for each feature. Looking codes up costs the same at any depth."""
        boxes: dict[Bud, dict[int, Flags]] = {}

        def below(bud: Bud, box: dict[int, Flags]) -> None:
            boxes[bud] = box
            for branch, child in enumerate(bud.children):
                fits = self._fits(bud, branch)
                below(child, box | {bud.feature: fits & box.get(bud.feature, fits)})

        below(self._root, {})
        words = []
        for start in range(0, len(nodes), 64):
            some = [boxes[node] for node in nodes[start : start + 64]]
            bits = np.uint64(1) << np.arange(len(some), dtype=np.uint64)
            word = []
            for feature in sorted({feature for box in some for feature in box}):
                anything = np.ones(int(self._coded[feature].codes), bool)
                word.append((feature, (bits @ np.array([box.get(feature, anything) for box in some])).tolist()))
            words.append(word)
        return self._run.view("trees/growth/in_boxes", coded=self._table, words=words)

    def _fits(self, bud: Bud, branch: int) -> Flags:
        codes = np.arange(int(self._coded[bud.feature].codes))
        if bud.codes:
            return np.isin(codes, bud.codes[branch])
        sides = np.where(codes == 0, bud.missing or 0, codes > (bud.cut[0] if bud.cut else 0))
        return np.asarray(sides == branch)

    def _by_case(self, nodes: Sequence[Bud]) -> Sql:
        tested = [self._coded[feature] for feature in self._tested]
        is_bushy = self._tests >= TESTS_PER_LOOKUP * len(tested) * -(-len(nodes) // 64) > 0
        if self._run.dialect.has_fast_list_lookups and is_bushy and all(one.codes < 256 for one in tested):
            return self._by_boxes(nodes)
        route = self._route(self._root, {bud: number for number, bud in enumerate(nodes)})
        return self._run.view("trees/growth/at_nodes", coded=self._table, route=Sql(route))

    def _route(self, bud: Bud, numbers: dict[Bud, int]) -> str:
        if bud in numbers or not bud.children:
            return str(numbers.get(bud, "NULL"))
        routes = [self._route(child, numbers) for child in bud.children]
        if set(routes) == {"NULL"}:
            return "NULL"
        column, missing = f"b{bud.feature}", self._code(self._coded[bud.feature].missing)
        if bud.codes:
            tests = [f"{column} IN ({', '.join(map(str, codes))})" for codes in bud.codes[:-1]]
        elif bud.cut is None:
            tests = [f"{column} = {missing}"]
        else:
            tests = [f"{column} <= {self._code(bud.cut[0])}" + (f" AND {column} > {missing}" * (bud.missing == 1))]
        return case(list(zip(tests, routes[:-1], strict=True)), routes[-1]).text

    def _code(self, code: float) -> Sql:
        return self._run.dialect.quote_literal(Literal(int(code) if 0 <= code < 256 and code == int(code) else code))

    def _step(self, rows: Sql, level: Sequence[Bud]) -> Table:
        run, numbers = self._run, {bud: number for number, bud in enumerate(level)}
        code = float if any(one.is_exact for one in self._coded) else int
        splits: list[tuple[float | None, ...]] = []
        branches: list[tuple[float, ...]] = []
        for node, bud in enumerate(self._level):
            children = [numbers.get(child) for child in bud.children]
            if all(child is None for child in children):
                continue
            if bud.codes:
                splits.append((node, bud.feature, None, None, None, None, None))
                for codes, child in zip(bud.codes, children, strict=True):
                    branches += [(node, code(one), child) for one in codes if child is not None]
            else:
                missing = self._coded[bud.feature].missing
                edge = bud.cut[0] if bud.cut else missing
                splits.append((node, bud.feature, code(missing), code(edge), children[bud.missing or 0], *children))
        columns = {
            "node": int,
            "feature": int,
            "missing": code,
            "edge": code,
            "if_missing": int,
            "if_low": int,
            "if_high": int,
        }
        branch_columns = {"node": int, "code": code, "child": int}
        lookups = {
            "splits": lookup(run, "splits", by_column(columns, splits)),
            "branches": lookup(run, "branches", by_column(branch_columns, branches)) if branches else None,
        }
        stored = run.store(
            "trees/growth/stepped",
            **lookups,
            rows=rows,
            columns=self._columns,
            tested=sorted({bud.feature for bud in self._level if bud.children}),
            code_type=run.dialect.float_type if code is float else Sql("INTEGER"),
        )
        run.drop(*filter(None, lookups.values()))
        return stored
