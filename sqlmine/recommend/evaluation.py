"""Measure a method on held-out rows, beside baselines that need no model."""

import logging
from typing import NamedTuple

from sqlmine.engine.constants import by_column, constants
from sqlmine.engine.values import Sql, Table
from sqlmine.recommend.methods import Method
from sqlmine.recommend.ranking import Audience, Model, popular
from sqlmine.recommend.training import Training

log = logging.getLogger("sqlmine")


class Quality(NamedTuple):
    method: str
    rmse: float | None = None
    precision: float | None = None
    recall: float | None = None
    ndcg: float | None = None
    coverage: float | None = None


def predicted(
    training: Training, pairs: Sql, columns: list[str], model: Model | None, with_biases: bool = True
) -> dict[str, object]:
    """What recommend/predicted needs."""
    tastes = model.predict(pairs) if model else None
    return {
        "pairs": pairs,
        "columns": list(map(Sql, columns)),
        "tastes": tastes,
        "with_biases": with_biases,
        "scale": training.scale,
    }


def evaluate(training: Training, audience: Audience, method: Method, model: Model, top: Sql) -> list[Quality]:
    """The method first, and then the baselines."""
    run, held = training.run, training.held
    assert held
    relevant = run.store("recommend/relevant", held=held)
    (items,) = run.fetch_one("recommend/known_items", items=training.items)

    def ranking(recommended: Sql) -> tuple[float | None, ...]:
        *means, covered = run.fetch_one("recommend/hits", recommended=recommended, relevant=relevant, top=audience.top)
        return *means, covered / items

    def rmse(model: Model | None, with_biases: bool = True) -> float:
        scores = run.view("recommend/predicted", **predicted(training, held, ["rating"], model, with_biases))
        return float(run.fetch_one("recommend/rmse", predicted=scores)[0])

    has_ratings = training.biases is not None
    qualities = [
        Quality(method.name, rmse(model) if has_ratings and method.can_rate else None, *ranking(top)),
        Quality("popularity", None, *ranking(popular(training, audience))),
    ]
    if has_ratings:
        qualities.append(Quality("biases", rmse(None), *ranking(popular(training, audience, by_rating=True))))
        qualities.append(Quality("mean", rmse(None, with_biases=False)))
    return qualities


def verdicts(qualities: list[Quality]) -> list[str]:
    """In plain words, the method against the best baseline on each of RMSE and precision."""
    ours, sentences = qualities[0], []
    for measure, sign in (("rmse", -1), ("precision", 1)):
        rivals = [(value, other.method) for other in qualities[1:] if (value := getattr(other, measure)) is not None]
        if (value := getattr(ours, measure)) is not None and rivals:
            best, rival = max(rivals, key=lambda pair: sign * pair[0])
            value, best = float(f"{value:.4g}"), float(f"{best:.4g}")  # a lead that does not show is none
            verb = "beats" if sign * value > sign * best else "does not beat"
            name = "RMSE" if measure == "rmse" else measure
            sentences.append(f"On {name}, {ours.method} {verb} the {rival} baseline: {value:.4g} against {best:.4g}.")
    return sentences


def quality_table(training: Training, qualities: list[Quality]) -> Table:
    types = dict.fromkeys(Quality._fields, float) | {"method": str}
    return constants(training.run, "quality", by_column(types, qualities), is_result=True)
