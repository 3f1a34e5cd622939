"""Recommend items to users, predict their ratings, or measure how well either goes."""

import logging
from typing import Any

from sqlmine.association.chosen import Items, chosen_items, resolve
from sqlmine.checks import Number, check_choice, check_positive, exact
from sqlmine.engine.database import Database
from sqlmine.engine.values import Column, Literal, Sql, Table
from sqlmine.errors import InputError, LimitError
from sqlmine.recommend.evaluation import Quality, predicted, quality_table, verdicts
from sqlmine.recommend.evaluation import evaluate as measure
from sqlmine.recommend.neighbours import Neighbours
from sqlmine.recommend.ranking import Audience, Model, popular
from sqlmine.recommend.training import POINTS, UNIT, Holdout, Training, read_training
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result, noting_options
from sqlmine.sources.lookups import code_column, read_lookup
from sqlmine.sources.options import Expected
from sqlmine.sources.rows import Rows
from sqlmine.sources.source import Source

log = logging.getLogger("sqlmine")

METHODS = ("neighbours", "clusters", "rules")
MOST_TOP, MOST_CLUSTERS = 10_000, 200


class Recommendations(Result):
    """With the method `clusters`, both clusterings are results of their own. An evaluation has `qualities`."""

    noun = "recommendations"
    user_clusters: Result | None = None
    item_clusters: Result | None = None
    qualities: list[Quality] | None = None


@noting_options
def recommend_items(
    db: Database,
    source: object,
    *,
    user: str = "user",
    item: str = "item",
    rating: str | None = None,
    time: str | None = None,
    basket: str | None = None,
    method: str = "neighbours",
    top: int = 10,
    repeats: bool = False,
    users: object = None,
    cart: Items | None = None,
    score: object = None,
    evaluate: bool = False,
    holdout: Number = 0.2,
    holdout_where: str | None = None,
    clusters: str | None = None,
    k: int = 8,
    neighbours: int | None = None,
    min_count: int | None = None,
    min_confidence: Number = 0.05,
    seed: int = 0,
    where: str | None = None,
    **file_options: Any,
) -> Result:
    """The best `top` items for each user; or what one of `cart`, `score`, `evaluate` and `clusters` asks for."""
    _check(
        method,
        top,
        k,
        neighbours,
        rating,
        users=users,
        cart=cart,
        score=score,
        evaluate=evaluate or None,
        clusters=clusters,
    )
    if holdout_where and not evaluate:
        raise InputError("--holdout-where says what to test on.\nTry: --evaluate")
    held_out = Holdout(float(exact(holdout, "--holdout")), holdout_where, seed) if evaluate else None
    named = {"user_id": (user, "--user"), "item": (item, "--item"), "rating": (rating, "--rating")}
    named |= {"moment": (time, "--time"), "basket": (basket, "--basket")}
    expected = Expected([name for name, _ in named.values() if name])
    with Source(db, source, where=where, **file_options).open(expected) as rows:
        run, beside = rows.run, Origin("")
        columns = {alias: rows.column(name, flag) for alias, (name, flag) in named.items() if name}
        if columns["user_id"] == columns["item"]:
            raise InputError(f"{item} cannot be both the user and the item. Check --user and --item.")
        lookup = None
        if users is not None or score is not None:
            lookup, beside = read_lookup(
                db, run, score if users is None else users, lambda r: _keys(r, user, None if score is None else item)
            )
        training = read_training(rows, columns, held_out, None if users is None else lookup, repeats)
        model = _fit(db, training, method, bool(basket), k, neighbours, min_count, min_confidence, seed)

        def result(table: Table, *order: str, noun: str = "recommendations") -> Recommendations:
            made = Recommendations(
                db,
                run,
                table,
                order=list(map(Sql, order)),
                origin=rows.origin | beside,
                source_rows=training.tastes.rows,
            )
            made.noun = noun
            return made

        clusterings = {}
        if hasattr(model, "people"):
            for side, members, labels, key, label in (
                ("users", model.people, training.users, "u", "user_id"),
                ("items", model.things, training.items, "i", "item"),  # type: ignore[attr-defined]
            ):
                table = run.finish(
                    "recommend/clusters/labelled", members=members, labels=labels, key=Sql(key), label=Sql(label)
                )
                clusterings[side] = result(table, "cluster", label, noun=side)
        if clusters and clusterings:
            return clusterings[clusters]
        if score is not None:
            pairs = run.store("recommend/asked_pairs", pairs=lookup, users=training.users, items=training.items)
            made = result(
                run.finish("recommend/predicted", **predicted(training, pairs, ["user_id", "item"], model)),
                "user_id",
                "item",
                noun="scores",
            )
        else:
            audience = _audience(training, cart, top, repeats)
            best = _recommend(training, model, audience, as_ratings=method != "rules")
            if evaluate:
                qualities = measure(training, audience, method, model, best)
                made = result(
                    quality_table(training, qualities),
                    f"method <> {run.dialect.quote_literal(Literal(method))}",
                    "method",
                    noun="methods",
                )
                made.qualities = qualities
                for sentence in verdicts(qualities):
                    log.warning(sentence)
            else:
                scale = training.scale if method != "rules" else None
                table = run.finish(
                    "recommend/recommendations", top=best, users=training.users, items=training.items, scale=scale
                )
                made = result(table, "user_id", "rank")
        made.user_clusters, made.item_clusters = clusterings.get("users"), clusterings.get("items")
        return made


def _check(method: str, top: int, k: int, neighbours: int | None, rating: str | None, **tasks: object) -> None:
    check_choice(method, METHODS, "--method")
    for value, flag, most in (
        (top, "--top", MOST_TOP),
        (k, "--k", MOST_CLUSTERS),
        (neighbours, "--neighbours", MOST_TOP),
    ):
        check_positive(value, flag)
        if (value or 0) > most:
            raise LimitError(f"{flag} can be at most {most:,}, not {value:,}.")
    asked = [name for name, value in tasks.items() if value is not None]
    if len(asked) > 1:
        raise InputError(f"--{asked[0]} and --{asked[1]} ask for different results. Choose one.")
    if "score" in asked and (not rating or method == "rules"):
        raise InputError("--score predicts ratings, so it needs --rating, and the method neighbours or clusters.")
    if "clusters" in asked:
        check_choice(tasks["clusters"], ("users", "items"), "--clusters")
    if ("clusters" in asked and method != "clusters") or ("cart" in asked and method == "clusters"):
        raise InputError(
            f"--{asked[0]} does not go with --method {method}.\n"
            f"Try: --method {'rules' if 'cart' in asked else 'clusters'}"
        )


def _keys(rows: Rows, user: str, item: str | None) -> dict[str, Column]:
    """Named as in the source, or as in a result; one column of users may have any name."""
    has = {column.name.lower() for column in rows.columns}
    user = user if user.lower() in has or "user_id" not in has else "user_id"
    if item is None:
        return {"user_id": code_column(rows, user)}
    item = item if item.lower() in has or "item" not in has else "item"
    return {"user_id": rows.column(user, "--user"), "item": rows.column(item, "--item")}


def _fit(
    db: Database,
    training: Training,
    method: str,
    by_basket: bool,
    k: int,
    neighbours: int | None,
    min_count: int | None,
    min_confidence: Number,
    seed: int,
) -> Model:
    if method == "rules":
        from sqlmine.recommend.from_rules import FromRules

        return FromRules(db, training, by_basket, min_count, min_confidence)
    if method == "clusters":
        from sqlmine.recommend.coclusters import CoClusters

        if not training.tastes.rows:
            raise InputError(
                "There is nothing to cluster: no row has a user and an item. Check the source and --where."
            )
        return CoClusters(training, k, seed)
    return Neighbours(training, neighbours)


def _audience(training: Training, cart: Items | None, top: int, repeats: bool) -> Audience:
    run = training.run
    users = run.store("recommend/audience", is_cart=cart is not None, held=training.held, users=training.users)
    if cart is None:
        return Audience(users, training.tastes, top, repeats)
    items = run.store("recommend/as_mined_items", items=training.items)
    chosen = chosen_items(run, items, resolve(run, items, cart, "--cart") or [Literal("")])
    in_cart = run.store("recommend/cart", chosen=chosen, weight=POINTS // 4 if training.biases else UNIT)
    return Audience(users, in_cart, top, repeats=False, is_cart=True)


def _recommend(training: Training, model: Model, audience: Audience, as_ratings: bool) -> Sql:
    """Whoever the model has nothing for gets what is popular."""
    best = model.recommend(audience)
    return training.run.view(
        "recommend/together", tables=[best, popular(training, audience, best, as_ratings=as_ratings)]
    )
