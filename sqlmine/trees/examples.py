"""The rows that a model learns from: features, a target, and perhaps a weight and a group."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Sql
from sqlmine.errors import GuardError, InputError, LimitError
from sqlmine.results.models import Holds, Input
from sqlmine.sources.features import (
    Feature,
    Features,
    choose_features,
    feature_value,
    find_identifiers,
    holds_of,
    read_features,
)
from sqlmine.sources.rows import ColumnNames, Rows, flag_value
from sqlmine.trees.cases import place_among
from sqlmine.trees.least_squares import LARGEST, out_of_range
from sqlmine.trees.target import Label, Target
from sqlmine.wording import counted

log = logging.getLogger("sqlmine")

MOST_CLASSES = 1_000
MOST_WHOLE_NUMBERS_AS_CLASSES = 10
MOST_MEASURES_AS_CLASSES = 20  # different fractions or times


class Roles(NamedTuple):
    """The part that the user gives each column."""

    target: str
    features: ColumnNames | None = None
    ignore: ColumnNames | None = None
    categories: ColumnNames | None = None
    weight: str | None = None
    frequency: bool = False
    group: str | None = None
    use_group: bool = False
    text: str | None = None
    document: str | None = None
    word: str | None = None


@dataclass(frozen=True)
class Examples:
    run: Run
    rows: Sql  # the features' columns, y (a class's number, or a number), and where given w and g
    count: int
    features: list[Feature]
    target: Target
    centre: float  # a number near the mean of a numeric target
    is_weighted: bool
    cases_per_row: float | None  # what a row is worth as evidence; None where weights count rows
    group: str | None
    document: Feature | None  # where each row is a document that was gathered from (document, word) rows
    identifiers: list[str]

    @property
    def weight(self) -> Sql:
        return Sql("w" if self.is_weighted else "1")

    def means(self, features: Sequence[Feature]) -> list[float | None]:
        values = [feature.value(self.run.dialect) for feature in features]
        return list(self.run.fetch_one("trees/means", rows=self.rows, values=values)) if values else []

    def among(self, rows: Sql, count: int) -> "Examples":
        return replace(self, rows=rows, count=count)


def read_examples(rows: Rows, roles: Roles, wants_classes: bool | None) -> Examples:
    """With `wants_classes` None, a target of numbers is taken for what its values suggest."""
    run, read = rows.run, _read(rows, roles)
    name = rows.column(roles.target, "--target").name
    y, weight = read.others["y"], read.others.get("w")
    if roles.categories and name in [column.name for column in rows.columns_named(roles.categories, "--categories")]:
        if wants_classes is False:
            raise InputError(f"A regression takes {name} as a number. Leave it out of --categories.")
        wants_classes = True
    document = next((f for f in read.features if roles.document and f is read.features[-1]), None)
    if document:
        read = _gather_documents(run, read, name)
    if weight and not weight.kind.is_number:
        raise InputError(f"--weight takes a column of numbers, and {roles.weight} holds {weight.kind.value}.")
    if holds_of(y) is None:
        raise InputError(f"The target {name} holds {y.type}, which is no class or number. Convert it in a SELECT.")
    value = feature_value(run.dialect, y, Holds.NUMBER if y.kind.is_number else Holds.CATEGORY)
    w = weight and feature_value(run.dialect, weight, Holds.NUMBER)
    source = {"rows": read.rows, "y": value, "w": w}
    total, labelled, count, low, high, mean, lightest, evenness = run.fetch_one(
        "trees/examples/census", **source, is_number=y.kind.is_number
    )
    if weight and (lightest or 0) < 0:
        raise InputError(f"The weight {roles.weight} is negative in some rows. Correct them, or use --where.")
    _report_unusable(rows.origin.title, name, total, labelled, count)
    if wants_classes is False and not y.kind.is_number:
        raise InputError(
            f"The target {name} holds {y.kind.value}, and a regression needs numbers. Choose another --target, or "
            "convert it in a SELECT. To predict classes, use sqlmine bayes, or sqlmine tree as it is by default."
        )
    may_be_classes = wants_classes or (wants_classes is None and _may_be_classes(y, low, high))
    classes = _find_classes(run, source, y, name, bool(wants_classes)) if may_be_classes else []
    if len(classes) > MOST_MEASURES_AS_CLASSES:
        _doubt_classes(name, y, classes, count)
    if not classes and max(-low, high) > LARGEST:
        raise out_of_range(name)
    if y.kind.is_number and may_be_classes and wants_classes is None and (classes or y.kind is Kind.INTEGER):
        other = ("classes", "variance") if classes else ("a number", "gini")
        if len(classes) != 2:
            log.info(f"{name} is taken as {other[0]}. If it is not, use --criterion {other[1]}.")
    features, identifiers = _without_identifiers(run, read, are_named=bool(roles.features))
    group = read.others.get("g")
    usable = run.view(
        "trees/examples/usable",
        **source,
        is_whole=count == total,
        columns=[feature.column for feature in (*features, *filter(None, [document]))],
        class_number=place_among(run.dialect, "y", classes) if classes else None,
        group=group and feature_value(run.dialect, group, Holds.CATEGORY),
    )
    return Examples(
        run,
        usable,
        count,
        features,
        Target(name, [_label(known, y, classes) for known in classes]),
        centre=0.0 if classes else _round_within(mean, high - low),
        is_weighted=weight is not None,
        cases_per_row=None if roles.frequency else evenness,
        group=roles.group and rows.column(roles.group, "--group").name,
        document=document,
        identifiers=identifiers,
    )


def _read(rows: Rows, roles: Roles) -> Features:
    """The features, then any column of words, then any document."""
    if roles.frequency and not roles.weight:
        raise InputError("--frequency says what the weights mean. Try: --weight COLUMN --frequency")
    if roles.use_group and not roles.group:
        raise InputError("--use-group lets the model see the group. Try: --group COLUMN --use-group")
    if bool(roles.document) != bool(roles.word) or (roles.word and (roles.text or roles.features)):
        raise InputError("Give documents as --text COLUMN, or as --document COLUMN --word COLUMN with no --features.")
    named = {"y": (roles.target, "--target"), "w": (roles.weight, "--weight"), "g": (roles.group, "--group")}
    others = {alias: rows.column(name, flag) for alias, (name, flag) in named.items() if name is not None}
    textual = [(roles.text, "--text"), (roles.word, "--word"), (roles.document, "--document")]
    texts = [rows.column(name, flag) for name, flag in textual if name]
    reserved = [column for alias, column in others.items() if alias != "g" or not roles.use_group]
    chosen = choose_features(rows, roles.features, roles.ignore, reserved) if roles.features or not texts else []
    if roles.use_group and not roles.word:
        chosen.append(others["g"])
    chosen = [column for column in dict.fromkeys(chosen) if column not in texts] + texts
    if others["y"] in chosen:
        raise InputError(f"The target {roles.target} cannot also be a feature. Leave it out of --features.")
    categories = rows.columns_named(roles.categories, "--categories") if roles.categories else []
    as_typed = [f"f{chosen.index(column)}" for column in texts]
    read = read_features(rows, chosen, others, [*categories, *texts], as_typed)
    if texts:
        words = read.features[-len(texts)]
        read.features[-len(texts)] = Feature(Input(words.name, Holds.WORDS, words.input.kind), words.column)
    return read


def _gather_documents(run: Run, read: Features, target: str) -> Features:
    words, document = read.features
    table = run.store(
        "trees/bayes/documents",
        rows=read.rows,
        document=document.column,
        word=words.column,
        others=list(read.others.values()),
    )
    if mixed := run.fetch("trees/bayes/mixed_documents", documents=table, document=document.column):
        raise InputError(
            f"The document {mixed[0][0]} has more than one value of {target}. Give each document one class."
        )
    return Features(table, [words._replace(column=replace(words.column, kind=Kind.LIST))], read.others)


def _report_unusable(title: str, target: str, total: int, labelled: int, count: int) -> None:
    if not total:
        raise GuardError(f"{title} gave no rows, so there is nothing to learn from. Check the source and --where.")
    if not count:
        problem = "a weight above 0" if labelled else f"a value of {target}"
        raise InputError(f"No row of {title} has {problem}, so there is nothing to learn from.")
    if labelled < total:
        verb = "has" if total - labelled == 1 else "have"
        log.warning(f"Left out {total - labelled:,} of {total:,} rows, which {verb} no {target}.")
    if count < labelled:
        log.warning(f"Left out {labelled - count:,} of {total:,} rows, whose weight is 0 or missing.")


def _may_be_classes(y: Column, low: float, high: float) -> bool:
    return y.kind not in (Kind.FLOAT, Kind.DECIMAL) or (float(low).is_integer() and float(high).is_integer())


def _find_classes(run: Run, source: Mapping[str, object], y: Column, name: str, is_asked: bool) -> list[Label]:
    """The target's values, or none if it is better taken as a number."""
    is_open = y.kind.is_number and not is_asked
    most = MOST_WHOLE_NUMBERS_AS_CLASSES if is_open else MOST_CLASSES
    found = sorted(value for (value,) in run.fetch("trees/examples/classes", **source, most=most + 1))
    if len(found) > most and not is_open:
        raise LimitError(
            f"{name} has more than {most:,} classes. Choose another --target, or group its values. "
            "If it is a number, make it one, and use tree --criterion variance or regress."
        )
    return [] if is_open and (len(found) > most or not _are_whole(found)) else found


def _are_whole(classes: Sequence[Label]) -> bool:
    return all(float(known).is_integer() for known in classes)


def _doubt_classes(name: str, y: Column, classes: Sequence[Label], count: int) -> None:
    """Many classes are more likely a measurement, unless they are whole numbers or text, which may be codes."""
    as_number = "use sqlmine regress, or sqlmine tree --criterion variance"
    if y.kind.is_time or (y.kind.is_number and not _are_whole(classes)):
        what, step = ("times", "make it a number in a SELECT and ") if y.kind.is_time else ("numbers", "")
        raise InputError(
            f"The target {name} has {len(classes):,} different {what}, and each would be a class. To predict its "
            f"size, {step}{as_number}. If they are classes, make them text, in a file with --as-text {flag_value(name)}"
        )
    if y.kind.is_number or len(classes) * 5 > count:
        advice = f"If it is a quantity, {as_number}." if y.kind.is_number else "Check --target, or group its values."
        log.warning(f"{name} is taken as {len(classes):,} classes, in {counted(count, 'row')}. {advice}")


def _label(known: Label, y: Column, classes: Sequence[Label]) -> Label:
    """A class in the target's own type."""
    if y.kind is Kind.BOOLEAN:
        return known == "true"
    return int(known) if y.kind.is_number and _are_whole(classes) else known


def _round_within(mean: float, spread: float) -> float:
    """The mean to a few digits of the spread, so that it is the same whatever order it was summed in."""
    return round(mean, 6 - int(f"{spread:e}".partition("e")[2])) if spread else mean


def _without_identifiers(run: Run, read: Features, are_named: bool) -> tuple[list[Feature], list[str]]:
    features, found = list(read.features), find_identifiers(run, read.rows, read.features)
    for feature, reason, is_certain in found:
        if are_named or not is_certain:
            log.warning(f'"{feature.name}" {reason}, as an id does. If it is one, use --ignore {feature.name}.')
        else:
            log.warning(f'Left out "{feature.name}", which {reason}, as an id does. --features can name it.')
            features.remove(feature)
    if not features:
        raise InputError("No column is left to learn from. Name some with --features, or --ignore fewer.")
    return features, [identifier.feature.name for identifier in found]
