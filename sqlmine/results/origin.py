"""What a result was read from, so that it is never written over it."""

import itertools
import re
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sqlmine.engine.store import Store, Stored
from sqlmine.engine.values import NAME_PART, Name
from sqlmine.errors import InputError

_PART = rf"(?:{NAME_PART}|[\w$]+)"
_NAMES = re.compile(rf"{_PART}(?:\.{_PART})*")
_PATHS = re.compile(r"`([^`\s][^`\n]*/[^`\n]*)`")  # as in parquet.`/data/sales`
_FILE_NAMES = re.compile(r"""['"]([^'"\n]{1,250}[.*][\w*]*)['"]""")


@dataclass(frozen=True)
class Origin:
    title: str  # the source as the user named it
    files: tuple[Path, ...] = ()
    sql: str = ""  # every piece of SQL that may name a table or file it read

    def __or__(self, other: "Origin") -> "Origin":
        """This source, together with something else that was read beside it."""
        return Origin(self.title, self.files + other.files, f"{self.sql}\n{other.sql}")

    def protect_file(self, path: Path, store: Store | None = None) -> None:
        """Refuse a file that the source is or names; given its store, also through views."""
        if store and (folder := self._shared_folder(store, {str(path)})):
            raise InputError(f"{path} is among the files of the source, in {folder}. Choose another folder.")
        if not path.exists():
            return
        patterns = _FILE_NAMES.findall(self._reach(store)[1] if store else self.sql)
        is_named = any(fnmatch(str(path.resolve()), str(Path(pattern).resolve())) for pattern in patterns)
        if is_named or any(file.exists() and path.samefile(file) for file in self.files):
            raise InputError(f"{path} is the source, which is never changed. Choose another file name.")

    def protect_table(self, store: Store, table: Stored) -> None:
        """Refuse a table that the source reads, or one of whose partitions it reads."""
        written = {table.name, *Origin("", sql=table.reads)._reach(store)[0]}
        names = sorted(name.parts[-1] for name in written.intersection(self._reach(store, table)[0]))
        if read := next(iter(names), None) or self._shared_folder(store, store.folders(table)):
            raise InputError(f"The source reads {read}, and a source is never changed. Choose another table name.")

    def _shared_folder(self, store: Store, written: set[str]) -> str | None:
        """A place that the source reads, and that is in or around one of those to be written."""
        if not (store.has_table_folders and written):
            return None
        tables, sql = self._reach(store)
        read = {folder for stored in tables.values() for folder in store.folders(stored)}
        read.update(map(str, self.files), _PATHS.findall(sql))
        pairs = itertools.product(sorted(map(_place, read)), map(_place, written))
        return next((str(one) for one, other in pairs if one.is_relative_to(other) or other.is_relative_to(one)), None)

    def _reach(self, store: Store, *also: Stored) -> tuple[dict[Name, Stored], str]:
        """The tables that the source names through any depth of views and functions, and all the SQL on the way."""
        if not self.sql.strip():
            return {}, ""
        tables: dict[Name, Stored] = {}
        texts: list[tuple[str, tuple[str, ...]]] = [(self.sql, ())]
        listed = {stored.name.parts[-1].lower() for stored in (*also, *store.catalog())}
        functions = store.functions()
        for sql, home in texts:  # which grows on the way
            for name in map(Name.parse, set(_NAMES.findall(sql.replace("'", " ")))):
                if body := functions.pop(name.parts[-1].lower(), None):
                    texts.append((body, home))
                is_bare = len(name.parts) == 1
                # An unqualified name in a view may mean the view's own schema.
                readings = {name, Name(*home, *name.parts)} if is_bare else {name}
                for reading in readings if not is_bare or name.parts[0].lower() in listed else ():
                    if (stored := _find(store, reading)) and stored.name not in tables:
                        tables[stored.name] = stored
                        texts.append((stored.reads, stored.name.parts[:-1]))
        return tables, "\n".join(sql for sql, _ in texts)


def _place(location: str) -> Path:
    """A path or URL in one spelling."""
    if not re.match(r"\w+:/", location):
        return Path(location).expanduser().resolve()
    url = urlsplit(location)
    return Path(url.netloc + unquote(url.path)) if url.netloc else Path(unquote(url.path)).resolve()


def _find(store: Store, name: Name) -> Stored | None:
    with suppress(InputError):  # a dotted word need not be a name that the catalog accepts
        return store.find(name)
    return None
