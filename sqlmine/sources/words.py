"""The one tokeniser: text into words, in SQL, the same on every engine."""

from collections.abc import Sequence

from sqlmine.engine.run import Steps
from sqlmine.engine.values import Column, Name, Sql


def split_words(steps: Steps, texts: Sql, text: Column | Name | Sql, keep: Sequence[Column | Name | Sql] = ()) -> Sql:
    """A view of the `keep` columns of `texts` and `word`, with a row for each time that a word occurs in `text`.

    A word is a run of letters, marks and digits of any alphabet, in lower case, or one Chinese character.
    """
    return steps.view("sources/words", "words", texts=texts, text=text, keep=keep)
