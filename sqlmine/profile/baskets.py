"""The sizes of baskets, what would distort mining them, and what each threshold would keep."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from sqlmine.engine.values import Table
from sqlmine.profile.findings import Finding, flag, share
from sqlmine.sources.baskets import Lines
from sqlmine.wording import counted

SUPPORTS = ("0.1", "0.05", "0.02", "0.01", "0.005", "0.001")
MOST_PAIR_VISITS = 50_000_000  # pairs are counted down to the threshold at which the baskets hold more of them
NEARLY_EVERY = 0.9
FEWEST_BASKETS = 10  # to say that an item is in nearly all
MOST_NAMED = 20


class Threshold(NamedTuple):
    support: float
    min_count: int
    items: int
    pairs: int | None  # None where counting them would be a job of its own


@dataclass
class BasketSummary:
    baskets: int
    items: int
    sizes: dict[int, int]  # the baskets with each number of different items, smallest first
    giant_size: int  # a basket with more items is a giant
    thresholds: list[Threshold]

    def size_at(self, quantile: float) -> int:
        below = itertools.accumulate(self.sizes.values())
        return next((s for s, count in zip(self.sizes, below, strict=True) if count >= quantile * self.baskets), 0)


def profile_baskets(lines: Lines) -> tuple[BasketSummary, list[Finding]]:
    run = lines.run
    distinct = run.store("profile/distinct_lines", lines=lines.sql, key=lines.key)
    by_size = [tuple(map(int, row)) for row in run.fetch("profile/sizes", lines=distinct, key=lines.key)]
    sizes = {size: baskets for size, baskets, _ in by_size}
    if empty := lines.baskets - sum(sizes.values()):
        sizes = {0: empty, **sizes}
    repeats = sum(repeats for *_, repeats in by_size)
    supports = {math.ceil(Fraction(support) * lines.baskets): float(support) for support in reversed(SUPPORTS)}
    counts = sorted(supports, reverse=True)
    items = run.store("profile/items", lines=distinct, counts=counts)
    lines.say_what_was_read(items.rows, distinct.rows + repeats, repeats)
    kept = _kept(lines, distinct, items, counts) if lines.baskets else []
    summary = BasketSummary(lines.baskets, items.rows, sizes, 0, [Threshold(supports[c], c, *k) for c, k in kept])
    summary.giant_size = max(20, 10 * summary.size_at(0.5), 4 * summary.size_at(0.9) if lines.baskets >= 20 else 0)
    return summary, [
        *_giants(lines, distinct, summary),
        *_repeats(lines, distinct, repeats),
        *_everywhere(lines, items),
    ]


def _kept(lines: Lines, distinct: Table, items: Table, counts: list[int]) -> list[tuple[int, tuple[int, int | None]]]:
    run, levels = lines.run, list(range(len(counts), 0, -1))
    common = run.store("profile/common_lines", lines=distinct, items=items, key=lines.key)
    found = list(map(int, run.fetch_one("profile/kept_items", lines=common, items=items, key=lines.key, levels=levels)))
    affordable = sum(visits <= MOST_PAIR_VISITS for visits in found[len(counts) :])
    pairs: list[int | None] = [None] * len(counts)
    if affordable:
        context = {"lines": common, "key": lines.key, "counts": counts[:affordable], "met": levels[affordable - 1]}
        pairs[:affordable] = run.fetch_one("profile/kept_pairs", **context)
    return list(zip(counts, zip(found[: len(counts)], pairs, strict=True), strict=True))


def _giants(lines: Lines, distinct: Table, summary: BasketSummary) -> Iterator[Finding]:
    sizes = {size: baskets for size, baskets in summary.sizes.items() if size > summary.giant_size}
    if not sizes:
        return
    context = {"lines": distinct, "key": lines.key, "size": summary.giant_size, "rows": 1}
    largest = lines.run.fetch("profile/giants", **context)
    size, *key = largest[0]
    pairs = {size: baskets * size * (size - 1) for size, baskets in summary.sizes.items()}
    detail = (
        f"{counted(sum(sizes.values()), 'basket')} with over {summary.giant_size:,} items, against a median of "
        f"{summary.size_at(0.5):,}, with {share(sum(map(pairs.__getitem__, sizes)), sum(pairs.values()))} of all pairs"
    )
    fix = f"--max-basket-size {summary.giant_size}"
    example = f"{', '.join(map(str, key))} has {size:,} items"
    yield Finding(", ".join(lines.key_names), "giant baskets", sum(sizes.values()), example, detail, fix)


def _repeats(lines: Lines, distinct: Table, repeats: int) -> Iterator[Finding]:
    if repeats:
        times, item, *key = lines.run.fetch_one("profile/most_repeated", lines=distinct, key=lines.key)
        example = f"{', '.join(map(str, key))} lists {item} {times:,} times"
        fix = "none needed: mining counts an item once in a basket"
        yield Finding(_item_name(lines), "repeated lines", repeats, example, "a basket lists an item again", fix)


def _everywhere(lines: Lines, items: Table) -> Iterator[Finding]:
    if lines.baskets < FEWEST_BASKETS:
        return
    context = {"items": items, "min_count": math.ceil(NEARLY_EVERY * lines.baskets), "rows": MOST_NAMED}
    for item, baskets in lines.run.fetch("profile/common_items", **context):
        detail = f"it is in {share(baskets, lines.baskets)} of the baskets, so any rule can predict it"
        yield Finding(
            _item_name(lines), "in nearly every basket", baskets, str(item), detail, flag("--exclude", str(item))
        )


def _item_name(lines: Lines) -> str:
    values = lines.reading.layout.values
    return values[0].name if len(values) == 1 else "item"
