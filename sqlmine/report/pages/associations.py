"""Pages for itemsets, rules, their changes and one rule's evidence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlmine.association.compare import Changes
from sqlmine.association.itemsets import Itemsets
from sqlmine.association.mined import Mined
from sqlmine.association.rules import Rules
from sqlmine.association.significance import SIGNIFICANT
from sqlmine.association.why import Explanation
from sqlmine.engine.templates import render
from sqlmine.engine.values import Literal
from sqlmine.report.pages.charts import (
    BLUE,
    GREY,
    LABELS,
    ORANGE,
    SHORT_NUMBERS,
    bars,
    chart,
    colours,
    data,
    intervals,
    label,
    number,
)
from sqlmine.report.pages.network import item_network
from sqlmine.report.pages.parts import MOST_ROWS, Chart, Page, Section, grid_of, in_words, listing, plain_page
from sqlmine.report.rules import named
from sqlmine.results.result import Result

Row = Mapping[str, Any]
FINDINGS = 6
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
            _funnel(rules),
            _network("Items that go together", "From the leading findings.", network),
            listing(rules, "Rules", hidden, [named(row) for row in ordered]) if first else None,
        ],
        {"min count": rules.min_count, "min confidence": rules.options.get("min_confidence", 0.5)},
    )


def itemsets_page(itemsets: Itemsets) -> Page:
    if "item" in itemsets.columns:
        return plain_page(itemsets)
    together = _fetch(itemsets, "report/longer_itemsets", order=itemsets.order, count=100)
    rows = [{**row, "items": row.get("names", row["items"])} for row in together or itemsets.head(100)]
    sentences = [
        f"{in_words(row['items'])}: {row['count']:,} baskets, or {_share(row['support'])}." for row in rows[:FINDINGS]
    ]
    counts = {" + ".join(map(str, row["items"])): row["count"] for row in reversed(rows[:15])}
    network = item_network((*map(str, row["items"]), row["count"]) for row in rows if row["size"] == 2)  # type: ignore[misc]
    return Page(
        "Frequent itemsets",
        f"{len(itemsets):,} sets of items are each in at least {itemsets.min_count:,} baskets."
        if rows
        else "Nothing is frequent at this threshold.",
        {"baskets": itemsets.baskets, "itemsets": len(itemsets)},
        [
            Section(
                "Most often together", "Common items meet often by chance alone: rules tell which do not.", sentences
            ),
            Section("The commonest", chart=bars(dict(reversed(counts.items())), "baskets")),
            _funnel(itemsets),
            _network("Items that meet", "From the commonest pairs.", network),
            listing(itemsets, "Itemsets"),
        ]
        if rows
        else [_funnel(itemsets)],
        {"min count": itemsets.min_count},
    )


def changes_page(changes: Changes) -> Page:
    rows = [named(row) for row in changes.head(MOST_ROWS)]
    moved = [row for row in rows if row["direction"] != "unchanged"]
    sections = [Section("Findings", sentences=list(map(_change, moved[:FINDINGS])))] if moved else []
    for measure, meaning in (("confidence", "What goes together"), ("support", "How often it is bought")):
        of_measure = _fetch(changes, "report/changes", measure=Literal(measure), count=24)
        ranges = [
            {
                "name": _arrow(named(row)),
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


def explanation_page(found: Explanation) -> Page:
    bands = found.head(len(found))
    rows = [
        {"size": f"{band['size_from']} to {band['size_to']} items", "kind": kind, "baskets": band[column]}
        for band in bands
        for kind, column in (("seen", "count"), ("expected by chance", "expected"))
    ]
    both, left_only, right_only, neither = found.counts
    table = [("with the antecedent", both, left_only), ("without it", right_only, neither)]
    expected = sum(band["expected"] for band in bands)
    return Page(
        f"{in_words(found.antecedent)} ⇒ {in_words(found.consequent)}",
        f"{both:,} baskets hold both sides, where baskets of like size would give {expected:,.0f} by chance.",
        sections=[
            Section(
                "By basket size", chart=_paired(rows, "size", {"seen": BLUE, "expected by chance": GREY}, "baskets")
            ),
            Section(
                "Baskets",
                grid=grid_of(
                    [dict(zip(("baskets", "with the consequent", "without it"), row, strict=True)) for row in table]
                ),
            ),
        ],
    )


def _fetch(result: Result, template: str, **context: object) -> list[dict[str, Any]]:
    rows, columns = (
        result.engine.fetch(render(template, result.engine.dialect, {"rows": result.table, **context})),
        result.columns,
    )
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _findings(leading: Sequence[Row]) -> list[str]:
    """One sentence for each set of items, whichever way round."""
    sentences: dict[frozenset[object], str] = {}
    for row in map(named, leading):
        first = next(iter(row))
        within = "" if first == "rule_id" else f"Where {first} is {row[first]}: "
        peers = "all baskets" if row["baseline"] == "independence" else "baskets of like size"
        sentences.setdefault(
            frozenset([within, *row["antecedent"], *row["consequent"]]),
            f"{within}{_share(row['confidence'])} of baskets with {in_words(row['antecedent'])} "
            f"also hold {in_words(row['consequent'])}. "
            f"That is {row['count']:,} baskets, {row['adjusted_lift']:.3g} times what {peers} would give.",
        )
    return list(sentences.values())[:FINDINGS]


def _change(row: Row) -> str:
    before, after = (_share(row[f"{row['measure']}_{side}"]) for side in ("before", "after"))
    left, right = in_words(row["antecedent"]), in_words(row["consequent"])
    subject = (
        f"Of baskets with {left}, the share that hold {right}"
        if row["measure"] == "confidence"
        else f"The share of baskets with {left} and {right}"
    )
    counts = f"{row['count_before']:,} baskets, then {row['count_after']:,}"
    return f"{subject} {row['direction']} from {before} to {after} ({counts})."


def _scatter(rules: Rules) -> Chart:
    def points(is_significant: bool) -> Iterator[dict[str, Any]]:
        for row in _fetch(rules, "report/rule_sample", is_significant=is_significant, level=SIGNIFICANT, count=POINTS):
            yield {
                "rule": _arrow(named(row)),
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


def _network(title: str, note: str, network: Chart | None) -> Section | None:
    return Section(title, f"{note} A thicker line is more baskets.", chart=network) if network else None


def _sampled(rules: int) -> str:
    return "Grey rules are consistent with chance." + f" At most {POINTS:,} of each kind are drawn." * (rules > POINTS)


def _funnel(mined: Mined) -> Section | None:
    rows = [
        {"level": f"{level.size} item{'s' * (level.size > 1)}", "kind": kind, "baskets": count}
        for level in mined.funnel
        for kind, count in (("candidates", level.candidates), ("frequent", level.frequent))
    ]
    picture = _paired(rows, "level", {"candidates": GREY, "frequent": BLUE}, "itemsets (logarithmic)", "symlog")
    return (
        Section("The search", "Candidates and survivors, level by level.", chart=picture, is_wide=False)
        if mined.baskets
        else None
    )


def _paired(rows: list[dict[str, Any]], group: str, kinds: dict[str, str], title: str, scale: str = "linear") -> Chart:
    most = max((row["baskets"] for row in rows), default=0) or 1
    x = number(
        "baskets",
        title,
        scale={"type": scale, "domainMax": most * 1.15 if scale == "linear" else most**1.25 + 2, "nice": False},
    )
    x["axis"] = SHORT_NUMBERS | ({} if scale == "linear" else {"values": [10**power for power in range(0, 13, 2)]})
    return chart(
        max(300, 20 * len(rows) + 70),
        data=data(rows),
        encoding={"y": label(group, axis=LABELS), "yOffset": label("kind"), "x": x},
        layer=[
            {"mark": "bar", "encoding": {"color": colours("kind", kinds)}},
            {
                "mark": {"type": "text", "align": "left", "dx": 4},
                "encoding": {"text": {"field": "baskets", "format": ",.0f"}},
            },
        ],
    )


def _arrow(row: Row) -> str:
    return " ⇒ ".join(" + ".join(map(str, row[side])) for side in ("antecedent", "consequent"))


def _share(share: float) -> str:
    return f"{share:.0%}" if share >= 0.1 or not share else f"{100 * share:.2g}%"
