from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sqlmine.cli.options import OptionGroup, connection, option, output, switch
from sqlmine.cli.source_options import basket_reading
from sqlmine.errors import InputError

if TYPE_CHECKING:
    from sqlmine.engine.database import Database
    from sqlmine.streams.result import StreamCounts

counting = OptionGroup(
    option("--min-support", "SHARE", "Miss no itemset that is in this share of the baskets. Default: 0.01."),
    option("--error", "SHARE", "Report nothing more than this share below --min-support. Default: 0.1."),
    option("--window", "WINDOW", "landmark (default), sliding:N or damped:HALF_LIFE, in baskets or as 15m, 2h, 7d."),
    option("--time", "COLUMN", "The time of each row, for a window of time. Default: when it is read."),
    option("--max-size", "K", "The most items in an itemset. Default: 1.", type=int),
    option("--max-basket", "N", "Refuse a basket of more than N items. The default depends on --max-size.", type=int),
    switch("--verify", "Read the source a second time, for exact counts."),
    option("--state", "FILE", "Keep the counters in FILE, and go on from there in the next run."),
    option("--order", "COLUMN", "A table's column that grows as rows arrive. Default: id, --time or the basket."),
    switch("--follow", "Wait for more files or rows, until stopped."),
    option("--every", "SECONDS", "Report this often while the feed goes on. Default: 5.", type=float),
    option("--batch-rows", "N", "About how many rows to count at once. Default: 4000000.", type=int),
)


@connection
@output
@basket_reading
@counting
@click.command()
@click.argument("source")
def stream(source: str, **values: Any) -> None:
    """Count the frequent items of an endless feed, in fixed memory.

    SOURCE is - for standard input, a folder or glob that files appear in, or a growing table.
    """
    from sqlmine.cli.delivery import deliver
    from sqlmine.report.streams import print_counts
    from sqlmine.sources.files import is_stream
    from sqlmine.streams.counting import count_stream

    out, into = values["out"], values["into"]
    _keep_apart(source, out, values["state"])

    reported: list[str] = []

    def report(counts: "StreamCounts") -> None:
        if not counts.seen:
            return
        if into:
            counts.save(into, replace=True)  # `deliver` has refused a table that may not be replaced
            reported[:] = [into]
        if out:
            counts.export(out)
        if not (out or into):
            print_counts(counts)

    # Several CSV tables in a row would surprise the next program in a pipeline.
    is_live = values["follow"] or values["every"] or (is_stream(source) and out != "-")

    def count(db: "Database", **keywords: Any) -> "StreamCounts":
        counts = count_stream(db, source, on_report=report if is_live else None, **keywords)
        counts.supersedes = reported
        return counts

    deliver(values, count, print_counts)


def _keep_apart(source: str, out: str | None, state: str | None) -> None:
    if out in (None, "-"):
        return
    feed, path = Path(source).expanduser().resolve(), Path(str(out)).expanduser().resolve()
    if path.is_relative_to(feed) or fnmatch(str(path), str(feed)):
        raise InputError(f"{out} would be read as part of the feed {source}. Write it somewhere else.")
    if state and path == Path(state).expanduser().resolve():
        raise InputError(f"--out and --state both name {out}. Give one of them another name.")
