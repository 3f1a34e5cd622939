"""The page for a profile. It shows no example, and no value of a column that could name a person or a basket."""

import re
from collections.abc import Mapping, Sequence

from sqlmine.engine.values import Kind
from sqlmine.profile.baskets import BasketSummary
from sqlmine.profile.findings import Bar, ColumnSummary, Finding
from sqlmine.profile.profiling import Profile
from sqlmine.report.pages.charts import BLUE, LABELS, ORANGE, SHORT_NUMBERS, chart, colours, data, label, number
from sqlmine.report.pages.parts import MOST_ROWS, Page, Section, grid_of
from sqlmine.report.terminal import cell
from sqlmine.wording import counted

MOST_CHARTS = 24
MOST_VALUES = 10
FEWEST_ROWS = 5  # a text with fewer could be someone's own
_NAMES_SOMEONE = re.compile(
    r"(?i:customer|client|user|household|member|account|basket|order|invoice|receipt|email|phone|address|name)"
    r"|(?i:(?<![a-z])(id|key|no|uuid)$)|(?<=[a-z])(ID|Id|No)$"
)
_MARKS = {"ordinary": BLUE, "suspect": ORANGE}


def profile_page(profile: Profile) -> Page:
    private = {f.column_name for f in profile.findings if f.finding == "id-like"}
    private |= {
        summary.name
        for summary in profile.summaries
        if _NAMES_SOMEONE.search(summary.name) and not summary.kind.is_time
    }
    private |= {
        *(profile.exposure.columns if profile.exposure else ()),
        *str(profile.options.get("basket", "")).split(", "),
    }
    drawn = [
        summary
        for summary in profile.summaries
        if summary.name.lower() not in map(str.lower, private) and _bars(summary)
    ]
    drawn.sort(key=lambda summary: not any(bar.suspect for bar in summary.bars))
    findings = [
        {
            "column": f.column_name,
            "finding": f.finding,
            "rows": f.row_count,
            "detail": "" if f.column_name in private else _detail(f),
        }
        for f in profile.findings[:MOST_ROWS]
    ]
    columns = [
        {"column": s.name, "type": s.kind.value, "missing": s.missing, "different": s.different}
        for s in profile.summaries
    ]
    left_out = "Columns that could name a person or a basket are not drawn, nor are more than 24 in all."
    return Page(
        "Data profile",
        f"{counted(len(profile), 'finding')} to look at before mining." if findings else "Nothing looks wrong.",
        {"rows": profile.source_rows, "columns": len(profile.summaries), "findings": len(profile)},
        [
            Section(
                "Findings",
                "The terminal also gives examples and fixes, which can quote rows.",
                grid=grid_of(findings),
            )
            if findings
            else None,
            *map(_distribution, drawn[:MOST_CHARTS]),
            _basket_sizes(profile.baskets) if profile.baskets else None,
            Section("Columns", left_out, grid=grid_of(columns[:MOST_ROWS])) if columns else None,
        ],
        private=[finding.example for finding in profile.findings if finding.example],
    )


def _detail(finding: Finding) -> str:
    is_about_a_value = finding.finding in ("stand-in for missing", "implausible values")
    return f"{finding.example}: {finding.detail}" if is_about_a_value else finding.detail


def _bars(summary: ColumnSummary) -> list[Bar]:
    if summary.kind.is_number or summary.kind.is_time:
        return summary.bars
    common = [bar for bar in summary.bars if bar.rows >= FEWEST_ROWS and not bar.suspect][:MOST_VALUES]
    return common + [bar for bar in summary.bars if bar.suspect][:MOST_VALUES]


def _distribution(summary: ColumnSummary) -> Section:
    def text(value: object) -> str:
        return str(value)[:10] if summary.kind.is_time else cell(value)

    rows = [
        {
            "values": text(bar.lowest) if bar.lowest == bar.highest else f"{text(bar.lowest)} to {text(bar.highest)}",
            "from": text(bar.lowest),
            "rows": bar.rows,
            "mark": "suspect" if bar.suspect else "ordinary",
            "finding": bar.suspect or "none",
        }
        for bar in _bars(summary)
    ]
    suspects = ", ".join(dict.fromkeys(bar.suspect for bar in summary.bars if bar.suspect))
    note = f"{summary.missing:,} missing. " * bool(summary.missing) + f"In orange: {suspects}." * bool(suspects)
    return _counts(summary.name, note, rows, is_ordered=summary.kind is not Kind.TEXT and len(rows) > MOST_VALUES)


def _basket_sizes(summary: BasketSummary) -> Section:
    bands: dict[tuple[int, bool], list[int]] = {}
    for size in summary.sizes:
        bands.setdefault((size.bit_length(), size > summary.giant_size), []).append(size)
    rows = [
        {
            "values": " to ".join(dict.fromkeys(f"{size:,}" for size in (sizes[0], sizes[-1]))),
            "rows": sum(summary.sizes[size] for size in sizes),
            "mark": "suspect" if is_giant else "ordinary",
            "finding": "giant baskets" if is_giant else "none",
        }
        for (_, is_giant), sizes in bands.items()
    ]
    return _counts(
        "Basket sizes", "Baskets by their number of items. Any giants are in orange.", rows, is_ordered=False
    )


def _counts(title: str, note: str, rows: Sequence[Mapping[str, object]], is_ordered: bool) -> Section:
    """On a square-root scale, so that a few suspect rows show beside many ordinary ones."""
    counts = number("rows", "count (square-root scale)", scale={"type": "sqrt"}, axis=SHORT_NUMBERS)
    along = label(
        "values",
        axis={"labelAngle": 0, "labelExpr": "split(datum.value, ' to ')[0]", "labelSeparation": 14}
        if is_ordered
        else LABELS,
    )
    tooltip = [{"field": "values"}, {"field": "rows", "format": ","}, {"field": "finding"}]
    encoding = {"x": along, "y": counts} if is_ordered else {"y": along, "x": counts}
    picture = chart(
        220 if is_ordered else 20 * len(rows) + 50,
        data=data(rows),
        mark={"type": "bar", "strokeWidth": 1.5},
        encoding={
            **encoding,
            **{paint: {**colours("mark", _MARKS), "legend": None} for paint in ("fill", "stroke")},
            "tooltip": tooltip,
        },
    )
    return Section(title, note, chart=picture, is_wide=False)
