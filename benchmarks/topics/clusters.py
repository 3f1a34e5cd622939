"""Clustering, from the table to the model, beside scikit-learn and Spark's MLlib."""

import random
import tempfile

import duckdb

from benchmarks.harness import IS_FULL, SEED, database, heading, measure, report, timed, uniform

TOPICS = 20


def points(rows, width=8):
    """Ten overlapping bell-shaped clusters."""

    def build(connection):
        connection.execute("SET enable_progress_bar = false")
        chance, columns = random.Random(SEED), []
        for d in range(width):
            centres = [round(chance.uniform(-3, 3), 3) for _ in range(10)]
            centre = f"list_extract({centres}, (hash(hash(i, {SEED})) % 10)::INT + 1)::DOUBLE"
            columns.append(
                f"{centre} + 1.5 * sqrt(-2 * ln({uniform(2 * d)})) * cos(2 * pi() * {uniform(2 * d + 1)}) AS x{d}"
            )
        connection.execute(f"CREATE TABLE points AS SELECT i AS id, {', '.join(columns)} FROM range({rows}) AS r(i)")

    return database(f"points_{rows}_by_{width}", build)


def documents(count):
    """Each has 20 to 140 words with frequencies that follow Zipf's law. A quarter of them are its topic's."""

    def build(connection):
        connection.execute("SET enable_progress_bar = false")
        connection.execute(f"""
            CREATE TABLE documents AS
            SELECT i AS id, string_agg(
                CASE WHEN {uniform(0, "i, j")} < 0.25
                    THEN 't' || i % {TOPICS} || 'w' || floor(pow(1000, {uniform(1, "i, j")}))::INT
                    ELSE 'w' || floor(pow(30000, {uniform(1, "i, j")}))::INT
                END, ' ' ORDER BY j) AS body
            FROM range({count}) AS r(i), range(140) AS s(j)
            WHERE j < 20 + hash(i) % 121
            GROUP BY i""")

    return database(f"documents_{count}", build)


def ours(path, table="points", memory_limit=None, **flags):
    import sqlmine

    find_clusters = sqlmine.find_clusters
    flags = flags if "text" in flags else {"ignore": ["id"], "scale": False, **flags}
    with timed() as timing, sqlmine.connect(path, memory_limit=memory_limit) as db:
        timing.answer = find_clusters(db, table, **flags).quality.sse
    return timing


def exported(path):
    import numpy as np

    with duckdb.connect(path, read_only=True) as connection:
        return np.column_stack(list(connection.sql("SELECT * EXCLUDE (id) FROM points").fetchnumpy().values()))


def peer_kmeans(path, k):
    from sklearn.cluster import KMeans

    with timed() as timing:
        timing.answer = KMeans(k, random_state=0).fit(exported(path)).inertia_
    return timing


def peer_birch(path, k):
    """The threshold is tuned to these points: at its default, nearly every row is a subcluster."""
    from sklearn.cluster import Birch

    with timed() as timing:
        rows = exported(path)
        labels = Birch(n_clusters=k, threshold=4.0).fit(rows).labels_
    timing.answer = sum(rows[labels == label].var(axis=0).sum() * (labels == label).sum() for label in range(k))
    return timing


def peer_documents(path, k):
    import numpy as np
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer

    with timed() as timing, duckdb.connect(path, read_only=True) as connection:
        texts = connection.sql("SELECT body FROM documents").fetchnumpy()["body"]
        vectors = TfidfVectorizer(sublinear_tf=True, min_df=2, max_features=20_000).fit_transform(texts)
        labels = KMeans(k, random_state=0).fit(vectors).labels_
    cosines = sum(np.linalg.norm(vectors[labels == label].sum(axis=0)) for label in range(k))
    timing.answer = 2 * (len(texts) - cosines)
    return timing


def on_spark(path, is_peer):
    """Both read the same Parquet file, in a session that has started already."""
    from pyspark.ml.clustering import KMeans
    from pyspark.ml.feature import VectorAssembler
    from pyspark.sql import SparkSession

    import sqlmine

    settings = {"spark.driver.memory": "4g", "spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false"}
    quiet = {"spark.ui.showConsoleProgress": "false", "spark.log.level": "OFF"}
    spark = SparkSession.builder.master("local[*]").config(map=settings | quiet).getOrCreate()
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(path, read_only=True) as connection:
        file = f"{folder}/points.parquet"
        connection.table("points").write_parquet(file)
        spark.read.parquet(file).count()
        if is_peer:
            with timed() as timing:
                frame = spark.read.parquet(file).drop("id")
                vectors = VectorAssembler(inputCols=frame.columns, outputCol="features").transform(frame)
                timing.answer = KMeans(k=10, seed=0).fit(vectors).summary.trainingCost
        else:
            with timed() as timing, sqlmine.connect(spark) as db:
                timing.answer = sqlmine.find_clusters(db, file, k=10, ignore=["id"], scale=False).quality.sse
    spark.stop()
    timing.peak_mb = 0  # the work is in another process
    return timing


def compare(work, timing, peer_name, peer):
    report(f"{work}; error {timing.answer / peer.answer:.4f} of the peer's", timing, peer_name, peer)


def kmeans(rows, k=10, width=8):
    path = points(rows, width)
    work = f"k-means, {rows:,} rows, {width} columns, k = {k}"
    compare(work, measure(ours, path, k=k), "scikit-learn KMeans", measure(peer_kmeans, path, k))


def birch(rows):
    path = points(rows)
    peer = measure(peer_birch, path, 10, repeats=1)
    compare(f"BIRCH, {rows:,} rows", measure(ours, path, k=10, method="birch"), "scikit-learn Birch", peer)


def texts(count):
    path = documents(count)
    timing = measure(ours, path, "documents", text="body", k=TOPICS)
    compare(
        f"{count:,} documents, k = {TOPICS}",
        timing,
        "scikit-learn TF-IDF, KMeans",
        measure(peer_documents, path, TOPICS),
    )


def spark(rows):
    timing, peer = (measure(on_spark, points(rows), is_peer, repeats=1) for is_peer in (False, True))
    compare(f"k-means on Spark, {rows:,} rows", timing, "MLlib KMeans", peer)


def bounded(rows):
    timing = measure(ours, points(rows), k=10, memory_limit="2GB", repeats=1)
    print(f"| k-means, {rows:,} rows, --memory-limit 2GB | {timing} | | | |", flush=True)


def main():
    heading("Clusters")
    kmeans(4_000_000)
    kmeans(4_000_000 if IS_FULL else 400_000, k=200)
    kmeans(1_000_000 if IS_FULL else 400_000, width=100)
    birch(4_000_000 if IS_FULL else 1_000_000)
    texts(100_000)
    spark(4_000_000 if IS_FULL else 1_000_000)
    if IS_FULL:
        bounded(40_000_000)
