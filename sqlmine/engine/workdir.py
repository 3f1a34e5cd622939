"""Private temporary folders that a later run can recognise as abandoned."""

import os
import shutil
import socket
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path


def make_workdir(parent: Path | None = None) -> tempfile.TemporaryDirectory[str]:
    """A folder only this user can read. Making one sweeps away those of killed runs on this host."""
    parent = parent or Path(tempfile.gettempdir())
    prefix = f".sqlmine-{_process_space():08x}-"
    for folder in parent.glob(f"{prefix}*-*"):
        with suppress(ValueError):
            if not _is_running(int(folder.name.split("-")[2])):
                shutil.rmtree(folder, ignore_errors=True)
    return tempfile.TemporaryDirectory(prefix=f"{prefix}{os.getpid()}-", dir=parent)


def _process_space() -> int:
    """Containers can share a folder and a host name while numbering their processes apart."""
    namespace = Path("/proc/self/ns/pid")
    return zlib.crc32(f"{socket.gethostname()} {namespace.exists() and namespace.readlink()}".encode())


def _is_running(pid: int) -> bool:
    if pid == os.getpid():
        return True
    import psutil

    return psutil.pid_exists(pid)
