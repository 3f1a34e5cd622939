from collections.abc import Callable
from typing import Any

from sqlmine.engine.values import Sql


class Spelling:
    """A SQL function: its usual pattern, and those of the engines that differ.

    In a pattern `{0}`, `{1}`, … stand for the arguments. An argument that is a list is joined with commas.
    """

    def __init__(self, usual: str | None = None, **by_engine: str) -> None:
        self._usual = usual
        self._by_engine = by_engine

    def __get__(self, dialect: Any, owner: type) -> Callable[..., Sql]:
        pattern = (
            self._by_engine[dialect.name] if self._usual is None else self._by_engine.get(dialect.name, self._usual)
        )

        def spell(*arguments: object) -> Sql:
            texts = (", ".join(map(str, a)) if isinstance(a, list | tuple) else str(a) for a in arguments)
            return Sql(pattern.format(*texts))

        return spell
