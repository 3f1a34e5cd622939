"""What the rows of a node have in common, in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlmine.results.models import Input
from sqlmine.trees.thresholds import as_text
from sqlmine.trees.tree_model import Node, Split, TreeModel


@dataclass(frozen=True)
class Condition:
    """The values of one feature that pass one or more splits."""

    feature: Input
    above: float | None = None
    up_to: float | None = None
    only: frozenset[str] | None = None  # empty, for any kind of feature, if only missing values pass
    never: frozenset[str] = frozenset()
    takes_missing: bool = True
    has_missing: bool = False  # whether training met any, so that they are worth a mention

    def narrowed(self, split: Split, branch: int) -> "Condition":
        """A later threshold always lies within the earlier ones."""
        takes_missing = self.takes_missing and branch == split.missing
        new = replace(self, takes_missing=takes_missing, has_missing=self.has_missing or split.has_missing)
        if self.feature.holds.is_ordered:
            if split.threshold is None:
                return new if branch else replace(new, only=frozenset())
            return replace(new, above=split.threshold) if branch else replace(new, up_to=split.threshold)
        if branch != split.other or (len(split.children) > 2 and split.values[branch]):
            listed = frozenset(split.values[branch]) - self.never
            return replace(new, only=listed if self.only is None else listed & self.only)
        others = frozenset(value for b, values in enumerate(split.values) if b != branch for value in values)
        return replace(new, never=self.never | others, only=None if self.only is None else self.only - others)

    def text(self, most: int | None = None) -> str:
        """With at most `most` categories listed."""
        name = self.feature.name
        low, high = (None if bound is None else as_text(bound, self.feature) for bound in (self.above, self.up_to))
        if self.only is not None and not self.only:
            return f"{name} is missing"
        if self.only:
            test = f"{name} {'=' if len(self.only) == 1 else 'in'} {_listed(self.only, most)}"
        elif self.never:
            test = f"{name} {'!=' if len(self.never) == 1 else 'not in'} {_listed(self.never, most)}"
        elif high:
            test = f"{low} < {name} <= {high}" if low else f"{name} <= {high}"
        elif low:
            test = f"{name} > {low}"
        else:
            return f"{name} is not missing"
        return f"({test} or missing)" if self.takes_missing and self.has_missing else test


class Rule(NamedTuple):
    leaf: Node
    depth: int
    conditions: list[Condition]

    def text(self, most: int | None = None) -> str:
        return " and ".join(condition.text(most) for condition in self.conditions) or "always"


def edge(model: TreeModel, split: Split, branch: int) -> Condition:
    return Condition(model.features[split.feature]).narrowed(split, branch)


def rules(model: TreeModel) -> Iterator[Rule]:
    """A rule for each leaf, in the tree's order, with one condition for each feature on its path."""

    def below(node: Node, depth: int, path: dict[int, Condition]) -> Iterator[Rule]:
        if not node.split:
            yield Rule(node, depth, list(path.values()))
        for split, branch, child in model.branches(node):
            known = path.get(split.feature) or Condition(model.features[split.feature])
            yield from below(child, depth + 1, path | {split.feature: known.narrowed(split, branch)})

    return below(model.nodes[0], 0, {})


def _listed(values: frozenset[str], most: int | None) -> str:
    shown = [f'"{value}"' if "," in value or value != value.strip() else value for value in sorted(values)[:most]]
    if len(shown) < len(values):
        shown.append(f"and {len(values) - len(shown):,} more")
    return shown[0] if len(values) == 1 else "{" + ", ".join(shown) + "}"
