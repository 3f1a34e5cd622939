"""What a result was read from, so that it is never written over it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlmine.engine.store import Store, Stored
from sqlmine.engine.values import NAME_PART, Name
from sqlmine.errors import InputError

_PART = rf"(?:{NAME_PART}|[\w$]+)"
_NAMES = re.compile(rf"{_PART}(?:\.{_PART})*")


@dataclass(frozen=True)
class Origin:
    title: str  # the source as the user named it
    files: tuple[Path, ...] = ()
    sql: str = ""  # every piece of SQL that may name a table it read

    def __or__(self, other: "Origin") -> "Origin":
        """This source, together with a lookup that was read beside it."""
        return Origin(self.title, self.files + other.files, f"{self.sql}\n{other.sql}")

    def protect_file(self, path: Path) -> None:
        quoted = (Path(text) for text in re.findall(r"'([^'\n]{1,200}\.\w+)'", self.sql))
        if path.exists() and any(file.exists() and path.samefile(file) for file in (*self.files, *quoted)):
            raise InputError(f"{path} is the source, which is never changed. Choose another file name.")

    def protect_table(self, store: Store, table: Stored) -> None:
        """Refuse a table that the source names, itself or through any depth of views."""
        seen: set[Name] = set()
        pending: list[tuple[str, tuple[str, ...]]] = [(self.sql, ())]
        listed = {stored.name.parts[-1].lower() for stored in (table, *store.catalog())}
        while pending:
            sql, home = pending.pop()
            for name in map(Name.parse, set(_NAMES.findall(sql.replace("'", " ")))):
                is_bare = len(name.parts) == 1
                if is_bare and name.parts[0].lower() not in listed:
                    continue
                # An unqualified name in a view may mean the view's own schema.
                for stored in filter(
                    None, (_find(store, n) for n in {name, Name(*home, *name.parts) if is_bare else name})
                ):
                    if stored.name == table.name:
                        raise InputError(
                            f"The source reads {table.name.parts[-1]}, and a source is never changed. "
                            "Choose another table name."
                        )
                    if stored.name not in seen:
                        seen.add(stored.name)
                        pending.append((stored.reads, stored.name.parts[:-1]))


def _find(store: Store, name: Name) -> Stored | None:
    with suppress(InputError):  # a dotted word need not be a name that the catalog accepts
        return store.find(name)
    return None
