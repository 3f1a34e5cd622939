"""Rules, their changes and their evidence, in the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmine.association.compare import Changes
from sqlmine.association.rules import Rules
from sqlmine.association.significance import SIGNIFICANT
from sqlmine.association.why import Explanation
from sqlmine.report.terminal import KEEP_THEM, SHOWN_ROWS, cell, print_result, print_rows
from sqlmine.wording import counted, printable

HIDDEN = ("rule_id", "support", "leverage", "conviction", "excess", "baseline", "antecedent_names", "consequent_names")


def print_rules(rules: Rules) -> None:
    if "side" in rules.columns:
        print_result(rules)
        return
    verdict, shown = rules.verdict, rules.leading[:SHOWN_ROWS]
    rest = [row for row in rules.head(2 * SHOWN_ROWS) if row not in shown][: SHOWN_ROWS - len(shown)]
    columns = [name for name in rules.columns if name not in HIDDEN or name == rules.by != "excess"]
    print_rows([_marked(row) for row in shown + rest], columns, divide_after=len(shown) if rest else 0)
    if any(row["baseline"] == "independence" for row in shown + rest):
        print("* Compared with all baskets, not with those of like size.")
    is_cut = len(shown + rest) < len(rules)
    print(
        f"{counted(len(rules), 'rule')}."
        if len(rules) == verdict.rules
        else f"The top {len(rules):,} of {counted(verdict.rules, 'rule')}.",
        end=" ",
    )
    print(
        f"{verdict.findings:,} are significant (q ≤ {SIGNIFICANT}) and not redundant{' (shown first)' * bool(shown)}; "
        f"{verdict.significant - verdict.findings:,} are significant but redundant; "
        f"{verdict.rules - verdict.significant:,} are consistent with chance, given basket sizes and shorter rules."
        + f"\n{KEEP_THEM}"
        * is_cut
    )


def print_changes(changes: Changes) -> None:
    rows = [
        {**named(row), "before": row[f"{row['measure']}_before"], "after": row[f"{row['measure']}_after"]}
        for row in changes.head(SHOWN_ROWS)
    ]
    columns = [
        "antecedent",
        "consequent",
        "measure",
        "direction",
        "before",
        "after",
        "count_before",
        "count_after",
        "q_value",
    ]
    print_rows(rows, columns)
    before, after = changes.baskets
    print(
        f"{len(changes):,} of {changes.compared:,} rules are listed. Baskets: {before:,} before, {after:,} after."
        + f"\n{KEEP_THEM}" * (len(rows) < len(changes))
    )


def print_explanation(found: Explanation) -> None:
    left, right = _braced(found.antecedent), _braced(found.consequent)
    both, left_only, right_only, neither = found.counts
    print(printable(f"{left} ⇒ {right}\n"))
    table = [("with antecedent", both, left_only), ("without", right_only, neither)]
    columns = ["baskets", "with consequent", "without", "total"]
    print_rows([dict(zip(columns, (*row, row[1] + row[2]), strict=True)) for row in table], columns)
    bands = found.head(len(found))
    print("\nBy basket size:")
    print_rows(bands, found.columns)
    if expected := sum(band["expected"] for band in bands):
        confidence = both / (both + left_only)
        print(
            f"\nConfidence {confidence:.3g}, lift {confidence * sum(found.counts) / (both + right_only):.3g}. Baskets "
            f"of like size would give {expected:,.1f} by chance, so the adjusted lift is {both / expected:.3g}."
        )
    if found.examples:
        keys = "; ".join(", ".join(map(str, key)) for key in found.examples)
        print(printable(f"Some baskets with both sides: {keys}"))
    if found.query:
        print(printable(f"\nThis query confirms the count of {both:,}:\n\n{found.query}"), end="")


def named(row: Mapping[str, Any]) -> dict[str, Any]:
    """The row with names in place of codes, where it has them."""
    return {**row, **{side: row.get(f"{side}_names", row[side]) for side in ("antecedent", "consequent")}}


def _marked(row: Mapping[str, Any]) -> dict[str, Any]:
    shown = named(row)
    if row["baseline"] == "independence":
        shown["q_value"] = f"*{cell(row['q_value'])}"
    return shown


def _braced(items: Sequence[str]) -> str:
    return "{" + ", ".join(items) + "}"
