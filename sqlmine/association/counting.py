"""Count candidates level by level, from the baskets that hold their parents."""

import math
from dataclasses import dataclass

from sqlmine.association.encoding import Encoded
from sqlmine.association.lattice import Level
from sqlmine.engine.engine import Hint
from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Sql, Table


@dataclass
class Counter:
    """`holders` says which baskets hold each itemset of the last level: as rows, or as bitmaps."""

    steps: Steps
    folder: str
    context: dict[str, object]
    hint: Hint | None = None
    holders: Table | None = None

    def count(self, level: Level, candidates: Sql) -> Sql:
        """A relation of parent, item, baskets. Call it for each level in turn, from the pairs on."""
        context = {**self.context, "size": level.size, "candidates": candidates}
        earlier = self.holders
        self.holders = self.steps.store(
            f"{self.folder}/holders",
            f"holders_{level.size}",
            self.hint,
            level=level.table,
            holders=earlier,
            **context,
        )
        if earlier:
            self.steps.drop(earlier)
        return self.steps.view(
            f"{self.folder}/counts", f"counts_{level.size + 1}", holders=self.steps.spread(self.holders), **context
        )

    def close(self) -> None:
        self.steps.drop(*(table for table in (self.holders, self.context["base"]) if isinstance(table, Table)))


def join_counter(steps: Steps, numbered_lines: Sql, key: list[Column]) -> Counter:
    return Counter(steps, "association/join", {"base": numbered_lines, "key": key})


def bitmap_counter(encoded: Encoded, tails: Table | None, pairs: Level, candidates: Sql) -> Counter:
    """Build a bitmap for each pair that the `candidates` of three items need."""
    run = encoded.lines.run
    needed = run.store("association/bitmap/needed_pairs", level=pairs.table, candidates=candidates)
    as_bits = run.dialect.has_fast_bit_strings
    words = [Sql(f"word_{i}") for i in range(1 if as_bits else run.dialect.words_per_block)]
    parts = _tails_in_parts(encoded, tails, needed)
    contexts = [
        {
            "bitmap_words": run.view("association/bitmap/pair_words", tails=part, pairs=needed, width=encoded.width),
            "words": words,
            "block_words": run.dialect.words_per_block,
            "part": number,
            "parts": len(parts),
        }
        for number, part in enumerate(parts)
    ]
    base = run.store_parts(
        f"association/bitmap/blocks_of_{'bits' if as_bits else 'columns'}", contexts, "bitmaps", Hint.JOINS_AS_WRITTEN
    )
    context: dict[str, object] = {"base": base, "words": words, "width": encoded.width}
    return Counter(run, "association/bitmap", context, Hint.JOINS_AS_WRITTEN)


def _tails_in_parts(encoded: Encoded, tails: Table | None, needed: Table) -> list[Sql]:
    """Numbering the tails sorts them, so take them a part at a time. Each part pads every bitmap."""
    run = encoded.lines.run
    batch = run.engine.batch_rows or math.inf
    if tails:
        slices = run.engine.slices(tails, math.ceil(tails.rows / batch))
        return [run.view("association/bitmap/needed_tails", tails=part, pairs=needed) for part in slices]
    # A pair weighs about a quarter of what gathering a line does, and a tail three times as much.
    weight = encoded.pair_visits / 4 + 3 * math.sqrt(2 * encoded.pair_visits * encoded.baskets.rows)
    slices = run.engine.slices(encoded.baskets, math.ceil(weight / batch))
    return [run.view("association/tails", baskets=baskets, fewest=2, pairs=needed) for baskets in slices]
