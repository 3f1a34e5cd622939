"""Notices and progress on standard error."""

import json
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import click

from sqlmine.errors import SqlmineError, explained, without_secrets
from sqlmine.wording import printable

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


class Events(logging.Handler):
    """Prints each notice as one line of JSON."""

    def emit(self, record: logging.LogRecord) -> None:
        event = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": "progress" if record.name == "sqlmine.progress" else "notice",
            **getattr(record, "event", {}),
            "message": without_secrets(record.getMessage()),
        }
        print(json.dumps(event), file=sys.stderr, flush=True)


@contextmanager
def showing_notices(quiet: bool, as_json: bool = False) -> Iterator[None]:
    logger, notices = logging.getLogger("sqlmine"), Notices()
    handler = Events() if as_json else notices
    logger.setLevel(logging.ERROR if quiet else logging.INFO)
    logger.addHandler(handler)
    timer = threading.Timer(LONG_RUN_SECONDS, notices.show_progress)
    timer.start()
    try:
        yield
    except (SqlmineError, OSError, KeyboardInterrupt) as error:
        if not as_json:
            raise
        message, status = explained(error)
        logger.error(message, extra={"event": {"event": "failed", "exit_status": status}})
        raise click.exceptions.Exit(status) from None
    finally:
        timer.cancel()
        logger.removeHandler(handler)
