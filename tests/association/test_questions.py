"""Customers, revenue, names, taxonomies, segments, changes, evidence and gaps, against plain Python."""

import random
from fractions import Fraction

import numpy as np
import pyarrow.parquet
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

import sqlmine
from tests.association.oracle import LECTURE, as_lines, itemsets_of, stored_baskets, true_itemsets, true_rules
from tests.association.test_significance import noise, planted
from tests.helpers import FIXTURES, cli, rows_of, store


def sides(row):
    return tuple(row["antecedent"]), tuple(row["consequent"])


def test_customers_and_revenue(db, said):
    draw = random.Random(1)
    baskets = [(draw.choice([*range(8), None]), draw.choices("abc", k=4)) for _ in range(30)] + [(9, ["x", "y"])] * 9
    lines = as_lines([items for _, items in baskets])
    lines |= {"who": [baskets[b][0] for b in lines["basket"]], "paid": [draw.randint(1, 9) / 4 for _ in lines["item"]]}
    found = sqlmine.find_rules(sqlmine.Baskets(db, store(db, "paid", lines)), min_count=5, customer="who", value="paid")
    assert set(map(sides, rows_of(found))) == {
        rule for rule in true_rules([i for _, i in baskets], 5) if rule[0] < ("x",)
    }
    for row in rows_of(found):
        items = {*row["antecedent"], *row["consequent"]}
        holding = [b for b, (_, held) in enumerate(baskets) if items <= set(held)]
        assert row["customers"] == len({baskets[b][0] for b in holding} - {None})
        assert row["revenue"] == sum(
            p for b, i, _, p in zip(*lines.values(), strict=True) if b in holding and i in items
        )
    assert "Withheld 2 rules" in said.text
    assert not any(row["antecedent"] == ["x"] for row in found.leading)


def test_names_stand_beside_their_codes(db, tmp_path):
    (tmp_path / "names.csv").write_text("code,brand,product name\n10,x,Zest\n9,y,Yeast\n9,y,Yeast\n")
    found = sqlmine.find_itemsets(stored_baskets(db, [[10, 9, 11]]), min_count=1, names=tmp_path / "names.csv")
    assert len(found) == 7
    assert {name: rows_of(found)[-1][name] for name in ("items", "names")} == {
        "items": [9, 10, 11],
        "names": ["Yeast", "Zest", "11"],
    }


def test_a_lookup_is_a_source_too(duck):
    store(duck, "products", {"item": ["A"], "name": ["Apple"]})
    found = sqlmine.find_rules(stored_baskets(duck, LECTURE), min_count=5, names="products", long=True)
    assert {(row["item"], row["name"]) for row in rows_of(found)} == {("A", "Apple"), ("B", "B"), ("C", "C")}
    with pytest.raises(sqlmine.InputError, match="never changed"):
        found.save("products", replace=True)


@pytest.mark.parametrize("taxonomy", ["category,department", "tree"])
def test_taxonomy_mines_across_levels_without_trivial_itemsets(db, taxonomy):
    above = {
        "A": ("fruit", "fresh"),
        "B": ("fruit", "fresh"),
        "C": ("veg", "fresh"),
        "D": ("tins", "dry"),
        "E": (None, "dry"),
    }
    lines = as_lines(LECTURE)
    groups = {name: [above[item][i] for item in lines["item"]] for i, name in enumerate(("category", "department"))}
    store(db, "tree", {"item": lines["item"], **groups})
    found = sqlmine.find_itemsets(
        sqlmine.Baskets(db, store(db, "grouped", lines | groups)), min_count=3, taxonomy=taxonomy
    )
    chains = {i: [i, *([f"category={c}"] if c else []), f"department={d}"] for i, (c, d) in above.items()}
    expected = true_itemsets([[label for item in basket for label in chains[item]] for basket in LECTURE], 3)
    assert itemsets_of(found) == {
        itemset: count
        for itemset, count in expected.items()
        if all(len({*itemset} & {*c}) < 2 for c in chains.values())
    }


def test_each_segment_is_mined_as_if_alone(db, duck):
    shops = {"north": planted(noise(1, 300, 19), 0, 1, 0.9), "south": [[0, 1, 2], [1, 2], [0, 2], [3]]}
    lines = as_lines([basket for baskets in shops.values() for basket in baskets])
    lines["shop"] = ["north" if basket < 300 else "south" for basket in lines["basket"]]
    options = {"min_support": 0.16, "max_size": 3, "min_confidence": 0.6}
    found = rows_of(sqlmine.find_rules(sqlmine.Baskets(db, store(db, "shops", lines)), per="shop", **options))
    for shop, baskets in shops.items():
        alone = rows_of(sqlmine.find_rules(stored_baskets(duck, baskets), **options))
        ours = [{**row, "q_value": None} for row in found if row["shop"] == shop]
        assert ours == [{**row, "shop": shop, "q_value": None} for row in alone] != []


def test_top_of_each_segment_of_an_expression(duck):
    found = sqlmine.find_itemsets(stored_baskets(duck, LECTURE), per="mod(basket, 2)", top=1, min_count=1)
    assert [(row["segment"], row["items"], row["support"]) for row in rows_of(found)] == [
        (0, ["B"], 1),
        (1, ["A"], 0.8),
    ]


def test_compare_finds_a_planted_change_with_exact_counts(db):
    before, after = noise(1, 2500, 20), planted(noise(2, 2000, 20), 0, 1, 0.95)
    found = sqlmine.compare_rules(
        stored_baskets(db, before + after), before="basket < 2500", min_count=520, min_confidence=0.5, max_size=2
    )
    row = next(row for row in rows_of(found) if sides(row) == ((0,), (1,)))
    (held_before, both_before), (held_after, both_after) = (
        [sum(set(items) <= set(basket) for basket in side) for items in ([0], [0, 1])] for side in (before, after)
    )
    assert both_before < 520
    assert (row["direction"], row["measure"], row["count_before"], row["count_after"]) == (
        "rose",
        "confidence",
        both_before,
        both_after,
    )
    interval = confint_proportions_2indep(both_after, held_after, both_before, held_before, method="newcomb")
    assert (row["change_low"], row["change_high"]) == pytest.approx(interval)


def test_random_halves_show_no_change_and_every_rule_can_be_listed(duck):
    baskets = planted(noise(3, 1500, 20), 0, 1, 0.6)
    options = {"before": "basket % 2 = 0", "min_support": 0.15, "min_confidence": 0.5, "max_size": 2}
    assert len(sqlmine.compare_rules(stored_baskets(duck, baskets), **options)) == 0
    listed = rows_of(sqlmine.compare_rules(stored_baskets(duck, baskets), unchanged=True, **options))
    halves = [true_rules(baskets[i::2], 113, Fraction(1, 2), max_size=2) for i in (0, 1)]
    assert sorted(map(sides, listed)) == sorted({*halves[0], *halves[1]}) != []


@pytest.mark.parametrize(
    ("after", "message"), [("basket < 7", "both --before and --after"), ("basket > 99", "No basket")]
)
def test_compare_needs_two_separate_sides(duck, after, message):
    with pytest.raises(sqlmine.InputError, match=message):
        sqlmine.compare_rules(stored_baskets(duck, LECTURE), before="basket < 5", after=after)


def test_why_shows_the_table_the_bands_and_a_query_that_agrees(db):
    found = sqlmine.explain_rule(stored_baskets(db, LECTURE), antecedent="A,B", consequent="E")
    assert found.counts == (3, 2, 1, 4)
    assert [(row["size_from"], row["baskets"], row["count"]) for row in rows_of(found)] == [(2, 9, 2), (4, 1, 1)]
    assert found.examples == [(0,), (2,), (7,)]
    assert db.home.fetch(found.query) == [(3,)]


def test_gaps_of_baskets_and_of_customers(db):
    lines = as_lines(LECTURE)
    baskets = sqlmine.Baskets(db, store(db, "visits", lines | {"who": [f"c{b // 3}" for b in lines["basket"]]}))
    assert rows_of(sqlmine.find_gaps(baskets, antecedent="A,B", consequent="E")) == [{"basket": 6}, {"basket": 8}]
    assert rows_of(sqlmine.find_gaps(baskets, antecedent="A", consequent="E", customer="who")) == [
        {"who": "c1", "baskets": 2}
    ]


@pytest.mark.parametrize("long", [False, True])
def test_gaps_of_saved_rules(duck, long):
    baskets = stored_baskets(duck, LECTURE)
    sqlmine.find_rules(baskets, min_count=2, long=long).save("offers")
    expected = {
        (rule["rule_id"], number)
        for rule in rows_of(sqlmine.find_rules(baskets, min_count=2))
        for number, basket in enumerate(LECTURE)
        if set(rule["antecedent"]) <= set(basket) and not set(rule["consequent"]) <= set(basket)
    }
    assert {tuple(row.values()) for row in rows_of(sqlmine.find_gaps(baskets, rules="offers"))} == expected


def test_the_terminal_leads_with_findings_and_counts_the_rest(duck, tmp_path):

    pyarrow.parquet.write_table(pyarrow.table(as_lines(planted(noise(5), 0, 1, 0.6))), tmp_path / "lines.parquet")
    done = cli("rules", tmp_path / "lines.parquet", "--min-count", 200, "--max-size", 3, "--min-confidence", 0.3)
    assert sorted(line.split()[0] for line in done.out.splitlines()[2:4]) == ["{0}", "{1}"]
    assert "2 are significant (q ≤ 0.05) and not redundant" in done.out
    why = cli("why", FIXTURES / "lecture_baskets.csv", "--antecedent", "A", "--consequent", "B").out
    assert "Confidence 0.625" in why
    assert "confirms the count of 5" in why


def test_a_line_is_only_in_the_groups_of_its_own_row(duck):
    store(duck, "moved", {"basket": [1, 2, 3], "item": ["x"] * 3, "cat": list("AAB")})
    found = sqlmine.find_itemsets(sqlmine.Baskets(duck, "moved"), min_count=1, taxonomy="cat")
    assert itemsets_of(found) == {("x",): 3, ("cat=A",): 2, ("cat=B",): 1}


@pytest.mark.parametrize("column", ["confidence", "Store (id)"])
def test_top_reaches_into_a_small_segment_of_any_name(duck, column):
    lines = as_lines(["ab"] * 1200 + ["cd"] * 4)
    store(duck, "stores", lines | {column: ["N" if basket < 1200 else "S" for basket in lines["basket"]]})
    found = rows_of(sqlmine.find_rules(sqlmine.Baskets(duck, "stores"), per=column, top=2))
    assert [(next(iter(row.values())), row["confidence"]) for row in found] == [("N", 1), ("N", 1), ("S", 1), ("S", 1)]


def test_a_number_is_the_same_item_in_any_type(db, duck):
    store(db, "codes", {"code": [10, 2], "name": ["ten", "two"]})
    floats = sqlmine.find_rules(stored_baskets(db, [[10.0, 2.5]]), min_count=1, names="codes", consequent=10)
    (as_text,) = rows_of(sqlmine.find_rules(stored_baskets(duck, [["10", "2.5"]]), min_count=1, consequent="10"))
    assert [(row["rule_id"], row["consequent_names"]) for row in rows_of(floats)] == [(as_text["rule_id"], ["ten"])]


def test_gaps_read_rules_from_files_and_refuse_those_that_they_would_misapply(duck, tmp_path):
    lines = as_lines(LECTURE)
    baskets = sqlmine.Baskets(
        duck, store(duck, "grouped", lines | {"cat": ["x" if i < "C" else "y" for i in lines["item"]]})
    )
    rules = sqlmine.find_rules(baskets, min_count=2)
    for suffix in ("csv", "json", "parquet"):
        rules.export(tmp_path / f"rules.{suffix}")
        assert rows_of(sqlmine.find_gaps(baskets, rules=tmp_path / f"rules.{suffix}")) == rows_of(
            sqlmine.find_gaps(baskets, rules=rules)
        )
    for option, message in (("taxonomy", "--taxonomy"), ("per", "one cat each")):
        with pytest.raises(sqlmine.InputError, match=message):
            sqlmine.find_gaps(baskets, rules=sqlmine.find_rules(baskets, min_count=2, **{option: "cat"}))


def test_the_leading_rules_follow_the_chosen_measure(duck):
    baskets = [[2 * pair, 2 * pair + 1] for pair in range(70) for _ in range(20 + pair)]
    found = sqlmine.find_rules(stored_baskets(duck, baskets), min_count=np.int64(20), max_size=np.int64(2), by="lift")
    assert found.leading[0]["count"] == 20


@pytest.mark.parametrize("name", ["rules.json", "rules.csv", "rules.parquet"])
def test_a_file_of_no_rules_has_no_gaps(duck, tmp_path, name):
    baskets = stored_baskets(duck, LECTURE)
    sqlmine.find_rules(baskets, min_count=99).export(tmp_path / name)
    assert len(sqlmine.find_gaps(baskets, rules=str(tmp_path / name))) == 0


@pytest.mark.parametrize("find", [sqlmine.find_itemsets, sqlmine.find_rules])
def test_a_threshold_that_no_segment_meets_is_named_as_the_cause(duck, said, find):
    assert not len(find(stored_baskets(duck, LECTURE), min_count=6, per="mod(basket, 2)"))
    assert "for each value of --per" in said.text
