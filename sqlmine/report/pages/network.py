"""The items that go together, as a network."""

import math
from collections.abc import Iterable
from typing import Any

import networkx

from sqlmine.report.pages.charts import BLUE, GREY, INK, chart, data, number
from sqlmine.report.pages.parts import Chart

MOST_ITEMS = 36
GROUPS_A_ROW = 3
ROW_HEIGHT = 64


def item_network(links: Iterable[tuple[str, str, int]]) -> Chart | None:
    """From pairs of items with their baskets, most important first. Each connected group gets a place of its own."""
    graph: networkx.Graph[str] = networkx.Graph()
    for a, b, baskets in links:
        if (
            len({a, b, *graph}) <= MOST_ITEMS
            and graph.number_of_edges() < 1.5 * MOST_ITEMS
            and not graph.has_edge(a, b)
        ):
            graph.add_edge(a, b, baskets=baskets)
    if not graph:
        return None
    places: dict[str, tuple[float, float]] = {}
    below: set[str] = set()  # labelled beneath their point
    top, column = 0.0, 0
    for group in sorted(networkx.connected_components(graph), key=len, reverse=True):
        items = [item for item in graph if item in group]
        if len(items) == 2:
            middle = (column + 0.5) / GROUPS_A_ROW
            places |= {items[0]: (middle, top + 0.4), items[1]: (middle, top + 0.8)}
            below.add(items[1])
            top, column = (top + 1.3, 0) if column + 1 == GROUPS_A_ROW else (top, column + 1)
            continue
        # Items keep the layout's order from top to bottom, a line each, so that no two labels meet.
        layout: dict[str, Any] = networkx.kamada_kawai_layout(
            networkx.Graph(edge for edge in graph.edges if edge[0] in group)
        )
        for line, item in enumerate(sorted(items, key=lambda item: round(layout[item][1], 6))):
            places[item] = 0.5 + 0.36 * float(layout[item][0]), top + 0.35 + 0.36 * line
        top += 0.36 * len(items) + 0.5
    height = top + 1.3 * bool(column)
    x, y = (
        number("x", axis=None, scale={"domain": [0, 1]}),
        number("y", axis=None, scale={"domain": [height, 0], "nice": False}),
    )
    edges = [
        dict(zip(("x", "y", "x2", "y2"), (*places[a], *places[b]), strict=True), pair=f"{a} + {b}", **graph.edges[a, b])
        for a, b in graph.edges
    ]
    nodes = data(
        {"item": item, "x": across, "y": down, "dy": 14 if item in below else -12}
        for item, (across, down) in places.items()
    )
    ends = {
        "x2": {"field": "x2"},
        "y2": {"field": "y2"},
        "tooltip": [{"field": "pair"}, {"field": "baskets", "format": ","}],
    }
    width = number("baskets", scale={"type": "sqrt", "range": [1, 6]}, legend=None)
    text = {
        "type": "text",
        "dy": {"expr": "datum.dy"},
        "fontSize": 11,
        "limit": {"expr": f"width / {GROUPS_A_ROW} - 8"},
    }
    named = {"text": {"field": "item"}}
    return chart(
        math.ceil(ROW_HEIGHT * height),
        encoding={"x": x, "y": y},
        layer=[
            {"data": data(edges), "mark": {"type": "rule", "color": GREY}, "encoding": {**ends, "strokeWidth": width}},
            {
                "data": nodes,
                "mark": {"type": "circle", "size": 90, "color": BLUE, "opacity": 1},
                "encoding": {"tooltip": {"field": "item"}},
            },
            {
                "data": nodes,
                "mark": {**text, "stroke": "white", "strokeWidth": 3, "color": "white", "aria": False},
                "encoding": named,
            },
            {"data": nodes, "mark": {**text, "color": INK}, "encoding": named},
        ],
    )
