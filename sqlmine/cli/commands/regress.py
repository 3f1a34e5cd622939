from typing import Any

import click

from sqlmine.cli.model_options import learning, testing
from sqlmine.cli.options import connection, output
from sqlmine.cli.source_options import reading


@connection
@output
@reading
@testing
@learning
@click.command()
@click.argument("source")
def regress(source: str, **values: Any) -> None:
    """Fit a linear formula, with standard errors."""
    from sqlmine.cli.training import deliver_fitted
    from sqlmine.trees.regression import fit_regression

    deliver_fitted(source, values, fit_regression)
