"""A tree as a CASE expression, and as Python."""

import keyword
from collections.abc import Callable, Iterator, Sequence

from sqlmine.engine.dialect import Dialect
from sqlmine.engine.values import Column, Kind, Literal, Name, Sql
from sqlmine.results.models import Holds, Input
from sqlmine.sources.features import category_text, feature_value
from sqlmine.trees import python_code
from sqlmine.trees.cases import case
from sqlmine.trees.comparing import as_trained, compare_in_sql, threshold_in_python
from sqlmine.trees.tree_model import Node, Split, TreeModel

_TAKEN = {"row", "math", "datetime", "re", *Holds}


def as_sql(model: TreeModel, dialect: Dialect) -> str:
    columns = list(map(as_trained, model.features))
    return f"{tree_case(model, dialect, columns, lambda leaf: dialect.quote_literal(Literal(leaf.prediction)))}\n"


def tree_case(model: TreeModel, dialect: Dialect, columns: Sequence[Column], answer: Callable[[Node], object]) -> Sql:
    """The `answer` for each row's leaf. `columns` has a column for each of the model's features."""

    def below(node: Node, depth: int) -> object:
        if not (split := node.split):
            return answer(node)
        feature, column = model.features[split.feature], columns[split.feature]
        results = [below(model.nodes[child], depth + 1) for child in split.children]
        tested, last = _tested(split, feature)
        return case([(_in_sql(dialect, column, feature, split, b), results[b]) for b in tested], results[last], depth)

    return Sql(str(below(model.nodes[0], 0)))


def _tested(split: Split, feature: Input) -> tuple[list[int], int]:
    """The branches that have a test, and the one that takes all the rest."""
    last = split.missing if feature.holds.is_ordered else split.other
    return [branch for branch in range(len(split.children)) if branch != last], last


def _in_sql(dialect: Dialect, column: Column, feature: Input, split: Split, branch: int) -> object:
    if feature.holds.is_ordered:
        if split.threshold is None:
            return f"{feature_value(dialect, column, feature.holds)} IS NOT NULL"
        return compare_in_sql(dialect, column, feature, ">" if branch else "<=", split.threshold)
    name = dialect.quote_name(Name(column.name))
    values = ", ".join(dialect.quote_literal(Literal(value)).text for value in split.values[branch])
    tests = [f"{category_text(dialect, column)} IN ({values})"] if values else []
    if branch == split.missing:
        is_blank = f" OR NOT {dialect.has_text(dialect.exact_text(name))}" if column.kind is Kind.TEXT else ""
        is_nan = f" OR NOT ({dialect.is_finite(name)})" if column.kind is Kind.FLOAT else ""
        tests.append(f"{name} IS NULL{is_blank}{is_nan}")
    return " OR ".join(tests) or "FALSE"


def as_python(model: TreeModel) -> str:
    names = [_variable(feature.name, number) for number, feature in enumerate(model.features)]

    def below(node: Node, margin: str) -> Iterator[str]:
        if not (split := node.split):
            yield f"{margin}return {node.prediction!r}"
            return
        feature = model.features[split.feature]
        tested, last = _tested(split, feature)
        for branch in tested:
            yield f"{margin}if {_in_python(names[split.feature], feature, split, branch)}:"
            yield from below(model.nodes[split.children[branch]], margin + "    ")
        yield f"{margin}else:"
        yield from below(model.nodes[split.children[last]], margin + "    ")

    reading = [f"    {name} = {python_code.reading(f)}" for name, f in zip(names, model.features, strict=True)]
    body = "\n".join(["def predict(row):", *reading, *below(model.nodes[0], "    ")])
    return python_code.module("A decision tree", model.features, body)


def _variable(name: str, number: int) -> str:
    is_plain = name.isascii() and name.isidentifier() and not name.startswith("_")
    return name if is_plain and not keyword.iskeyword(name) and name not in _TAKEN else f"_feature_{number}"


def _in_python(name: str, feature: Input, split: Split, branch: int) -> str:
    if not feature.holds.is_ordered:
        values = [*split.values[branch], *[None] * (branch == split.missing)]
        return f"{name} in {{{', '.join(map(repr, values))}}}"
    if split.threshold is None:
        return f"{name} is not None"
    return f"{name} is not None and {name} {'>' if branch else '<='} {threshold_in_python(split.threshold, feature)}"
