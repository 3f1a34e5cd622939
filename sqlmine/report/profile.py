"""A profile as a summary in the terminal."""

from sqlmine.profile.baskets import BasketSummary
from sqlmine.profile.findings import ColumnSummary
from sqlmine.profile.profiling import Profile
from sqlmine.report.terminal import print_rows
from sqlmine.wording import counted, printable

SHOWN_COLUMNS = 60
SHOWN_FINDINGS = 60


def print_profile(profile: Profile) -> None:
    if profile.summaries:
        rows = [_row(column) for column in profile.summaries[:SHOWN_COLUMNS]]
        print_rows(rows, list(rows[0]))
        if len(rows) < len(profile.summaries):
            print(f"The first {len(rows)} of {len(profile.summaries):,} columns.")
        print()
    if profile.baskets:
        _print_baskets(profile.baskets)
    if (exposure := profile.exposure) and not exposure.narrowed:
        _say(f"Every row shares its {', '.join(exposure.columns)} with at least {exposure.k - 1} others.\n")
    for condition in (condition for condition, failures in profile.checks.items() if not failures):
        _say(f"As expected: {condition}\n")
    for finding in profile.findings[:SHOWN_FINDINGS]:
        _say(f"{finding.column_name}: {finding.finding} ({finding.row_count:,}): {finding.detail}")
        if finding.example is not None:
            _say(f"    Example: {finding.example}")
        _say(f"    Fix: {finding.fix}")
    if len(profile.findings) > SHOWN_FINDINGS:
        print(f"\nThe first {SHOWN_FINDINGS} of {len(profile):,} findings. Keep them all with --out or --into.")
    else:
        print(f"\n{counted(len(profile), 'finding')}." if profile.findings else "No findings.")


def _row(column: ColumnSummary) -> dict[str, object]:
    if column.lowest is not None:
        low, median, high = map(_short, (column.lowest, column.median, column.highest))
        values = f"{low} to {high}, median {median}"
    else:
        values = ", ".join(f"{str(bar.lowest)[:24]} ({bar.rows:,})" for bar in column.bars[:3])
    head = {"column": column.name, "type": column.kind.value}
    return {**head, "missing": column.missing, "different": column.different, "values": values}


def _short(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return str(value)


def _print_baskets(summary: BasketSummary) -> None:
    marks = {"smallest": 1e-12, "median": 0.5, "90%": 0.9, "99%": 0.99, "largest": 1}
    spread = ", ".join(f"{name} {summary.size_at(quantile):,}" for name, quantile in marks.items())
    print(f"{counted(summary.baskets, 'basket')} of {counted(summary.items, 'item')}. Sizes: {spread}.\n")
    if rows := [
        {"--min-support": t.support, "--min-count": t.min_count, "items kept": t.items, "pairs kept": t.pairs}
        for t in summary.thresholds
    ]:
        print_rows(rows, list(rows[0]))
        if summary.thresholds[-1].pairs is None:
            print("Where pairs are blank, counting them is a job of its own: sqlmine itemsets --max-size 2")
        print()


def _say(text: str) -> None:
    print(printable(text))
