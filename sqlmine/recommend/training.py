"""From a source's rows to numbered users and items, divided into training and what is held out."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.engine.run import Run
from sqlmine.engine.values import Column, Kind, Sql, Table
from sqlmine.errors import InputError
from sqlmine.results.models import Holds
from sqlmine.sources.features import feature_value
from sqlmine.sources.rows import Rows, count_rows
from sqlmine.wording import counted

POINTS = 10_000  # the rating scale, in whole numbers
UNIT = 100  # the weight of an item bought once
_HOLDS = {Kind.DATE: Holds.DATE, Kind.TIMESTAMP: Holds.TIMESTAMP}
BIAS_ROUNDS = 3
ITEM_SHRINKAGE, USER_SHRINKAGE = 4, 6  # ratings of no effect that each bias is averaged with


class Scale(NamedTuple):
    low: float
    high: float
    points_per_unit: float


class Biases(NamedTuple):
    mean: int
    users: Table
    items: Table


class Holdout(NamedTuple):
    share: float
    condition: str | None
    seed: int


@dataclass(frozen=True)
class Training:
    run: Run
    events: Sql
    users: Table  # u, user_id, is_wanted
    items: Table  # i, item, users
    tastes: Table  # u, i, weight, times, moment
    active_users: int
    held: Table | None  # u, i, rating, points
    scale: Scale | None
    biases: Biases | None
    latest: float
    span: float  # of the times; 0 without them


def read_training(
    rows: Rows, columns: dict[str, Column], holdout: Holdout | None, named_users: Table | None, repeats: bool
) -> Training:
    """`columns` has user_id and item, and perhaps rating, moment and basket."""
    run = rows.run
    events, user, read = _events(rows, columns, holdout)
    users = _users(run, events, user, named_users)
    merged = run.store("recommend/merged", events=events, users=users)
    items = run.store("recommend/items", merged=merged)
    pairs, active_users, low, high, earliest, latest, kept = run.fetch_one("recommend/extent", merged=merged)
    repeated = counted(int(kept) - merged.rows, "repeat")
    contents = f"{counted(users.rows, 'user')}, {counted(items.rows, 'item')}, {repeated} merged"
    rows.say(read, "row", contents, {"for a missing user, item or rating": read - int(kept)})

    low, high = float(low or 0), float(high or 0)
    scale = Scale(low, high, POINTS / (high - low or 1))
    numbering = {"merged": merged, "items": items, "low": low, "points_per_unit": scale.points_per_unit}
    train = run.view("recommend/numbered", is_held=False, only_new=False, **numbering)
    held = run.store("recommend/numbered", is_held=True, only_new=not repeats, **numbering) if holdout else None
    if held is not None and not (held.rows and pairs):
        raise InputError(
            "The hold-out leaves nothing to test on, or nothing to learn from. Check --holdout and --time."
        )
    has_ratings = "rating" in columns
    biases = _biases(run, run.store("sources/all", "train", relation=train)) if has_ratings else None
    run.share(biases=biases, has_ratings=has_ratings, unit=UNIT, item_kind=columns["item"].kind)
    tastes = run.store("recommend/tastes", train=train)
    run.drop(merged)
    span = float(latest - earliest) if latest is not None else 0.0
    return Training(
        run,
        events,
        users,
        items,
        tastes,
        active_users,
        held,
        scale if has_ratings else None,
        biases,
        float(latest or 0),
        span,
    )


def _users(run: Run, events: Sql, user: Column, named: Table | None) -> Table:
    context = {"named": named, "is_text": user.kind is Kind.TEXT, "type": Sql(user.type)}
    if named and user.kind is not Kind.TEXT:
        try:
            run.fetch("recommend/named_as_source", **context)
        except InputError as error:
            raise InputError(
                f"--users holds an id that is not {user.type}, as the source's are: {error}\n"
                "Remove it, or make the source's ids text in a SELECT."
            ) from None
    return run.store("recommend/users", events=events, **context)


def _events(rows: Rows, columns: dict[str, Column], holdout: Holdout | None) -> tuple[Sql, Column, int]:
    run, picked = rows.run, dict[str, Column | Sql](columns)
    if holdout and holdout.condition:
        picked["is_held"] = run.dialect.as_flag(holdout.condition)
    relation = rows.read(picked, verbatim=["user_id", "item", "basket"], quietly=True)
    read = {column.name: column for column in relation.columns}
    count = count_rows(run, relation.sql)
    numbers: dict[str, Sql | None] = {"rating": None, "moment": None}
    for name, flag in (("rating", "--rating"), ("moment", "--time")):
        if column := read.get(name):
            if count and not (column.kind.is_number or (column.kind.is_time and name == "moment")):
                raise InputError(
                    f"{flag} needs numbers{' or dates' * (name == 'moment')}, "
                    f"and {columns[name].name} holds {column.kind.value}."
                )
            numbers[name] = feature_value(run.dialect, column, _HOLDS.get(column.kind, Holds.NUMBER))
    context = {
        "user": read["user_id"],
        "item": read["item"],
        "basket": read.get("basket"),
        "is_held": read.get("is_held"),
    }
    events = run.view("recommend/events", rows=relation.sql, **context, **numbers)
    if holdout and not holdout.condition:
        cutoff = None
        if "moment" in read:
            (cutoff,) = run.fetch_one("recommend/cutoff", events=events, share=holdout.share)
            cutoff = math.inf if cutoff is None else float(cutoff)
        events = run.view(
            "recommend/split", events=events, cutoff=cutoff, seed=holdout.seed, millionths=round(holdout.share * 1e6)
        )
    return events, read["user_id"], int(count)


def _biases(run: Run, train: Table) -> Biases:
    """Alternating least squares: each side's biases given the other's."""
    total, count = run.fetch_one("recommend/mean", train=train)
    mean, users = round(int(total) / (count or 1)), None
    for _ in range(BIAS_ROUNDS):
        items = run.store("recommend/bias", train=train, key=Sql("i"), other=users, mean=mean, shrinkage=ITEM_SHRINKAGE)
        users = run.store("recommend/bias", train=train, key=Sql("u"), other=items, mean=mean, shrinkage=USER_SHRINKAGE)
    assert users
    run.drop(train)
    return Biases(mean, users, items)
