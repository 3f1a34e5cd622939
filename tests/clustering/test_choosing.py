"""Choosing k, stable numbers, and what a picture needs."""

import numpy as np
import pyarrow
import pytest

from sqlmine import InputError, find_clusters
from tests.clustering.data import blobs, column, documents, labels, table
from tests.helpers import public


@pytest.mark.parametrize("method", ["kmeans", "birch", "agglomerative", "divisive"])
def test_a_range_finds_the_planted_k(duck, method, said):
    found = find_clusters(duck, table(blobs([80] * 4, width=5)[0]), k="2..7", method=method)
    assert len(found) == 4
    assert [trial.k for trial in found.choice.trials] == [2, 3, 4, 5, 6, 7]
    assert found.choice.trials[2].silhouette == pytest.approx(found.quality.silhouette)
    assert "shapeless" not in said.text


def test_auto_finds_the_fifteen_of_s1(duck):
    found = find_clusters(duck, table(np.loadtxt(public("s1.data.gz"))), k="auto")
    assert (len(found), found.choice.has_structure) == (15, True)


@pytest.mark.parametrize("shape", [(60, 2), (600, 1), (600, 2), (600, 6)])
@pytest.mark.parametrize("draw", ["normal", "uniform"])
def test_a_shapeless_cloud_is_called_one(duck, draw, shape, said):
    points = getattr(np.random.default_rng(0), draw)(size=shape) * np.arange(1, shape[1] + 1)
    assert not find_clusters(duck, table(points), k="2..6", scale=False).choice.has_structure
    assert "no more structure than a shapeless cloud" in said.text


@pytest.mark.parametrize("topics", [1, 3])
def test_documents_with_and_without_topics(duck, topics):
    choice = find_clusters(duck, pyarrow.table({"body": documents(300, topics)[0]}), k="2..5", text="body").choice
    assert choice.has_structure == (topics == 3)
    assert topics == 1 or choice.k == 3


@pytest.mark.parametrize("method", ["kmeans", "agglomerative"])
def test_like_keeps_numbers_when_sizes_swap(duck, tmp_path, method):
    yesterday, today = blobs([90, 60, 30], apart=30)[0], blobs([30, 60, 90, 10], apart=30)[0]
    path = tmp_path / "nightly.json"
    old = find_clusters(duck, table(yesterday), k=3, method=method, model=path)
    swapped = table(today).select(["x1", "x0"])
    new = find_clusters(duck, swapped, k=4, method=method, like=path, model=path)
    assert column(new, "size").tolist() == [30, 60, 90, 10]
    probe = table(yesterday, id=np.arange(180))
    assert labels(duck, probe, path).tolist() == labels(duck, probe, old).tolist()
    fewer = find_clusters(duck, table(today[30:180]), k=2, method=method, like=path)
    assert column(fewer, "cluster").tolist() == [2, 3]


def test_like_holds_even_slices_of_a_cloud_still(duck):
    source = table(np.random.default_rng(0).normal(size=(3000, 2)))
    old = find_clusters(duck, source, k=3)
    assert column(find_clusters(duck, source, like=old, seed=9), "x0") == pytest.approx(column(old, "x0"))


def test_like_refuses_a_model_of_other_data(duck):
    old = find_clusters(duck, table(blobs([9, 9])[0]), k=2)
    with pytest.raises(InputError, match="other features"):
        find_clusters(duck, pyarrow.table({"age": [1.0, 5, 9]}), like=old)


def test_the_map_is_bounded_and_keeps_clusters_apart(duck):
    found = find_clusters(duck, table(blobs([4000, 3000, 2000], width=6)[0]), k=3)
    points, centres = np.array(found.map.points), np.array(found.map.centres)
    assert points.shape == (2000, 3)
    nearest = ((points[:, None, :2] - centres[:, :2]) ** 2).sum(axis=2).argmin(axis=1)
    assert (centres[nearest, 2] == points[:, 2]).all()
    assert np.average(found.contrasts.differences, axis=0, weights=column(found, "size")) == pytest.approx([0] * 6)
