"""Stopping work from outside: at a deadline, or when only a check was asked for."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlmine.errors import GuardError, SqlmineError


class Checked(Exception):
    """Raised in a check, in place of reading a source's rows."""


@dataclass
class Control:
    """Shared by every store of one database."""

    is_checking: bool = False
    stop: SqlmineError | None = None

    def raise_if_stopped(self) -> None:
        """Only once, so that the statements that clean up still run."""
        stop, self.stop = self.stop, None
        if stop:
            raise stop from None


@contextmanager
def time_limit(seconds: float | None, control: Control, cancel: Callable[[], None]) -> Iterator[None]:
    """Past the limit, the running statement or else the next one raises a GuardError. It works on any thread."""
    ended = threading.Event()

    def watch() -> None:
        if not ended.wait(seconds):
            control.stop = GuardError(
                f"Timed out after {seconds:g} s. No result was published.\nTry: a higher --timeout"
            )
            while control.stop and not ended.is_set():  # a statement that is just starting can miss one cancel
                with suppress(Exception):
                    cancel()
                ended.wait(0.25)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
        control.stop = None
