"""Pruning, the hold-out, payoffs, groups, and input that cannot be learned from."""

import numpy as np
import pyarrow
import pytest

import sqlmine
from sqlmine.trees import coding
from tests.helpers import FIXTURES, cli, rows_of, store
from tests.trees import oracle
from tests.trees.data import adult, mixed, table

LOANS = str(FIXTURES / "loans.csv")
PAYOFF = "yes:yes=300,no:yes=-700"


@pytest.mark.parametrize(("fit", "most"), [("grow_tree", 0.148), ("fit_bayes", 0.165)])
def test_adult_with_no_tuning(duck, fit, most):
    fitted, tests = getattr(sqlmine, fit)(duck, adult("adult.data.gz"), target="income"), adult("adult.test.gz")
    scored = sqlmine.predict(duck, tests, model=fitted).to_pandas()
    error = (scored["prediction"] != scored["income"]).mean()
    assert (fitted.source_rows, len(scored)) == (30_162, 15_060)
    assert error <= most
    assert 1 - fitted.evaluation.overall.accuracy == pytest.approx(error, abs=0.015)


@pytest.mark.parametrize("count", [50, 2_000, 60_000])
@pytest.mark.parametrize("kind", ["two", "rare", "five", "normal", "skewed"])
def test_a_random_label_gives_one_leaf(duck, kind, count):
    rng = np.random.default_rng(count)
    y = {
        "two": rng.random(count) < 0.5,
        "rare": rng.random(count) < 0.03,
        "five": rng.integers(0, 5, count),
        "normal": rng.normal(size=count),
        "skewed": rng.lognormal(0, 2, count),
    }[kind]
    columns = {f"x{n}": rng.normal(size=count) for n in range(4)}
    columns |= {f"c{n}": rng.integers(0, n, count).astype(str) for n in (2, 9, count // 5)}
    assert len(sqlmine.grow_tree(duck, pyarrow.table(columns | {"y": y}), target="y", holdout=0)) == 1


def test_a_split_that_pays_only_later_is_kept(duck):
    source = "SELECT i % 2 AS a, i // 2 % 2 AS b, a <> b AS y FROM range(200) AS r (i)"
    tree = sqlmine.grow_tree(duck, source, target="y")
    assert (len(tree), tree.evaluation.overall.accuracy) == (4, 1)
    assert 20 < tree.evaluation.overall.rows < 60  # identical rows fall on both sides of the hold-out


def test_copies_are_parted_in_a_table_larger_than_the_trial(duck):
    source = "SELECT i % 2 AS a, a = 1 AS y FROM range(50000) AS r (i)"
    evaluation = sqlmine.grow_tree(duck, source, target="y", trial_rows=5000).evaluation
    assert (evaluation.overall.rows, evaluation.trained_rows) == pytest.approx((1000, 4000), rel=0.1)


@pytest.mark.parametrize("splits", ["binary", "multiway"])
def test_an_id_is_reported_and_does_not_win(duck, said, splits):
    source = """SELECT i AS id, 'n' || i AS name, 'h' || i // 2 AS house, (hash(i) % 2)::INT AS x,
        (x = 1) <> (hash(hash(i)) % 5 = 0) AS y FROM range(400) AS r (i)"""
    tree = sqlmine.grow_tree(duck, source, target="y", splits=splits)
    assert sorted(tree.identifiers) == ["id", "name"]
    assert 'Left out "name"' in said.text
    named = sqlmine.grow_tree(duck, source, target="y", features="name,house,x", splits=splits)
    assert [[feature.name for feature in t.model.features] for t in (tree, named)] == [["x"], ["x"]]


def test_a_running_number_that_is_not_called_an_id_is_still_used(duck):
    tree = sqlmine.grow_tree(duck, "SELECT i AS week, i > 29 AS y FROM range(52) AS r (i)", target="y")
    assert (tree.identifiers, tree.model.nodes[0].split.threshold) == (["week"], 29)


def test_being_missing_is_learned_from(duck):
    source = "SELECT CASE WHEN i % 3 > 0 THEN i % 7 END AS x, x IS NULL AS y FROM range(90) AS r (i)"
    leaves = rows_of(sqlmine.grow_tree(duck, source, target="y"))
    assert [(leaf["rule"], leaf["prediction"]) for leaf in leaves] == [
        ("x is missing", True),
        ("x is not missing", False),
    ]


def test_the_rarest_of_too_many_categories_are_taken_as_one(duck, monkeypatch):
    monkeypatch.setattr(coding, "MOST_CATEGORIES", 20)
    source = "SELECT 'c' || CASE WHEN i < 400 THEN i % 20 ELSE i END AS c, i < 400 AS y FROM range(500) AS r (i)"
    assert sqlmine.grow_tree(duck, source, target="y", holdout=0).evaluation.overall.accuracy == 1


def test_the_holdout_is_repeatable_and_the_model_uses_every_row(duck):
    rows = mixed(1, 800)
    first, turned = (sqlmine.grow_tree(duck, table(r), target="y") for r in (rows, rows[::-1]))
    assert first.evaluation == turned.evaluation != sqlmine.grow_tree(duck, table(rows), target="y", seed=1).evaluation
    assert first.model == sqlmine.grow_tree(duck, table(rows), target="y", holdout=0).model
    assert first.model.nodes[0].rows == 800 == first.evaluation.trained_rows + first.evaluation.overall.rows
    assert sum(first.importance.values()) == pytest.approx(1)


def test_held_out_rows_are_not_learned_from(duck):
    source = "SELECT hash(i) / 7 AS x, hash(hash(i)) % 2 = 0 AS y FROM range(1000) AS r (i)"
    assert sqlmine.grow_tree(duck, source, target="y", prune=False).evaluation.overall.accuracy < 0.6


def test_rates_by_group_and_profit_equal_a_count_of_the_predictions(db):
    source = store(db, "loans", f"SELECT * FROM read_csv('{LOANS}', types = {{'repaid': 'TEXT'}})")
    tree = sqlmine.grow_tree(db, source, target="repaid", group="region", payoff=PAYOFF, holdout=0, max_depth=2)
    assert "region" not in tree.importance
    scored = sqlmine.predict(db, source, model=tree).to_pandas()
    assert ((scored["probability_yes"] > 0.7) == (scored["prediction"] == "yes")).all()
    for region, rows in scored.groupby("region"):
        chosen, good, measures = rows["prediction"] == "yes", rows["repaid"] == "yes", tree.evaluation.groups[region]
        assert measures.selection_rate == pytest.approx(chosen.mean())
        assert measures.false_positive_rate == pytest.approx(chosen[~good].mean())
        assert measures.false_negative_rate == pytest.approx((~chosen)[good].mean())
        assert measures.profit == pytest.approx((chosen * np.where(good, 300, -700)).mean())


def test_a_payoff_earns_more_than_accuracy_does(duck):
    source = (
        "SELECT (i % 100)::INT AS x, CASE WHEN hash(i) % 100 < x THEN 'yes' ELSE 'no' END AS y FROM range(9000) r(i)"
    )
    profits = []
    for payoff in (None, PAYOFF):
        scored = sqlmine.predict(
            duck, source, model=sqlmine.grow_tree(duck, source, target="y", payoff=payoff)
        ).to_pandas()
        profits.append(((scored["prediction"] == "yes") * np.where(scored["y"] == "yes", 300, -700)).mean())
    assert profits[0] < 35 < 42 < profits[1]  # the best possible is about 45


def test_policies_with_and_without_the_group_are_tested_on_the_same_rows(duck):
    blind, seeing = (
        sqlmine.grow_tree(duck, LOANS, target="repaid", group="region", use_group=u) for u in (False, True)
    )
    assert "region" in seeing.importance
    assert blind.evaluation.baseline == seeing.evaluation.baseline


def test_payoff_labels_may_hold_separators(duck):
    source = table([{"x": 1, "y": "<=50K"}, {"x": 2, "y": "a:b, c"}])
    tree = sqlmine.grow_tree(duck, source, target="y", payoff="<=50K:<=50K=1, a:b, c:<=50K=-2.5")
    assert tree.target.payoff == [[1, 0], [-2.5, 0]]


def test_rows_with_no_target_or_weight_are_left_out_and_counted(duck, said):
    rows = [{"x": 1, "y": y, "w": w} for y, w in [("a", 1), ("b", 3), (None, 1), (" ", 1), ("c", 0), ("c", None)]]
    tree = sqlmine.grow_tree(duck, table(rows), target="y", weight="w", holdout=0)
    assert (tree.model.nodes[0].classes, oracle.predictions(duck, table(rows), tree)) == ([1, 3], ["b"] * 6)
    assert "2 of 6 rows, which have no y" in said.text
    assert "2 of 6 rows, whose weight" in said.text


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ({"target": "repayed"}, 2, "Try: --target repaid"),
        ({"features": "repaid"}, 2, "cannot also be a feature"),
        ({"features": "age", "ignore": "age"}, 2, "No column is left"),
        ({"criterion": "variance"}, 2, "needs numbers"),
        ({"criterion": "best"}, 2, "--criterion takes"),
        ({"holdout": 20}, 2, "--holdout 0.2"),
        ({"max_depth": -1}, 2, "--max-depth"),
        ({"min_leaf": 0}, 2, "--min-leaf"),
        ({"weight": "job"}, 2, "--weight takes a column of numbers"),
        ({"payoff": "good:yes=1"}, 2, "Its classes are no, yes"),
        ({"payoff": "yes=1"}, 2, "ACTUAL:PREDICTED=GAIN"),
        ({"positive": "maybe"}, 2, "no class of repaid"),
        ({"use_group": True}, 2, "--group COLUMN"),
        ({"model": LOANS}, 2, "is the source"),
        ({"where": "age < 0"}, 4, "gave no rows"),
    ],
)
def test_wrong_usage_names_the_way_out(duck, options, status, words):
    with pytest.raises(sqlmine.SqlmineError, match=words) as raised:
        sqlmine.grow_tree(duck, LOANS, **{"target": "repaid"} | options)
    assert raised.value.exit_status == status


@pytest.mark.parametrize(
    ("options", "words"), [({"target": "name"}, "1,000 classes"), ({"group": "name"}, "1,000 values")]
)
def test_too_many_classes_or_groups(duck, options, words):
    with pytest.raises(sqlmine.LimitError, match=words):
        sqlmine.grow_tree(
            duck, "SELECT 'n' || i AS name, i % 3 AS x, i % 2 AS y FROM range(2000) r(i)", **{"target": "y"} | options
        )


def test_the_command_prints_the_whole_report(tmp_path):
    done = cli(
        "tree", LOANS, "--target", "repaid", "--group", "region", "--payoff", PAYOFF, "--model", tmp_path / "m.json"
    )
    for words in ("held-out rows", "Always predicting", "Profit", "predicted yes", "importance", "selection_rate"):
        assert words in done.out
    leaves = cli(
        "tree", LOANS, "--target", "repaid", "--group", "region", "--no-prune", "--max-depth", "1", "--out", "-"
    )
    assert sum(int(leaf["row_count"]) for leaf in leaves.rows) == 600
    assert "region north: rows" in leaves.err
    assert (
        cli("tree", LOANS, "--target", "repaid", "--model", tmp_path / "m.json", "--out", tmp_path / "m.json").status
        == 2
    )


@pytest.mark.parametrize("classes", [3, 0])
def test_a_trees_own_counts_equal_scoring_its_rows(duck, classes):
    source = table([row | {"g": "all"} for row in mixed(5, 400, classes, weighted=True)])
    options = {"target": "y", "features": "a,b,c", "weight": "w", "holdout": 0}
    counted, scored = (sqlmine.grow_tree(duck, source, group=group, **options).evaluation for group in (None, "g"))
    assert vars(counted.overall) == pytest.approx(vars(scored.overall), abs=1e-9)
    assert vars(counted.baseline) == pytest.approx(vars(scored.baseline), abs=1e-9)


def test_a_wide_table_grows_the_tree_of_its_useful_columns(duck):
    rows = mixed(6, 300)
    wide = [{f"same{n}": 1 for n in range(30)} | row for row in rows]
    narrow, padded = (sqlmine.grow_tree(duck, table(r), target="y", prune=False, max_depth=4) for r in (rows, wide))
    assert narrow.model == padded.model


@pytest.mark.parametrize(
    ("fit", "x", "y", "status", "words"),
    [
        ("fit_bayes", "i % 3", "i / 7", 2, "300 different numbers.*regress"),
        ("grow_tree", "i % 3", "TIMESTAMP '2024-01-01' + to_hours(i)", 2, "300 different times"),
        ("fit_regression", "i % 3", "'a'", 2, "holds text, and a regression needs numbers"),
        ("fit_regression", "i * 1e200", "i % 7", 3, "numbers in x are too large"),
        ("fit_regression", "i * 1e-200", "i % 7", 3, "numbers in x are too large or too small"),
        ("grow_tree", "i % 3", "i * 1e200", 3, "numbers in y are too large"),
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_what_cannot_be_learned_is_refused(duck, fit, x, y, status, words):
    with pytest.raises(sqlmine.SqlmineError, match=words) as raised:
        getattr(sqlmine, fit)(duck, f"SELECT {x} AS x, {y} AS y FROM range(300) AS r (i)", target="y")
    assert raised.value.exit_status == status


def test_many_whole_numbers_as_classes_get_a_notice(duck, said):
    sqlmine.fit_bayes(duck, "SELECT i % 3 AS x, i % 30 AS y FROM range(300) AS r (i)", target="y")
    assert "y is taken as 30 classes" in said.text


@pytest.mark.parametrize(
    ("target", "options", "classes"),
    [("(n % 3)::DOUBLE", {}, 3), ("n % 3 / 2", {}, 0), ("n % 15", {}, 0), ("n % 15", {"categories": "y"}, 15)],
)
def test_few_whole_numbers_and_named_codes_are_classes(duck, target, options, classes):
    source = f"SELECT n % 30 AS x, {target} AS y FROM range(600) AS rows (n)"
    scored = sqlmine.predict(duck, source, model=sqlmine.grow_tree(duck, source, target="y", **options))
    assert sum(name.startswith("probability_") for name in scored.columns) == classes
