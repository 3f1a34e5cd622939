"""BIRCH, agglomerative and divisive clustering."""

import numpy as np
import pytest
from scipy.cluster import hierarchy
from sklearn import metrics

from sqlmine import InputError, find_clusters
from sqlmine.clustering.birch import clustering_features
from sqlmine.clustering.reading import Shape
from sqlmine.sources.source import Source
from tests.clustering.data import blobs, column, error_of, labels, labels_from_sql, same_groups, table
from tests.helpers import rows_of, store


@pytest.mark.parametrize("linkage", ["ward", "average", "complete", "single"])
def test_agglomerative_is_scipys(duck, linkage):
    points = blobs([60, 40, 20], width=3, apart=2)[0]
    points = np.vstack([points, points[:15]])  # a repeated row weighs twice
    source, peer = table(points, id=np.arange(135)), hierarchy.linkage(points, linkage)
    found = find_clusters(duck, source, k=3, method="agglomerative", linkage=linkage, scale=False)
    assert np.array(found.merges)[:, 2:] == pytest.approx(peer[15:, 2:])
    for k in (3, 7):
        cut, groups = found.cut(k), hierarchy.fcluster(peer, k, "maxclust")
        assert same_groups(labels(duck, source, cut), groups)
        assert cut.quality.sse == pytest.approx(error_of(points, groups))
        assert cut.quality.silhouette == pytest.approx(metrics.silhouette_score(points, groups))
        assert cut.quality.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(points, groups))


def rings(count):
    random = np.random.default_rng(0)
    truth, angles = np.arange(count) % 2, random.uniform(0, 2 * np.pi, count)
    radii = 1 + 3 * truth + random.normal(0, 0.05, count)
    return table(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]), id=np.arange(count)), truth


def test_single_linkage_keeps_rings_whole_when_scoring(db):
    angles, truth = np.arange(30) * np.pi / 5 / np.repeat([1, 2], [10, 20]), np.repeat([0, 1], [10, 20])
    source = table(np.column_stack([np.cos(angles), np.sin(angles)]) * (1 + 2 * truth[:, None]), id=np.arange(30))
    found = find_clusters(db, store(db, "rings", source), k=2, method="agglomerative", linkage="single")
    assert same_groups(labels(db, "rings", found), truth)
    assert same_groups(labels_from_sql(db, "rings", found), truth)


@pytest.mark.parametrize("count", [1200, 20_000])
def test_rings_with_many_leaves_or_many_rows(duck, count):
    source, truth = rings(count)
    found = find_clusters(duck, source, k=2, method="agglomerative", linkage="single")
    assert found.model.hierarchy.is_exact == (count == 1200)
    assert same_groups(labels(duck, source, found), truth)


@pytest.mark.parametrize("method", ["birch", "divisive"])
def test_small_clusters_add_up_exactly(db, method):
    points, truth = blobs([300, 200, 100], width=3, apart=25)
    points[::7, 1] = np.nan
    found = find_clusters(db, store(db, "blobs", table(points)), k=3, method=method, leaves=12, scale=False)
    assert column(found, "size").tolist() == [300, 200, 100]
    assert found.quality.sse == pytest.approx(error_of(points, truth))
    assert column(found, "x1") == pytest.approx([np.nanmean(points[truth == t, 1]) for t in range(3)])


def test_birch_features_come_from_one_scan_and_keep_to_their_bound(duck):
    points = blobs([3000, 2000], width=3)[0]
    with Source(duck, table(points)).open() as rows:
        space = Shape(scale=False).read(rows).space(k=2, seed=0)
        before = len(rows.run.statements)
        features = clustering_features(space, 40, np.random.default_rng(0))
        assert len(rows.run.statements) == before + 1
    assert (len(features), features.weights.sum()) == (40, 5000)
    assert features.group(np.zeros(40, int))[1].error == pytest.approx(5000 * points.var(axis=0).sum())


def test_divisive_bisects_the_cluster_with_most_error(duck):
    source = table([[0.0], [1], [10], [11], [100], [104], [130], [131]], id=np.arange(8))
    found = find_clusters(duck, source, k=2, method="divisive", scale=False, ignore="id")
    expected = {2: "aaaabbbb", 3: "aaaabbcc", 4: "aaddbbcc", 5: "aaddbecc", 8: "abcdefgh"}
    assert all(same_groups(labels(duck, source, found.cut(k)), list(groups)) for k, groups in expected.items())
    assert hierarchy.is_monotonic(np.array(found.merges, float))


@pytest.mark.parametrize("method", ["agglomerative", "divisive"])
def test_a_saved_hierarchy_is_cut_without_its_source(duck, tmp_path, method):
    source, path = table(blobs([3000] * 4, apart=4)[0], id=np.arange(12_000)), tmp_path / "tree.json"
    find_clusters(duck, source, k=2, method=method, model=path)
    cut = find_clusters(duck, path, cut=5)
    assert rows_of(cut) == [pytest.approx(row) for row in rows_of(find_clusters(duck, source, k=5, method=method))]
    assert np.bincount(labels(duck, source, cut))[1:].tolist() == column(cut, "size").tolist()
    with pytest.raises(InputError, match="more --leaves"):
        cut.cut(257)


def test_kmeans_has_nothing_to_cut(duck):
    with pytest.raises(InputError, match="no hierarchy"):
        find_clusters(duck, table(blobs([9, 9])[0]), k=2).cut(3)
