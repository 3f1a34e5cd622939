"""Recommendations from significant association rules."""

import logging

from sqlmine.association.rules import find_rules
from sqlmine.checks import Number
from sqlmine.engine.database import Database
from sqlmine.engine.values import Sql
from sqlmine.errors import InputError
from sqlmine.recommend.neighbours import History
from sqlmine.recommend.ranking import Audience
from sqlmine.recommend.training import Training
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result
from sqlmine.sources.baskets import Baskets

log = logging.getLogger("sqlmine")

RULES_PER_ANTECEDENT = 50
WHOLE_VOTE = 1_000_000  # that of a rule that always holds


class FromRules:
    def __init__(
        self, db: Database, training: Training, by_basket: bool, min_count: int | None, min_confidence: Number
    ) -> None:
        self._training, self._run = training, training.run
        run = self._run
        self._history = History(training, run.view("recommend/rules/liked", tastes=training.tastes))
        context = {"events": training.events, "users": training.users, "items": training.items}
        table = run.finish("recommend/rules/lines", by_basket=by_basket, history=self._history.table, **context)
        lines = Result(db, run, table, order=[], origin=Origin("the training rows"), source_rows=table.rows)
        found = find_rules(
            Baskets(db, lines, basket=["customer", "basket"], item="item"),
            min_count=min_count,
            min_confidence=min_confidence,
            max_size=3,
            significant=True,
            no_redundant=True,
        )
        log.info(f"Recommending from {len(found):,} significant rules.")
        self._rules = run.store(
            "recommend/rules/numbered", rules=found.table, most=RULES_PER_ANTECEDENT, whole_vote=WHOLE_VOTE
        )

    def recommend(self, audience: Audience) -> Sql:
        run, training = self._run, self._training
        fired = run.view("recommend/rules/fired", history=self._history.of(training, audience), rules=self._rules)
        order = Sql("votes DESC, strength DESC")
        best = run.store("recommend/best", candidates=fired, owned=audience.left_out, top=audience.top, order=order)
        return run.store(
            "recommend/rules/explained", best=best, rules=self._rules, items=training.items, whole_vote=WHOLE_VOTE
        )

    def predict(self, pairs: Sql) -> Sql:
        raise InputError("Rules predict no ratings.\nTry: --method neighbours")
