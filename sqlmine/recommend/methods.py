"""The method that was asked for: checked before any work, and then fitted."""

from dataclasses import dataclass

from sqlmine.checks import Number, check_choice, check_positive, whole_number
from sqlmine.engine.database import Database
from sqlmine.errors import InputError, LimitError
from sqlmine.recommend.neighbours import Neighbours
from sqlmine.recommend.ranking import Model
from sqlmine.recommend.training import Training

METHODS = ("neighbours", "clusters", "rules")
MOST_TOP, MOST_CLUSTERS = 10_000, 200
USUAL_CLUSTERS, USUAL_CONFIDENCE = 8, 0.05


@dataclass(frozen=True)
class Method:
    name: str
    top: int
    k: int | None
    neighbours: int | None
    by_basket: bool
    min_count: int | None
    min_confidence: Number | None
    seed: int

    def __post_init__(self) -> None:
        check_choice(self.name, METHODS, "--method")
        if whole_number(self.seed, "--seed") < 0:
            raise InputError(f"--seed takes a whole number, 0 or more; not {self.seed}.")
        for given, flag, method in (
            (self.by_basket or None, "--basket", "rules"),
            (self.min_count, "--min-count", "rules"),
            (self.min_confidence, "--min-confidence", "rules"),
            (self.k, "--k", "clusters"),
            (self.neighbours, "--neighbours", "neighbours"),
        ):
            if given is not None and self.name != method:
                raise InputError(f"{flag} does not go with --method {self.name}.\nTry: --method {method}")
        for value, flag, most in (
            (self.top, "--top", MOST_TOP),
            (self.k, "--k", MOST_CLUSTERS),
            (self.neighbours, "--neighbours", MOST_TOP),
        ):
            check_positive(value, flag)
            if (value or 0) > most:
                raise LimitError(f"{flag} can be at most {most:,}, not {value:,}.")

    @property
    def can_rate(self) -> bool:
        return self.name != "rules"

    def check_task(self, has_ratings: bool, **tasks: object) -> None:
        """Refuse two tasks at once, or one that this method cannot do. A task that is None was not asked for."""
        asked = [name for name, value in tasks.items() if value is not None]
        if len(asked) > 1:
            raise InputError(f"--{asked[0]} and --{asked[1]} ask for different results. Choose one.")
        if "score" in asked and not (has_ratings and self.can_rate):
            raise InputError("--score predicts ratings, so it needs --rating, and the method neighbours or clusters.")
        if "clusters" in asked:
            check_choice(tasks["clusters"], ("users", "items"), "--clusters")
        if ("clusters" in asked and self.name != "clusters") or ("cart" in asked and self.name == "clusters"):
            raise InputError(
                f"--{asked[0]} does not go with --method {self.name}.\n"
                f"Try: --method {'rules' if 'cart' in asked else 'clusters'}"
            )

    def fit(self, db: Database, training: Training) -> Model:
        if self.name == "rules":
            from sqlmine.recommend.from_rules import FromRules

            confidence = USUAL_CONFIDENCE if self.min_confidence is None else self.min_confidence
            return FromRules(db, training, self.by_basket, self.min_count, confidence)
        if self.name == "clusters":
            from sqlmine.recommend.coclusters import CoClusters

            if not training.tastes.rows:
                raise InputError(
                    "There is nothing to cluster: no row has a user and an item. Check the source and --where."
                )
            return CoClusters(training, self.k or USUAL_CLUSTERS, self.seed)
        return Neighbours(training, self.neighbours)
