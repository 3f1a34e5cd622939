"""Chart forms that several pages use. The colours are Okabe and Ito's, which colour-blind readers can tell apart."""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from sqlmine.report.pages.parts import Chart, shortened

BLUE, ORANGE, GREY, INK = "#0072B2", "#D55E00", "#B8C0CA", "#1D2733"
CATEGORIES = [BLUE, "#E69F00", "#009E73", "#CC79A7", "#56B4E9", ORANGE, "#6B6B6B", "#B8A900"]
SHAPES = ["circle", "square", "triangle-up", "diamond", "cross"]  # with 8 colours, 40 groups look different
ROW_HEIGHT = 22
# Labels take at most this much of a narrow window.
LABELS = {
    "title": None,
    "labelLimit": {"expr": "max(110, min(330, (containerSize()[0] || 600) * 0.4))"},
    "ticks": False,
    "domain": False,
}
SHORT_NUMBERS = {"labelExpr": "format(datum.value, '~s')"}  # each tick in its own unit
_THEME = {
    "font": "system-ui, -apple-system, 'Segoe UI', Inter, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelColor": "#4A5563",
        "labelFontSize": 12,
        "titleColor": "#4A5563",
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "gridColor": "#EBEEF2",
        "domainColor": GREY,
        "tickColor": GREY,
        "labelOverlap": True,
        "labelPadding": 5,
        "labelSeparation": 8,
    },
    "axisQuantitative": {"tickCount": 6},
    "legend": {"orient": "top", "labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"},
    "range": {"category": CATEGORIES},
}


def chart(height: int, **specification: Any) -> Chart:
    return {"width": "container", "height": height, "config": _THEME, **specification}


def data(rows: Iterable[Mapping[str, object]]) -> dict[str, Any]:
    return {"values": [{name: _plain(value) for name, value in row.items()} for row in rows]}


def number(field: str, title: str | None = None, format: str | None = None, **more: Any) -> dict[str, Any]:
    return {
        "field": field,
        "type": "quantitative",
        "title": title,
        **({"axis": {"format": format}} if format else {}),
        **more,
    }


def label(field: str, **more: Any) -> dict[str, Any]:
    """Kept in the order of the rows."""
    return {"field": field, "type": "nominal", "sort": None, "title": None, **more}


def colours(field: str, meanings: Mapping[str, str]) -> dict[str, Any]:
    return label(field, scale={"domain": list(meanings), "range": list(meanings.values())})


def bars(values: Mapping[str, float], title: str, format: str = ",.0f", marked: str | None = None) -> Chart:
    """Horizontal bars with their values. If one is `marked`, the others are grey."""
    rows = [{"name": name, "value": value, "is_grey": marked not in (None, name)} for name, value in values.items()]
    top = 1.18 * max([*values.values(), 0]) or 1
    return chart(
        ROW_HEIGHT * len(rows) + 40,
        data=data(rows),
        encoding={"y": label("name", axis=LABELS), "x": number("value", title, format, scale={"domainMax": top})},
        layer=[
            {"mark": {"type": "bar", "tooltip": True, "color": {"expr": f"datum.is_grey ? '{GREY}' : '{BLUE}'"}}},
            {
                "mark": {"type": "text", "align": "left", "dx": 4, "color": INK},
                "encoding": {"text": {"field": "value", "format": format}},
            },
        ],
    )


def intervals(rows: list[dict[str, Any]], title: str, format: str, colour: dict[str, Any] | None = None) -> Chart:
    """Each row has a name, a low and a high, and a value between them."""
    paint = colour or {"value": BLUE}
    tooltip = [{"field": "name"}, *({"field": name, "format": format} for name in ("low", "value", "high"))]
    y = label("name", axis=LABELS)
    return chart(
        ROW_HEIGHT * len(rows) + 60,
        data=data(rows),
        layer=[
            {"mark": {"type": "rule", "color": GREY}, "encoding": {"x": {"datum": 0, "type": "quantitative"}}},
            {
                "mark": {"type": "rule", "strokeWidth": 2.5},
                "encoding": {"y": y, "x": number("low", title, format), "x2": {"field": "high"}, "color": paint},
            },
            {
                "mark": {"type": "circle", "size": 70, "opacity": 1},
                "encoding": {"y": y, "x": number("value", title, format), "color": paint, "tooltip": tooltip},
            },
        ],
    )


def heat_map(
    cells: list[dict[str, Any]], across: str, down: str | None, scale: dict[str, Any], format: str, dark: str
) -> Chart:
    """Each cell has a row, a column and a value. `dark` is a test for the cells whose text must be white."""
    rows, columns = ({cell[name] for cell in cells} for name in ("row", "column"))
    x_axis = {"orient": "top", "labelAngle": 0, "title": across, "ticks": False, "domain": False, "labelLimit": 120}
    text = {
        "text": {"field": "value", "format": format},
        "color": {"condition": {"test": dark, "value": "white"}, "value": INK},
    }
    layers = [
        {
            "mark": {"type": "rect", "tooltip": True, "stroke": "white"},
            "encoding": {"color": number("value", scale=scale, legend=None if len(columns) <= 12 else {})},
        },
        {"mark": {"type": "text", "fontSize": 12}, "encoding": text},
    ]
    encoding = {"x": label("column", axis=x_axis), "y": label("row", axis={**LABELS, "title": down})}
    return chart(30 * len(rows) + 50, data=data(cells), encoding=encoding, layer=layers[: 1 + (len(columns) <= 12)])


def _plain(value: object) -> object:
    if isinstance(value, float | Decimal):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else shortened(str(value))
