"""The page for rules that rose or fell."""

from sqlmine.association.compare import Changes
from sqlmine.engine.values import Literal
from sqlmine.report.pages.charts import BLUE, ORANGE, colours, intervals
from sqlmine.report.pages.mined import FINDINGS, Row, arrow, fetch_rows, percent
from sqlmine.report.pages.parts import MOST_ROWS, Page, Section, in_words, listing
from sqlmine.report.rules import named
from sqlmine.wording import counted


def changes_page(changes: Changes) -> Page:
    rows = [named(row) for row in changes.head(MOST_ROWS)]
    moved = [row for row in rows if row["direction"] != "unchanged"]
    sections = [Section("Findings", sentences=list(map(_change, moved[:FINDINGS])))] if moved else []
    for measure, meaning in (("confidence", "What goes together"), ("support", "How often it is bought")):
        of_measure = fetch_rows(changes, "report/changes", measure=Literal(measure), count=24)
        ranges = [
            {
                "name": arrow(named(row)),
                "low": row["change_low"],
                "value": row["change"],
                "high": row["change_high"],
                "direction": row["direction"],
            }
            for row in sorted(of_measure, key=lambda row: -row["change"])
        ]
        if ranges:
            picture = intervals(
                ranges, f"change in {measure}", "+.1%", colours("direction", {"rose": BLUE, "fell": ORANGE})
            )
            sections.append(
                Section(meaning, f"The {len(ranges)} surest changes in {measure}, with 95% intervals.", chart=picture)
            )
    hidden = (
        "rule_id",
        "antecedent_names",
        "consequent_names",
        "antecedent_before",
        "antecedent_after",
        "change_low",
        "change_high",
    )
    return Page(
        "What changed",
        "These rules rose or fell beyond chance." if moved else "No rule rose or fell beyond chance.",
        {
            "baskets before": changes.baskets[0],
            "baskets after": changes.baskets[1],
            "rules compared": changes.compared,
            "listed": len(changes),
        },
        [*sections, listing(changes, "Rules", hidden, rows) if rows else None],
    )


def _change(row: Row) -> str:
    before, after = (percent(row[f"{row['measure']}_{side}"]) for side in ("before", "after"))
    left, right = in_words(row["antecedent"]), in_words(row["consequent"])
    subject = (
        f"Of baskets with {left}, the share that hold {right}"
        if row["measure"] == "confidence"
        else f"The share of baskets with {left} and {right}"
    )
    counts = f"{counted(row['count_before'], 'basket')}, then {row['count_after']:,}"
    return f"{subject} {row['direction']} from {before} to {after} ({counts})."
