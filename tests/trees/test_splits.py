"""Each split is the best there is, by the worked examples, brute force and scikit-learn."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import sqlmine
from sqlmine.trees import bins, coding, routing
from tests.helpers import FIXTURES, store
from tests.trees import oracle
from tests.trees.data import mixed, table

WHOLE = {"target": "y", "exact": True, "prune": False, "holdout": 0}


def shape(model):
    """All of a tree that is not a float sum."""
    return [
        (node.rows, s and (model.features[s.feature].name, s.threshold, s.values, s.missing, s.other, s.children))
        for node in model.nodes
        for s in [node.split]
    ]


def test_ice_cream(db):
    source = store(db, "ice_cream", f"SELECT * FROM read_csv('{FIXTURES}/ice_cream.csv', all_varchar = true)")
    options = WHOLE | {"target": "buy", "splits": "multiway"}
    for criterion, root, gain in [("entropy", "Weather", 0.5710), ("gain-ratio", "Wallet", 0.4200)]:
        tree = sqlmine.grow_tree(db, source, criterion=criterion, **options)
        split = tree.model.nodes[0].split
        assert (tree.model.features[split.feature].name, round(split.gain, 4)) == (root, gain)
        assert tree.evaluation.overall.accuracy == 1


@pytest.mark.parametrize(("labels", "threshold"), [("abbb", 6), ("aabb", 12), ("aaab", 20)])
def test_each_split_point_is_tried(duck, labels, threshold):
    rows = [{"x": x, "y": y} for x, y in zip([1, 10, 15, 25], labels, strict=True)]
    assert sqlmine.grow_tree(duck, table(rows), **WHOLE).model.nodes[0].split.threshold == threshold


def test_a_tiny_difference_separates(db):
    source = store(db, "tiny", {"x": [0.0, 5e-8] * 5, "y": ["a", "b"] * 5})
    tree = sqlmine.grow_tree(db, source, target="y", holdout=0)
    assert (len(tree), tree.evaluation.overall.accuracy) == (2, 1)


@pytest.mark.parametrize("in_engine", [False, True])
@pytest.mark.parametrize(("weighted", "min_leaf"), [(False, 1), (True, 1), (False, 4)])
@pytest.mark.parametrize(("criterion", "classes"), [("gini", 2), ("gini", 4), ("entropy", 3), ("variance", 0)])
def test_every_split_equals_brute_force(duck, monkeypatch, criterion, classes, weighted, min_leaf, in_engine):
    if in_engine:
        monkeypatch.setattr(coding, "MOST_EXACT_CELLS", 0)
    rows = mixed(classes + min_leaf, 60, classes, weighted=weighted)
    options = {"criterion": criterion, "min_leaf": min_leaf, "weight": "w" if weighted else None}
    model = sqlmine.grow_tree(duck, table(rows), **WHOLE, **options).model
    assert len(model.nodes) > 9
    for node, own, parts in oracle.walk(model, rows):
        best = oracle.best_gain(own, "abc", criterion, min_leaf)
        assert node.rows == len(own) >= min_leaf
        if node.split:
            assert node.split.gain == pytest.approx(best, abs=1e-9) == oracle.gain(parts, criterion)
        else:
            assert best is None or oracle.impurity(own, criterion) < 1e-12


@pytest.mark.parametrize("criterion", ["gini", "entropy", "variance"])
def test_every_split_equals_scikit_learns(duck, criterion):
    rows = mixed(7, 400, 0 if criterion == "variance" else 3)
    model = sqlmine.grow_tree(duck, table(rows), features="a,b", criterion=criterion, max_depth=5, **WHOLE).model
    peer = DecisionTreeRegressor if criterion == "variance" else DecisionTreeClassifier
    for node, own, _ in oracle.walk(model, rows):
        if node.split:
            x = np.array([[row["a"], row["b"]] for row in own], float)
            stump = peer(criterion=criterion.replace("variance", "squared_error"), max_depth=1)
            fitted = stump.fit(x, [row["y"] for row in own]).tree_
            gain = fitted.impurity * fitted.n_node_samples @ [1, -1, -1] / len(own)
            assert node.split.gain == pytest.approx(gain, abs=1e-9)


@pytest.mark.parametrize("fewest_bins", [4, bins.BINS])
@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("(signal > 1)::TEXT", {}),
        ("(signal > 1)::TEXT", {"min_leaf": 70, "weight": "w", "payoff": "true:true=3,false:true=-7"}),
        ("'k' || floor(signal * 1.4)", {"criterion": "entropy"}),
        ("'k' || floor(signal * 4)", {}),
        ("(signal > 1 OR e > 0.97)::TEXT", {"criterion": "gain-ratio"}),
        ("signal", {}),
        ("signal", {"prune": True}),
        ("1e6 + pow(signal, 5)", {"min_leaf": 30, "weight": "w"}),
    ],
)
def test_sorting_only_promising_bins_finds_the_cuts_that_trying_every_value_does(
    duck, monkeypatch, target, options, fewest_bins
):
    a, b, c, d, e = (f"hash(hash(i, {n})) % 100003 / 100003" for n in range(5))
    source = f"""
        SELECT a, CASE WHEN e < 0.9 - b / 3 THEN b END AS b, (1000 * c)::INT AS noise, -a AS twin,
            1 + e AS w, {target} AS y
        FROM (SELECT {a} AS a, {b} AS b, {c} AS c, {e} AS e, a * a + b + {d} / 2 AS signal FROM range(3000) r (i))"""
    options = WHOLE | options | {"max_depth": 4, "features": "noise,a,b,twin"}
    expected = sqlmine.grow_tree(duck, source, **options).model
    monkeypatch.setattr(coding, "MOST_EXACT_CELLS", 0)
    monkeypatch.setattr(bins, "BINS", fewest_bins)
    assert shape(sqlmine.grow_tree(duck, source, **options).model) == shape(expected)
    assert len(expected.nodes) > 15


def test_a_node_is_charged_only_for_the_values_that_it_has(duck, monkeypatch):
    monkeypatch.setattr(coding, "MOST_EXACT_CELLS", 0)
    source = """
        SELECT CASE WHEN i < 2000 THEN i + 10.5 ELSE i % 2 END AS x,
            CASE WHEN i < 2000 THEN 'a' WHEN i // 2 % 100 < 44 + 12 * (i % 2) THEN 'b' ELSE 'c' END AS y
        FROM range(4000) AS r (i)"""
    assert len(sqlmine.grow_tree(duck, source, target="y", exact=True, holdout=0)) == 3


def test_one_stray_label_among_many_rows_is_cut_out_exactly(duck):
    source = "SELECT i / 2 AS x, (i = 300000)::TEXT AS y FROM range(500000) AS r (i)"
    model = sqlmine.grow_tree(duck, source, max_depth=1, **WHOLE).model
    assert sorted(node.rows for node in model.nodes) == [200_000, 300_000, 500_000]


@pytest.mark.parametrize(("classes", "depth"), [(3, 3), (0, 2)])
def test_all_engines_and_plans_grow_one_tree(db, duck, monkeypatch, classes, depth):
    rows = mixed(2, 150, classes)
    expected = sqlmine.grow_tree(duck, table(rows[::-1]), max_depth=depth, **WHOLE).model
    monkeypatch.setattr(coding, "MOST_EXACT_CELLS", 20)
    monkeypatch.setattr(routing, "MOST_TESTS_IN_A_CASE", 1)
    model = sqlmine.grow_tree(db, store(db, "mixed", table(rows)), max_depth=depth, **WHOLE).model
    assert shape(model) == shape(expected)
    assert [node.prediction for node in model.nodes] == pytest.approx([node.prediction for node in expected.nodes])


def test_multiway_branches_too_small_for_a_leaf_join_the_largest(duck):
    rows = [{"c": c, "y": y} for c, y in zip("aaaaabbbcd", "xxxxxzzzzx", strict=True)]
    model = sqlmine.grow_tree(duck, table(rows), splits="multiway", min_leaf=2, max_depth=1, **WHOLE).model
    assert model.nodes[0].split.values == [["b"], ["a", "c", "d"]]


def test_many_categories_and_classes_part_by_their_mix(duck):
    source = "SELECT 'c' || i % 60 AS c, 'k' || (i % 60 % 2 * 2 + i // 60 % 2) AS y FROM range(1200) AS r (i)"
    split = sqlmine.grow_tree(duck, source, max_depth=1, **WHOLE).model.nodes[0].split
    assert [len({int(value[1:]) % 2 for value in values}) for values in split.values] == [1, 1]


def test_limits_on_depth_and_gain(duck):
    source = table(mixed(1, 300))
    assert len(sqlmine.grow_tree(duck, source, max_depth=0, **WHOLE)) == 1
    assert sqlmine.grow_tree(duck, source, max_depth=3, **WHOLE).to_pandas()["depth"].max() == 3
    gains = [n.split.gain for n in sqlmine.grow_tree(duck, source, min_gain=0.03, **WHOLE).model.nodes if n.split]
    assert min(gains) >= 0.03


def test_a_target_far_from_zero_grows_the_same_tree(duck):
    rows = mixed(3, 200, 0)
    moved = [row | {"y": row["y"] + 1e9} for row in rows]
    near, far = (sqlmine.grow_tree(duck, table(r), max_depth=3, **WHOLE).model for r in (rows, moved))
    assert shape(near) == shape(far)


def test_frequencies_stand_for_repeated_rows(duck):
    rows = [row | {"w": 1 + number % 9} for number, row in enumerate(mixed(4, 150))]
    repeated = [row for row in rows for _ in range(row["w"])]
    options = {"target": "y", "features": "a,b,c", "holdout": 0, "min_leaf": 10}
    counted = sqlmine.grow_tree(duck, table(rows), weight="w", frequency=True, **options).model
    plain = sqlmine.grow_tree(duck, table(repeated), **options).model
    assert len(plain.nodes) > 3
    assert [node.classes for node in counted.nodes] == [node.classes for node in plain.nodes]
