"""Data with planted clusters, and ways to check a result against it."""

import numpy as np
import pyarrow
from sklearn.metrics import adjusted_rand_score

import sqlmine
from sqlmine.engine.run import start_run
from tests.helpers import rows_of

LECTURE = {"name": list("ABCDE"), "x": [1, 1, 0, 2, 3], "y": [1, 0, 2, 4, 5]}


def blobs(sizes, width=2, apart=10.0, seed=0):
    """Bell-shaped clusters of those sizes, and each row's cluster."""
    random = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    centres = random.normal(size=(len(sizes), width)) * apart
    return centres[truth] + random.normal(size=(len(truth), width)), truth


def table(matrix, **others):
    """Columns x0, x1, …, in which NaN is NULL."""
    columns = {f"x{j}": pyarrow.array(column, from_pandas=True) for j, column in enumerate(np.asarray(matrix).T)}
    return pyarrow.table(columns | others)


def long_form(matrix, present):
    rows, features = np.nonzero(present)
    return pyarrow.table({"who": rows, "what": [f"f{j:04}" for j in features], "amount": matrix[rows, features]})


def documents(count, topics=3, seed=0):
    """Each has four words of its topic among eight common ones."""
    random = np.random.default_rng(seed)
    truth = np.arange(count) % topics
    texts = [
        " ".join(
            [f"topic{topic}word{n}" for n in random.integers(0, 12, 4)]
            + [f"common{n}" for n in random.integers(0, 30, 8)]
        )
        for topic in truth
    ]
    return texts, truth


def column(result, name):
    return np.array([row[name] for row in rows_of(result)])


def labels(db, source, clusters, by="id"):
    """The predicted cluster of each distinct `by`, in its order."""
    found = {row[by]: row["cluster"] for row in rows_of(sqlmine.predict(db, source, model=clusters, keep=[by]))}
    return np.array([found[key] for key in sorted(found)])


def labels_from_sql(db, name, clusters, by="id"):
    """The same, from the query that `show` prints."""
    with start_run(db.miner) as run:
        query = sqlmine.show_model(clusters, format="sql", dialect=run.dialect.name).rstrip(";\n")
        found = run.engine.fetch(
            f"WITH source AS (SELECT * FROM {name}) SELECT {by}, cluster FROM (\n{query}) AS scored"
        )
    return np.array([cluster for _, cluster in sorted(set(found))])


def same_groups(a, b):
    return adjusted_rand_score(a, b) == 1


def error_of(matrix, groups):
    return sum(np.nansum((matrix[groups == g] - np.nanmean(matrix[groups == g], axis=0)) ** 2) for g in set(groups))
