"""Exact counts by brute force, and the guarantee that a stream's report must keep."""

import itertools
import random
from collections import Counter
from fractions import Fraction

from tests.helpers import rows_of


def exact_counts(baskets, max_size=1, weights=None):
    counts = Counter()
    for basket, weight in zip(baskets, weights or [1] * len(baskets), strict=True):
        for size in range(1, max_size + 1):
            for items in itertools.combinations(sorted(set(basket)), size):
                counts[items] += weight
    return counts


def bounds_of(result):
    return {tuple(row["items"]): (row["count_low"], row["count_high"]) for row in rows_of(result)}


def check_guarantee(result, baskets, weights=None):
    truth, found = exact_counts(baskets, result.max_size, weights), bounds_of(result)
    total, fuzz = (sum(weights), 1e-9) if weights else (len(baskets), 0)
    support, error = Fraction(str(result.min_support)), Fraction(str(result.error))
    assert abs(result.total - total) <= fuzz
    assert {items for items, count in truth.items() if count >= support * total + fuzz and count} <= set(found)
    for items, (low, high) in found.items():
        assert low - fuzz <= truth[items] <= high + fuzz
        assert truth[items] >= support * total * (1 if result.is_verified else 1 - error) - fuzz
        assert high - low <= (0 if result.is_verified else support * error * total) + fuzz


def hostile_baskets(seed, count, longest, order):
    """A few items near any threshold among many rare ones, in an order that wears counters down."""
    draw = random.Random(seed)
    baskets = [
        [f"i{int(draw.paretovariate(0.7))}" if draw.random() < 0.6 else f"r{draw.randrange(5000)}" for _ in range(size)]
        for size in (draw.randint(1, longest) for _ in range(count))
    ]
    counts = exact_counts(baskets)
    keys = {
        "shuffled": lambda basket: 0,
        "common first": lambda basket: -counts[(basket[0],)],
        "common last": lambda basket: counts[(basket[0],)],
        "short first": len,
        "long first": lambda basket: -len(basket),
    }
    return sorted(baskets, key=keys[order])


ORDERS = ["shuffled", "common first", "common last", "short first", "long first"]


def long_columns(baskets, times=None):
    lines = [(number, item) for number, basket in enumerate(baskets) for item in basket]
    columns = {"basket": [number for number, _ in lines], "item": [item for _, item in lines]}
    return columns | ({"at": [times[number] for number, _ in lines]} if times else {})
