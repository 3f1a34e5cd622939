"""Adding one day to 99, beside mining all 100 in full."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.harness import database, heading, measure, report, timed
from benchmarks.receipts import receipts


def deal(connection, days):
    connection.execute(f"""
        ATTACH '{receipts()}' AS receipts (READ_ONLY);
        CREATE TABLE sales AS
        SELECT basket, item, DATE '2026-01-01' + CAST(hash(basket) % 100 AS INTEGER) AS day
        FROM receipts.sales
        WHERE hash(basket) % 100 < {days}
        ORDER BY day, basket""")


def mine(path, find, min_count, state=None, earlier_state=None):
    if earlier_state:
        shutil.copy(earlier_state, state)
    import sqlmine.association.rules

    find, increments = getattr(sqlmine, find), {"state": state, "time": "day"} if state else {}
    with sqlmine.connect(path) as db, timed() as timing:
        timing.answer = len(find(sqlmine.Baskets(db, "sales"), min_count=min_count, **increments))
    return timing


def main():
    yesterday, today = (database(f"daily_{days}", lambda c, days=days: deal(c, days)) for days in (99, 100))
    heading("Incremental")
    for count in (1500, 150):
        with tempfile.TemporaryDirectory() as folder:
            earlier, state = Path(folder, "earlier"), Path(folder, "state")
            built = measure(mine, yesterday, "find_itemsets", count, earlier, repeats=1)
            for noun in ("itemsets", "rules"):
                full = measure(mine, today, f"find_{noun}", count)
                nightly = measure(mine, today, f"find_{noun}", count, state, earlier)
                assert nightly.answer == full.answer
                report(f"sales, count {count}: {noun}, adding day 100", nightly, "a full run", full)
                if noun == "itemsets":
                    report(f"sales, count {count}: building the state", built, "a full run", full)
