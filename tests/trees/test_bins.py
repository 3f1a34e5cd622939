"""Bins are fine, repeatable, and found by SQL exactly as their edges say."""

import numpy as np
import pyarrow
import pytest

import sqlmine
from sqlmine.engine.run import start_run
from sqlmine.engine.values import Kind
from sqlmine.results.models import Holds, Input
from sqlmine.trees import routing, tree
from sqlmine.trees.bins import Bins
from sqlmine.trees.thresholds import as_text, between
from tests.helpers import store
from tests.trees import oracle
from tests.trees.data import mixed, table

NUMBER, WHOLE = Input("x", Holds.NUMBER, Kind.FLOAT), Input("x", Holds.NUMBER, Kind.INTEGER)
MOMENT = Input("x", Holds.TIMESTAMP, Kind.TIMESTAMP)


def samples():
    rng, n = np.random.default_rng(1), 20_000
    yield NUMBER, rng.random(n)
    yield NUMBER, rng.normal(0, 1, n).round(2)
    yield NUMBER, rng.lognormal(0, 4, n)
    yield NUMBER, rng.standard_cauchy(n)
    yield NUMBER, 1e9 + rng.random(n) / 1000
    yield NUMBER, rng.random(n) * 1e-30
    yield NUMBER, np.where(rng.random(n) < 0.9, 0, rng.exponential(5000, n))
    yield NUMBER, rng.choice([0, 5e-8, 1, 1e300, -1e300], n)
    yield NUMBER, np.zeros(n)
    yield WHOLE, rng.integers(-3, 80, n).astype(float)
    yield WHOLE, rng.zipf(1.5, n).astype(float)
    yield MOMENT, 1.7e15 + rng.integers(0, 10**13, n)


def test_bins_are_even_and_fit_a_byte():
    for feature, sample in samples():
        edges = Bins(sample, feature).edges
        assert len(edges) < 255
        assert edges == sorted(set(edges))
        values, counts = np.unique(sample, return_counts=True)
        places = np.searchsorted(edges, values)
        shared = np.bincount(places, counts)[np.bincount(places) > 1]
        assert shared.max(initial=0) <= (0.02 * len(sample) if len(values) > 253 else 0)


def test_sql_agrees_with_the_edges_on_and_beside_each(db):
    columns, codes, expected = {}, [], []
    for number, (feature, sample) in enumerate(samples()):
        bins = Bins(sample, feature)
        edges = np.resize(bins.edges, 255)
        if feature is NUMBER:
            values = np.concatenate([edges, np.nextafter(edges, np.inf), np.nextafter(edges, -np.inf)])
            values[np.abs(values) < 1e-300] = 0
        else:
            values = np.concatenate([edges, edges + 1, edges - 1]).astype(int if feature is WHOLE else float)
        columns[f"x{number}"] = values
        codes.append(f"{bins.code(db.miner.dialect, f'x{number}')} AS b{number}")
        expected.append(np.searchsorted(bins.edges, values) + 1)
    with start_run(db.miner) as run:
        stored = run.upload("values", pyarrow.table(columns | {"line": range(765)}))
        found = run.engine.fetch(f"SELECT {', '.join(codes)} FROM {stored} ORDER BY line")
    assert np.array_equal(found, np.transpose(expected))


@pytest.mark.parametrize(
    ("low", "high", "feature", "text"),
    [
        (49_871.3, 50_112.9, NUMBER, "50000"),
        (2.4, 2.5, NUMBER, "2.45"),
        (0.3, 0.1 + 0.2, NUMBER, "0.3"),
        (-1.0, 1.0, NUMBER, "0"),
        (39.0, 40.0, WHOLE, "39"),
        (1.7e15, 1.7e15 + 4e11, MOMENT, "2023-11-17 00:00:00"),
    ],
)
def test_thresholds_are_short(low, high, feature, text):
    assert as_text(between(low, high, feature), feature) == text


@pytest.mark.parametrize("classes", [3, 0])
@pytest.mark.parametrize("most_tests", [1000, 3])
def test_a_binned_tree_counts_the_rows_that_its_thresholds_send(duck, monkeypatch, classes, most_tests):
    monkeypatch.setattr(tree, "MOST_EXACT_VALUES", 0)
    monkeypatch.setattr(routing, "MOST_TESTS_IN_A_CASE", most_tests)
    rows = mixed(8, 3000, classes)
    model = sqlmine.grow_tree(duck, table(rows), target="y", prune=False, max_depth=7, holdout=0).model
    for node, own, parts in oracle.walk(model, rows):
        assert node.rows == len(own)
        if node.split:
            assert node.split.gain == pytest.approx(oracle.gain(parts, model.criterion), abs=1e-9)


def test_lookups_route_rows_as_a_case_does(duck, monkeypatch):
    monkeypatch.setattr(tree, "MOST_EXACT_VALUES", 0)
    monkeypatch.setattr(routing, "MOST_TESTS_IN_A_CASE", 10_000)
    models = []
    for cost in (0.001, 10_000):  # deep enough for more nodes than one word has bits
        monkeypatch.setattr(routing, "TESTS_PER_LOOKUP", cost)
        models.append(sqlmine.grow_tree(duck, table(mixed(8, 5000)), target="y", prune=False, max_depth=11).model)
    assert models[0] == models[1]


def test_bins_on_every_engine(db, monkeypatch):
    monkeypatch.setattr(tree, "MOST_EXACT_VALUES", 0)
    rows = mixed(9, 600)
    grown = sqlmine.grow_tree(db, store(db, "binned", table(rows)), target="y", max_depth=2, trial_rows=300)
    assert [node.rows for node in grown.model.nodes] == [len(own) for _, own, _ in oracle.walk(grown.model, rows)]
    assert len(grown) > 2
    assert 30 < grown.evaluation.overall.rows < 90


def test_a_large_table_gives_one_model_whatever_its_order_and_threads():
    select = """SELECT hash(i) % 100000 / 7 AS x, (hash(i, 1) % 9)::INT AS z, (x > 5000) <> (hash(hash(i)) % 5 < z) AS y
        FROM range(300000) AS r (i) ORDER BY """
    found = []
    for threads, order in [(1, "i"), (2, "x")]:
        with sqlmine.connect(threads=threads) as db:
            grown = sqlmine.grow_tree(db, select + order, target="y", max_depth=3)
            found.append((grown.model, grown.evaluation))
    assert found[0] == found[1]
