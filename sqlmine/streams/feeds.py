"""Which kind of feed a source is: a pipe, files or a table."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from sqlmine.errors import InputError, without_secrets
from sqlmine.sources.baskets import Baskets
from sqlmine.sources.options import split_names
from sqlmine.streams.batches import Feed
from sqlmine.streams.files import FileFeed, PipeFeed
from sqlmine.streams.plan import Plan
from sqlmine.streams.state import Facts
from sqlmine.streams.tables import TableFeed


@dataclass
class Feeds:
    baskets: Baskets
    plan: Plan
    order: str | None
    state: Path | None
    follow: bool
    patience: float

    def __post_init__(self) -> None:
        source = self.baskets.source
        name = source.source if isinstance(source.source, str) and not source.query else None
        is_awaited = name is not None and (os.path.isdir(os.path.expanduser(name)) or bool(re.search(r"[*?]", name)))  # noqa: PTH111, PTH112
        self.is_table = not (source.is_stream or source.files or (is_awaited and "://" not in str(name)))
        if self.order and not self.is_table:
            raise InputError("--order is for tables. Files are read by name, each from its top. Leave it out.")
        if self.state and not source.is_stream and self.state.resolve() == Path(str(name)).expanduser().resolve():
            raise InputError(f"{self.state} is the source, which is never changed. Give --state another name.")

    @property
    def settings(self) -> dict[str, str]:
        source, wanted = self.baskets.source, self.baskets.wanted
        named = source.source if isinstance(source.source, str) else "a data frame"
        settings = {"source": named if self.is_table else "files or a pipe", "where": str(source.where or "")}
        for flag in ("layout", "basket", "item", "text", "ignore"):
            settings[flag] = ",".join(split_names(getattr(wanted, flag) or ()))
        settings |= {"split": wanted.split or "", "missing": ",".join(source.file_options.marks)}
        return {flag: without_secrets(value) for flag, value in settings.items()}

    def open(self, facts: Facts, counted: Facts | None = None) -> Feed:
        """Given what a first pass has `counted`, the feed for a second."""
        if self.baskets.source.is_stream:
            return PipeFeed(self.baskets, self.plan, facts, self.patience)
        if self.is_table:
            resumes = bool(self.state or self.follow)
            return TableFeed(
                self.baskets, self.plan, facts, self.order, resumes, counted.table.edge if counted else None
            )
        ours = [Path(f"{self.state.resolve()}{ending}") for ending in ("", ".wal")] if self.state else []
        again = list(map(Path, counted.files)) if counted else None
        return FileFeed(self.baskets, self.plan, facts, ours, self.follow, again)
