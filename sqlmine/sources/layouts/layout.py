"""From a source's rows to a row per (basket, item)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlmine.engine.run import Run, Steps
from sqlmine.engine.values import Column, Kind, Literal, Sql, Table
from sqlmine.sources.words import split_words

ROW_NUMBER = Column("basket", Kind.INTEGER, "BIGINT")


class Unfolded(NamedTuple):
    lines: Sql  # the key, the item and the carried columns
    every_basket: Sql  # the key and the carried columns, also of baskets with no items; with repeats
    rows: Sql  # the source's rows, with the key
    key: list[Column]
    item: Column
    giants: Table | None = None  # the baskets left out for their size

    def without_giants(self, steps: Steps, most: int | None) -> "Unfolded":
        if most is None:
            return self
        giants = steps.store("sources/giant_baskets", lines=self.lines, key=self.key, most=most)
        context = {"giants": giants, "key": self.key}
        lines: Sql = steps.store("sources/without_giants", lines=self.lines, **context)
        every_basket = lines
        if self.every_basket is not self.lines:
            every_basket = steps.view("sources/without_giants", lines=self.every_basket, **context)
        return self._replace(lines=lines, every_basket=every_basket, giants=giants)


class Layout:
    """A row per item. The other layouts put several items on a row."""

    name = "long"
    unit = "line"
    may_be_empty = False  # whether a basket can have no items
    is_stored = True  # whether the lines that it makes are worth their room, rather than made again at each use

    def __init__(self, key: Sequence[Column], values: Sequence[Column]) -> None:
        self.key = list(key)  # with none, each row is a basket
        self.values = list(values)

    @property
    def picked(self) -> dict[str, Column]:
        """The columns to read, by the names that they are read under."""
        key = ["basket"] if len(self.key) == 1 else [f"basket_{i + 1}" for i in range(len(self.key))]
        values = ["item"] if len(self.values) == 1 else [f"item_{i + 1}" for i in range(len(self.values))]
        return dict(zip([*key, *values], [*self.key, *self.values], strict=True))

    @property
    def verbatim(self) -> list[str]:
        return list(self.picked)

    def study(self, run: Run, raw: Sql, columns: Sequence[Column]) -> None:
        """Check the rows, and learn from them whatever `unfold` needs."""

    def unfold(
        self, steps: Steps, raw: Sql, columns: Sequence[Column], carried: Sequence[Column], *, distinct: bool = False
    ) -> Unfolded:
        """`columns` are those of `picked`, as `raw` has them."""
        key, values = list(columns[: len(self.key)]), columns[len(self.key) :]
        if not key:
            raw, key = steps.store("sources/layouts/numbered", "numbered_rows", raw=raw), [ROW_NUMBER]
        cells, item = self.cells(steps, raw, values, [*key, *carried])
        context = {"raw": cells, "key": key, "item": item, "carried": carried, "distinct": distinct}
        is_stored = self.is_stored and cells is not raw
        lines = steps.store("sources/lines", **context) if is_stored else steps.view("sources/lines", **context)
        every_basket = lines
        if self.may_be_empty:
            context = {"raw": raw, "key": key, "carried": carried, "needed": self.needed(values)}
            every_basket = steps.view("sources/layouts/every_basket", **context)
        return Unfolded(lines, every_basket, raw, key, item)

    def cells(self, steps: Steps, raw: Sql, values: Sequence[Column], keep: Sequence[Column]) -> tuple[Sql, Column]:
        """A relation of the `keep` columns and the item, which may be missing."""
        return raw, values[0]

    def needed(self, values: Sequence[Column]) -> Sequence[Column]:
        """The columns without which a row is left out."""
        return values


class Listed(Layout):
    """A column of lists."""

    name, unit, may_be_empty = "a list a row", "row", True

    def __init__(self, key: Sequence[Column], values: Sequence[Column], is_json: bool) -> None:
        super().__init__(key, values)
        self._is_json = is_json  # whether text in the column is JSON; a text file's reader makes the lists itself

    @property
    def verbatim(self) -> list[str]:
        return list(self.picked)[:-1]

    def cells(self, steps: Steps, raw: Sql, values: Sequence[Column], keep: Sequence[Column]) -> tuple[Sql, Column]:
        (column,) = values
        if column.element is None and not self._is_json:  # text that only began like lists
            return raw, column
        item = Column("item", column.element, column.type.removesuffix("[]")) if column.element else text_item(steps)
        return steps.view("sources/layouts/listed", "elements", raw=raw, keep=keep, column=column), item


class Split(Layout):
    """Text with a separator between the items."""

    name, unit = "split text", "row"

    def __init__(self, key: Sequence[Column], values: Sequence[Column], separator: str) -> None:
        super().__init__(key, values)
        self._separator = Literal(separator)

    def cells(self, steps: Steps, raw: Sql, values: Sequence[Column], keep: Sequence[Column]) -> tuple[Sql, Column]:
        context = {"raw": raw, "keep": keep, "column": values[0], "separator": self._separator}
        return steps.view("sources/layouts/split", "parts", **context), text_item(steps)


class Words(Layout):
    """Text, whose words are the items."""

    name, unit, may_be_empty = "words", "row", True

    def cells(self, steps: Steps, raw: Sql, values: Sequence[Column], keep: Sequence[Column]) -> tuple[Sql, Column]:
        words = split_words(steps, raw, values[0], keep)
        return steps.view("sources/layouts/words", "word_items", words=words, keep=keep), text_item(steps)


def text_item(steps: Steps) -> Column:
    return Column("item", Kind.TEXT, steps.dialect.text_type.text)


def as_read(picked: Mapping[str, Column]) -> list[Column]:
    return [replace(column, name=alias) for alias, column in picked.items()]
