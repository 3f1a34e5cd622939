"""A trained model, and how well it does, in the terminal."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from sqlmine.report.terminal import print_rows
from sqlmine.trees.evaluation import Evaluation, Measures
from sqlmine.trees.fitted import Fitted
from sqlmine.trees.regression_model import TERM_COLUMNS, RegressionModel
from sqlmine.trees.target import text_of
from sqlmine.trees.tree_model import TreeModel
from sqlmine.trees.tree_text import as_text
from sqlmine.wording import counted, printable

SHOWN_LINES = 40
SHOWN_CLASSES = 12
SHOWN_FEATURES = 10


def print_fitted(fitted: Fitted[Any]) -> None:
    model = fitted.model
    if isinstance(model, TreeModel):
        _print_tree(model)
    elif isinstance(model, RegressionModel):
        print_rows(fitted.head(SHOWN_LINES), TERM_COLUMNS)
        if len(fitted) > SHOWN_LINES:
            print(f"The first {SHOWN_LINES} of {len(fitted):,} terms. Keep them all with --out FILE or --into TABLE.")
        if model.r_squared is not None:
            print(f"R² is {model.r_squared:.4f} on the rows that it was fitted to.")
    else:
        print(printable(model.show("text", fitted.engine.dialect)), end="")
    evaluation = fitted.evaluation
    print(f"\n{printable(verdict(evaluation))}")
    if 1 < len(evaluation.classes) <= SHOWN_CLASSES:
        _print_confusion(evaluation)
    important = [(name, share) for name, share in fitted.importance.items() if share][:SHOWN_FEATURES]
    if important:
        print()
        rows = [{"feature": name, "importance": f"{share:6.1%} {'█' * round(20 * share)}"} for name, share in important]
        print_rows(rows, list(rows[0]))
    if evaluation.groups:
        _print_groups(evaluation)


def verdict(evaluation: Evaluation) -> str:
    """The model's quality beside the baseline's, in a sentence or two."""
    ours, baseline, usual = evaluation.overall, evaluation.baseline, evaluation.baseline_prediction
    rows = f"its own {ours.rows:,} rows, which flatter it"
    if evaluation.is_held_out:
        rows = f"{counted(ours.rows, 'held-out row')}, after training on {evaluation.trained_rows:,} others"
    if not ours.rows:
        return "No held-out row could be scored."
    if not evaluation.classes:
        return f"RMSE {_number(ours.rmse)} on {rows}. Always predicting the mean gives {_number(baseline.rmse)}."
    said = f"Accuracy {ours.accuracy:.2%} on {rows}. Always predicting {text_of(usual)} gives {baseline.accuracy:.2%}."
    if ours.profit is not None:
        said += f"\nProfit {_number(ours.profit)} a row, against {_number(baseline.profit)}."
    return said


def group_lines(evaluation: Evaluation) -> Iterator[str]:
    """The rates of each group, for a log."""
    for group, measures in evaluation.groups.items():
        rates = (f"{name.replace('_', ' ')} {_number(n)}" for name, n in asdict(measures).items() if n is not None)
        yield f"{evaluation.group} {'missing' if group is None else group}: {', '.join(rates)}."


def _print_tree(model: TreeModel) -> None:
    """As many whole levels as fit."""
    shown = whole = as_text(model)
    if whole.count("\n") > SHOWN_LINES:
        depth = 1
        while as_text(model, depth + 1).count("\n") <= SHOWN_LINES:
            depth += 1
        shown = "".join(as_text(model, depth).splitlines(keepends=True)[:SHOWN_LINES])
    leaves = len(model.leaves())
    print(printable(shown), end="")
    if shown != whole:
        print(f"The top of a tree with {leaves:,} leaves. For all of it, add --model FILE and run: sqlmine show FILE")
    elif leaves == 1:
        print("The tree is a single leaf: no split was allowed, or none did better than chance (see --no-prune).")


def _print_confusion(evaluation: Evaluation) -> None:
    print()
    predicted = [f"predicted {text_of(label)}" for label in evaluation.classes]
    rows = [
        {"actual": text_of(label)}
        | {name: int(w) if w.is_integer() else w for name, w in zip(predicted, row, strict=True)}
        for label, row in zip(evaluation.classes, evaluation.confusion, strict=True)
    ]
    print_rows(rows, list(rows[0]))


def _print_groups(evaluation: Evaluation) -> None:
    selected = (
        f", where a row is selected if it is predicted {text_of(evaluation.positive)}" if evaluation.classes else ""
    )
    print(printable(f"\nBy {evaluation.group}{selected}:"))
    groups: list[tuple[str | None, Measures]] = [*evaluation.groups.items(), ("(all)", evaluation.overall)]
    rows = [{"group": "(missing)" if group is None else group, **asdict(measures)} for group, measures in groups]
    print_rows(rows, [name for name in rows[0] if any(row[name] is not None for row in rows)])


def _number(value: float | None) -> str:
    return f"{value:,.0f}" if value and abs(value) >= 1000 else f"{value:.4g}"
