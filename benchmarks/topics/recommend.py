"""Recommendations beside Surprise and implicit."""

import duckdb
import numpy as np

import sqlmine
from benchmarks.harness import IS_FULL, SEED, database, heading, measure, report, timed
from benchmarks.receipts import receipts
from benchmarks.topics.itemsets import PUBLIC_DATA

MOVIELENS = PUBLIC_DATA / "movielens" / "ratings.csv.gz"
LAST_WEEKS = "sold_at > (SELECT max(sold_at) FROM journey) - INTERVAL 56 DAY"


def ratings(connection):
    connection.execute(f"""
        CREATE TABLE everything AS SELECT userId AS "user", movieId AS item, rating FROM read_csv('{MOVIELENS}');
        CREATE TABLE train AS FROM everything WHERE ("user" * 31 + item) % 5 <> 0;
        CREATE TABLE test AS FROM everything WHERE ("user" * 31 + item) % 5 = 0""")


def purchases(connection):
    """About 10M rows: each of the 1.5M blended baskets of `sales` is a user, up to that many rows."""
    connection.execute(f"""
        ATTACH '{receipts()}' AS receipts (READ_ONLY);
        CREATE TABLE bought AS
        SELECT basket AS "user", item FROM receipts.sales WHERE hash(basket, {SEED}) % 100 < 69""")


def our_scores(path):
    recommend = sqlmine.recommend_items
    with sqlmine.connect(path) as db:
        with timed() as timing:
            scores = recommend(db, "train", rating="rating", score="test")
        error = f"""
            SELECT sqrt(avg((score - rating) ^ 2))
            FROM {scores.table} AS scores JOIN test ON user_id = "user" AND scores.item = test.item"""
        timing.answer = db.home.fetch(error)[0][0]
    return timing


def surprise_scores(path):
    import surprise

    connection = duckdb.connect(path, read_only=True)
    with timed() as timing:
        train = surprise.Dataset.load_from_df(connection.table("train").df(), surprise.Reader(rating_scale=(0.5, 5)))
        model = surprise.KNNBaseline(sim_options={"name": "pearson_baseline", "user_based": False}, verbose=False)
        predictions = model.fit(train.build_full_trainset()).test(connection.table("test").fetchall())
    timing.answer = surprise.accuracy.rmse(predictions, verbose=False)
    return timing


def our_top(path, table, **options):
    recommend = sqlmine.recommend_items
    with sqlmine.connect(path, memory_limit="2GB") as db, timed() as timing:
        found = recommend(db, table, **options)
        timing.answer = found.qualities and [quality.precision for quality in found.qualities]
    return timing


def implicit_top(path, query):
    """`query` gives user, item and whether the pair is in training. The answer is precision at 10 on the others."""
    from implicit.nearest_neighbours import CosineRecommender
    from scipy.sparse import csr_matrix

    connection = duckdb.connect(path, read_only=True)
    with timed() as timing:
        users, items, is_known = connection.sql(query).fetchnumpy().values()
        users, items = (np.unique(keys, return_inverse=True)[1].astype(np.int32) for keys in (users, items))
        shape = users.max() + 1, items.max() + 1
        known, held = (
            csr_matrix((np.ones(rows.sum()), (users[rows], items[rows])), shape) for rows in (is_known, ~is_known)
        )
        model = CosineRecommender()
        model.fit(known, show_progress=False)
        asked = np.flatnonzero(held.getnnz(axis=1)) if held.nnz else np.arange(shape[0])
        top = model.recommend(asked, known[asked], N=10)[0].ravel()
        timing.answer = (np.asarray(held[np.repeat(asked, 10), top]).ravel() * (top >= 0)).mean() if held.nnz else None
    return timing


def main():
    heading("Recommendations")
    if MOVIELENS.exists():
        path = database("movielens", ratings)
        ours, peer = measure(our_scores, path), measure(surprise_scores, path, repeats=1)
        report(f"movielens: RMSE {ours.answer:.4f}", ours, f"Surprise item KNNBaseline: {peer.answer:.4f}", peer)
    ours = measure(
        our_top, receipts(), "journey", user="household", time="sold_at", evaluate=True, holdout_where=LAST_WEEKS
    )
    pairs = f"SELECT household, item, bool_or(NOT {LAST_WEEKS}) FROM journey GROUP BY ALL"
    peer = measure(implicit_top, receipts(), pairs, repeats=1)
    precision, popularity = ours.answer
    report(
        f"journey: precision {precision:.4f}, popularity {popularity:.4f}",
        ours,
        f"implicit cosine: {peer.answer:.4f}",
        peer,
    )
    if IS_FULL:
        path = database("purchases", purchases)
        peer = measure(implicit_top, path, 'SELECT "user", item, true FROM bought', repeats=1)
        report(
            "10M purchases, top 10 for 1M users, 2GB",
            measure(our_top, path, "bought", repeats=1),
            "implicit cosine",
            peer,
        )
