"""A stream's counts in the terminal."""

import math

from sqlmine.report.terminal import cell, print_result
from sqlmine.streams.result import StreamCounts
from sqlmine.wording import counted


def print_counts(counts: StreamCounts) -> None:
    print_result(counts)
    if not counts.total:
        print(f"The window ({counts.window}) holds no baskets.", flush=True)
        return
    span = ""
    if counts.window_start and counts.window_end:
        span = f", after {counts.window_start:%Y-%m-%d %H:%M:%S} up to {counts.window_end:%Y-%m-%d %H:%M:%S}"
    lowest = counts.min_support * (1 - counts.error) * counts.total
    if isinstance(counts.threshold, int):
        lowest = math.ceil(round(lowest, 6))
    promise = "The counts are exact." if counts.is_verified else f"None listed is below {cell(lowest)}."
    print(
        f"The window ({counts.window}{span}) holds {cell(counts.total)} of {counted(counts.seen, 'basket')}. "
        f"Every itemset with a count of {cell(counts.threshold)} or more is listed. {promise}",
        flush=True,
    )
