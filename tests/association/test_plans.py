"""Every plan gives brute force's answer."""

import itertools
import random
from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlmine
from sqlmine.association import bitmaps, encoding
from sqlmine.association import pairs as pairs_module
from tests.association.oracle import LECTURE, itemsets_of, rules_of, stored_baskets, true_itemsets, true_rules
from tests.helpers import rows_of

PAIRS = ["selfjoin", "okbaskets", "sort", "counters", "buckets", "bitmaps"]
PLANS = list(itertools.product(PAIRS, ["join", "bitmap"]))
some_baskets = st.lists(st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=9), min_size=1, max_size=30)


def skewed_baskets(seed, baskets, items, longest):
    draw = random.Random(seed)
    weights = [1 / (rank + 1) for rank in range(items)]
    return [draw.choices(range(items), weights, k=draw.randint(1, longest)) for _ in range(baskets)]


@pytest.mark.parametrize(("pairs", "levels"), PLANS)
def test_lecture_example(db, pairs, levels):
    found = itemsets_of(sqlmine.find_itemsets(stored_baskets(db, LECTURE), min_count=2, pairs=pairs, levels=levels))
    assert len(found) == 13
    assert found == true_itemsets(LECTURE, 2)


def test_bitmaps_of_many_blocks(db):
    baskets = skewed_baskets(1, 30_000, 12, 7)
    found = sqlmine.find_itemsets(stored_baskets(db, baskets), min_count=300)
    assert itemsets_of(found) == true_itemsets(baskets, 300)


def test_rules_with_longer_consequents(db):
    found = sqlmine.find_rules(stored_baskets(db, LECTURE), min_count=2, min_confidence=0.3, max_consequent=2)
    assert rules_of(found) == true_rules(LECTURE, 2, Fraction(3, 10), 2)


@given(some_baskets, st.integers(1, 5), st.none() | st.integers(1, 5), st.sampled_from(PLANS), st.sampled_from([0, 99]))
def test_itemsets_match_brute_force(baskets, min_count, max_size, plan, least):
    with sqlmine.connect(":memory:") as db, patch.object(bitmaps, "least_size_for_item_bitmaps", return_value=least):
        found = sqlmine.find_itemsets(
            stored_baskets(db, baskets), min_count=min_count, max_size=max_size, pairs=plan[0], levels=plan[1]
        )
        assert itemsets_of(found) == true_itemsets(baskets, min_count, max_size)


@given(some_baskets, st.integers(1, 4), st.fractions(0, 1, max_denominator=7), st.integers(1, 4))
def test_rules_match_brute_force(baskets, min_count, confidence, max_consequent):
    with sqlmine.connect(":memory:") as db:
        options = {"min_count": min_count, "max_consequent": max_consequent}
        found = sqlmine.find_rules(stored_baskets(db, baskets), min_confidence=float(confidence), **options)
        assert rules_of(found) == true_rules(baskets, min_confidence=confidence, **options)


@pytest.mark.parametrize(("pairs", "levels"), PLANS)
def test_large_source_paths(duck, monkeypatch, pairs, levels):
    """Rare items dropped early, work done in parts, and more items than an item has buckets."""
    monkeypatch.setattr(encoding, "SMALL_SOURCE_LINES", 0)
    duck.local.batch_rows = 9000
    baskets = skewed_baskets(2, 5000, 700, 8)
    found = sqlmine.find_itemsets(stored_baskets(duck, baskets), min_count=5, pairs=pairs, levels=levels)
    assert itemsets_of(found) == true_itemsets(baskets, 5)


@pytest.mark.parametrize("key", ["basket", "basket * basket - 9999", "basket // 2500", "'b' || basket"])
def test_baskets_gathered_in_parts_are_each_gathered_once(duck, key):
    stored_baskets(duck, skewed_baskets(7, 5000, 9, 4))
    source = sqlmine.Baskets(duck, f"SELECT {key} AS basket, item FROM lines")
    whole = itemsets_of(sqlmine.find_itemsets(source, min_count=2))
    duck.local.batch_rows = 3000
    assert itemsets_of(sqlmine.find_itemsets(source, min_count=2)) == whole != {}


@pytest.mark.parametrize("least", [0, 5, 99])
def test_baskets_divided_between_both_kinds_of_bitmap(db, monkeypatch, least):
    monkeypatch.setattr(bitmaps, "least_size_for_item_bitmaps", lambda *_, **__: least)
    baskets = skewed_baskets(3, 3000, 9, 12)
    found = sqlmine.find_itemsets(stored_baskets(db, baskets), min_count=60, max_size=4)
    assert itemsets_of(found) == true_itemsets(baskets, 60, 4)


def test_divided_bitmaps_give_the_same_significance(duck, monkeypatch):
    baskets, found = stored_baskets(duck, skewed_baskets(4, 3000, 9, 12)), []
    for least in (0, 5, 99):
        monkeypatch.setattr(bitmaps, "least_size_for_item_bitmaps", lambda *_, least=least, **__: least)
        found.append(rows_of(sqlmine.find_rules(baskets, min_count=60)))
    assert found[0] == found[1] == found[2] != []


@pytest.mark.parametrize("share", [0, 2e-6])
def test_holders_of_large_levels_are_not_stored(duck, monkeypatch, share):
    monkeypatch.setattr(bitmaps, "STORED_SHARE", share)
    baskets = skewed_baskets(5, 2500, 10, 30)
    found = sqlmine.find_itemsets(stored_baskets(duck, baskets), min_count=100)
    assert max(level.size for level in found.funnel) > 6
    assert itemsets_of(found) == true_itemsets(baskets, 100)


def test_pairs_counted_in_an_array(db, monkeypatch):
    monkeypatch.setattr(pairs_module, "FEW_PAIRS", 0)
    baskets = skewed_baskets(6, 400, 20, 8)
    found = sqlmine.find_itemsets(stored_baskets(db, baskets), min_count=5, max_size=2, pairs="counters")
    assert itemsets_of(found) == true_itemsets(baskets, 5, 2)
