"""The results that a fitted method can give."""

import logging
from dataclasses import dataclass

from sqlmine.engine.database import Database
from sqlmine.engine.values import Literal, Sql, Table
from sqlmine.recommend.evaluation import Quality, evaluate, predicted, quality_table, verdicts
from sqlmine.recommend.methods import Method
from sqlmine.recommend.ranking import Audience, Model, popular
from sqlmine.recommend.training import Training
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result

log = logging.getLogger("sqlmine")


class Recommendations(Result):
    """With the method `clusters`, both clusterings are results of their own. An evaluation has `qualities`."""

    noun = "recommendations"
    user_clusters: Result | None = None
    item_clusters: Result | None = None
    qualities: list[Quality] | None = None


@dataclass(frozen=True)
class Answers:
    db: Database
    origin: Origin
    training: Training
    method: Method
    model: Model

    def recommendations(self, audience: Audience) -> Recommendations:
        training = self.training
        table = training.run.finish(
            "recommend/recommendations",
            top=self._best(audience),
            users=training.users,
            items=training.items,
            scale=training.scale if self.method.can_rate else None,
        )
        return self._result(table, "recommendations", "user_id", "rank")

    def scores(self, asked: Table) -> Recommendations:
        training, run = self.training, self.training.run
        known = {c.name: c.kind for table in (training.users, training.items) for c in run.describe(table)}
        kinds = {column.name: (known[column.name], column.kind) for column in run.describe(asked)}
        pairs = run.store("recommend/asked_pairs", pairs=asked, users=training.users, items=training.items, kinds=kinds)
        found = run.fetch_one("recommend/unknown_pairs", pairs=pairs)
        for what, count, example in zip(("user", "item"), found[::2], found[1::2], strict=True):
            if example is not None:
                log.warning(
                    f'The source has no such {what} for {count:,} of {pairs.rows:,} pairs, as with "{example}".'
                )
        table = run.finish("recommend/predicted", **predicted(training, pairs, ["user_id", "item"], self.model))
        return self._result(table, "scores", "user_id", "item")

    def evaluation(self, audience: Audience) -> Recommendations:
        training, name = self.training, self.method.name
        qualities = evaluate(training, audience, self.method, self.model, self._best(audience))
        ours_first = f"method <> {training.run.dialect.quote_literal(Literal(name))}"
        made = self._result(quality_table(training, qualities), "methods", ours_first, "method")
        made.qualities = qualities
        for sentence in verdicts(qualities):
            log.warning(sentence)
        return made

    def clusterings(self) -> dict[str, Recommendations]:
        """Of users and of items, if the method makes them."""
        if self.method.name != "clusters":
            return {}
        from sqlmine.recommend.coclusters import CoClusters

        assert isinstance(self.model, CoClusters)
        return {
            "users": self._clustering("users", self.model.people, self.training.users, "u", "user_id"),
            "items": self._clustering("items", self.model.things, self.training.items, "i", "item"),
        }

    def _clustering(self, noun: str, members: Table, labels: Sql, key: str, label: str) -> Recommendations:
        context = {"members": members, "labels": labels, "key": Sql(key), "label": Sql(label)}
        return self._result(self.training.run.finish("recommend/clusters/labelled", **context), noun, "cluster", label)

    def _best(self, audience: Audience) -> Sql:
        """Whoever the model has nothing for gets what is popular: with ratings, the best rated."""
        best = self.model.recommend(audience)
        by_rating = self.method.can_rate and bool(self.training.biases)
        rest = popular(self.training, audience, best, by_rating=by_rating, as_ratings=by_rating)
        return self.training.run.view("recommend/together", tables=[best, rest])

    def _result(self, table: Table, noun: str, *order: str) -> Recommendations:
        run, rows = self.training.run, self.training.tastes.rows
        made = Recommendations(self.db, run, table, order=list(map(Sql, order)), origin=self.origin, source_rows=rows)
        made.noun = noun
        return made
