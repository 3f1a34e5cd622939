"""Who gets recommendations, and the lists that need no model."""

from dataclasses import dataclass
from typing import Protocol

from sqlmine.engine.values import Sql, Table
from sqlmine.recommend.training import Training


@dataclass(frozen=True)
class Audience:
    users: Table  # u
    owned: Sql  # u, i, weight: everything that they have
    top: int
    repeats: bool
    is_cart: bool = False

    @property
    def left_out(self) -> Sql | None:
        return None if self.repeats else self.owned


class Model(Protocol):
    def recommend(self, audience: Audience) -> Sql:
        """A relation of u, place, i, score, because. With ratings, the score is in points."""

    def predict(self, pairs: Sql) -> Sql:
        """A relation of u, i and the points to add to the biases, for those of the pairs that it knows about."""


def from_lists(training: Training, audience: Audience, members: Sql, lists: Sql, with_biases: bool = True) -> Table:
    """Give each of `members` (u, grp) the first new items of their group's list."""
    run = training.run
    context = {"members": members, "lists": lists, "owned": audience.owned, "top": audience.top}
    candidates = run.view("recommend/down_the_list", biases=training.biases if with_biases else None, **context)
    return run.store(
        "recommend/best", candidates=candidates, owned=audience.left_out, top=audience.top, order=Sql("list_place")
    )


def popular(
    training: Training,
    audience: Audience,
    served: Sql | None = None,
    *,
    by_rating: bool = False,
    as_ratings: bool = True,
) -> Table:
    """The same list for everyone who is not `served` yet."""
    run, biases = training.run, training.biases if as_ratings else None
    lists = run.store(
        "recommend/popular", items=training.items, users=training.active_users, by_rating=by_rating, biases=biases
    )
    members = run.view("recommend/unserved", audience=audience.users, served=served)
    return from_lists(training, audience, members, lists, as_ratings)
