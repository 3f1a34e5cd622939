"""Item-to-item similarity."""

import math
from functools import cached_property

from sqlmine.association.pairs import PairCounter, method_for
from sqlmine.engine.engine import Hint
from sqlmine.engine.values import Literal, Sql, Table
from sqlmine.recommend.ranking import Audience
from sqlmine.recommend.training import POINTS, Training

LONGEST_HISTORY = {True: 300, False: 200}  # by whether there are ratings
SHORTEST_HISTORY = 20
MOST_PAIR_VISITS = 300_000_000  # past this, histories are cut shorter
MOST_VOTES = 100_000_000  # past this, each item has fewer neighbours
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 10, 50
RATED_LINKS, MOST_RATED_LINKS = 2, 4  # the targets that a rated item votes for, in multiples of the neighbours kept
FEW_ROWS = 10_000  # from here on, what only one user shares is noise
WELL_KNOWN = 0.01  # the share of users that makes an item a better witness than a rarer one

# Shrinkage, added to the cosine's denominator: ten users, or the square of a whole scale of ratings.
SHRINKAGE = {True: POINTS**2, False: 10}
POPULARITY_DAMPING = 0.6  # the power of a target's users that divides its similarity; the cosine has 0.5
VOTE_DAMPING = 700_000  # in millionths of similarity: a vote for the biases, beside the neighbours'


class History:
    """Each user's most telling items, so that no one user sets the cost."""

    def __init__(self, training: Training, tastes: Sql) -> None:
        run, longest = training.run, LONGEST_HISTORY[training.biases is not None]
        lengths = run.fetch("recommend/neighbours/lengths", tastes=tastes, most=longest)

        def visits(most: int) -> int:
            return sum(users * math.comb(min(items, most), 2) for items, users in lengths)

        most = next(
            (n for n in range(longest, SHORTEST_HISTORY, -10) if visits(n) <= MOST_PAIR_VISITS), SHORTEST_HISTORY
        )
        well_known = min(25, math.ceil(WELL_KNOWN * training.active_users))
        self.visits = visits(most)
        self.table = run.store(
            "recommend/neighbours/history", tastes=tastes, items=training.items, most=most, well_known=well_known
        )

    def of(self, training: Training, audience: Audience) -> Sql:
        if audience.is_cart:
            return audience.owned
        if audience.users.rows == training.users.rows:
            return self.table
        return training.run.store("recommend/of_audience", rows=self.table, audience=audience.users)


class Neighbours:
    def __init__(self, training: Training, neighbours: int | None) -> None:
        self._training, self._run = training, training.run
        self._has_ratings = training.biases is not None
        self._history = History(training, training.tastes)
        affordable = MOST_VOTES // max(1, self._history.table.rows)
        self._neighbours = neighbours or max(FEWEST_NEIGHBOURS, min(MOST_NEIGHBOURS, affordable))

    @cached_property
    def _links(self) -> Table:
        """A rating is predicted from the target's neighbours; a purchase votes for its own."""
        run, training = self._run, self._training
        span = None if self._has_ratings or not training.span else training.span
        context = {"history": self._history.table, "tastes": training.tastes, "latest": training.latest}
        norms = run.store("recommend/neighbours/norms", damping=POPULARITY_DAMPING, span=span, **context)
        pairs = self._pairs(min_count=2 if training.tastes.rows >= FEW_ROWS else 1)
        links = run.store(
            "recommend/neighbours/similar",
            pairs=pairs,
            norms=norms,
            shrinkage=SHRINKAGE[self._has_ratings],
            nearest_to=Sql("target" if self._has_ratings else "source"),
            neighbours=self._neighbours,
        )
        run.drop(pairs)
        return links

    def _pairs(self, min_count: int) -> Table:
        run, history = self._run, self._history
        if self._has_ratings:
            parts = run.parts_for(history.visits, history.table.rows)
            dealt = run.dealt(history.table, Sql("i"), history.visits)
            context = {"history": history.table, "dealt": dealt, "min_count": min_count, "parts": parts}
            return run.store_parts("recommend/neighbours/rated_pairs", [{**context, "part": n} for n in range(parts)])
        baskets = run.store("recommend/neighbours/as_baskets", "", Hint.GATHERING, history=history.table)
        width = self._training.items.rows + 1
        counter = PairCounter(
            run, min_count, [], lambda _: history.table, run.spread(baskets), width, history.visits, history.table.rows
        )
        return counter.count(method_for(run.dialect, width, history.visits, min_count)).counts

    def recommend(self, audience: Audience) -> Sql:
        run, training, links = self._run, self._training, self._links
        if self._has_ratings:  # a popular item is among the neighbours of very many
            links = run.store("recommend/neighbours/strongest", links=links, most=MOST_RATED_LINKS * self._neighbours)
        history, width = self._history.of(training, audience), training.items.rows + 1
        links_each = self._neighbours * (RATED_LINKS if self._has_ratings else 1)
        votes = self._history.table.rows * links_each * audience.users.rows / max(1, training.users.rows)
        parts = run.parts_for(votes, links.rows)
        step = training.users.rows // parts + 1
        context = {
            "history": run.dealt(history, Sql("u"), votes),
            "links": links,
            "owned": audience.left_out and run.dealt(audience.left_out, Sql("u"), votes),
            "width": width,
            "damping": VOTE_DAMPING,
        }
        candidates = [
            run.view("recommend/neighbours/votes", first=first, last=first + step - 1, **context)
            for first in range(0, training.users.rows + 1, step)
        ]
        ranking = {"owned": None, "top": audience.top, "order": Sql("standing")}
        best = run.store_parts("recommend/best", [{"candidates": part, **ranking} for part in candidates])
        verb = Literal("liked " if self._has_ratings else "has ")
        return run.store("recommend/neighbours/explained", best=best, items=training.items, width=width, verb=verb)

    def predict(self, pairs: Sql) -> Sql:
        context = {"links": self._links, "tastes": self._training.tastes, "damping": VOTE_DAMPING}
        return self._run.store("recommend/neighbours/predicted", pairs=pairs, **context)
