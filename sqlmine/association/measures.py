"""The names of the measures that sql/association/rules/measures.sql defines."""

from collections.abc import Sequence

from sqlmine.checks import check_choice
from sqlmine.engine.dialect import dialect_named
from sqlmine.engine.templates import exported

GROUPS = {"confidence_interval": ["confidence_low", "confidence_high"], "fisher": ["fisher_p"]}


def measure_names(group: str) -> list[str]:
    """The `standard` or the `optional` measures, or all the `formulas`."""
    return list(exported("association/rules/measures", group, dialect_named("duckdb")))


def chosen_measures(measures: bool | str | Sequence[str]) -> list[str]:
    known = measure_names("optional")
    if isinstance(measures, bool):
        return known if measures else []
    typed = [
        name.strip().lower().replace("-", "_")
        for name in (measures.split(",") if isinstance(measures, str) else measures)
    ]
    groups = {"all": known, **GROUPS}
    for name in typed:
        check_choice(name, [*known, *groups], "--measures")
    return [member for name in typed for member in groups.get(name, [name])]
