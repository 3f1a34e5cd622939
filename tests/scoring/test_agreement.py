"""predict, the exported SQL and the exported Python give one answer for every row."""

import math
from datetime import date, datetime, timedelta
from decimal import Decimal

import pyarrow
import pytest

import sqlmine
from sqlmine.trees.thresholds import as_value
from tests.helpers import store
from tests.trees import oracle
from tests.trees.data import every_kind, table

TREE = {"prune": False, "max_depth": 6}
MODELS = {
    "tree": ("grow_tree", {"target": "y", **TREE}),
    "multiway": ("grow_tree", {"target": "amount", "splits": "multiway", **TREE, "max_depth": 4}),
    "bayes": ("fit_bayes", {"target": "y"}),
    "gaussian": ("fit_bayes", {"target": "y", "numbers": "gaussian", "payoff": {("no", "no"): 1, ("ye's", "ye's"): 3}}),
    "regression": ("fit_regression", {"target": "amount"}),
}


@pytest.fixture(scope="module", params=MODELS)
def model(request, tmp_path_factory):
    fit, options = MODELS[request.param]
    path = tmp_path_factory.mktemp("models") / "model.json"
    with sqlmine.connect() as db:
        ignore = ["id", *{"y", "amount"} - {options["target"]}]
        getattr(sqlmine, fit)(db, table(every_kind()), ignore=ignore, holdout=0, model=path, **options)
    return sqlmine.read_model(path)


def hard_rows(model):
    """The training rows, and copies with a value that is unseen, missing, or on a threshold."""
    changes = [("class", value) for value in ("unseen", "", " ", "IT'S")] + [("whole", -(2**62))]
    changes += [("the share", value) for value in (math.nan, math.inf, -math.inf, 0.1 + 0.2)]
    for split in (
        node.split for node in getattr(model, "nodes", ()) if node.split and node.split.threshold is not None
    ):
        feature = model.features[split.feature]
        value = as_value(split.threshold, feature)
        value = (int if feature.name == "whole" else float)(value) if isinstance(value, Decimal) else value
        changes.append((feature.name, value))
    rows = every_kind()
    rows += [row | {name: value} for name, value in dict.fromkeys(changes) for row in rows[:20]]
    rows.append(dict.fromkeys(rows[0]))
    return [row | {"id": number} for number, row in enumerate(rows)]


def test_three_ways_agree(db, model):
    rows = hard_rows(model)
    source = store(db, "source", table(rows))
    predicted = oracle.predictions(db, source, model)
    assert len(set(predicted)) > 1
    assert predicted == list(map(oracle.exported(model), rows))
    sql = sqlmine.show_model(model, format="sql", dialect=db.home.dialect.name)
    if model.kind == "bayes":  # a query, which gives its inputs back instead of an id
        assert sorted(row[-3] for row in db.home.fetch(sql)) == sorted(predicted)
    else:
        assert [answer for (answer,) in db.home.fetch(f"SELECT {sql} FROM source ORDER BY id")] == predicted


def test_python_takes_the_rows_of_a_data_frame(duck, model):
    rows = table(every_kind())
    from_pandas = list(map(oracle.exported(model), rows.to_pandas().to_dict("records")))
    assert from_pandas == oracle.predictions(duck, rows, model)


@pytest.mark.parametrize("fit", ["grow_tree", "fit_bayes"])
def test_a_tie_goes_to_the_first_class(duck, fit):
    rows = [{"x": "same", "y": y} for y in (2, 1)]
    fitted = getattr(sqlmine, fit)(duck, table(rows), target="y", holdout=0)
    assert oracle.predictions(duck, table(rows), fitted) == [1, 1] == list(map(oracle.exported(fitted), rows))


@pytest.mark.parametrize(
    ("values", "held"),
    [
        ([0.1, 0.2], pyarrow.float32()),
        ([0.3, 0.1 + 0.2], pyarrow.float64()),
        ([-1.7e308, 1.7e308], pyarrow.float64()),
        ([Decimal("19.99"), Decimal("20.00")], pyarrow.decimal128(9, 2)),
        ([2**60, 2**60 + 512], pyarrow.int64()),
        ([date(1, 1, 1), date(9999, 12, 31)], pyarrow.date32()),
        ([datetime(2024, 1, 1), datetime(2024, 1, 1) + timedelta(microseconds=1)], pyarrow.timestamp("us")),
        ([datetime(2024, 1, 1, 3), datetime(2024, 1, 1, 4)], pyarrow.timestamp("us", "UTC")),
    ],
)
def test_neighbouring_values_are_told_apart(duck, values, held):
    rows = pyarrow.table({"x": pyarrow.array(values * 9, held), "y": [False, True] * 9})
    tree = sqlmine.grow_tree(duck, rows, target="y")
    assert (
        oracle.predictions(duck, rows, tree) == [False, True] * 9 == list(map(oracle.exported(tree), rows.to_pylist()))
    )
