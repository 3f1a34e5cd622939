"""Recommend items to users, predict their ratings, or measure how well either goes."""

from typing import Any

from sqlmine.association.chosen import Items, chosen_items, resolve
from sqlmine.checks import Number, exact
from sqlmine.engine.database import Database
from sqlmine.engine.values import Column, Literal
from sqlmine.errors import InputError
from sqlmine.recommend.answers import Answers
from sqlmine.recommend.methods import Method
from sqlmine.recommend.ranking import Audience
from sqlmine.recommend.training import POINTS, UNIT, Holdout, Training, read_training
from sqlmine.results.origin import Origin
from sqlmine.results.result import Result, noting_options
from sqlmine.sources.lookups import code_column, read_lookup
from sqlmine.sources.options import Expected
from sqlmine.sources.rows import Rows
from sqlmine.sources.source import Source

USUAL_HOLDOUT = 0.2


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
    holdout: Number | None = None,
    holdout_where: str | None = None,
    clusters: str | None = None,
    k: int | None = None,
    neighbours: int | None = None,
    min_count: int | None = None,
    min_confidence: Number | None = None,
    seed: int = 0,
    where: str | None = None,
    **file_options: Any,
) -> Result:
    """The best `top` items for each user; or what one of `cart`, `score`, `evaluate` and `clusters` asks for."""
    chosen = Method(method, top, k, neighbours, bool(basket), min_count, min_confidence, seed)
    chosen.check_task(bool(rating), users=users, cart=cart, score=score, evaluate=evaluate or None, clusters=clusters)
    if (holdout is not None or holdout_where) and not evaluate:
        raise InputError(f"--holdout{'-where' * bool(holdout_where)} says what to test on.\nTry: --evaluate")
    share = USUAL_HOLDOUT if holdout is None else float(exact(holdout, "--holdout"))
    held_out = Holdout(share, holdout_where, seed) if evaluate else None
    named = {"user_id": (user, "--user"), "item": (item, "--item"), "rating": (rating, "--rating")}
    named |= {"moment": (time, "--time"), "basket": (basket, "--basket")}
    expected = Expected([name for name, _ in named.values() if name])
    with Source(db, source, where=where, **file_options).open(expected) as rows:
        columns = {alias: rows.column(name, flag) for alias, (name, flag) in named.items() if name}
        if columns["user_id"] == columns["item"]:
            raise InputError(f"{item} cannot be both the user and the item. Check --user and --item.")
        lookup, beside = None, Origin("")
        if users is not None or score is not None:
            lookup, beside = read_lookup(
                db,
                rows.run,
                score if users is None else users,
                lambda r: _keys(r, user, None if score is None else item),
            )
        training = read_training(rows, columns, held_out, None if users is None else lookup, repeats)
        answers = Answers(db, rows.origin | beside, training, chosen, chosen.fit(db, training))
        clusterings = answers.clusterings()
        if clusters:
            return clusterings[clusters]
        if lookup and score is not None:
            made = answers.scores(lookup)
        else:
            audience = _audience(training, cart, top, repeats)
            made = answers.evaluation(audience) if evaluate else answers.recommendations(audience)
        made.user_clusters, made.item_clusters = clusterings.get("users"), clusterings.get("items")
        return made


def _keys(rows: Rows, user: str, item: str | None) -> dict[str, Column]:
    """Named as in the source, or as in a result; one column of users may have any name."""
    has = {column.name.lower() for column in rows.columns}
    user = user if user.lower() in has or "user_id" not in has else "user_id"
    if item is None:
        return {"user_id": code_column(rows, user)}
    item = item if item.lower() in has or "item" not in has else "item"
    return {"user_id": rows.column(user, "--user"), "item": rows.column(item, "--item")}


def _audience(training: Training, cart: Items | None, top: int, repeats: bool) -> Audience:
    run = training.run
    users = run.store("recommend/audience", is_cart=cart is not None, held=training.held, users=training.users)
    if cart is None:
        return Audience(users, training.tastes, top, repeats)
    items = run.store("recommend/as_mined_items", items=training.items)
    chosen = chosen_items(run, items, resolve(run, items, cart, "--cart", must_exist=False) or [Literal("")])
    in_cart = run.store("recommend/cart", chosen=chosen, weight=POINTS // 4 if training.biases else UNIT)
    return Audience(users, in_cart, top, repeats=False, is_cart=True)
