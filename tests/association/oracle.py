"""Itemsets and rules by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import sqlmine
from tests.helpers import rows_of, store

LECTURE = ["ABE", "BD", "ABE", "AC", "BC", "AC", "AB", "ABCE", "ABC", "ACE"]


def as_lines(baskets):
    return {
        "basket": [number for number, basket in enumerate(baskets) for _ in basket],
        "item": [item for basket in baskets for item in basket],
    }


def stored_baskets(db, baskets, name="lines"):
    return sqlmine.Baskets(db, store(db, name, as_lines(baskets)))


def subsets(items, sizes=None):
    items = sorted(set(items))
    return (subset for size in sizes or range(1, len(items) + 1) for subset in combinations(items, size))


def true_itemsets(baskets, min_count, max_size=None):
    sizes = max_size and range(1, max_size + 1)
    counts = Counter(subset for basket in baskets for subset in subsets(basket, sizes))
    return {itemset: count for itemset, count in counts.items() if count >= min_count}


def true_rules(baskets, min_count, min_confidence=Fraction(1, 2), max_consequent=1, max_size=None):
    counts, n, rules = true_itemsets(baskets, min_count, max_size), len(baskets), {}
    for itemset, both in counts.items():
        for consequent in subsets(itemset, range(1, max_consequent + 1)):
            antecedent = tuple(item for item in itemset if item not in consequent)
            if antecedent and (confidence := Fraction(both, counts[antecedent])) >= min_confidence:
                base = Fraction(counts[consequent], n)
                rules[antecedent, consequent] = {
                    "count": both,
                    "support": both / n,
                    "confidence": float(confidence),
                    "lift": float(confidence / base),
                    "leverage": float(Fraction(both, n) - Fraction(counts[antecedent], n) * base),
                    "conviction": None if confidence == 1 else float((1 - base) / (1 - confidence)),
                }
    return rules


def itemsets_of(result):
    rows = rows_of(result)
    found = {tuple(row["items"]): row["count"] for row in rows}
    assert len(found) == len(rows) == len(result)
    return found


def rules_of(result, measures=("count", "support", "confidence", "lift", "leverage", "conviction")):
    rows = rows_of(result)
    found = {(tuple(r["antecedent"]), tuple(r["consequent"])): {m: r[m] for m in measures} for r in rows}
    assert len(found) == len(rows) == len(result)
    return found
