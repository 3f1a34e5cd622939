"""Chance is not called significant, real patterns are, and the statistics agree with statsmodels and SciPy."""

import math
import random
from collections import defaultdict

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import distance
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.multitest import multipletests

import sqlmine
from benchmarks.receipts import shuffled
from sqlmine.engine.run import start_run
from sqlmine.engine.values import Sql
from tests.association.oracle import rules_of, stored_baskets
from tests.helpers import rows_of, store

SIGNIFICANCE = ("count", "lift", "adjusted_lift", "excess", "q_value", "baseline")


def noise(seed, baskets=6000, items=30):
    """Baskets of very unequal sizes, which makes every pair look associated."""
    draw = random.Random(seed)
    return [draw.sample(range(items), draw.choice([1, 1, 2, 3, 5, 9, 18])) for _ in range(baskets)]


def planted(baskets, a, c, share, seed=0):
    """Where `a` is, another item gives way to `c`, so that no basket changes size."""
    draw = random.Random(seed)
    for basket in baskets:
        others = [place for place, item in enumerate(basket) if item != a]
        if a in basket and c not in basket and others and draw.random() < share:
            basket[draw.choice(others)] = c
    return baskets


def band_tables(baskets, antecedent, consequent):
    tables = defaultdict(lambda: np.zeros((2, 2)))
    for basket in map(set, baskets):
        tables[len(basket).bit_length()][int(not basket >= set(antecedent)), int(not basket >= set(consequent))] += 1
    return list(tables.values())


def mine(db, baskets, **options):
    found = sqlmine.find_rules(stored_baskets(db, baskets), **{"min_count": 20, "min_confidence": 0, **options})
    return rules_of(found, SIGNIFICANCE)


def significant(rules):
    return {rule for rule, measures in rules.items() if measures["q_value"] <= 0.05}


def test_expectation_and_statistic_are_those_of_cochran_mantel_haenszel(db):
    baskets = planted(noise(1, items=20), 0, 1, 0.3)
    rules = mine(db, baskets, min_count=700, max_size=3, min_confidence=0.5, correction="bonferroni")
    for rule in [((0,), (1,)), ((2,), (3,)), ((0, 1), (5,))]:
        tables = band_tables(baskets, *rule)
        expected = sum(table[0].sum() * table[:, 0].sum() / table.sum() for table in tables)
        assert rules[rule]["excess"] == pytest.approx(rules[rule]["count"] - expected, abs=1e-9)
        assert rules[rule]["adjusted_lift"] == pytest.approx(rules[rule]["count"] / expected, rel=1e-12)
    assert {((0,), (1,)), ((1,), (0,))} == significant(rules)
    # The statistic is excess² / variance, and the tail is a Poisson count's with that variance.
    excess = rules[(0,), (1,)]["excess"]
    variance = excess**2 / StratifiedTable(band_tables(baskets, (0,), (1,))).test_null_odds().statistic
    tests = 20 * 19 * 1.5  # pairs have two thirds of the error when triples are mined too
    assert rules[(0,), (1,)]["q_value"] == pytest.approx(stats.gamma.cdf(variance, variance + excess) * tests, rel=0.01)


def test_the_tail_is_poissons_from_tiny_expectations_to_huge(db):
    cases = [(0.001, 2), (0.01, 3), (0.3, 10), (2, 6), (10, 60), (400, 470), (1e6, 1_002_500), (1e6, 999_000), (5, 900)]
    rows = store(
        db, "tails", {"variance": [float(mean) for mean, _ in cases], "excess": [float(k - m) for m, k in cases]}
    )
    with start_run(db.miner) as run:
        ln_p = {(v, round(v + x)): p for v, x, p in run.fetch(
            "association/significance/tail", rows=Sql(rows), kept=[Sql("variance"), Sql("excess")]
        )}  # fmt: skip
    for mean, count in cases:
        truth = np.logaddexp.reduce(stats.poisson.logpmf(np.arange(count, count + 20_000), mean))
        assert ln_p[mean, count] == pytest.approx(truth, abs=0.05)


def test_benjamini_hochberg_counts_the_rules_that_were_not_returned(duck):
    baskets = noise(2)
    for item in range(0, 12, 2):
        planted(baskets, item, item + 1, 0.3 + item / 30)
    options, tests = {"max_size": 2, "min_confidence": 0.42}, 30 * 29
    bonferroni, bh = mine(duck, baskets, correction="bonferroni", **options), mine(duck, baskets, **options)
    known = [rule for rule in bh if bonferroni[rule]["q_value"] < 1]
    p_values = [bonferroni[rule]["q_value"] / tests for rule in known] + [1] * (tests - len(known))
    expected = dict(zip(known, multipletests(p_values, method="fdr_bh")[1], strict=False))
    assert 6 <= len(significant(bh)) < len(bh) < tests
    for rule in significant(bh):
        assert bh[rule]["q_value"] == pytest.approx(expected[rule], rel=1e-9)


def test_big_baskets_fool_the_plain_test_and_not_the_default(duck):
    baskets = noise(3)
    assert len(significant(mine(duck, baskets, max_size=2, baseline="independence"))) == 30 * 29
    assert not significant(mine(duck, baskets, max_size=3))


def test_sizes_that_nearly_fill_a_basket_are_still_compared_within_bands(duck):
    draw = random.Random(4)
    rules = mine(duck, [draw.sample(range(45), draw.choice([2, 42])) for _ in range(3000)], max_size=2)
    assert {measures["baseline"] for measures in rules.values()} == {"size"}
    assert not significant(rules)


def test_one_planted_pair_drags_in_no_triples(duck):
    rules = mine(duck, planted(noise(5), 0, 1, 0.6), max_size=3, max_consequent=2)
    assert significant(rules) == {((0,), (1,)), ((1,), (0,))}


def test_a_triple_whose_items_each_earn_their_place_is_found(duck):
    baskets = noise(6)
    for basket in baskets:
        if {0, 1} <= set(basket) and 2 not in basket:
            basket.append(2)
    assert ((0, 1), (2,)) in significant(mine(duck, baskets, max_size=3))


@pytest.mark.parametrize("other_pairs", [0, 2])
def test_a_bundle_that_fills_its_band_is_never_called_chance(db, other_pairs):
    others = [[f"thing {i % 50}"] * (i >= other_pairs) or ["a", "b"] for i in range(1000)]
    rule = mine(db, others + [["phone", "case"]] * 200)[("phone",), ("case",)]
    assert (rule["lift"], rule["adjusted_lift"], rule["baseline"]) == (6, pytest.approx(6), "independence")
    assert rule["q_value"] < 1e-50


def test_lucky_guessers_are_not_gifted(duck):
    """Rhine's paradox: of 1,000 people who guess ten coin flips, about one gets them all."""
    draw = random.Random(2)
    flips = [[f"coin {i % 2}", *(f"person {p} says {draw.randrange(2)}" for p in range(1000))] for i in range(10)]
    rules = mine(duck, flips, min_count=5, max_size=2, min_confidence=1, consequent="coin 0")
    assert any(measures["lift"] == 2 for measures in rules.values())
    assert not significant(rules)


def test_rules_are_ordered_by_excess_and_filtered_on_request(duck):
    baskets = stored_baskets(duck, planted(noise(7), 0, 1, 0.5))
    options = {"min_count": 300, "min_confidence": 0.2, "max_size": 3}
    everything, chosen = (rows_of(sqlmine.find_rules(baskets, **options, significant=flag)) for flag in (False, True))
    assert [row["excess"] for row in everything] == sorted((row["excess"] for row in everything), reverse=True)
    assert chosen == [row for row in everything if row["q_value"] <= 0.05] != []


@pytest.mark.parametrize(
    ("item", "options"),
    [("category", {"min_count": 156, "max_size": 3}), ("product", {"min_count": 10, "max_size": 2})],
)
def test_real_receipts_against_their_own_shuffle(demo, item, options):
    with sqlmine.connect(demo) as db:
        real = db.local.fetch_arrow(
            f"SELECT DISTINCT basket, {item} AS item FROM receipts WHERE {item} IS NOT NULL ORDER BY ALL"
        )
        in_real, in_noise = (
            sqlmine.find_rules(sqlmine.Baskets(db, lines), min_confidence=0, **options).verdict.significant
            for lines in (real, shuffled(real, seed=1, rounds=15))
        )
    assert in_real > 3000
    assert in_noise < in_real / 200


def test_further_measures_agree_with_scipy(db):
    baskets = planted(noise(8, baskets=300, items=20), 0, 1, 0.8) + [[4]] * 200 + [[5]] * 200
    found = rows_of(
        sqlmine.find_rules(stored_baskets(db, baskets), min_count=30, min_confidence=0, max_size=2, measures=True)
    )

    assert any(row["lift"] < 1 for row in found)
    for row in found:
        left, right = (
            np.array([row[side][0] in basket for basket in baskets]) for side in ("antecedent", "consequent")
        )
        table = stats.contingency.crosstab(~left, ~right).count
        interval = stats.binomtest(row["count"], int(left.sum())).proportion_ci(method="wilson")
        confidences = [row["count"] / left.sum(), row["count"] / right.sum()]
        expected = {
            "jaccard": 1 - distance.jaccard(left, right),
            "cosine": 1 - distance.cosine(left * 1.0, right * 1.0),
            "kulczynski": np.mean(confidences),
            "imbalance": math.fabs(left.sum() - right.sum()) / (left | right).sum(),
            "odds_ratio": stats.contingency.odds_ratio(table, kind="sample").statistic,
            "phi": np.corrcoef(left, right)[0, 1],
            "all_confidence": min(confidences),
            "fisher_p": stats.fisher_exact(table, alternative="greater").pvalue,
            "confidence_low": interval.low,
            "confidence_high": interval.high,
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected, rel=1e-8)
