"""Long form and documents."""

import numpy as np
import pyarrow
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score, silhouette_score

import sqlmine
from sqlmine import find_clusters
from sqlmine.clustering import space, sparse_steps
from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.fitting import fit
from sqlmine.clustering.plan import Plan
from sqlmine.clustering.sparse import SparseSpace
from sqlmine.engine.run import start_run
from tests.clustering.data import blobs, column, documents, error_of, labels, labels_from_sql, long_form, same_groups
from tests.helpers import public, rows_of, store

LONG = {"row": "who", "feature": "what", "value": "amount"}


def purchases(sizes, products=30, seed=0):
    """Each cluster buys mostly from its own products."""
    random = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    is_own = np.arange(products) % len(sizes) == truth[:, None]
    return (random.random(is_own.shape) < np.where(is_own, 0.9, 0.05)) * random.integers(
        3, 6, is_own.shape
    ) * 1.0, truth


def test_absent_means_zero(db):
    amounts, truth = purchases([30, 20, 10])
    halves = long_form(amounts / 2, amounts > 0)
    found = find_clusters(db, store(db, "bought", pyarrow.concat_tables([halves, halves])), k=3, **LONG)
    assert found.columns == ["cluster", "size", "sse", "description"]
    assert found.quality.sse == pytest.approx(error_of(amounts, truth))
    assert found.quality.silhouette == pytest.approx(silhouette_score(amounts, truth))
    assert labels(db, "bought", found, by="who").tolist() == (truth + 1).tolist()
    assert labels_from_sql(db, "bought", found, by="who").tolist() == (truth + 1).tolist()


def test_absent_means_unknown(db):
    ratings, truth = blobs([30, 20, 10], width=12, apart=6)
    ratings[np.random.default_rng(0).random(ratings.shape) < 0.4] = np.nan
    store(db, "rated", long_form(ratings, ~np.isnan(ratings)))
    found = find_clusters(db, "rated", k=3, absent="unknown", long=True, **LONG)
    assert found.quality.sse == pytest.approx(error_of(ratings, truth))
    assert column(found, "centre")[:12] == pytest.approx(np.nanmean(ratings[truth == 0], axis=0))
    assert labels(db, "rated", found, by="who").tolist() == (truth + 1).tolist()


@pytest.mark.parametrize("absent", ["zero", "unknown"])
def test_scaled_long_form_is_standardised_like_columns(duck, absent):
    amounts = purchases([30, 20])[0] * np.arange(1, 31) + np.random.default_rng(0).random((50, 30)) * (
        absent == "unknown"
    )
    source = long_form(amounts, amounts > 0)
    found = find_clusters(duck, source, k=2, scale=True, absent=absent, **LONG)
    scaled = amounts / np.where(amounts.std(axis=0), amounts.std(axis=0), 1)
    assert found.quality.sse == pytest.approx(error_of(scaled, labels(duck, source, found, by="who")))


def test_tastes_are_found_among_very_few_ratings(duck):
    random = np.random.default_rng(0)
    truth = np.arange(400) % 4
    ratings = random.normal(3, 1, (4, 3000))[truth] + random.normal(0, 0.5, (400, 3000))
    source = long_form(ratings, random.random(ratings.shape) < 0.05)
    found = find_clusters(duck, source, k="2..6", absent="unknown", **LONG)
    assert (len(found), found.choice.has_structure) == (4, True)
    # Two ratings differ by two draws of the noise within a cluster, and also by two of the taste across clusters.
    assert found.quality.silhouette == pytest.approx(1 - (0.25 / 1.25) ** 0.5, abs=0.04)
    assert adjusted_rand_score(labels(duck, source, found, by="who"), truth) > 0.95


def test_random_ratings_have_no_structure(duck):
    random = np.random.default_rng(0)
    source = long_form(random.integers(1, 6, (300, 200)) * 1.0, random.random((300, 200)) < 0.15)
    assert not find_clusters(duck, source, k="2..5", absent="unknown", **LONG).choice.has_structure


def test_cost_follows_the_values_present(duck):
    """As a dense matrix this would be 40,000 by 200,000."""
    store(duck, "t", "SELECT i // 6 AS who, CASE WHEN i % 6 = 0 THEN -1 - (i // 6) % 2 ELSE i END AS what, "
          "CASE WHEN i % 6 = 0 THEN 9 ELSE 1 END AS amount FROM range(240000) AS r(i)")  # fmt: skip
    assert column(find_clusters(duck, "t", k=2, **LONG), "size").tolist() == [20_000, 20_000]


def test_a_sample_of_sparse_rows_misses_no_far_row(db, monkeypatch):
    monkeypatch.setattr(space, "WHOLE_ROWS", 100)
    monkeypatch.setattr(space, "SAMPLE_ROWS", 100)
    monkeypatch.setattr(space, "SAMPLE_ROWS_PER_CLUSTER", 1)
    amounts = purchases([900, 600])[0]
    amounts[-1] *= 500
    found = find_clusters(db, store(db, "bought", long_form(amounts, amounts > 0)), k=3, **LONG)
    assert column(found, "size").tolist() == [900, 599, 1]


def test_without_values_a_feature_is_there_or_not(duck, said):
    lines = {"who": [1, 1, 1, 2, 3, None, 3], "what": ["tea", "tea", "jam", "tea", "nails", "tea", " "]}
    found = find_clusters(duck, pyarrow.table(lines), k=2, row="who", feature="what", long=True)
    assert [(r["cluster"], r["feature"], r["centre"]) for r in rows_of(found)] == [
        (1, "jam", 0.5),
        (1, "tea", 1),
        (2, "nails", 1),
    ]
    assert "Left out 2 lines" in said.text


def test_documents_are_clustered_by_cosine_and_named(db):
    texts, truth = documents(90)
    found = find_clusters(db, store(db, "notes", {"id": np.arange(90), "body": texts}), k=3, text="body")
    groups = labels(db, "notes", found)
    assert same_groups(groups, truth)
    assert labels_from_sql(db, "notes", found).tolist() == groups.tolist()
    for number, name in zip(column(found, "cluster"), column(found, "description"), strict=True):
        assert all(word.startswith(f"topic{truth[groups == number][0]}") for word in name.split(", "))
    vectors = TfidfVectorizer(sublinear_tf=True, min_df=2).fit_transform(texts).toarray()
    cosines = sum(np.linalg.norm(vectors[truth == topic].sum(axis=0)) for topic in range(3))
    assert found.quality.sse == pytest.approx(2 * (90 - cosines))


def test_repeated_empty_and_new_documents(duck):
    texts = ["Red apple", "red APPLE pie", "Red apple", "blue sea", "deep blue sea", None, "", "?!", "…"]
    found = find_clusters(duck, pyarrow.table({"body": texts}), k=3, text="body")
    assert column(found, "size").tolist() == [4, 3, 2]
    assert found.profiles[0].description == "(no words)"
    new = pyarrow.table({"id": [1, 2, 3], "body": ["an apple", "the sea", "zebra"]})
    assert labels(duck, new, found).tolist() == [2, 3, 1]


@pytest.mark.parametrize("method", ["birch", "agglomerative", "divisive"])
@pytest.mark.parametrize("kind", ["zero", "unknown", "text"])
def test_every_method_takes_every_kind(duck, method, kind, tmp_path):
    if kind == "text":
        texts, truth = documents(300)
        source, flags = pyarrow.table({"who": np.arange(300), "body": texts}), {"text": "body"}
    else:
        amounts, truth = purchases([150, 100, 50])
        is_known = np.random.default_rng(0).random(amounts.shape) < 0.8
        source, flags = long_form(amounts, amounts > 0 if kind == "zero" else is_known), LONG | {"absent": kind}
    found = find_clusters(duck, source, k=3, method=method, model=tmp_path / "m.json", **flags)
    groups = labels(duck, source, tmp_path / "m.json", by="who")
    assert adjusted_rand_score(groups, truth) > 0.9
    assert np.bincount(groups)[1:].tolist() == column(found, "size").tolist()
    assert len(found.map.centres) == 3


def test_centres_too_many_for_columns(db, monkeypatch):
    monkeypatch.setattr(sparse_steps, "MOST_CENTRE_COLUMNS", 1)
    amounts, truth = purchases([20, 10])
    found = find_clusters(db, store(db, "bought", long_form(amounts, amounts > 0)), k=2, **LONG)
    assert found.quality.sse == pytest.approx(error_of(amounts, truth))


def test_order_and_threads_do_not_matter():
    texts = documents(3000, topics=5)[0]
    results = []
    for threads, rows in ((1, texts), (4, texts[::-1])):
        with sqlmine.connect(":memory:", threads=threads) as db:
            results.append(rows_of(find_clusters(db, pyarrow.table({"body": rows}), k=8, text="body")))
    assert results[0] == [row | {"sse": pytest.approx(row["sse"], rel=1e-9)} for row in results[1]]


def test_movies_by_their_ratings(duck):
    flags = {"row": "movieId", "feature": "userId", "value": "rating", "absent": "unknown"}
    one, five = (find_clusters(duck, public("movielens/ratings.csv.gz"), k=k, **flags) for k in (1, 5))
    assert column(five, "size").sum() == 9724
    assert five.quality.sse < 0.8 * one.quality.sse


def test_another_algorithm_can_cluster_inside_its_own_run(duck):
    amounts, truth = purchases([20, 10])
    with start_run(duck.miner) as run:
        lines = run.upload("lines", long_form(amounts, amounts > 0))
        people = SparseSpace.of_lines(run, lines, run.describe(lines), Layout.ZERO, k=2)
        assignments = people.assignments(fit(people, Plan((2,))).coordinates())
        found = run.engine.fetch(f"SELECT cluster FROM {assignments} ORDER BY row_key")
    assert [cluster for (cluster,) in found] == (truth + 1).tolist()


@pytest.mark.parametrize("options", [{"absent": "unknown"}, {"scale": True}, {}])
def test_shapeless_sparse_rows_cluster_alike_in_any_order(duck, options):
    """Sums then differ in their last bits, and no clear structure hides a change of seeds."""
    random = np.random.default_rng(0)
    lines = {"who": random.integers(0, 1500, 40_000), "what": random.integers(0, 6, 40_000)}
    lines, sizes = pyarrow.table({**lines, "amount": random.random(40_000)}), []
    for _ in range(3):
        found = find_clusters(duck, lines.take(random.permutation(40_000)), k=9, restarts=1, **LONG, **options)
        sizes.append([row["size"] for row in rows_of(found)])
    assert sizes[0] == sizes[1] == sizes[2]
