"""Temporary things named after their process, so that a later run can tell when one was abandoned."""

import os
import re
import shutil
import socket
import tempfile
import zlib
from pathlib import Path

from sqlmine.errors import EngineError


def owner_mark() -> str:
    """A name part that `is_abandoned` recognises."""
    return f"sqlmine_{_process_space()}_{os.getpid()}_"


def is_abandoned(name: str) -> bool:
    """Whether the name holds the mark of a process on this host that has ended."""
    found = re.search(rf"sqlmine_{_process_space()}_(\d{{1,9}})_", name)
    if not found or int(found[1]) == os.getpid():
        return False
    import psutil

    return not psutil.pid_exists(int(found[1]))


def make_workdir(parent: Path | None = None) -> tempfile.TemporaryDirectory[str]:
    """A folder only this user can read. Making one sweeps away those of killed runs."""
    parent = parent or Path(tempfile.gettempdir())
    for folder in parent.glob(".sqlmine_*"):
        if is_abandoned(folder.name):
            shutil.rmtree(folder, ignore_errors=True)
    try:
        return tempfile.TemporaryDirectory(prefix=f".{owner_mark()}", dir=parent)
    except OSError as error:
        raise EngineError(f"Cannot write in {parent}: {error.strerror}.") from None


def _process_space() -> str:
    """Containers can share a folder and a host name while numbering their processes apart."""
    namespace = Path("/proc/self/ns/pid")
    return f"{zlib.crc32(f'{socket.gethostname()} {namespace.exists() and namespace.readlink()}'.encode()):08x}"
