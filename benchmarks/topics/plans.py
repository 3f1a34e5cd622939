"""Itemsets on shapes that nothing was tuned to: `auto` beside the best forced plan, and beside pyfim."""

from functools import partial

from benchmarks.harness import SEED, database, heading, measure, report
from benchmarks.receipts import receipts
from benchmarks.topics.itemsets import ours, pyfim

PLANS = [
    ("okbaskets", "bitmap"),
    ("counters", "bitmap"),
    ("buckets", "bitmap"),
    ("bitmaps", "bitmap"),
    ("counters", "join"),
]
SOME = f"SELECT * FROM receipts.sales WHERE hash(basket, {SEED}) % 5 = 0"  # about 3M lines
SHAPES = {
    "1,000 lines": ("SELECT * FROM receipts.real LIMIT 1000", 8),
    "text keys": (f"SELECT 'order ' || basket AS basket, 'product ' || item AS item FROM ({SOME})", 100),
    "shuffled rows": (f"{SOME} ORDER BY hash(basket, item)", 100),
    "one item in every basket": (f"{SOME} UNION ALL SELECT DISTINCT basket, 0 FROM ({SOME})", 100),
    "five giant baskets": (
        f"{SOME} UNION ALL SELECT -range - 1, item FROM range(5), "
        f"(FROM ({SOME}) SELECT item GROUP BY 1 HAVING count(*) > 200)",
        100,
    ),
    "many tiny baskets": (f"SELECT DISTINCT basket * 8 + hash(basket, item) % 8 AS basket, item FROM ({SOME})", 20),
    "40 items, dense": (
        "SELECT b.range AS basket, i.range AS item FROM range(200000) b, range(40) i WHERE hash(hash(b, i)) % 5 < 2",
        4000,
    ),
}


def build(connection, select):
    connection.execute(f"ATTACH '{receipts()}' AS receipts (READ_ONLY); CREATE TABLE lines AS {select}")


def auto_beside_forced(mine, work):
    """On a server. `mine(**plan)` gives a Timing."""
    auto = mine()
    forced = {plan: mine(pairs=plan[0], levels=plan[1]) for plan in PLANS if "bitmaps" not in plan}
    assert {timing.answer for timing in forced.values()} == {auto.answer}
    plan, best = min(forced.items(), key=lambda timed: timed[1].seconds)
    report(
        f"{work}, the automatic plan",
        min(auto, mine(), key=lambda t: t.seconds),
        "--pairs {} --levels {}".format(*plan),
        best,
    )


def main():
    rows = []
    heading("Itemsets of other shapes")
    for number, (shape, (select, count)) in enumerate(SHAPES.items()):
        path = database(f"shape_{number}", partial(build, select=select))
        auto, peer = measure(ours, path, "lines", count), measure(pyfim, path, "lines", count, "eclat")
        assert auto.answer == peer.answer
        report(f"{shape}, count {count}: {auto.answer:,} itemsets", auto, "pyfim eclat", peer)
        # Bitmaps of all pairs, and plain joins of dense baskets, would take minutes.
        is_dense = shape.endswith("dense")
        plans = [plan for plan in PLANS if ("join" if is_dense else "bitmaps") not in plan]
        forced = {plan: measure(ours, path, "lines", count, pairs=plan[0], levels=plan[1], repeats=1) for plan in plans}
        rows.append((shape, auto, *min(forced.items(), key=lambda timed: timed[1].seconds)))
    heading("The automatic plan")
    for shape, auto, plan, best in rows:
        report(shape, auto, "--pairs {} --levels {}".format(*plan), best)
