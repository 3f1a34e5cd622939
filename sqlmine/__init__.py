"""Data mining that runs as SQL where the data already is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sqlmine.association.compare import compare_rules as compare_rules
    from sqlmine.association.gaps import find_gaps as find_gaps
    from sqlmine.association.itemsets import find_itemsets as find_itemsets
    from sqlmine.association.rules import find_rules as find_rules
    from sqlmine.association.script import write_sql as write_sql
    from sqlmine.association.why import explain_rule as explain_rule
    from sqlmine.clustering.clusters import find_clusters as find_clusters
    from sqlmine.engine.database import Database as Database
    from sqlmine.engine.database import connect as connect
    from sqlmine.errors import EngineError as EngineError
    from sqlmine.errors import GuardError as GuardError
    from sqlmine.errors import InputError as InputError
    from sqlmine.errors import LimitError as LimitError
    from sqlmine.errors import SqlmineError as SqlmineError
    from sqlmine.jobs.running import run_job as run_job
    from sqlmine.profile.profiling import profile_data as profile_data
    from sqlmine.recommend.recommending import recommend_items as recommend_items
    from sqlmine.results.result import Result as Result
    from sqlmine.scoring.models import read_model as read_model
    from sqlmine.scoring.models import show_model as show_model
    from sqlmine.scoring.predicting import predict as predict
    from sqlmine.sources.baskets import Baskets as Baskets
    from sqlmine.sources.loading import load as load
    from sqlmine.sources.source import Source as Source
    from sqlmine.streams.counting import count_stream as count_stream
    from sqlmine.trees.bayes import fit_bayes as fit_bayes
    from sqlmine.trees.regression import fit_regression as fit_regression
    from sqlmine.trees.tree import grow_tree as grow_tree

# Loaded on first use, so that `sqlmine --help` starts without any engine.
_HOMES = {
    "connect": "engine.database",
    "Database": "engine.database",
    "Source": "sources.source",
    "Baskets": "sources.baskets",
    "Result": "results.result",
    "find_itemsets": "association.itemsets",
    "find_rules": "association.rules",
    "compare_rules": "association.compare",
    "explain_rule": "association.why",
    "find_gaps": "association.gaps",
    "write_sql": "association.script",
    "load": "sources.loading",
    "profile_data": "profile.profiling",
    "grow_tree": "trees.tree",
    "fit_bayes": "trees.bayes",
    "fit_regression": "trees.regression",
    "predict": "scoring.predicting",
    "read_model": "scoring.models",
    "show_model": "scoring.models",
    "find_clusters": "clustering.clusters",
    "recommend_items": "recommend.recommending",
    "count_stream": "streams.counting",
    "run_job": "jobs.running",
    "SqlmineError": "errors",
    "EngineError": "errors",
    "InputError": "errors",
    "LimitError": "errors",
    "GuardError": "errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sqlmine' has no attribute {name!r}")
    return getattr(import_module(f"sqlmine.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
