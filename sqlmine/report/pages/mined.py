"""What the pages of itemsets and rules share."""

from collections.abc import Mapping
from typing import Any

from sqlmine.association.mined import Mined
from sqlmine.report.pages.charts import (
    BLUE,
    GREY,
    LABELS,
    SHORT_NUMBERS,
    chart,
    colours,
    data,
    label,
    number,
)
from sqlmine.report.pages.parts import Chart, Section
from sqlmine.results.result import Result
from sqlmine.wording import counted

Row = Mapping[str, Any]
FINDINGS = 6


def fetch_rows(result: Result, template: str, **context: object) -> list[dict[str, Any]]:
    """Some of the result's rows, as a template picks them."""
    columns = result.columns
    return [dict(zip(columns, row, strict=True)) for row in result.fetch(template, **context)]


def network_section(title: str, note: str, network: Chart | None) -> Section | None:
    return Section(title, f"{note} A thicker line is more baskets.", chart=network) if network else None


def funnel_section(mined: Mined) -> Section | None:
    rows = [
        {"level": counted(level.size, "item"), "kind": kind, "baskets": count}
        for level in mined.funnel
        for kind, count in (("candidates", level.candidates), ("frequent", level.frequent))
    ]
    picture = paired_bars(rows, "level", {"candidates": GREY, "frequent": BLUE}, "itemsets (logarithmic)", "symlog")
    return (
        Section("The search", "Candidates and survivors, level by level.", chart=picture, is_wide=False)
        if mined.baskets
        else None
    )


def paired_bars(
    rows: list[dict[str, Any]], group: str, kinds: dict[str, str], title: str, scale: str = "linear"
) -> Chart:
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


def arrow(row: Row) -> str:
    return " ⇒ ".join(" + ".join(map(str, row[side])) for side in ("antecedent", "consequent"))


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.1 or not share else f"{100 * share:.2g}%"
