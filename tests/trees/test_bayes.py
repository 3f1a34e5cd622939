"""Naive Bayes against scikit-learn, and the tokeniser."""

import re

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

import sqlmine
from sqlmine.engine.run import start_run
from sqlmine.engine.values import Name
from sqlmine.sources.words import split_words
from tests.helpers import FIXTURES, cli, rows_of, store
from tests.trees import oracle
from tests.trees.data import mixed, table

TEXTS = [
    ("Win money now, win!", "spam"),
    ("Дешёвые ДЕНЬГИ now", "spam"),
    ("Lunch now?", "ham"),
    ("обед и чай, lunch", "ham"),
    ("money for lunch", "ham"),
    ("", "ham"),
]
DOCUMENTS = [{"id": number, "body": body, "y": y} for number, (body, y) in enumerate(TEXTS)]


def probabilities(db, source, model):
    return sqlmine.predict(db, source, model=model).to_pandas().sort_values("id").filter(like="probability_").to_numpy()


def numbered(rows):
    return [row | {"id": number} for number, row in enumerate(rows)]


def test_categories_equal_scikit_learns(db):
    rows = numbered(row | {"many": f"v{n * n % 131}"} for n, row in enumerate(mixed(1, 300, gaps=0, weighted=True)))
    source = store(db, "rows", table(rows))
    options = {"features": "a,c,many", "categories": "a", "weight": "w", "smoothing": 0.5, "holdout": 0}
    fitted = sqlmine.fit_bayes(db, source, target="y", **options)
    x = np.transpose([np.unique([row[name] for row in rows], return_inverse=True)[1] for name in ("a", "c", "many")])
    peer = CategoricalNB(alpha=0.5).fit(x, [row["y"] for row in rows], [row["w"] for row in rows])
    assert probabilities(db, source, fitted) == pytest.approx(peer.predict_proba(x), abs=1e-7)
    assert len(fitted) == 3 * (1 + 8 + 5 + 66)


def test_bell_curves_equal_scikit_learns_even_far_from_zero(db):
    rows = numbered(row | {"a": row["a"] + 10**9} for row in mixed(2, 200, gaps=0))
    source = store(db, "rows", table(rows))
    fitted = sqlmine.fit_bayes(db, source, target="y", features="a,b", numbers="gaussian", holdout=0)
    x = [[row["a"] - 10**9, row["b"]] for row in rows]
    peer = GaussianNB().fit(x, [row["y"] for row in rows])
    assert probabilities(db, source, fitted) == pytest.approx(peer.predict_proba(x), abs=1e-6)


def test_text_and_word_rows_equal_scikit_learns(db):
    x = CountVectorizer(token_pattern=r"\w+").fit_transform([body for body, _ in TEXTS])
    expected = MultinomialNB().fit(x, [y for _, y in TEXTS]).predict_proba(x)
    lines = [row | {"body": word} for row in DOCUMENTS for word in re.findall(r"\w+", row["body"].lower()) or [None]]
    for rows, options in [(DOCUMENTS, {"text": "body"}), (lines, {"document": "id", "word": "body"})]:
        source = store(db, "documents", table(rows))
        fitted = sqlmine.fit_bayes(db, source, target="y", holdout=0, **options)
        assert probabilities(db, source, fitted) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("is_long", [False, True])
def test_exports_of_a_text_model_agree(duck, is_long):
    lines = [row | {"body": word} for row in DOCUMENTS for word in row["body"].split() or [None]]
    source = store(duck, "source", table(lines if is_long else DOCUMENTS))
    options = {"document": "id", "word": "body"} if is_long else {"text": "body"}
    fitted = sqlmine.fit_bayes(duck, source, target="y", **options)
    expected = oracle.predictions(duck, source, fitted)
    inputs = [{"body": body.split() if is_long else body} for body, _ in TEXTS]
    assert list(map(oracle.exported(fitted), inputs)) == expected == [y for _, y in TEXTS]
    by_key = {row[0]: row[1] for row in duck.home.fetch(sqlmine.show_model(fitted, format="sql"))}
    assert [by_key[row["id" if is_long else "body"]] for row in DOCUMENTS] == expected


def test_a_document_has_one_class(duck):
    lines = table([{"d": 7, "w": "a", "y": "p"}, {"d": 7, "w": "b", "y": "q"}])
    with pytest.raises(sqlmine.InputError, match="document 7 has more than one"):
        sqlmine.fit_bayes(duck, lines, target="y", document="d", word="w")


def test_numbers_are_cut_where_the_class_changes(duck):
    source = (
        "SELECT (i % 100)::INT AS x, (hash(i) % 50)::INT AS noise, x BETWEEN 20 AND 69 AS y FROM range(500) AS r (i)"
    )
    fitted = sqlmine.fit_bayes(duck, source, target="y")
    assert [term.edges for term in fitted.model.terms] == [[19, 69], []]
    assert fitted.importance == {"x": 1, "noise": 0}
    assert {row["value"] for row in rows_of(fitted) if row["feature"] == "x"} == {"x <= 19", "19 < x <= 69", "x > 69"}


def test_words_are_the_same_on_every_engine(db):
    text = "Don't ΟΔΟΣ İzmir—नमस्ते दुनिया। 北京ok 12x 😀 МИР\u00a0مرحبا،عالم a_b Straße"
    expected = "don t οδοσ izmir नमस्ते दुनिया 北 京 ok 12x мир مرحبا عالم a b straße"
    with start_run(db.miner) as run:
        words = split_words(run, run.upload("texts", table([{"body": text}, {"body": None}])), Name("body"))
        assert " ".join(word for (word,) in run.engine.fetch(f"SELECT word FROM {words} AS words")) == expected


def test_the_command_names_each_classs_words():
    done = cli("bayes", FIXTURES / "messages.csv", "--target", "topic", "--text", "message")
    assert 'the word "parcel"' in done.out
    assert "held-out rows" in done.out
