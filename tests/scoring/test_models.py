"""The model file, its formats, and sources that do not match it."""

import json
import re

import pytest

import sqlmine
from tests.helpers import FIXTURES, cli, rows_of, store
from tests.trees import oracle
from tests.trees.data import mixed, table

LOANS = FIXTURES / "loans.csv"


@pytest.fixture
def path(duck, tmp_path):
    sqlmine.grow_tree(duck, LOANS, target="repaid", features="income,debt").write(tmp_path / "tree.json")
    return tmp_path / "tree.json"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: '{"a": 1}', "not a sqlmine model"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer.*Upgrade"),
        (lambda text: text.replace('"kind": "tree"', '"kind": "forest"'), "forest"),
        (lambda text: text.replace('"feature": 0', '"feature": 9'), "no known feature"),
        (lambda text: re.sub(r'("children": \[\s*)1', r"\g<1>0", text, count=1), "not its own"),
        (lambda text: text.replace('"prediction": "no"', '"prediction": "x"'), "does not match the target"),
        (lambda text: re.sub(r'"threshold": [\d.]+', '"threshold": "1 OR 1"', text), "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(path, change, words):
    path.write_text(change(path.read_text()))
    with pytest.raises(sqlmine.InputError, match=words):
        sqlmine.read_model(path)


def test_a_file_reads_back_also_as_an_editor_saves_it(path):
    model = sqlmine.read_model(path)
    path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True), encoding="utf-8-sig")
    assert sqlmine.read_model(path) == model


def test_a_model_never_replaces_a_source_or_another_file(duck, path, tmp_path):
    source, other = tmp_path / "rows.json", tmp_path / "notes.txt"
    source.write_text(json.dumps(mixed(1, 30)))
    other.write_text("mine")
    before = source.read_text(), other.read_text(), path.read_text()
    tree = sqlmine.grow_tree(duck, source, target="y")
    for target in (source, other, tmp_path / "nowhere" / "tree.json"):
        with pytest.raises(sqlmine.InputError):
            tree.write(target)
    with pytest.raises(sqlmine.InputError):
        sqlmine.predict(duck, LOANS, model=path).export(path)
    assert (source.read_text(), other.read_text(), path.read_text()) == before


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("SELECT 1 AS income", 'missing.*no column "debt"'),
        ("SELECT 'high' AS income, 1 AS debt", '"income" as integer, but in the query it is text'),
    ],
)
def test_a_missing_or_retyped_column_is_named(duck, path, source, words):
    with pytest.raises(sqlmine.InputError, match=words):
        sqlmine.predict(duck, source, model=path)


def test_a_wider_or_empty_column_is_taken(duck, path):
    (row,) = rows_of(sqlmine.predict(duck, "SELECT 90000.5 AS INCOME, NULL::TEXT AS debt, 7 AS prediction", model=path))
    assert list(row) == ["INCOME", "debt", "source_prediction", "prediction", "probability_no", "probability_yes"]
    assert row["prediction"] == "yes"


def test_categories_that_look_like_numbers_in_a_later_file_still_match(duck, tmp_path):
    tree = sqlmine.grow_tree(duck, table([{"size": s, "y": s == "8"} for s in ("8", "XL", "XL")] * 9), target="y")
    (tmp_path / "new.csv").write_text("id,size\n1,8\n2,10\n")
    assert oracle.predictions(duck, tmp_path / "new.csv", tree) == [True, False]


def test_predict_writes_a_file_in_the_sources_order_or_a_table(path, tmp_path):
    rows = cli("predict", LOANS, "--model", path, "--keep", "id", "--out", "-").rows
    assert [int(row["id"]) for row in rows] == list(range(1, 601))
    assert all(float(row["probability_no"]) + float(row["probability_yes"]) == pytest.approx(1) for row in rows)
    assert cli("predict", LOANS, "--model", path, "--db", tmp_path / "bank.duckdb", "--into", "scored").status == 0
    with sqlmine.connect(tmp_path / "bank.duckdb") as db:
        assert db.home.fetch("SELECT count(prediction) FROM scored") == [(600,)]


def test_rules_have_one_condition_for_each_feature(duck):
    source = "SELECT (i % 100)::INT AS x, x BETWEEN 20 AND 69 AS y FROM range(1000) AS r (i)"
    assert sqlmine.show_model(sqlmine.grow_tree(duck, source, target="y"), format="rules").splitlines() == [
        "IF 19 < x <= 69 THEN y = true  [coverage 50.0%, 500 rows, accuracy 100.0%]",
        "IF x > 69 THEN y = false  [coverage 30.0%, 300 rows, accuracy 100.0%]",
        "IF x <= 19 THEN y = false  [coverage 20.0%, 200 rows, accuracy 100.0%]",
    ]


def test_show_writes_every_format(path):
    nodes = len(sqlmine.read_model(path).nodes)
    assert cli("show", path).out.count("\n") == nodes
    assert cli("show", path, "--format", "dot").out.count(" -> ") == nodes - 1
    assert "`income`" in cli("show", path, "--format", "sql", "--dialect", "spark").out
    assert cli("show", path.with_name("none.json")).status == 2


def test_columns_that_pass_through_are_as_typed(duck, path, tmp_path):
    text = "id,income,debt,price,day,vague,n\n1,5.50,NA,1.10,31/01/2024,01/02/2024,+5\n"
    text += "2,7,1,12345678901234567.89,01/02/2024,03/04/2024,6\n"
    (source := tmp_path / "new.csv").write_text(text)
    rows = rows_of(sqlmine.predict(duck, source, model=path, where="income > 0"))
    assert [",".join(map(str, list(row.values())[:7])) for row in rows] == text.splitlines()[1:]
    assert rows[0]["id"] == 1


def test_a_late_fraction_passes_through_as_typed(duck, path, tmp_path):
    (source := tmp_path / "new.csv").write_text("n,income,debt\n" + "1,2,3\n" * 7000 + "1.10,2,3\n")
    assert [row["n"] for row in rows_of(sqlmine.predict(duck, source, model=path))[-2:]] == ["1", "1.10"]


def test_a_file_of_only_a_header_gives_no_rows(path, tmp_path):
    (source := tmp_path / "new.csv").write_text("income,debt\n")
    assert cli("predict", source, "--model", path, "--where", "income > 0", "--out", "-").rows == []
    assert cli("profile", source, "--expect", "debt > 0").status == 0


@pytest.mark.parametrize("fit", ["grow_tree", "fit_bayes", "fit_regression"])
@pytest.mark.parametrize("ending", ["", ".0"])
def test_a_category_of_numbers_is_the_same_in_every_type(duck, tmp_path, fit, ending):
    (source := tmp_path / "a.csv").write_text("zip,y\n" + f"5{ending},0\n10{ending},0\n20{ending},1\n" * 30)
    model = getattr(sqlmine, fit)(duck, source, target="y", categories="zip", holdout=0).model
    (floats := tmp_path / "b.csv").write_text("zip\n20.0\n10\n")
    tables = [f"SELECT unnest([20, 10])::{type} AS zip" for type in ("INT", "DOUBLE", "DECIMAL(9, 2)")]
    for scored in (floats, *tables):
        found = [row["prediction"] for row in rows_of(sqlmine.predict(duck, scored, model=model))]
        assert found == pytest.approx([1, 0])
    assert [oracle.exported(model)({"zip": zip}) for zip in (20, 20.0, "20.0", 10)] == pytest.approx([1, 1, 1, 0])


def test_codes_that_are_one_number_stay_two_categories(duck, tmp_path):
    (source := tmp_path / "a.csv").write_text("code,y\n" + "1.1,a\n1.10,b\n" * 30)
    tree = sqlmine.grow_tree(duck, source, target="y", categories="code", holdout=0)
    assert tree.evaluation.overall.accuracy == 1


@pytest.mark.parametrize("fit", ["grow_tree", "fit_bayes", "fit_regression"])
def test_a_padded_category_is_the_same_in_a_table_and_its_export(db, tmp_path, fit):
    jobs, pay = ["clerk ", " pilot", "clerk", "pilot  "] * 15, [10, 100] * 30
    export = tmp_path / "pay.csv"
    export.write_text("job,pay\n" + "".join(f"{job},{amount}\n" for job, amount in zip(jobs, pay, strict=True)))
    padded = store(db, "padded", {"job": jobs, "pay": pay})
    for trained, scored in ((export, padded), (padded, export)):
        found = rows_of(sqlmine.predict(db, scored, model=getattr(sqlmine, fit)(db, trained, target="pay")))
        assert [row["prediction"] for row in found] == pytest.approx([row["pay"] for row in found])


@pytest.mark.parametrize(("trained", "scored"), [("INTEGER", "DOUBLE"), ("DOUBLE", "INTEGER")])
def test_a_feature_of_long_form_is_the_same_number_in_every_type(duck, trained, scored):
    lines = "SELECT n // 2 AS who, (n % 2 + n // 10 * 2)::{} AS what FROM range(20) AS lines (n)"
    model = sqlmine.find_clusters(duck, lines.format(trained), row="who", feature="what", k=2)
    found = rows_of(sqlmine.predict(duck, lines.format(scored), model=model))
    assert len({(row["who"] // 5, row["cluster"]) for row in found}) == len({row["cluster"] for row in found}) == 2
