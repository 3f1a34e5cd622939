"""Linear regression against statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as statsmodels

import sqlmine
from sqlmine.trees import moments
from tests.helpers import FIXTURES, cli, rows_of, store
from tests.trees.data import mixed, table


def check(fitted, peer):
    ours = fitted.to_pandas().dropna().set_index("term")
    names = [name.replace("[T.", " = ").rstrip("]").replace("Intercept", "intercept") for name in peer.params.index]
    expected = np.column_stack([peer.params, peer.bse, peer.tvalues, peer.pvalues, peer.conf_int()])
    assert len(ours) == len(names)
    assert ours.loc[names].drop(columns="line").to_numpy() == pytest.approx(expected, rel=1e-6)
    assert fitted.model.r_squared == pytest.approx(peer.rsquared)


@pytest.mark.parametrize(("weight", "in_blocks"), [(None, False), ("w", False), (None, True), ("w", True)])
def test_equals_statsmodels(db, monkeypatch, weight, in_blocks):
    if in_blocks:
        monkeypatch.setattr(moments, "MOST_FACTORS_IN_ONE_ROW", 0)
        monkeypatch.setattr(moments, "FACTORS_IN_A_BLOCK", 3)
    rows = [row | {"c": row["c"] or "p", "d": "uvw"[n % 3]} for n, row in enumerate(mixed(1, 300, 0, weighted=True))]
    source = store(db, "rows", table(rows))
    fitted = sqlmine.fit_regression(db, source, target="y", features="a,b,c,d", weight=weight, holdout=0)
    frame = table(rows).to_pandas().dropna()
    peer = statsmodels.wls("y ~ a + b + c + d", frame, weights=frame["w"] if weight else 1).fit()
    check(fitted, peer)
    assert fitted.evaluation.overall.rmse == pytest.approx(np.average(peer.resid**2, weights=peer.model.weights) ** 0.5)


def test_frequencies_stand_for_repeated_rows(duck):
    rows = [row | {"w": 1 + number % 4} for number, row in enumerate(mixed(2, 80, 0, gaps=0))]
    fitted = sqlmine.fit_regression(duck, table(rows), target="y", weight="w", frequency=True)
    repeated = table([row for row in rows for _ in range(row["w"])]).to_pandas()
    check(fitted, statsmodels.ols("y ~ a + b + c", repeated).fit())


def test_numbers_far_from_zero_keep_their_slopes(duck):
    rows = mixed(3, 500, 0, gaps=0)
    moved = [row | {"a": row["a"] + 1e9, "y": row["y"] + 1e9} for row in rows]
    near, far = (sqlmine.fit_regression(duck, table(r), target="y").to_pandas()[1:] for r in (rows, moved))
    for column in ("coefficient", "std_error"):
        assert list(far[column]) == pytest.approx(list(near[column]), abs=1e-6)


def test_collinear_columns_are_named(duck, said):
    rows = [row | {"total": 2 * row["a"] - row["b"], "same": 0.1} for row in mixed(4, 200, 0, gaps=0)]
    fitted = sqlmine.fit_regression(duck, table(rows), target="y")
    assert fitted.model.collinear == {"total": ["a", "b"], "same": []}
    assert "total, which is collinear with a, b" in said.text
    check(fitted, statsmodels.ols("y ~ a + b + c", table(rows).to_pandas()).fit())


def test_a_line_through_two_points_has_no_errors(duck):
    terms = rows_of(sqlmine.fit_regression(duck, table([{"x": 1, "y": 5}, {"x": 3, "y": 9}]), target="y"))
    assert [term["coefficient"] for term in terms] == pytest.approx([3, 2])
    assert [term["std_error"] for term in terms] == [None, None]


def test_too_many_levels_name_the_column(duck):
    with pytest.raises(sqlmine.LimitError, match="--ignore shop"):
        sqlmine.fit_regression(duck, "SELECT 's' || i % 2500 AS shop, i / 3 AS y FROM range(9000) AS r (i)", target="y")


def test_the_command_prints_the_terms_and_the_baseline():
    done = cli("regress", FIXTURES / "loans.csv", "--target", "credit_limit", "--features", "income,age,debt")
    assert "std_error" in done.out
    assert "Always predicting the mean" in done.out
    assert "lack one of the numbers" in done.err
