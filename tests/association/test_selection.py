"""Fewer, better rules: each option equals mining everything and filtering by brute force."""

import random
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import sqlmine
from tests.association.oracle import LECTURE, itemsets_of, rules_of, stored_baskets, subsets, true_itemsets, true_rules
from tests.helpers import public, rows_of

some_baskets = st.lists(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=7), min_size=1, max_size=25).map(
    lambda baskets: [*baskets, "abcdef"]
)
some_items = st.lists(st.sampled_from("abcdef"), max_size=2, unique=True)


def condensed(baskets, min_count, only):
    counts = true_itemsets(baskets, min_count)
    everything = {**counts, (): len(baskets)}

    def keeps(itemset):
        if only == "generators":
            return not any(set(other) < set(itemset) and n == counts[itemset] for other, n in everything.items())
        return not any(set(o) > set(itemset) and (only == "maximal" or n == counts[itemset]) for o, n in counts.items())

    return {itemset: count for itemset, count in counts.items() if keeps(itemset)}


def test_lecture_example(db):
    baskets = stored_baskets(db, LECTURE)
    assert len(sqlmine.find_itemsets(baskets, min_count=2, only="closed")) == 10
    maximal = itemsets_of(sqlmine.find_itemsets(baskets, min_count=2, only="maximal"))
    assert maximal == {tuple("ABE"): 3, tuple("ABC"): 2, tuple("ACE"): 2}


@pytest.mark.parametrize(
    ("name", "min_count", "closed", "maximal"),
    [
        ("chess", 2000, 68_967, 2419),
        ("mushroom", 813, 4885, 547),
        ("connect", 60_802, 3486, 222),
        ("retail", 89, 7572, 3452),
    ],
)
def test_published_closed_and_maximal(duck, name, min_count, closed, maximal):
    baskets = sqlmine.Baskets(duck, public(f"{name}.dat.gz"))
    found = [len(sqlmine.find_itemsets(baskets, min_count=min_count, only=only)) for only in ("closed", "maximal")]
    assert found == [closed, maximal]


@given(
    some_baskets, st.integers(1, 3), st.sampled_from(["closed", "maximal", "generators"]), some_items, st.integers(1, 6)
)
def test_condensed_itemsets(baskets, min_count, only, contains, max_size):
    with sqlmine.connect(":memory:") as db:
        found = sqlmine.find_itemsets(
            stored_baskets(db, baskets), min_count=min_count, only=only, contains=contains, max_size=max_size
        )
        expected = condensed(baskets, min_count, only).items()
        assert itemsets_of(found) == {i: n for i, n in expected if set(contains) <= set(i) and len(i) <= max_size}


def without_redundant(rules):
    return {
        (left, right): measures
        for (left, right), measures in rules.items()
        if not any(
            rules.get((general, right), {"confidence": -1})["confidence"] >= measures["confidence"]
            for general in subsets(left)
            if general != left
        )
    }


@given(some_baskets, some_items, some_items, some_items, some_items, st.booleans(), st.integers(1, 2))
def test_chosen_items_and_redundancy(baskets, antecedent, consequent, contains, exclude, no_redundant, max_consequent):
    rules = true_rules(baskets, 2, Fraction(2, 5), max_consequent)
    expected = {
        (left, right): measures
        for (left, right), measures in (without_redundant(rules) if no_redundant else rules).items()
        if set(antecedent) <= set(left)
        and set(right) <= set(consequent or right)
        and set(contains) <= set(left + right)
        and not set(exclude) & set(left + right)
    }
    assume(
        not {*exclude} & {*antecedent, *consequent, *contains}
        and not (len(consequent) == 1 and consequent[0] in antecedent)
    )
    with sqlmine.connect(":memory:") as db:
        chosen = {"antecedent": antecedent, "consequent": consequent, "contains": contains, "exclude": exclude}
        options = {
            "min_count": 2,
            "min_confidence": 0.4,
            "no_redundant": no_redundant,
            "max_consequent": max_consequent,
        }
        assert rules_of(sqlmine.find_rules(stored_baskets(db, baskets), **chosen, **options)) == expected


def test_a_target_keeps_the_measures_that_it_has_among_all_rules(db, duck):
    measures = ("count", "confidence", "lift", "excess")
    options = {"min_count": 2, "min_confidence": 0, "no_redundant": True}
    everything = rules_of(sqlmine.find_rules(stored_baskets(duck, LECTURE), **options), measures)
    targeted = rules_of(
        sqlmine.find_rules(stored_baskets(db, LECTURE), consequent="e", exclude="C", **options), measures
    )
    assert targeted == {rule: m for rule, m in everything.items() if rule[1] == ("E",) and "C" not in rule[0]}
    assert len(targeted) == 3


def test_items_are_named_whole_or_in_lists_and_a_slip_gets_a_suggestion(duck):
    baskets = stored_baskets(duck, [["salt, coarse", "salt", "whole milk"]])
    assert len(sqlmine.find_itemsets(baskets, min_count=1, exclude="salt, coarse")) == 3
    assert len(sqlmine.find_itemsets(baskets, min_count=1, contains="salt,whole milk")) == 2
    with pytest.raises(sqlmine.InputError, match='Try: --consequent "whole milk"'):
        sqlmine.find_rules(baskets, consequent="milk")


@pytest.mark.parametrize("by", ["excess", "count", "leverage"])
def test_top_needs_no_threshold_and_misses_no_rarer_rule(duck, by):
    draw = random.Random(1)
    baskets = [draw.sample(range(70), 3) for _ in range(4000)] + [[100, 101]] * 4
    source = stored_baskets(duck, baskets)
    everything = rows_of(sqlmine.find_rules(source, min_count=1, by=by))
    top = rows_of(sqlmine.find_rules(source, top=5, by=by))
    assert [row["rule_id"] for row in top] == [row["rule_id"] for row in everything[:5]]
    assert top[0]["antecedent"] in ([100], [101])


def test_top_itemsets(db):
    assert list(itemsets_of(sqlmine.find_itemsets(stored_baskets(db, LECTURE), top=3))) == [("A",), ("B",), ("C",)]
