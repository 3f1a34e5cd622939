"""Notices and progress on standard error."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlmine.report.text import printable

LONG_RUN_SECONDS = 1.0


class Notices(logging.Handler):
    """Prints notices at once, and holds progress back until the run has proved long."""

    def __init__(self) -> None:
        super().__init__()
        self._held: list[logging.LogRecord] | None = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "sqlmine.progress" and self._held is not None:
            self._held.append(record)
        else:
            print(printable(record.getMessage()), file=sys.stderr, flush=True)

    def show_progress(self) -> None:
        self.acquire()
        try:
            held, self._held = self._held or [], None
            for record in held:
                self.emit(record)
        finally:
            self.release()


@contextmanager
def showing_notices(quiet: bool) -> Iterator[None]:
    logger, handler = logging.getLogger("sqlmine"), Notices()
    logger.setLevel(logging.ERROR if quiet else logging.INFO)
    logger.addHandler(handler)
    timer = threading.Timer(LONG_RUN_SECONDS, handler.show_progress)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        logger.removeHandler(handler)
