"""The page for one rule's evidence."""

from sqlmine.association.why import Explanation
from sqlmine.report.pages.charts import BLUE, GREY
from sqlmine.report.pages.mined import paired_bars
from sqlmine.report.pages.parts import Page, Section, grid_of, in_words


def explanation_page(found: Explanation) -> Page:
    bands = found.head(len(found))
    rows = [
        {"size": f"{band['size_from']} to {band['size_to']} items", "kind": kind, "baskets": band[column]}
        for band in bands
        for kind, column in (("seen", "count"), ("expected by chance", "expected"))
    ]
    both, left_only, right_only, neither = found.counts
    table = [("with the antecedent", both, left_only), ("without it", right_only, neither)]
    expected = sum(band["expected"] for band in bands)
    return Page(
        f"{in_words(found.antecedent)} ⇒ {in_words(found.consequent)}",
        f"{both:,} baskets hold both sides, where baskets of like size would give {expected:,.0f} by chance.",
        sections=[
            Section(
                "By basket size", chart=paired_bars(rows, "size", {"seen": BLUE, "expected by chance": GREY}, "baskets")
            ),
            Section(
                "Baskets",
                grid=grid_of(
                    [dict(zip(("baskets", "with the consequent", "without it"), row, strict=True)) for row in table]
                ),
            ),
        ],
    )
