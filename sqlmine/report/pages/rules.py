"""The page for rules."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlmine.association.rules import Rules
from sqlmine.association.significance import SIGNIFICANT
from sqlmine.report.pages.charts import (
    GREY,
    chart,
    data,
    number,
)
from sqlmine.report.pages.mined import (
    FINDINGS,
    Row,
    arrow,
    fetch_rows,
    funnel_section,
    network_section,
    percent,
)
from sqlmine.report.pages.network import item_network
from sqlmine.report.pages.parts import MOST_ROWS, Chart, Page, Section, in_words, listing, plain_page
from sqlmine.report.rules import named
from sqlmine.wording import counted

POINTS = 1500  # of each kind: significant, and not


def rules_page(rules: Rules) -> Page:
    if "side" in rules.columns:
        return plain_page(rules)
    verdict, first = rules.verdict, rules.head(MOST_ROWS)
    leading = rules.leading or [row for row in first if row["q_value"] <= SIGNIFICANT]
    ordered = [*leading, *(row for row in first if row not in rules.leading)] if rules.leading else first
    lead = f"Of {verdict.rules:,} rules, {verdict.findings:,} are more than chance and say something new."
    if not verdict.findings:
        lead = (
            f"All {verdict.rules:,} rules are consistent with chance."
            if verdict.rules
            else "No rule meets the thresholds."
        )
    links = (
        (str(a), str(c), row["count"])
        for row in map(named, leading)
        for a in row["antecedent"]
        for c in row["consequent"]
    )
    network = item_network(links)
    hidden = ("rule_id", "leverage", "conviction", "baseline", "antecedent_names", "consequent_names")
    return Page(
        "What sells together",
        lead,
        {
            "baskets": rules.baskets,
            "rules": verdict.rules,
            "significant": verdict.significant,
            "consistent with chance": verdict.rules - verdict.significant,
        },
        [
            Section("Findings", sentences=_findings(leading)) if leading else None,
            Section("Support against confidence", _sampled(verdict.rules), chart=_scatter(rules), is_wide=False)
            if first
            else None,
            funnel_section(rules),
            network_section("Items that go together", "From the leading findings.", network),
            listing(rules, "Rules", hidden, [named(row) for row in ordered]) if first else None,
        ],
        {"min count": rules.min_count, "min confidence": rules.options.get("min_confidence", 0.5)},
    )


def _findings(leading: Sequence[Row]) -> list[str]:
    """One sentence for each set of items, whichever way round."""
    sentences: dict[frozenset[object], str] = {}
    for row in map(named, leading):
        first = next(iter(row))
        within = "" if first == "rule_id" else f"Where {first} is {row[first]}: "
        peers = "all baskets" if row["baseline"] == "independence" else "baskets of like size"
        sentences.setdefault(
            frozenset([within, *row["antecedent"], *row["consequent"]]),
            f"{within}{percent(row['confidence'])} of baskets with {in_words(row['antecedent'])} "
            f"also hold {in_words(row['consequent'])}. "
            f"That is {counted(row['count'], 'basket')}, {row['adjusted_lift']:.3g} times what {peers} would give.",
        )
    return list(sentences.values())[:FINDINGS]


def _scatter(rules: Rules) -> Chart:
    def points(is_significant: bool) -> Iterator[dict[str, Any]]:
        for row in fetch_rows(
            rules, "report/rule_sample", is_significant=is_significant, level=SIGNIFICANT, count=POINTS
        ):
            yield {
                "rule": arrow(named(row)),
                **{name: row[name] for name in ("count", "support", "confidence", "adjusted_lift")},
            }

    tooltip = [
        {"field": "rule"},
        number("count", "baskets"),
        {"field": "confidence", "format": ".0%"},
        {"field": "adjusted_lift", "format": ".3"},
    ]
    shade = {"type": "log", "scheme": {"name": "viridis", "extent": [0.85, 0]}}
    support = number(
        "support", "support: share of all baskets", "~%", scale={"type": "log", "nice": False, "padding": 10}
    )
    return chart(
        360,
        encoding={
            "x": support,
            "y": number("confidence", "confidence", ".0%", scale={"zero": False}),
            "tooltip": tooltip,
        },
        layer=[
            {"data": data(points(False)), "mark": {"type": "circle", "size": 22, "color": GREY, "opacity": 0.55}},
            {
                "data": data(points(True)),
                "mark": {"type": "circle", "size": 46, "opacity": 0.85},
                "encoding": {"color": number("adjusted_lift", "adjusted lift", scale=shade)},
            },
        ],
    )


def _sampled(rules: int) -> str:
    return "Grey rules are consistent with chance." + f" At most {POINTS:,} of each kind are drawn." * (rules > POINTS)
