import math
import random
from collections import defaultdict

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, ndcg_score

import sqlmine
from sqlmine.recommend import neighbours
from tests.helpers import cli, public, rows_of, store

MOVIELENS = {
    "user": "userId",
    "item": "movieId",
    "rating": "rating",
    "holdout_where": "(userId * 31 + movieId) % 5 = 0",
}


def tastes(seed, users=90, rated=False):
    """Three kinds of people, each with ten items of their own kind, and a little of the rest."""
    draw, rows = random.Random(seed), defaultdict(list)
    for user in range(users):
        for item in range(30):
            is_own = item % 3 == user % 3
            if draw.random() < (0.6 if is_own or rated else 0.05):
                for name, value in zip(
                    ("user", "item", "stars"), (user, item, draw.choice([4, 5] if is_own else [1, 2])), strict=True
                ):
                    rows[name].append(value)
    return dict(rows)


def owned_by(rows):
    owned = defaultdict(set)
    for user, item in zip(rows["user"], rows["item"], strict=True):
        owned[user].add(item)
    return owned


@pytest.mark.parametrize("method", ["neighbours", "clusters", "rules"])
def test_each_method_finds_the_planted_tastes(db, method):
    rows = tastes(1, users=600)
    options = {"clusters": {"k": 3}, "rules": {"min_count": 55, "min_confidence": 0.3}}.get(method, {})
    found = rows_of(sqlmine.recommend_items(db, store(db, "bought", rows), method=method, top=1, **options))
    owned = owned_by(rows)
    assert [row["user_id"] for row in found] == sorted(owned)
    assert not any(row["item"] in owned[row["user_id"]] for row in found)
    assert np.mean([row["item"] % 3 == row["user_id"] % 3 for row in found]) > 0.9
    assert all(row["because"] for row in found)


def test_neighbours_scores_are_those_of_a_dense_matrix(duck):
    rows = tastes(2)
    has = np.zeros((90, 30))
    has[rows["user"], rows["item"]] = 1
    users = has.sum(axis=0)
    similarity = (has.T @ has) * (1 - np.eye(30)) / (np.outer(users**0.4, users**0.6) + 10)
    for row in rows_of(sqlmine.recommend_items(duck, store(duck, "bought", rows), top=3)):
        votes = has[row["user_id"]] * similarity[:, row["item"]]
        scores = np.sort((has[row["user_id"]] @ similarity) * (1 - has[row["user_id"]]))
        assert row["score"] == pytest.approx(votes.sum(), abs=1e-4) == pytest.approx(scores[-row["rank"]], abs=1e-4)
        assert votes[int(row["because"].removeprefix("has "))] == pytest.approx(votes.max(), abs=1e-5)


def test_both_clusterings_are_results_and_match_the_planted_ones(duck):
    found = sqlmine.recommend_items(
        duck, store(duck, "rated", tastes(3, rated=True)), rating="stars", method="clusters", k=3
    )
    for clustering, key in ((found.user_clusters, "user_id"), (found.item_clusters, "item")):
        rows = rows_of(clustering)
        assert adjusted_rand_score([row[key] % 3 for row in rows], [row["cluster"] for row in rows]) == 1


def test_scores_stay_on_the_scale_and_cover_the_unseen(db):
    store(db, "asked", {"user": [0, 0, 0, 999, 999], "item": [3, 4, 999, 3, 999]})
    rows = tastes(4, rated=True)
    found = sqlmine.recommend_items(db, store(db, "rated", rows), rating="stars", score="asked")
    scores = {(row["user_id"], row["item"]): row["score"] for row in rows_of(found)}
    assert len(scores) == 5
    assert 1 <= scores[0, 4] < 2.2 < 3.5 < scores[0, 3] <= 5
    assert scores[999, 999] == pytest.approx(np.mean(rows["stars"]), abs=1e-3)


@pytest.mark.parametrize("method", ["neighbours", "clusters", "rules"])
def test_who_has_nearly_everything_gets_fewer_rows_and_a_newcomer_what_is_popular(duck, method):
    rows = tastes(5)
    store(duck, "bought", {"user": rows["user"] + [500] * 28, "item": rows["item"] + list(range(28))})
    store(duck, "wanted", {"who": [500, 777]})
    found = rows_of(sqlmine.recommend_items(duck, "bought", method=method, users="wanted", top=5))
    assert {28, 29} >= {row["item"] for row in found if row["user_id"] == 500} != set()
    counts = {item: rows["item"].count(item) + (item < 28) for item in range(30)}
    assert [(row["item"], row["because"]) for row in found if row["user_id"] == 777] == [
        (item, "popular") for item in sorted(counts, key=lambda item: -counts[item])[:5]
    ]
    again = rows_of(sqlmine.recommend_items(duck, "bought", method=method, users="wanted", top=5, repeats=True))
    assert len([row for row in again if row["user_id"] == 500]) == 5


@pytest.mark.parametrize("method", ["neighbours", "rules"])
def test_a_cart_is_completed(duck, method):
    found = rows_of(
        sqlmine.recommend_items(duck, store(duck, "bought", tastes(6, 300)), method=method, cart="0,3", top=4)
    )
    assert [(row["item"] % 3, row["item"] in (0, 3)) for row in found] == [(0, False)] * 4


def test_a_cart_of_unknown_items_gets_the_best_rated_in_the_order_of_their_scores(duck):
    store(duck, "rated", tastes(7, rated=True))
    found = rows_of(sqlmine.recommend_items(duck, "rated", rating="stars", cart="unheard of"))
    scores = [row["score"] for row in found]
    assert ({row["because"] for row in found}, scores) == ({"popular"}, sorted(scores, reverse=True))


@pytest.mark.parametrize(
    "options",
    [
        {"seed": -1},
        {"min_count": 5},
        {"basket": "item"},
        {"k": 3},
        {"min_confidence": 0.2},
        {"holdout": 0.3},
        {"neighbours": 5, "method": "rules"},
    ],
)
def test_options_that_cannot_apply_are_refused(duck, options):
    with pytest.raises(sqlmine.InputError, match="--" + next(iter(options)).replace("_", "-")):
        sqlmine.recommend_items(duck, store(duck, "bought", tastes(1)), **options)


def test_a_wanted_user_of_another_type_is_named(db):
    store(db, "wanted", {"user": ["2", "abc"]})
    with pytest.raises(sqlmine.InputError, match=r"(?s)--users holds an id.*abc"):
        sqlmine.recommend_items(db, store(db, "bought", tastes(1, 9)), users="wanted")


def test_one_huge_history_does_not_set_the_cost(duck):
    rows = tastes(7)
    store(duck, "bought", {"user": rows["user"] + [500] * 50_000, "item": rows["item"] + list(range(50_000))})
    found = sqlmine.recommend_items(duck, "bought")
    assert max(statement.rows or 0 for statement in found.statements) < 51_000 + neighbours.LONGEST_HISTORY[False] ** 2


def test_evaluation_agrees_with_recommending_from_the_training_rows_alone(db, duck):
    """So nothing held out reaches training, and the measures are the usual ones."""
    rows = tastes(8)
    rows["day"] = [(user * 7 + item * 13) % 10 for user, item in zip(rows["user"], rows["item"], strict=True)]
    found = sqlmine.recommend_items(db, store(db, "dated", rows), time="day", evaluate=True, holdout=0.25, top=5)
    recommended, held = defaultdict(list), defaultdict(set)
    for row in rows_of(sqlmine.recommend_items(duck, store(duck, "dated", rows), time="day", where="day < 8", top=5)):
        recommended[row["user_id"]].append(row["item"])
    for user, item, _, day in zip(*rows.values(), strict=True):
        held[user] |= {item} if day >= 8 else set()
    held = {user: items for user, items in held.items() if items}
    hits = [len(items & set(recommended[user])) for user, items in held.items()]
    ranks = [[5 - recommended[user].index(i) if i in recommended[user] else -1 for i in range(30)] for user in held]
    ours = rows_of(found)[0]
    assert ours["precision"] == pytest.approx(np.mean(hits) / 5)
    assert ours["recall"] == pytest.approx(
        np.mean([h / len(items) for h, items in zip(hits, held.values(), strict=True)])
    )
    assert ours["ndcg"] == pytest.approx(
        ndcg_score([[i in items for i in range(30)] for items in held.values()], ranks, k=5)
    )
    assert ours["coverage"] == len({item for user in held for item in recommended[user]}) / 30


def test_it_says_when_a_method_does_not_beat_the_baseline(duck, said):
    draw = random.Random(9)
    noise = {"user": [draw.randrange(200) for _ in range(4000)], "item": [draw.randrange(60) for _ in range(4000)]}
    store(duck, "noise", noise | {"stars": [draw.randint(1, 5) for _ in range(4000)]})
    sqlmine.recommend_items(duck, "noise", rating="stars", evaluate=True)
    assert "On RMSE, neighbours does not beat" in said.text


def test_row_order_and_threads_change_nothing(duck):
    rows = tastes(10, rated=True)
    results = []
    for threads, order in ((1, 1), (4, -1)):
        with sqlmine.connect(":memory:", threads=threads) as db:
            store(db, "rated", {name: values[::order] for name, values in rows.items()})
            results.append(
                [
                    rows_of(sqlmine.recommend_items(db, "rated", rating="stars", method=m))
                    for m in ("neighbours", "clusters")
                ]
            )
    assert results[0] == results[1]


@pytest.mark.parametrize(("method", "most"), [("neighbours", 0.855), ("clusters", 0.89)])
def test_movielens(duck, method, most):
    found = sqlmine.recommend_items(duck, public("movielens/ratings.csv.gz"), method=method, evaluate=True, **MOVIELENS)
    rmse = {row["method"]: row["rmse"] for row in rows_of(found)}
    assert rmse[method] <= most
    assert math.isclose(rmse["mean"], 1.045, abs_tol=1e-3)


def test_products_new_to_a_household(demo):
    with sqlmine.connect(demo) as db:
        options = {
            "user": "household",
            "item": "product",
            "time": "sold_at",
            "holdout_where": "sold_at >= DATE '2017-11-06'",
        }
        ours, popularity = sqlmine.recommend_items(db, "receipts", evaluate=True, **options).qualities
    assert ours.precision >= 1.15 * popularity.precision


def test_the_command_and_an_empty_source(tmp_path):
    (tmp_path / "bought.csv").write_text("user,item\nann,tea\nann,jam\nbob,tea\n")
    rows = cli("recommend", tmp_path / "bought.csv", "--out", "-").rows
    assert [(row["user_id"], row["item"], row["because"]) for row in rows] == [("bob", "jam", "has tea")]
    assert cli("recommend", tmp_path / "bought.csv", "--where", "false", "--out", "-").rows == []
    assert cli("recommend", tmp_path / "bought.csv", "--score", tmp_path / "bought.csv").status == 2


@pytest.mark.parametrize("rating", [None, "stars"])
def test_work_done_in_parts_gives_the_same_rows(duck, rating):
    table = store(duck, "bought", tastes(7, rated=bool(rating)))
    whole = rows_of(sqlmine.recommend_items(duck, table, rating=rating, neighbours=4))
    duck.local.batch_rows = 3000
    assert rows_of(sqlmine.recommend_items(duck, table, rating=rating, neighbours=4)) == whole != []


@pytest.mark.parametrize("rating", [None, "stars"])
def test_rows_dealt_out_before_they_fan_out_give_the_same_result(spark, duck, monkeypatch, rating):
    monkeypatch.setattr("sqlmine.engine.spark.engine.GROUPS_PER_TASK", 300)
    rows = tastes(7, rated=bool(rating))
    with sqlmine.connect(spark) as db:
        found, expected = (sqlmine.recommend_items(on, store(on, "dealt", rows), rating=rating) for on in (db, duck))
        assert sum("REPARTITION" in statement.sql for statement in found.statements) == 2
        assert rows_of(found) == [pytest.approx(row) for row in rows_of(expected)]


def test_pairs_to_score_match_by_number_whatever_their_type(duck, tmp_path, said):
    source = store(duck, "rated", "SELECT n % 7 AS user, n % 5 AS item, n % 4 AS rating FROM range(35) AS rows (n)")
    (tmp_path / "pairs.csv").write_text("user,item\n1.0,2.0\n3.0,4.0\n9.0,4.0\n")
    pairs = "SELECT unnest([1, 3, 9])::{0} AS user, unnest([2, 4, 4])::{0} AS item"
    scores = [
        [row["score"] for row in rows_of(sqlmine.recommend_items(duck, source, rating="rating", score=asked))]
        for asked in (pairs.format("INTEGER"), pairs.format("DOUBLE"), tmp_path / "pairs.csv")
    ]
    assert scores[0] == scores[1] == scores[2]
    assert 'no such user for 1 of 3 pairs, as with "9"' in said.text
