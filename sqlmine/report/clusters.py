"""Clusters in the terminal."""

from collections.abc import Mapping, Sequence

from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.profiles import label
from sqlmine.clustering.result import Clusters
from sqlmine.clustering.tables import feature_centres
from sqlmine.report.terminal import print_result, print_rows
from sqlmine.wording import counted, printable

SHOWN_CLUSTERS = 30
SHOWN_FEATURES = 8


def print_clusters(clusters: Clusters) -> None:
    if not len(clusters) or clusters.form.long:
        print_result(clusters)
        return
    model, profiles = clusters.model, clusters.profiles[:SHOWN_CLUSTERS]
    if model.choice:
        trials = [
            {
                "k": trial.k,
                "sse": trial.sse,
                "silhouette": trial.silhouette,
                "davies_bouldin": trial.davies_bouldin,
                "": "best" if trial.k == model.choice.k else None,
            }
            for trial in model.choice.trials
        ]
        _print_block(trials)
    columns = ("cluster", "size", "sse", "spread", "nearest", "gap", "description")
    _print_block([{name: getattr(profile, name) for name in columns} for profile in profiles])
    if model.encoding.layout is Layout.COLUMNS:
        centres = feature_centres(model)
        shown = list(centres)[:SHOWN_FEATURES]
        _print_block(
            [{"centre of": p.cluster, **{name: centres[name][i] for name in shown}} for i, p in enumerate(profiles)]
        )
        if len(centres) > len(shown):
            print(
                f"The first {len(shown)} of {len(centres):,} features. Keep them all with --out FILE or --into TABLE."
            )
    if len(profiles) < len(clusters):
        print(f"The first {len(profiles)} clusters. Keep them all with --out FILE or --into TABLE.")
    print(model.headline())
    print(model.verdict())


def rounds_text(clusters: Clusters) -> str:
    """Each round's error and sizes, and the centres that it ended with."""
    encoding, lines = clusters.model.encoding, []
    for past in clusters.rounds:
        lines.append(f"Round {past.number}: squared error {past.sse:,.7g}")
        for place, (profile, size) in enumerate(zip(clusters.profiles, past.sizes, strict=True)):
            values = past.centres[place] if past.centres else []
            centre = "".join(f", {label(encoding, d)} {value:.6g}" for d, value in enumerate(values[:SHOWN_FEATURES]))
            lines.append(
                f"  cluster {profile.cluster}: {counted(size, 'row')}{centre}{', …' * (len(values) > SHOWN_FEATURES)}"
            )
    return printable("".join(f"{line}\n" for line in lines))


def _print_block(rows: Sequence[Mapping[str, object]]) -> None:
    print_rows(rows, list(rows[0]))
    print()
