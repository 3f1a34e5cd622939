import sys
from typing import TYPE_CHECKING, Any

import click

from sqlmine.cli.options import OptionGroup, choice, connection, option, output, switch
from sqlmine.cli.source_options import reading

if TYPE_CHECKING:
    from sqlmine.clustering.result import Clusters
    from sqlmine.engine.database import Database

clustering = OptionGroup(
    option("--k", "K", "How many clusters: a number, a range to compare such as 2..15, or auto. Default: auto."),
    choice("--method", "kmeans birch agglomerative divisive", "How to find them. Default: kmeans."),
    option("--features", "COLUMNS", "The columns to cluster by. Default: all but ids."),
    option("--ignore", "COLUMNS", "Columns to leave out."),
    option("--categories", "COLUMNS", "Columns of numbers that are codes, not amounts."),
    click.Option(["--scale/--no-scale"], default=None, help="Standardise. Default: columns are, long form is not."),
    option("--row", "COLUMN", "In long form, what to cluster."),
    option("--feature", "COLUMN", "In long form, what to cluster by."),
    option("--value", "COLUMN", "In long form, the amount or rating. Default: 1."),
    choice("--absent", "zero unknown", "In long form, what a missing line means. Default: zero."),
    option("--text", "COLUMN", "Cluster the documents in this column by their words."),
    option("--max-words", "N", "Keep the N commonest words. Default: 20,000.", type=int),
    option("--seed", "N", "The same seed gives the same clusters. Default: 0.", type=int),
    option("--init", "CENTRES", 'Start from these centres: "1,1;0,2", a file or table of them, or a model.'),
    option("--like", "MODEL", "Number the clusters as this earlier model does."),
    option("--restarts", "N", "How many seedings to try on the sample. Default: 10.", type=int),
    option("--max-rounds", "N", "The most rounds. Default: 100, or 1 for birch on a large table.", type=int),
    option("--tolerance", "SHARE", "Stop when a round would cut the error by less. 0 waits for every row.", type=float),
    switch("--rounds", "Print each round's error, sizes and centres."),
    choice("--linkage", "ward average complete single", "For agglomerative. Default: ward."),
    option("--leaves", "N", "How many small clusters birch or a hierarchy starts from. Default: 256.", type=int),
    option("--cut", "K", "SOURCE is a model with a hierarchy: cut it into K clusters, without refitting.", type=int),
    switch("--details", "Add the columns spread, nearest, gap and description."),
    switch("--long", "Give a row per cluster and feature."),
    option("--model", "FILE", "Write the model, for predict, show, --like and --cut."),
)


@connection
@output
@reading
@clustering
@click.command()
@click.argument("source")
def cluster(source: str, model: str | None, rounds: bool | None, **values: Any) -> None:
    """Group rows, sparse vectors or documents that are alike."""
    from sqlmine.cli.delivery import check_apart, deliver
    from sqlmine.clustering.clusters import find_clusters
    from sqlmine.report.clusters import print_clusters, rounds_text
    from sqlmine.results.models import check_model_path

    check_apart(model, values["out"])
    stream = sys.stdout if values["out"] is None else sys.stderr

    def work(db: "Database", **keywords: Any) -> "Clusters":
        if model is not None:
            check_model_path(model)
        clusters = find_clusters(db, source, **keywords)
        if model is not None:
            check_model_path(model, clusters.origin)
        if rounds and len(clusters):
            print(rounds_text(clusters), file=stream)
        return clusters

    found = deliver(values, work, print_clusters)
    if model is not None:  # last, so that a refused table or file leaves the earlier model too
        found.write(model)
