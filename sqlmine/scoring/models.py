"""Read a model file of any kind, and show it."""

import os
from collections.abc import Iterator, Mapping
from importlib import import_module

from sqlmine.engine.dialect import dialect_named
from sqlmine.errors import InputError
from sqlmine.results.models import Model, load_model

_HOMES = {
    "tree": ("sqlmine.trees.tree_model", "TreeModel"),
    "bayes": ("sqlmine.trees.bayes_model", "BayesModel"),
    "regression": ("sqlmine.trees.regression_model", "RegressionModel"),
    "clusters": ("sqlmine.clustering.model", "ClusterModel"),
}


class _Classes(Mapping[str, type[Model]]):
    """The class of each kind of model, imported when a file has that kind."""

    def __getitem__(self, kind: str) -> type[Model]:
        module, name = _HOMES[kind]
        found: type[Model] = getattr(import_module(module), name)
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(_HOMES)

    def __len__(self) -> int:
        return len(_HOMES)


def read_model(model: object) -> Model:
    """The model in a file. A model, or a result that has one as its `model`, gives that."""
    if isinstance(model, str | os.PathLike):
        return load_model(model, _Classes())
    found = getattr(model, "model", model)
    if not isinstance(found, Model):
        raise InputError(f"Expected a model or the name of its file, not a {type(model).__name__}.")
    return found


def show_model(model: object, *, format: str = "text", dialect: str = "duckdb") -> str:
    """A model as text, rules, SQL, Python or Graphviz."""
    found = read_model(model)
    if format not in found.formats:
        raise InputError(f"For a {found.kind} model --format takes one of {', '.join(found.formats)}; not {format!r}.")
    return found.show(format, dialect_named(dialect))
