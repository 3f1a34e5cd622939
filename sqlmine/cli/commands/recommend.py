from typing import Any

import click

from sqlmine.cli.options import OptionGroup, choice, connection, option, output, switch
from sqlmine.cli.source_options import reading

recommending = OptionGroup(
    option("--user", "COLUMN", "The column of users. Default: user."),
    option("--item", "COLUMN", "The column of items. Default: item."),
    option("--rating", "COLUMN", "The column of ratings. Without it, rows are purchases."),
    option("--time", "COLUMN", "When each row happened: fresh items gain, and the latest rows are held out."),
    choice("--method", "neighbours clusters rules", "How to recommend. Default: neighbours."),
    option("--top", "N", "How many items for each user. Default: 10.", type=int),
    switch("--repeats", "Also recommend items that a user already has."),
    option("--users", "TABLE", "Recommend only for the users in this table or file, new ones too."),
    option("--cart", "ITEMS", "Complete one basket of these items.", multiple=True),
    option("--score", "PAIRS", "Predict the rating of each user and item in this table or file."),
    switch("--evaluate", "Measure the method on held-out rows, beside baselines."),
    option("--holdout", "SHARE", "The share of rows to hold out. Default: 0.2."),
    option("--holdout-where", "SQL", "Hold out the rows that meet this condition instead."),
    option("--neighbours", "N", "Neighbours kept for each item. Default: 10 to 50, by the data's size.", type=int),
    option("--k", "N", "With clusters: how many of people, and of items. Default: 8.", type=int),
    choice("--clusters", "users items", "With clusters: give this clustering instead of recommendations."),
    option("--basket", "COLUMN", "With rules: mine these baskets instead of whole histories."),
    option("--min-count", "N", "With rules: the fewest baskets behind a rule. Default: chosen.", type=int),
    option("--min-confidence", "SHARE", "With rules: the least confidence. Default: 0.05."),
    option("--seed", "N", "For the hold-out and the first clusters. Default: 0.", type=int),
)


@connection
@output
@reading
@recommending
@click.command()
@click.argument("source")
def recommend(source: str, **values: Any) -> None:
    """Recommend items from ratings or purchases, or measure how well that goes."""
    from sqlmine.cli.delivery import deliver
    from sqlmine.recommend.recommending import recommend_items

    deliver(values, lambda db, **keywords: recommend_items(db, source, **keywords))
