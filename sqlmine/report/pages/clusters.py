"""The page for clusters."""

from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.result import Clusters
from sqlmine.report.pages.charts import BLUE, GREY, INK, ORANGE, SHAPES, bars, chart, data, heat_map, label, number
from sqlmine.report.pages.parts import Chart, Page, Section, listing
from sqlmine.wording import counted

MOST_CLUSTERS = 30  # drawn one by one
MOST_BRANCHES = 40


def clusters_page(clusters: Clusters) -> Page:
    if not clusters.source_rows:
        return Page("Clusters", "There are no rows to cluster.")
    model, quality = clusters.model, clusters.quality
    largest = sorted(clusters.profiles, key=lambda profile: -profile.size)[:MOST_CLUSTERS]
    shown = {profile.cluster for profile in largest}
    only = f"Only the {MOST_CLUSTERS} largest clusters. " * (len(clusters.profiles) > MOST_CLUSTERS)
    contrasts = clusters.contrasts
    cells = [
        {"row": feature, "column": profile.cluster, "value": difference}
        for profile, differences in zip(clusters.profiles, contrasts.differences, strict=True)
        for feature, difference in zip(contrasts.features, differences, strict=True)
        if profile.cluster in shown
    ]
    reach = max((abs(difference) for row in contrasts.differences for difference in row), default=0) or 1
    scale = {"domain": [-reach, 0, reach], "range": [ORANGE, "#F7F7F7", BLUE], "interpolate": "lab"}
    unit = "in standard deviations" if clusters.form.layout is Layout.COLUMNS else "in the values' own units"
    apart = heat_map(
        cells, "cluster", None, scale, "+.2f" if reach < 1 else "+.1f", f"abs(datum.value) > {0.65 * reach}"
    )
    sizes = {f"Cluster {profile.cluster}": profile.size for profile in largest}
    figures = {"rows": clusters.source_rows, "clusters": len(clusters.profiles), "silhouette": quality.silhouette}
    return Page(
        "Clusters",
        " ".join(filter(None, [model.headline(), model.caution()])),
        {name: value for name, value in figures.items() if value is not None},
        [
            Section(
                "The largest",
                sentences=[f"Cluster {p.cluster}, {counted(p.size, 'row')}: {p.description}" for p in largest[:8]],
            ),
            Section(
                "Map",
                "A sample, along the two directions in which it varies most. Numbers mark the centres.",
                chart=_map(clusters),
                is_wide=False,
            ),
            Section("What sets each apart", f"{only}Above or below the mean, {unit}.", chart=apart, is_wide=False)
            if cells
            else None,
            Section("Sizes", only, chart=bars(sizes, "rows"), is_wide=False),
            _choice(clusters),
            Section(
                "Hierarchy",
                f"The last {min(MOST_BRANCHES, len(clusters.merges))} merges. Each end shows its rows.",
                chart=_dendrogram(clusters),
            )
            if clusters.merges
            else None,
            listing(clusters, "Centres"),
        ],
    )


def _map(clusters: Clusters) -> Chart:
    points, centres = (data(spot._asdict() for spot in spots) for spots in clusters.map)
    axis: Chart = {"scale": {"zero": False, "padding": 12}, "axis": {"labels": False, "ticks": False}}
    group = label("cluster", sort="ascending", legend=None)
    return chart(
        380,
        encoding={"x": number("x", **axis), "y": number("y", **axis), "tooltip": {"field": "cluster"}},
        layer=[
            {
                "data": points,
                "mark": {"type": "point", "filled": True, "size": 26, "opacity": 0.55},
                "encoding": {"color": group, "shape": {**group, "scale": {"range": SHAPES}}},
            },
            {
                "data": centres,
                "mark": {"type": "circle", "size": 420, "color": "white", "stroke": INK, "opacity": 0.95},
            },
            {
                "data": centres,
                "mark": {"type": "text", "fontWeight": "bold", "color": INK},
                "encoding": {"text": {"field": "cluster"}},
            },
        ],
    )


def _choice(clusters: Clusters) -> Section | None:
    choice = clusters.choice
    if choice is None:
        return None
    rows = [{"k": trial.k, "silhouette": trial.silhouette, "squared error": trial.sse} for trial in choice.trials]
    along = {"x": {"field": "k", "type": "ordinal", "axis": {"labelAngle": 0}}, "y": number("silhouette", "silhouette")}
    picture = chart(
        240,
        data=data(rows),
        layer=[
            {
                "mark": {"type": "rule", "color": GREY, "strokeDash": [5, 4]},
                "encoding": {"y": {"datum": choice.cloud_silhouette, "type": "quantitative"}},
            },
            {
                "mark": {"type": "line", "color": BLUE, "point": {"color": BLUE}, "tooltip": {"content": "data"}},
                "encoding": along,
            },
            {
                "transform": [{"filter": f"datum.k == {choice.k}"}],
                "mark": {"type": "point", "size": 220, "color": ORANGE},
                "encoding": along,
            },
        ],
    )
    note = f"Higher is better, and k = {choice.k} is ringed. The dashes are what a shapeless cloud reaches."
    return Section("Quality against k", note, chart=picture, is_wide=False)


def _dendrogram(clusters: Clusters) -> Chart:
    assert clusters.model.hierarchy
    merges, sizes = clusters.merges, clusters.model.hierarchy.sizes
    first = len(sizes) + max(0, len(merges) - MOST_BRANCHES)
    lines: list[dict[str, float]] = []
    ends: list[dict[str, float]] = []

    def draw(node: int) -> tuple[float, float]:
        if node < first:
            ends.append(
                {"x": len(ends), "y": 0, "rows": sizes[node] if node < len(sizes) else merges[node - len(sizes)].size}
            )
            return len(ends) - 1, 0
        left, right, height, _ = merges[node - len(sizes)]
        (x1, y1), (x2, y2) = draw(left), draw(right)
        for segment in ((x1, y1, x1, height), (x1, height, x2, height), (x2, y2, x2, height)):
            lines.append(dict(zip(("x", "y", "x2", "y2"), segment, strict=True)))
        return (x1 + x2) / 2, height

    draw(len(sizes) + len(merges) - 1)
    rows = {"type": "text", "angle": 270, "align": "right", "dx": -5, "fontSize": 10, "color": INK}
    return chart(
        320,
        encoding={
            "x": number("x", axis=None, scale={"padding": 12, "nice": False}),
            "y": number("y", "distance at the merge"),
        },
        layer=[
            {
                "data": data(lines),
                "mark": {"type": "rule", "color": BLUE, "strokeWidth": 1.5},
                "encoding": {"x2": {"field": "x2"}, "y2": {"field": "y2"}},
            },
            {"data": data(ends), "mark": rows, "encoding": {"text": {"field": "rows", "format": ","}}},
        ],
    )
