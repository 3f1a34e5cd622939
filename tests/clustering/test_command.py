import json

import pyarrow
import pytest

from sqlmine import InputError, LimitError, find_clusters, read_model
from tests.clustering.data import LECTURE, blobs, column, table
from tests.helpers import FIXTURES, cli

POINTS = FIXTURES / "lecture_points.csv"


def test_fit_show_and_predict(tmp_path):
    model = tmp_path / "model.json"
    done = cli("cluster", POINTS, "--no-scale", "--init", "1,1;0,2", "--rounds", "--model", model)
    assert "cluster 2: 3 rows, x 1.66667, y 3.66667" in done.out
    assert "high y (4.5 against 2.4)" in done.out
    assert "Assignments settled after 3 rounds." in done.err
    assert "Cluster 2: 2 rows" in cli("show", model).out
    assert [row["cluster"] for row in cli("predict", POINTS, "--model", model, "--out", "-").rows] == list("11122")


def test_too_many_clusters_is_exit_2():
    done = cli("cluster", POINTS, "--k", 6)
    assert (done.status, "only 5 distinct points" in done.err) == (2, True)


def test_an_empty_source_keeps_the_earlier_model(tmp_path):
    model = tmp_path / "model.json"
    model.write_text("earlier")
    assert cli("cluster", POINTS, "--k", 2, "--where", "x > 9", "--model", model).status == 4
    assert model.read_text() == "earlier"


def test_init_takes_an_earlier_result_or_model(duck, tmp_path):
    source = table(blobs([30, 20, 10])[0], size=[1.0, 2.0] * 30, kind=list("ab") * 30)
    first = find_clusters(duck, source, k=3, model=tmp_path / "m.json")
    first.export(tmp_path / "centres.csv")
    for init in (tmp_path / "m.json", tmp_path / "centres.csv", first):
        assert column(find_clusters(duck, source, init=init), "sse") == pytest.approx(column(first, "sse"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"k": 0}, "at least 1"),
        ({"k": "9..2"}, "run upwards"),
        ({"k": "many"}, "a range such as"),
        ({"k": 2.5}, "whole number"),
        ({"method": "dbscan"}, "takes one of"),
        ({"linkage": "single"}, "--method agglomerative"),
        ({"method": "birch", "k": 3, "leaves": 2}, "--leaves must be from 3"),
        ({"method": "divisive", "init": "1,1;2,2"}, "--init does not apply"),
        ({"init": "1,1;2,2", "k": 3}, "Leave --k out"),
        ({"init": "1;2", "features": "x,y"}, "each of the 2 features"),
        ({"init": [("a", 1)], "features": "x,y"}, "needs a number"),
        ({"tolerance": -1}, "share of the error"),
        ({"row": "name"}, "needs --row and --feature"),
        ({"row": "x", "feature": "y", "value": "name"}, "--value needs numbers"),
        ({"row": "x", "feature": "y", "absent": "unknown"}, "needs --value"),
        ({"text": "name", "features": "x"}, "different kinds of data"),
        ({"text": "x"}, "--text needs text"),
        ({"ignore": "name,x,y"}, "No column"),
        ({"features": "z"}, 'no column "z"'),
        ({"like": "nowhere.json"}, "no model file"),
    ],
)
def test_wrong_usage_names_the_cause(duck, flags, message):
    with pytest.raises(InputError, match=message):
        find_clusters(duck, pyarrow.table(LECTURE), **flags)


def test_limits(duck):
    with pytest.raises(LimitError, match="1,000"):
        find_clusters(duck, table(blobs([2000])[0]), k=1001)
    with pytest.raises(LimitError, match="at most 100 values"):
        find_clusters(duck, pyarrow.table(LECTURE), k="2..900")


@pytest.mark.parametrize(
    "damage",
    [
        lambda model: model["centres"].pop(),
        lambda model: model["centres"][0]["values"].pop(),
        lambda model: model["encoding"]["units"].__setitem__(0, 0),
        lambda model: model["hierarchy"]["merges"][0].__setitem__(0, 99),
        lambda model: model["leaf_clusters"].pop(),
    ],
)
def test_a_damaged_model_is_refused(duck, tmp_path, damage):
    path = tmp_path / "model.json"
    find_clusters(duck, pyarrow.table(LECTURE), k=2, method="agglomerative", model=path)
    saved = json.loads(path.read_text())
    damage(saved["model"])
    path.write_text(json.dumps(saved))
    with pytest.raises(InputError, match="damaged"):
        read_model(path)
