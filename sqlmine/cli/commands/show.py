from typing import Any

import click

from sqlmine.cli.options import OptionGroup, choice, given, option

SUFFIXES = {"sql": ".sql", "python": ".py", "dot": ".dot"}

showing = OptionGroup(
    choice("--format", "text rules sql python dot", "How to write the model. Default: text."),
    choice("--dialect", "duckdb postgresql spark", "The engine that will run the SQL. Default: duckdb."),
    option("--out", "FILE", "Write to a .txt, .sql, .py or .dot file, as the format is."),
)


@showing
@click.command()
@click.argument("model")
def show(model: str, out: str | None, **values: Any) -> None:
    """Print a saved model as text, rules, SQL, Python or Graphviz."""
    from sqlmine.cli.delivery import write_text
    from sqlmine.scoring.models import show_model

    write_text(show_model(model, **given(values)), out, suffix=SUFFIXES.get(values["format"], ".txt"))
