"""Each column's summary and findings, from three scans: one counts, one takes the numbers and one the text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Sql
from sqlmine.profile.findings import Advice, ColumnSummary, Finding, flag, number_text, share
from sqlmine.profile.numbers import STEPS, Bucket, judge_numbers, words_of
from sqlmine.profile.texts import count_texts, judge_texts
from sqlmine.sources.features import FEWEST_ROWS_FOR_AN_ID
from sqlmine.sources.text.shapes import Seen

COLUMNS_A_SCAN = 500  # PostgreSQL returns at most 1,664 values a row
SLICE_VALUES = 100_000
MOST_LISTED = 200_000  # different values of a column of text
_ID_WORDS = {"id", "key", "no", "number", "code", "zip", "postcode", "sku", "uuid", "index"}


class Slice(NamedTuple):
    """The values of a column that fall into one of `slices` by their hash."""

    values: int
    different: int


class ColumnProfiler:
    def __init__(self, run: Run, source: Sql, rows: int, keys: set[str], marks: Mapping[str, Seen]) -> None:
        """`keys` name baskets or items. `marks` are the values, such as NA, that the reader took as missing."""
        self._run, self._source, self._rows, self._keys, self._marks = run, source, rows, keys, marks
        self._advice = Advice(run.dialect)
        self._slices = max(1, rows // SLICE_VALUES)
        self.summaries: list[ColumnSummary] = []
        self.findings: list[Finding] = []

    def profile(self, columns: Mapping[str, Column]) -> None:
        """`columns` are those of the source, by the names that the user knows them by."""
        names = list(columns)
        for start in range(0, len(names), COLUMNS_A_SCAN):
            self._profile({name: columns[name] for name in names[start : start + COLUMNS_A_SCAN]})

    def _profile(self, columns: Mapping[str, Column]) -> None:
        sliced = {name: c for name, c in columns.items() if c.kind in (Kind.TEXT, Kind.INTEGER, Kind.UUID)}
        context = {"columns": list(columns.values()), "sliced": list(sliced.values()), "slices": self._slices}
        counts = map(int, self._run.fetch_one("profile/counts", source=self._source, **context)[1:])
        summaries = {n: ColumnSummary(n, c.kind, v := next(counts), self._rows - v) for n, c in columns.items()}
        slices = {name: Slice(next(counts), next(counts)) for name in sliced}
        numbers = {name: c for name, c in columns.items() if c.kind.is_number or c.kind.is_time}
        texts = {name: c for name, c in columns.items() if c.kind in (Kind.TEXT, Kind.BOOLEAN, Kind.UUID)}
        found: dict[str, list[Finding]] = defaultdict(list)
        for name, buckets in zip(numbers, self._buckets(list(numbers.values())), strict=True):
            summary, finite = summaries[name], sum(bucket.rows for bucket in buckets)
            summary.values, summary.missing = finite, self._rows - finite
            if name in slices and self._slices == 1:
                summary.different = slices[name].different
            elif len(buckets) == 1 and buckets[0].lowest == buckets[0].highest and abs(buckets[0].lowest) < 2**53:
                summary.different = 1
            found[name] = judge_numbers(summary, buckets, self._advice, self._is_label(name))
        is_listed = {name: name not in slices or slices[name].different * self._slices <= MOST_LISTED for name in texts}
        if texts:
            counted = count_texts(self._run, self._source, [(c, is_listed[name]) for name, c in texts.items()])
            for name, own in zip(texts, counted, strict=True):
                found[name] = judge_texts(summaries[name], own, self._advice, name in self._keys, is_listed[name])
        for name, summary in summaries.items():
            self.summaries.append(summary)
            self.findings += [*self._missing(summary), *found[name], *self._uninformative(summary, slices.get(name))]

    def _buckets(self, columns: Sequence[Column]) -> list[list[Bucket]]:
        buckets: list[list[Bucket]] = [[] for _ in columns]
        if columns:
            for place, *bucket in self._run.fetch("profile/buckets", source=self._source, columns=columns, steps=STEPS):
                buckets[place].append(Bucket(*bucket))
        return buckets

    def _is_label(self, name: str) -> bool:
        return name in self._keys or not _ID_WORDS.isdisjoint(words_of(name)[-1:])

    def _missing(self, column: ColumnSummary) -> Iterator[Finding]:
        name, missing = self._advice.name(column.name), column.missing
        fix = self._advice.where(f"trim({name}) <> ''" if column.kind is Kind.TEXT else f"{name} IS NOT NULL")
        if marks := self._marks.get(column.name):
            missing -= marks.values
            detail = f"{share(marks.values, self._rows)} of the rows; they are read as missing"
            yield Finding(column.name, "stand-in for missing", marks.values, marks.example, detail, fix)
        if missing:
            fix = fix if column.values else flag("--ignore", column.name)
            yield Finding(
                column.name, "missing values", missing, None, f"{share(missing, self._rows)} of the rows", fix
            )

    def _uninformative(self, column: ColumnSummary, sliced: Slice | None) -> Iterator[Finding]:
        ignore = flag("--ignore", column.name)
        example = number_text(column.bars[0].lowest) if column.bars else None
        if column.different == 1 and column.values > 1:
            yield Finding(column.name, "constant", column.values, example, "it has one value", ignore)
        if not sliced or column.name in self._keys or sliced.values < FEWEST_ROWS_FOR_AN_ID:
            return
        is_id = sliced.different >= 0.99 * sliced.values
        if is_id and isinstance(column.lowest, int) and isinstance(column.highest, int):
            # Amounts differ too, but they neither count up nor share a length.
            is_dense = column.highest - column.lowest < 2 * column.values
            is_long = len(str(column.lowest)) == len(str(column.highest)) >= 8
            is_id = is_dense or is_long or self._is_label(column.name)
        if is_id:
            yield Finding(column.name, "id-like", column.values, example, "nearly every row has its own value", ignore)
