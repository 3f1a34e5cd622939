"""A decision tree as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import msgspec

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Literal, Name, Sql
from sqlmine.results.models import Input, Model, Scored
from sqlmine.trees.target import Label, Target

DEEPEST = 64


class Split(msgspec.Struct, omit_defaults=True):
    """Branches are numbered by their place in `children`.

    A number goes to branch 0 if it is at most the threshold, and otherwise to branch 1; with no threshold, every
    number goes to branch 1. A category goes to the branch that lists it, and otherwise to the branch `other`.
    """

    feature: int
    children: list[int]
    gain: float  # the fall in impurity, per unit of the node's weight
    missing: int  # the branch of a missing value
    has_missing: bool = False  # whether training met any here
    threshold: float | None = None  # in days or microseconds since 1970, for a time
    values: list[list[str]] = []
    other: int = 0


class Node(msgspec.Struct, omit_defaults=True):
    rows: int
    weight: float
    prediction: Label
    classes: list[float] = []  # the weight of each
    rmse: float = 0.0  # of a numeric target
    split: Split | None = None

    @property
    def probabilities(self) -> list[float]:
        return [weight / self.weight for weight in self.classes]


class TreeModel(Model):
    kind: ClassVar[str] = "tree"
    formats: ClassVar[tuple[str, ...]] = ("text", "rules", "sql", "python", "dot")

    target: Target
    criterion: str
    features: list[Input]  # those that some split tests
    nodes: list[Node]  # each before its children, the root first

    def __post_init__(self) -> None:
        depths = {0: 0}
        for number, node in enumerate(self.nodes):
            classes = self.target.classes
            is_known = node.prediction in classes if classes else isinstance(node.prediction, float | int)
            if depths.get(number, DEEPEST + 1) > DEEPEST:
                raise ValueError(f"node {number} is not in the tree")
            if not is_known or node.weight <= 0 or len(node.classes) != len(classes):
                raise ValueError(f"node {number} does not match the target")
            if node.split:
                self._check(node.split, number)
                for child in node.split.children:
                    if child in depths or not number < child < len(self.nodes):
                        raise ValueError(f"node {number} has a child that is not its own")
                    depths[child] = depths[number] + 1
        if not self.nodes:
            raise ValueError("it has no nodes")

    def _check(self, split: Split, number: int) -> None:
        if split.feature not in range(len(self.features)):
            raise ValueError(f"node {number} tests no known feature")
        is_ordered = self.features[split.feature].holds.is_ordered
        branches = range(2 if is_ordered else len(split.values))
        if len(split.children) != len(branches) or split.missing not in branches or split.other not in branches:
            raise ValueError(f"node {number} has branches that do not match its children")

    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if not node.split]

    def branches(self, node: Node) -> Iterator[tuple[Split, int, Node]]:
        if node.split:
            for branch, child in enumerate(node.split.children):
                yield node.split, branch, self.nodes[child]

    def inputs(self) -> Sequence[Input]:
        return self.features

    def outputs(self) -> Sequence[str]:
        return self.target.outputs()

    def score(self, run: Run, rows: Sql, kept: Sequence[Column], inputs: Mapping[str, Column]) -> Scored:
        from sqlmine.trees.tree_code import tree_case

        leaves = self.leaves()
        numbers = {id(leaf): number for number, leaf in enumerate(leaves, 1)}
        columns = [inputs[feature.name] for feature in self.features]
        answers = zip(*([leaf.prediction, *leaf.probabilities] for leaf in leaves), strict=True)
        outputs = [(Name(name), list(map(Literal, of))) for name, of in zip(self.outputs(), answers, strict=True)]
        leaf = tree_case(self, run.dialect, columns, lambda node: numbers[id(node)])
        return Scored(run.view("trees/scored", rows=rows, kept=kept, leaf=leaf, outputs=outputs))

    def show(self, format: str, dialect: Dialect) -> str:
        from sqlmine.trees import tree_code, tree_text

        if format == "sql":
            return tree_code.as_sql(self, dialect)
        writers = {"text": tree_text.as_text, "rules": tree_text.as_rules, "dot": tree_text.as_dot}
        return writers.get(format, tree_code.as_python)(self)
