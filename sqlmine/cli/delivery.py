"""What every command does around its one call: connect, check the destinations, deliver the result."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlmine.cli import options
from sqlmine.cli.notices import showing_notices
from sqlmine.cli.source_options import basket_reading
from sqlmine.engine.database import Database, connect
from sqlmine.engine.values import Name
from sqlmine.errors import InputError
from sqlmine.results.files import STANDARD_OUTPUT, check_path, replacing
from sqlmine.results.result import Result, check_table
from sqlmine.sources.baskets import Baskets
from sqlmine.wording import counted, printable

log = logging.getLogger("sqlmine")
R = TypeVar("R", bound=Result)


@contextmanager
def connected(values: dict[str, Any]) -> Iterator[Database]:
    with showing_notices(bool(values.pop("quiet", False))), connect(**options.connection.take(values)) as db:
        yield db


def deliver(values: dict[str, Any], work: Callable[..., R], show: Callable[[R], None] | None = None) -> R:
    """Call `work(db, **keywords)` with the options that are not about connecting or delivering."""
    with connected(values) as db:
        wanted = options.output.take(values)
        out: Any
        out, into, replace = wanted.get("out"), wanted.get("into"), wanted.get("replace", False)
        if out is not None:
            check_path(Path(out).expanduser())
        if into is not None:
            check_table(db, Name.parse(into), replace)
        result = work(db, **options.given(values))
        publications = [] if into is None else [result.publication(into, replace)]
        with ExitStack() as files:  # a file takes its place only once the table has
            if out not in (None, STANDARD_OUTPUT):
                result.check_file(Path(out).expanduser())
                result.export(files.enter_context(replacing(Path(out).expanduser())))
            if publications:
                db.home.publish(publications, db.local)
        if out == STANDARD_OUTPUT:
            result.export(out)
        for place in [f"the table {into}"] * bool(publications) + [out] * (out not in (None, STANDARD_OUTPUT)):
            log.info(f"Wrote {counted(len(result), 'row')} to {place}.")
        if out is None and into is None:
            from sqlmine.report.terminal import print_result

            (show or print_result)(result)
    return result


def deliver_from_baskets(
    source: str, values: dict[str, Any], find: Callable[..., R], show: Callable[[R], None] | None = None
) -> None:
    reading = basket_reading.take(values)
    deliver(values, lambda db, **keywords: find(Baskets(db, source, **reading), **keywords), show)


def check_apart(model: str | None, out: str | None) -> None:
    if model and out and Path(model).expanduser().resolve() == Path(out).expanduser().resolve():
        raise InputError(f"--model and --out both name the same file, {out}. Give each a file of its own.")


def write_text(text: str, out: str | None, suffix: str) -> None:
    """Print the text, or write it to a file whose name must end in `suffix`, as no source's does."""
    if out in (None, STANDARD_OUTPUT):
        print(printable(text) if sys.stdout.isatty() else text, end="")
        return
    path = Path(str(out)).expanduser()
    if path.suffix.lower() != suffix or not path.parent.is_dir():
        raise InputError(f"Cannot write {out}. Name a {suffix} file in a folder that exists.")
    with replacing(path) as aside:
        aside.write_text(text, encoding="utf-8")
