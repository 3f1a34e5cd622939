from typing import Any

import click

from sqlmine.cli.model_options import deciding, learning, testing
from sqlmine.cli.options import OptionGroup, choice, connection, option, output, switch
from sqlmine.cli.source_options import reading

growing = OptionGroup(
    choice("--criterion", "gini entropy gain-ratio variance", "Default: gini for classes, variance for a number."),
    choice("--splits", "binary multiway", "Part categories in two, or give each a branch. Default: binary."),
    switch("--exact", "Try every split point of a number, however many rows there are."),
    option("--max-depth", "N", "The most splits on the way to a leaf.", type=int),
    option("--min-leaf", "N", "The fewest rows in a leaf. Default: 1.", type=int),
    option("--min-gain", "GAIN", "The least that a split must lower its node's impurity by. Default: 0.", type=float),
    click.Option(["--prune/--no-prune"], default=None, help="Drop the splits that chance could explain. Default: on."),
)


@connection
@output
@reading
@testing
@deciding
@growing
@learning
@click.command()
@click.argument("source")
def tree(source: str, **values: Any) -> None:
    """Grow a decision tree that predicts a class or a number."""
    from sqlmine.cli.training import deliver_fitted
    from sqlmine.trees.tree import grow_tree

    deliver_fitted(source, values, grow_tree)
