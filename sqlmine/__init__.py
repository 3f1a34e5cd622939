"""Data mining that runs as SQL where the data already is."""

from importlib import import_module
from typing import Any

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
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sqlmine' has no attribute {name!r}")
    return getattr(import_module(f"sqlmine.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
