"""A tree for people to read: indented, as rules, or drawn by Graphviz."""

from collections.abc import Iterator

from sqlmine.trees.conditions import edge, rules
from sqlmine.trees.target import text_of
from sqlmine.trees.tree_model import Node, TreeModel
from sqlmine.wording import counted

SHOWN_CATEGORIES = 8


def as_text(model: TreeModel, max_depth: int | None = None) -> str:
    """Below `max_depth`, a subtree is summed up as if it were a leaf."""

    def below(node: Node, depth: int) -> Iterator[str]:
        for split, branch, child in model.branches(node):
            line = "|   " * depth + edge(model, split, branch).text(SHOWN_CATEGORIES)
            if child.split and depth + 1 != max_depth:
                yield line
                yield from below(child, depth + 1)
            else:
                yield f"{line}: {verdict(model, child)} ({record(model, child)}){' …' if child.split else ''}"

    root = model.nodes[0]
    return "\n".join([f"{model.target.name}: {verdict(model, root)} ({record(model, root)})", *below(root, 0), ""])


def as_rules(model: TreeModel) -> str:
    """Those that cover most come first."""
    total = model.nodes[0].weight
    return "".join(
        f"IF {rule.text()} THEN {model.target.name} = {verdict(model, rule.leaf)}"
        f"  [coverage {rule.leaf.weight / total:.1%}, {record(model, rule.leaf)}]\n"
        for rule in sorted(rules(model), key=lambda rule: -rule.leaf.weight)
    )


def as_dot(model: TreeModel) -> str:
    lines = ["digraph tree {", "    node [shape=box, fontname=Helvetica];", "    edge [fontname=Helvetica];"]
    for number, node in enumerate(model.nodes):
        title = model.features[node.split.feature].name if node.split else verdict(model, node)
        label = _quoted(f"{title}\n{f'{node.rows:,} rows' if node.split else record(model, node)}")
        lines.append(f"    n{number} [label={label}{'' if node.split else ', style=rounded'}];")
        for split, branch, _ in model.branches(node):
            label = _quoted(edge(model, split, branch).text(SHOWN_CATEGORIES))
            lines.append(f"    n{number} -> n{split.children[branch]} [label={label}];")
    return "\n".join([*lines, "}", ""])


def accuracy(model: TreeModel, node: Node) -> float:
    return node.probabilities[model.target.classes.index(node.prediction)]


def verdict(model: TreeModel, node: Node) -> str:
    if model.target.classes:
        return text_of(node.prediction)
    digits = len(f"{abs(float(node.prediction)) / (model.nodes[0].rmse or 1):.0f}") + 4  # enough to tell leaves apart
    return f"{float(f'{node.prediction:.{digits}g}'):.15g}"


def record(model: TreeModel, node: Node) -> str:
    quality = f"accuracy {accuracy(model, node):.1%}" if model.target.classes else f"RMSE {node.rmse:.4g}"
    return f"{counted(node.rows, 'row')}, {quality}"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;").replace("\n", "\\n") + '"'
