"""The page for itemsets."""

from sqlmine.association.itemsets import Itemsets
from sqlmine.report.pages.charts import bars
from sqlmine.report.pages.mined import FINDINGS, fetch_rows, funnel_section, network_section, percent
from sqlmine.report.pages.network import item_network
from sqlmine.report.pages.parts import Page, Section, in_words, listing, plain_page
from sqlmine.wording import counted


def itemsets_page(itemsets: Itemsets) -> Page:
    if "item" in itemsets.columns:
        return plain_page(itemsets)
    together = fetch_rows(itemsets, "report/longer_itemsets", order=itemsets.order, count=100)
    rows = [{**row, "items": row.get("names", row["items"])} for row in together or itemsets.head(100)]
    sentences = [
        f"{in_words(row['items'])}: {counted(row['count'], 'basket')}, or {percent(row['support'])}."
        for row in rows[:FINDINGS]
    ]
    counts = {" + ".join(map(str, row["items"])): row["count"] for row in reversed(rows[:15])}
    network = item_network((*map(str, row["items"]), row["count"]) for row in rows if row["size"] == 2)  # type: ignore[misc]
    return Page(
        "Frequent itemsets",
        f"{len(itemsets):,} sets of items are each in at least {counted(itemsets.min_count, 'basket')}."
        if rows
        else "Nothing is frequent at this threshold.",
        {"baskets": itemsets.baskets, "itemsets": len(itemsets)},
        [
            Section(
                "Most often together", "Common items meet often by chance alone: rules tell which do not.", sentences
            ),
            Section("The commonest", chart=bars(dict(reversed(counts.items())), "baskets")),
            funnel_section(itemsets),
            network_section("Items that meet", "From the commonest pairs.", network),
            listing(itemsets, "Itemsets"),
        ]
        if rows
        else [funnel_section(itemsets)],
        {"min count": itemsets.min_count},
    )
