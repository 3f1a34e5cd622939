"""Pages for recommendations, and for how well they do."""

from sqlmine.recommend.answers import Recommendations
from sqlmine.recommend.evaluation import verdicts
from sqlmine.report.pages.charts import bars
from sqlmine.report.pages.parts import Page, Section, listing, plain_page
from sqlmine.wording import counted

MEASURES = {
    "rmse": ("Error of ratings", "RMSE. Lower is better.", ".3f"),
    "precision": ("Precision", "The share of recommendations that the user went on to want.", ".1%"),
    "recall": ("Recall", "The share of what the user went on to want that was recommended.", ".1%"),
    "ndcg": ("NDCG", "Like precision, but a hit counts more near the top.", ".3f"),
    "coverage": ("Coverage", "The share of items that anyone was recommended.", ".1%"),
}


def recommendations_page(result: Recommendations) -> Page:
    if qualities := result.qualities:
        sections = [
            Section(title, note, chart=bars(values, measure, format, marked=qualities[0].method), is_wide=False)
            for measure, (title, note, format) in MEASURES.items()
            if (values := {q.method: getattr(q, measure) for q in qualities if getattr(q, measure) is not None})
        ]
        return Page(
            "Recommendations on held-out rows",
            " ".join(verdicts(qualities)),
            sections=[*sections, listing(result, "Figures")],
        )
    if "rank" not in result.columns or not len(result):
        return plain_page(result)
    rows = result.fetch("report/most_recommended")
    return Page(
        "Recommendations",
        f"{counted(len(result), 'recommendation')}. To see how good they are, run this with --evaluate.",
        sections=[
            Section("Most often recommended", chart=bars({str(item): users for item, users in rows}, "users")),
            listing(result, "For each user"),
        ],
    )
