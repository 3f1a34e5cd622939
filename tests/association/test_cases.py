"""Known answers, and inputs on which other tools have gone wrong."""

import random

import pytest

import sqlmine
from tests.association.oracle import LECTURE, as_lines, itemsets_of, rules_of, stored_baskets, true_itemsets
from tests.helpers import public, rows_of, store


def test_lecture_example_at_half_support(db):
    found = sqlmine.find_itemsets(stored_baskets(db, LECTURE), min_support=0.5)
    assert itemsets_of(found) == {("A",): 8, ("B",): 7, ("C",): 6, ("A", "B"): 5, ("A", "C"): 5}


def test_support_is_exact_and_counts_baskets_of_rare_items(db):
    baskets = [["tea"]] * 7 + [[f"rare {i}"] for i in range(93)]
    found = sqlmine.find_itemsets(stored_baskets(db, baskets), min_support=0.07)
    assert rows_of(found) == [{"items": ["tea"], "size": 1, "count": 7, "support": 0.07}]


def test_certain_rule_has_no_conviction_and_an_item_may_be_everywhere(db):
    found = rules_of(sqlmine.find_rules(stored_baskets(db, ["xy"] * 3 + ["y"]), min_count=1, min_confidence=1))
    expected = {"count": 3, "support": 0.75, "confidence": 1, "lift": 1, "leverage": 0, "conviction": None}
    assert found == {(("x",), ("y",)): expected}


def test_repeats_merge_and_blank_lines_are_left_out(db, said):
    lines = {
        "basket": ["1", "1", "1", "1", None, " ", "2", "3"],
        "item": ["tea", "tea", "tea", "jam", "tea", "tea", None, " \t"],
    }
    found = sqlmine.find_itemsets(sqlmine.Baskets(db, store(db, "dirty", lines)), min_count=1)
    assert itemsets_of(found) == {("jam",): 1, ("tea",): 1, ("jam", "tea"): 1}
    assert found.baskets == 1
    assert "2 repeats merged" in said.text
    assert "4 lines left out" in said.text


def test_an_item_frequent_only_through_repeats_is_not(duck):
    assert itemsets_of(sqlmine.find_itemsets(stored_baskets(duck, ["aaab", "b"]), min_count=2)) == {("b",): 2}


def test_key_of_several_columns_and_where(db):
    lines = {"shop": [1, 1, 2, 2, 2], "till": [7, 7, 7, 7, 7], "item": list("ababc"), "qty": [1, 1, 1, 1, -1]}
    baskets = sqlmine.Baskets(db, store(db, "tills", lines), basket="shop,till", where="qty > 0")
    assert itemsets_of(sqlmine.find_itemsets(baskets, min_count=1, pairs="okbaskets")) == true_itemsets(["ab"] * 2, 1)


def test_no_cap_on_size(duck):
    assert len(sqlmine.find_itemsets(stored_baskets(duck, [range(11)]), min_count=1)) == 2047


@pytest.mark.parametrize(("items", "copies"), [(40, 1), (900, 2)])
def test_a_giant_basket_is_refused_with_flags_that_fit(duck, items, copies):
    baskets = stored_baskets(duck, [range(items)] * copies)
    with pytest.raises(sqlmine.LimitError, match=rf"{items} items.*\nTry: --max-size 2, or --min-count {copies + 1}"):
        sqlmine.find_itemsets(baskets, min_count=copies)
    assert len(sqlmine.find_itemsets(baskets, min_count=copies, max_size=2)) == items * (items + 1) // 2


def test_a_low_threshold_is_refused_and_the_budget_can_be_raised(duck):
    draw = random.Random(1)
    some = [draw.sample(range(20), 9) for _ in range(200)]
    with pytest.raises(sqlmine.LimitError, match=r"too low.*\nTry: --max-size \d, or --min-count \d+"):
        sqlmine.find_itemsets(stored_baskets(duck, some), min_count=3, budget=3000)
    assert itemsets_of(sqlmine.find_itemsets(stored_baskets(duck, some), min_count=3)) == true_itemsets(some, 3)


def test_empty_results_keep_their_columns_and_hint_at_a_threshold(db, said):
    baskets = stored_baskets(db, LECTURE)
    found = sqlmine.find_itemsets(baskets, min_count=9)
    assert (len(found), found.to_arrow().column_names) == (0, ["items", "size", "count", "support"])
    assert "--min-count 8" in said.text


def test_hints_for_no_rules_lead_to_some(duck, said):
    baskets = stored_baskets(duck, LECTURE)
    assert not len(sqlmine.find_rules(baskets, min_count=6))
    assert "--min-count 5 " in said.text
    assert not len(sqlmine.find_rules(baskets, min_count=5, min_confidence=0.9))
    assert "--min-confidence 0.66" in said.text


@pytest.mark.parametrize("find", [sqlmine.find_itemsets, sqlmine.find_rules])
@pytest.mark.parametrize("threshold", [{}, {"min_support": 0.1}])
def test_empty_source(duck, find, threshold):
    store(duck, "lines", as_lines(LECTURE))
    assert len(find(sqlmine.Baskets(duck, "lines", where="false"), **threshold)) == 0


def test_two_long_baskets_that_agree_do_not_flood_a_small_table(duck):
    baskets = [list(range(100, 117))] * 2 + [[1, 2, 3]] * 3 + [[n] for n in range(50)]
    assert itemsets_of(sqlmine.find_itemsets(stored_baskets(duck, baskets))) == true_itemsets(baskets, 3)


def test_a_kit_in_every_basket_of_a_small_table_is_found(duck):
    found = sqlmine.find_itemsets(stored_baskets(duck, [list(range(14))] * 100), only="maximal")
    assert itemsets_of(found) == {tuple(range(14)): 100}


def test_min_lift_is_inclusive(duck):
    baskets = stored_baskets(duck, ["ab"] * 10 + ["c"])  # a lift of 11/10, which no float holds
    assert len(sqlmine.find_rules(baskets, min_count=1, min_lift=1.1)) == 2
    assert len(sqlmine.find_rules(baskets, min_count=1, min_lift=1.1001)) == 0


def test_rule_id_depends_only_on_the_items(db, duck):
    def ids(database, baskets):
        found = rows_of(sqlmine.find_rules(stored_baskets(database, baskets), min_count=1, min_confidence=0))
        return {(*row["antecedent"], *row["consequent"]): row["rule_id"] for row in found}

    few, many = ids(db, ["Bé"]), ids(duck, ["Bé", "ABé", "A"])
    assert few.items() <= many.items()
    assert len(set(many.values())) == len(many)


def test_long_form_has_a_row_per_item(db):
    baskets = stored_baskets(db, ["ab", "ab", "a"])
    rules = rows_of(sqlmine.find_rules(baskets, min_count=2, min_confidence=1, long=True))
    assert [(row["side"], row["item"], row["count"]) for row in rules] == [
        ("antecedent", "b", 2),
        ("consequent", "a", 2),
    ]
    itemsets = rows_of(sqlmine.find_itemsets(baskets, min_count=2, long=True))
    assert [(row["item"], row["size"]) for row in itemsets] == [("a", 1), ("b", 1), ("a", 2), ("b", 2)]
    assert len({row["itemset_id"] for row in itemsets}) == 3


@pytest.mark.parametrize(
    ("name", "min_count", "itemsets", "total"),
    [
        ("chess", 2000, 166_580, 364_433_245),
        ("mushroom", 813, 574_431, 578_184_444),
        ("connect", 60_802, 27_127, 1_688_170_491),
        ("retail", 89, 7_589, 1_859_296),
        ("retail", 9, 240_852, 5_779_263),
        ("T10I4D100K", 25, 96_959, 9_915_799),
    ],
)
def test_published_itemsets(duck, name, min_count, itemsets, total):
    found = sqlmine.find_itemsets(sqlmine.Baskets(duck, public(f"{name}.dat.gz")), min_count=min_count)
    assert (len(found), found.to_arrow()["count"].to_numpy().sum()) == (itemsets, total)


@pytest.mark.parametrize(
    ("support", "confidence", "rules"), [(0.001, 0.5, 5668), (0.001, 0.8, 410), (0.006, 0.25, 463)]
)
def test_groceries_as_arules_counts_them(duck, support, confidence, rules):
    baskets = sqlmine.Baskets(duck, public("groceries.csv"), layout="lines")
    found = rules_of(sqlmine.find_rules(baskets, min_support=support, min_confidence=confidence))
    assert len(found) == rules
    if rules == 5668:
        honey = found[("honey",), ("whole milk",)]
        assert (honey["confidence"], honey["lift"]) == pytest.approx((0.733333, 2.870009), abs=1e-6)


@pytest.mark.parametrize(
    ("where", "min_count", "expected"), [(None, 259, (25_900, 1087, 359)), ("Quantity > 0", 208, (20_728, 1840, 775))]
)
def test_online_retail(duck, where, min_count, expected):
    baskets = sqlmine.Baskets(duck, public("online-retail"), basket="InvoiceNo", item="StockCode", where=where)
    itemsets = sqlmine.find_itemsets(baskets, min_count=min_count)
    assert (itemsets.baskets, len(itemsets), len(sqlmine.find_rules(baskets, min_count=min_count))) == expected


@pytest.mark.parametrize("name", ["groceries.csv", "chess.dat.gz"])
def test_a_chosen_threshold_is_named_and_gives_a_usable_result(duck, said, name):
    baskets = sqlmine.Baskets(duck, public(name), layout="lines")
    chosen = sqlmine.find_itemsets(baskets)
    assert f"--min-count {chosen.min_count} " in said.text
    assert 1000 < len(chosen) < 500_000
    assert chosen.to_arrow() == sqlmine.find_itemsets(baskets, min_count=chosen.min_count).to_arrow()
