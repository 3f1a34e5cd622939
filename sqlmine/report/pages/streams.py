"""The page for a stream's counts."""

from sqlmine.report.pages.charts import intervals
from sqlmine.report.pages.parts import Page, Section, listing, shortened
from sqlmine.streams.result import StreamCounts


def stream_page(counts: StreamCounts) -> Page:
    rows = [
        {
            "name": shortened(" + ".join(map(str, row["items"]))),
            "low": row["count_low"],
            "value": (row["count_low"] + row["count_high"]) / 2,
            "high": row["count_high"],
        }
        for row in counts.head(20)
    ]
    how = "These counts are exact." if counts.is_verified else "Each true count lies within its bar."
    return Page(
        "Frequent in the stream",
        f"Nothing that reaches {counts.min_support * 100:g}% of the window is missing from these {len(counts):,}."
        if rows
        else "Nothing is frequent in this window.",
        {"baskets seen": counts.seen, "in the window": counts.total, "itemsets": len(counts)},
        [Section("The commonest", how, chart=intervals(rows, "baskets", ",.0f")), listing(counts, "Itemsets")]
        if rows
        else [],
        {"window": counts.window, "error": counts.error, "counters": counts.counters},
    )
