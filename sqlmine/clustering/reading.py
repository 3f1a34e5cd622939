"""From a source, and the flags that say what its columns are, to points in the engine."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sqlmine.checks import check_choice, whole_number
from sqlmine.clustering.dense import DenseSpace
from sqlmine.clustering.dense_steps import MOST_COLUMNS
from sqlmine.clustering.encoding import Layout
from sqlmine.clustering.space import Space
from sqlmine.engine.run import Run
from sqlmine.engine.values import Kind, Sql
from sqlmine.errors import InputError
from sqlmine.results.models import Holds, Input
from sqlmine.sources.features import FEWEST_ROWS_FOR_AN_ID, Feature, choose_features, find_identifiers, read_features
from sqlmine.sources.rows import ColumnNames, Rows, count_rows

log = logging.getLogger("sqlmine")

USUAL_WORDS = 20_000


class Data(NamedTuple):
    """A source that has been read, and may be empty."""

    layout: Layout
    inputs: list[Input]
    size: int
    space: Callable[..., Space]  # takes k and seed


@dataclass(frozen=True)
class Shape:
    features: ColumnNames | None = None
    ignore: ColumnNames | None = None
    categories: ColumnNames | None = None
    scale: bool | None = None
    row: str | None = None
    feature: str | None = None
    value: str | None = None
    absent: str | None = None
    text: str | None = None
    max_words: int | None = None

    def __post_init__(self) -> None:
        kinds = (("features", "ignore", "categories"), ("row", "feature", "value", "absent"), ("text", "max_words"))
        given = [names[0] for kind in kinds if (names := [name for name in kind if getattr(self, name)])]
        if len(given) > 1:
            flags = " and ".join(f"--{name.replace('_', '-')}" for name in given)
            raise InputError(f"{flags} describe different kinds of data: a table, long form or text. Choose one.")
        if given and given[0] in kinds[1] and not (self.row and self.feature):
            raise InputError("Long form needs --row and --feature, as in --row user --feature movie --value rating.")
        check_choice(self.absent, (Layout.ZERO, Layout.UNKNOWN), "--absent", or_none=True)
        if self.absent == Layout.UNKNOWN and not self.value:
            raise InputError("--absent unknown needs --value: without one, every known value is the same.")
        if self.max_words is not None and (not self.text or whole_number(self.max_words, "--max-words") < 1):
            raise InputError("--max-words takes a number above 0, and goes with --text COLUMN.")
        if self.text and self.scale:
            raise InputError("--scale does not apply to --text, whose words are weighted by TF-IDF.")

    def read(self, rows: Rows) -> Data:
        if self.text:
            return self._read_texts(rows, self.text)
        return self._read_lines(rows) if self.row else self._read_columns(rows)

    def _read_columns(self, rows: Rows) -> Data:
        columns = choose_features(rows, self.features, self.ignore)
        if not columns:
            raise InputError(f"No column of {rows.origin.title} is left to cluster by. Check --features and --ignore.")
        categories = rows.columns_named(self.categories, "--categories") if self.categories else []
        relation, features, _ = read_features(rows, columns, categories=categories)
        size = count_rows(rows.run, relation)
        if not self.features:
            features = _without_identifiers(rows.run, relation, size, features)
        space = partial(DenseSpace, rows.run, relation, size, features, scale=self.scale is None or bool(self.scale))
        return Data(Layout.COLUMNS, [feature.input for feature in features], size, space)

    def _read_lines(self, rows: Rows) -> Data:
        from sqlmine.clustering.sparse import SparseSpace

        named = {"row": self.row, "feature": self.feature, "value": self.value}
        columns = {f"the_{flag}": rows.column(name, f"--{flag}") for flag, name in named.items() if name}
        if len(set(columns.values())) < len(columns):
            raise InputError("--row, --feature and --value must name different columns.")
        lines, read = rows.read(columns)
        size = count_rows(rows.run, lines)
        if self.value and size and not read[2].kind.is_number:
            raise InputError(
                f'--value needs numbers, and "{self.value}" holds {read[2].kind.value}. Cast it in a SELECT.'
            )
        if self.value and not self.absent:
            log.warning("A feature that a row lacks counts as zero. For ratings and the like, use --absent unknown.")
        layout, names = Layout(self.absent or Layout.ZERO), [column.name for column in columns.values()]
        space = partial(SparseSpace.of_lines, rows.run, lines, read, layout, scale=bool(self.scale), names=names)
        return Data(layout, [], size, space)

    def _read_texts(self, rows: Rows, text: str) -> Data:
        from sqlmine.clustering.sparse import SparseSpace

        column = rows.column(text, "--text")
        texts, (read,) = rows.read({"the_text": column}, verbatim=["the_text"])
        size = count_rows(rows.run, texts)
        if size and read.kind is not Kind.TEXT:
            raise InputError(f'--text needs text, and "{column.name}" holds {read.kind.value}. Name another column.')
        max_words = self.max_words or USUAL_WORDS
        return Data(
            Layout.TEXT,
            [],
            size,
            partial(SparseSpace.of_texts, rows.run, texts, size, read, column.name, max_words=max_words),
        )


def _without_identifiers(run: Run, rows: Sql, size: int, features: Sequence[Feature]) -> list[Feature]:
    left_out = {}
    # Among a few rows, or thousands of columns, a measurement may run 1, 2, 3 by chance.
    may_be_chance = size < FEWEST_ROWS_FOR_AN_ID or len(features) > MOST_COLUMNS
    for start in range(0, len(features), MOST_COLUMNS):
        for found in find_identifiers(run, rows, features[start : start + MOST_COLUMNS], fewest_rows=3):
            if found.is_certain or not may_be_chance:
                left_out[found.feature] = found.reason
    kept = [feature for feature in features if feature not in left_out]
    for feature, reason in left_out.items():
        advice = " To cluster by its words, use --text." if feature.input.holds is Holds.CATEGORY and not kept else ""
        log.warning(f'"{feature.name}" {reason}, like an id: it is left out. Name it in --features to keep it.{advice}')
    if not kept:
        raise InputError(
            f"No column is left to cluster by: {', '.join(f.name for f in features)} only identify rows. "
            "Name the columns in --features, or a column of documents in --text."
        )
    return kept
