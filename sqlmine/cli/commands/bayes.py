from typing import Any

import click

from sqlmine.cli.model_options import deciding, learning, testing
from sqlmine.cli.options import OptionGroup, choice, connection, option, output
from sqlmine.cli.source_options import reading

counting = OptionGroup(
    option("--text", "COLUMN", "Learn from the words of this column, and from any --features."),
    option("--document", "COLUMN", "With a row for each word: the column that identifies a document."),
    option("--word", "COLUMN", "With a row for each word: the column of words."),
    choice("--numbers", "ranges gaussian", "Cut numbers into ranges, or fit bell curves. Default: ranges."),
    option("--smoothing", "COUNT", "What is added to every count. Default: 1.", type=float),
)


@connection
@output
@reading
@testing
@deciding
@counting
@learning
@click.command()
@click.argument("source")
def bayes(source: str, **values: Any) -> None:
    """Fit naive Bayes to categories, numbers or documents."""
    from sqlmine.cli.training import deliver_fitted
    from sqlmine.trees.bayes import fit_bayes

    deliver_fitted(source, values, fit_bayes)
