from typing import Any

import click

from sqlmine.cli.options import OptionGroup, connection, option, output
from sqlmine.cli.source_options import reading

scoring = OptionGroup(
    option("--model", "FILE", "The model that tree, bayes, regress or cluster wrote.", required=True),
    option("--keep", "COLUMNS", "The source's columns to keep beside the prediction. Default: all."),
)


@connection
@output
@reading
@scoring
@click.command()
@click.argument("source")
def predict(source: str, **values: Any) -> None:
    """Score each row with a saved model, in the engine."""
    from sqlmine.cli.delivery import deliver
    from sqlmine.scoring import predicting

    deliver(values, lambda db, **keywords: predicting.predict(db, source, **keywords))
