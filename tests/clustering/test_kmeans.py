import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.cluster import KMeans

import sqlmine
from sqlmine import InputError, find_clusters
from sqlmine.clustering import space
from tests.clustering.data import LECTURE, blobs, column, error_of, labels, same_groups, table
from tests.helpers import public, rows_of, store

LECTURE_START = {"features": "x,y", "scale": False, "init": [(1, 1), (0, 2)]}


@pytest.fixture
def small_samples(monkeypatch):
    """So that a table of thousands is handled as one of millions is."""
    monkeypatch.setattr(space, "WHOLE_ROWS", 500)
    monkeypatch.setattr(space, "SAMPLE_ROWS", 500)
    monkeypatch.setattr(space, "SAMPLE_ROWS_PER_CLUSTER", 1)


def test_the_worked_example(db):
    found = find_clusters(db, store(db, "lecture_points", LECTURE), **LECTURE_START)
    assert np.array(found.rounds[0].centres) == pytest.approx(np.array([[1, 0.5], [5 / 3, 11 / 3]]))
    assert rows_of(found) == [
        pytest.approx({"cluster": 1, "size": 3, "sse": 8 / 3, "x": 2 / 3, "y": 1}),
        pytest.approx({"cluster": 2, "size": 2, "sse": 1, "x": 2.5, "y": 4.5}),
    ]
    assert found.model.stop == "settled"
    assert labels(db, "lecture_points", found, by="name").tolist() == [1, 1, 1, 2, 2]


def test_one_round_stops_where_the_lecture_does_and_says_so(duck, said):
    found = find_clusters(duck, store(duck, "t", LECTURE), max_rounds=1, **LECTURE_START)
    assert [(row["x"], row["y"]) for row in rows_of(found)] == [(1, 0.5), pytest.approx((5 / 3, 11 / 3))]
    assert len(found.rounds) == 1
    assert "Stopped at --max-rounds" in said.text


@pytest.mark.parametrize(("name", "k", "best"), [("iris.csv", 3, 78.85144), ("s1.data.gz", 15, 8.917616e12)])
def test_the_best_known_error_for_nearly_every_seed(duck, name, k, best):
    if name == "iris.csv":
        points = np.loadtxt(public(name), delimiter=",", skiprows=1, usecols=range(4))
    else:
        points = np.loadtxt(gzip.open(public(name)))  # noqa: SIM115
    store(duck, "t", table(points))
    errors = [find_clusters(duck, "t", k=k, scale=False, seed=seed).quality.sse for seed in range(20)]
    assert sum(error == pytest.approx(best, rel=0.001) for error in errors) >= 19


def test_clusters_too_small_for_a_sample_are_found(duck, small_samples):
    points, truth = blobs([20_000, 5000, 300, 12, 5, 2], width=3, apart=400)
    store(duck, "t", table(points))
    errors = [find_clusters(duck, "t", k=6, scale=False, seed=seed).quality.sse for seed in range(20)]
    assert sum(error == pytest.approx(error_of(points, truth), rel=0.001) for error in errors) >= 19


def test_a_sampled_table_on_every_engine(db, small_samples):
    points, truth = blobs([4000, 1500, 2], apart=200)
    found = find_clusters(db, store(db, "sampled", table(points)), k=3, scale=False)
    assert column(found, "size").tolist() == [4000, 1500, 2]
    assert found.quality.sse == pytest.approx(error_of(points, truth))
    assert not found.quality.is_exact


def test_few_distinct_points_in_many_rows(duck, small_samples):
    store(duck, "t", table(np.repeat([[0, 0], [0, 1], [5, 5], [9, 9]], [20_000, 9000, 1, 1], axis=0)))
    assert column(find_clusters(duck, "t", k=4, features="x0,x1"), "size").tolist() == [20_000, 9000, 1, 1]
    with pytest.raises(InputError, match="only 4 distinct points"):
        find_clusters(duck, "t", k=5, features="x0,x1")


def test_one_point_that_is_half_the_rows(duck, small_samples):
    points = np.vstack([blobs([3000, 3000], apart=8)[0], np.full((6000, 2), 3.0)])
    best = KMeans(3, n_init=10, random_state=0).fit(points).inertia_
    store(duck, "t", table(points))
    assert all(find_clusters(duck, "t", k=3, scale=False, seed=s).quality.sse < best * 1.001 for s in range(5))


def test_tolerance_zero_waits_for_every_row(duck, small_samples):
    points = blobs([3000] * 3, apart=1.5)[0]
    store(duck, "t", table(points, id=np.arange(len(points))))
    assert find_clusters(duck, "t", k=3, tolerance=0.01).model.stop == "tolerance"
    found = find_clusters(duck, "t", k=3, tolerance=0, scale=False)
    assert found.model.stop == "settled"
    assert found.quality.sse == pytest.approx(error_of(points, labels(duck, "t", found)), rel=1e-12)


def test_rounds_match_scikit_learn_from_the_same_centres(duck):
    points = blobs([200] * 4, width=3, apart=2)[0]
    peer = KMeans(4, init=points[:4], n_init=1, tol=0).fit(points)
    found = find_clusters(duck, table(points), init=points[:4], scale=False)
    assert np.column_stack([column(found, f"x{j}") for j in range(3)]) == pytest.approx(peer.cluster_centers_)


def test_quality_agrees_with_scikit_learn(db):
    points = blobs([90, 60, 30], width=3, apart=2)[0] * [1, 50, 0.01]
    points = np.vstack([points, points[:20]])
    found = find_clusters(db, store(db, "judged", table(points, id=np.arange(200))), k=3)
    groups, scaled = labels(db, "judged", found), (points - points.mean(axis=0)) / points.std(axis=0)
    assert found.quality.sse == pytest.approx(error_of(scaled, groups))
    assert found.quality.silhouette == pytest.approx(metrics.silhouette_score(scaled, groups))
    assert found.quality.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(scaled, groups))
    sizes = np.bincount(groups)[1:]
    assert found.quality.balance == sizes.min() / sizes.max()
    assert column(found, "x1") == pytest.approx([points[groups == g, 1].mean() for g in (1, 2, 3)])
    gaps = metrics.pairwise_distances([scaled[groups == g].mean(axis=0) for g in (1, 2, 3)]) + np.diag([np.inf] * 3)
    assert [p.gap for p in found.profiles] == pytest.approx(gaps.min(axis=1))
    assert [p.nearest for p in found.profiles] == (gaps.argmin(axis=1) + 1).tolist()


def test_an_estimated_silhouette_is_close(duck):
    points = blobs([5000, 2500, 500], apart=3)[0]
    source = table(points, id=np.arange(8000))
    found = find_clusters(duck, source, k=3, scale=False)
    exact = metrics.silhouette_score(points, labels(duck, source, found))
    assert found.quality.silhouette == pytest.approx(exact, abs=0.015)


def test_no_cluster_ends_empty(db):
    found = find_clusters(db, store(db, "lecture_points", LECTURE), features="x,y", init="1,1; 1,1; 900,900")
    assert (len(found), column(found, "size").min(), column(found, "size").sum()) == (3, 1, 5)


@pytest.mark.parametrize("method", ["kmeans", "birch", "agglomerative", "divisive"])
def test_k_above_the_distinct_points_says_how_many(duck, method):
    with pytest.raises(InputError, match="only 3 distinct points"):
        find_clusters(duck, table([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]] * 10), k=4, method=method)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("method", ["kmeans", "birch", "agglomerative"])
@pytest.mark.parametrize("is_sampled", [True, False])
def test_far_from_zero_the_clusters_are_the_same(duck, scale, method, is_sampled, request):
    if is_sampled:
        request.getfixturevalue("small_samples")
    points = blobs([400, 300, 200], apart=30 if is_sampled else 3)[0].round(3)
    near, far = (find_clusters(duck, table(points + shift), k=3, scale=scale, method=method) for shift in (0, 1e9))
    assert column(far, "size").tolist() == column(near, "size").tolist()
    assert column(far, "sse") == pytest.approx(column(near, "sse"), rel=1e-5)


def test_a_vast_outlier_does_not_blur_the_rest(duck):
    points, truth = blobs([100, 100, 50, 50], apart=30)
    points[truth >= 2] += 1e11
    source = table(points, id=np.arange(300))
    assert same_groups(labels(duck, source, find_clusters(duck, source, k=4, scale=False)), truth)


@pytest.mark.parametrize("method", ["kmeans", "birch", "divisive"])
def test_row_order_and_threads_do_not_matter(method, small_samples):
    random = np.random.default_rng(1)
    points = np.column_stack([random.normal(size=260_000), random.integers(0, 5, 260_000)])
    results = []
    for threads, rows in ((1, points), (4, random.permutation(points))):
        with sqlmine.connect(":memory:", threads=threads) as db:
            results.append(rows_of(find_clusters(db, store(db, "t", table(rows)), k=7, seed=3, method=method)))
    assert results[0] == [pytest.approx(row, rel=1e-9) for row in results[1]]


@given(
    rows=st.lists(st.tuples(st.integers(0, 4), st.none() | st.integers(0, 3)), min_size=1, max_size=18),
    k=st.integers(1, 5),
    method=st.sampled_from(["kmeans", "birch", "agglomerative", "divisive"]),
)
def test_sizes_are_what_predict_gives_and_none_is_zero(rows, k, method):
    source = table(np.array(rows, float), id=np.arange(len(rows)))
    with sqlmine.connect(":memory:") as db:
        try:
            found = find_clusters(db, source, k=k, method=method, ignore="id")
        except InputError as error:
            assert "distinct point" in str(error)
            assert k > max(len({x for x, _ in rows}), len({row for row in rows if None not in row}))
        else:
            assert (
                np.bincount(labels(db, source, found), minlength=k + 1)[1:].tolist() == column(found, "size").tolist()
            )
            assert column(found, "size").all()
