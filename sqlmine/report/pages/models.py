"""Pages for trees, naive Bayes and regression."""

from dataclasses import asdict
from typing import Any

from sqlmine.report.models import verdict as quality_in_words
from sqlmine.report.pages.charts import bars, heat_map
from sqlmine.report.pages.parts import Branch, Page, Section, grid_of, listing, shortened
from sqlmine.trees.conditions import edge
from sqlmine.trees.evaluation import Evaluation
from sqlmine.trees.fitted import Fitted
from sqlmine.trees.target import text_of
from sqlmine.trees.tree_model import Node, TreeModel
from sqlmine.trees.tree_text import SHOWN_CATEGORIES, record, verdict

MOST_NODES = 1500
MOST_CLASSES, MOST_FEATURES, MOST_GROUPS = 20, 15, 30
TITLES = {"tree": "A decision tree", "bayes": "Naive Bayes"}


def model_page(fitted: Fitted[Any]) -> Page:
    model, evaluation = fitted.model, fitted.evaluation
    measure = "accuracy" if evaluation.classes else "rmse"
    ours, baseline = (getattr(measures, measure) for measures in (evaluation.overall, evaluation.baseline))
    figures: dict[str, object] = {"rows": fitted.source_rows}
    if ours is not None:
        figures |= (
            {"accuracy": f"{ours:.1%}", "without a model": f"{baseline:.1%}"}
            if evaluation.classes
            else {"RMSE": ours, "without a model": baseline}
        )
    important = dict([(name, share) for name, share in fitted.importance.items() if share][:MOST_FEATURES])
    return Page(
        f"{TITLES.get(model.kind, 'A formula')} for {fitted.target.name}",
        quality_in_words(evaluation),
        figures,
        [
            Section(
                "What matters",
                "Each feature's share of the model's gain.",
                chart=bars(important, "importance", ".0%"),
                is_wide=False,
            )
            if important
            else None,
            _confusion(evaluation),
            _tree(model) if isinstance(model, TreeModel) else None,
            *_groups(evaluation),
            listing(fitted, fitted.noun.capitalize()),
        ],
    )


def _tree(model: TreeModel) -> Section:
    """The nodes with most rows are kept, and those include every ancestor of each."""
    root = model.nodes[0]
    fewest = (
        sorted((node.weight for node in model.nodes), reverse=True)[:MOST_NODES][-1] if model.nodes[MOST_NODES:] else 0
    )

    def branch(condition: str, node: Node) -> Branch:
        children = [
            branch(edge(model, split, number).text(SHOWN_CATEGORIES), child)
            for split, number, child in model.branches(node)
            if child.weight > fewest
        ]
        return Branch(
            shortened(condition),
            shortened(verdict(model, node)),
            record(model, node),
            node.weight / root.weight,
            children,
        )

    note = "Click a line to open or close it. The bar is its share of the rows."
    note += f" Of {len(model.nodes):,} nodes, all but about the {MOST_NODES:,} largest are left out." * bool(fewest)
    return Section("The tree", note, tree=branch("All rows", root))


def _confusion(evaluation: Evaluation) -> Section | None:
    if not evaluation.confusion:
        return None
    matrix, names = evaluation.confusion, list(map(text_of, evaluation.classes))
    kept = sorted(sorted(range(len(names)), key=lambda place: -sum(matrix[place]))[:MOST_CLASSES])
    cells = [{"row": names[a], "column": names[p], "value": matrix[a][p]} for a in kept for p in kept]
    half = max(matrix[a][p] for a in kept for p in kept) / 2
    picture = heat_map(cells, "predicted", "actual", {"range": ["#F1F6FB", "#08519C"]}, ",.0f", f"datum.value > {half}")
    note = "On held-out rows." if evaluation.is_held_out else "On the rows that it learned from."
    note += f" Only the {MOST_CLASSES} largest of {len(names):,} classes." * (len(names) > MOST_CLASSES)
    return Section("Right and wrong", note, chart=picture, is_wide=False)


def _groups(evaluation: Evaluation) -> list[Section]:
    largest = sorted(evaluation.groups.items(), key=lambda named: -named[1].rows)[:MOST_GROUPS]
    rows = [{"group": "(missing)" if name is None else name, **asdict(measures)} for name, measures in largest]
    if not rows:
        return []
    measure, format = ("selection_rate", ".1%") if evaluation.classes else ("rmse", ".3~g")
    note = f"The share predicted {text_of(evaluation.positive)}." if evaluation.classes else ""
    note += f" Only the {MOST_GROUPS} largest of {len(evaluation.groups):,} groups." * (
        len(evaluation.groups) > MOST_GROUPS
    )
    picture = bars({row["group"]: row[measure] or 0 for row in rows}, measure.replace("_", " "), format)
    columns = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    return [Section(f"By {evaluation.group}", note, chart=picture, grid=grid_of(rows, columns))]
