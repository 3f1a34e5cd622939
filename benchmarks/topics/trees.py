"""Trees beside LightGBM, scikit-learn and MLlib; naive Bayes and regression beside theirs. Exports are timed too."""

import sys
import tempfile

import duckdb

from benchmarks.harness import IS_FULL, database, heading, measure, measure_command, report, timed, uniform

SCORE = "0.67 * (salary + commission) - 0.2 * loan - 5000 * education"
SCORE += " - CASE WHEN age BETWEEN 40 AND 59 THEN 35000 ELSE 10000 END"


def people(rows, target, extra="", first=0):
    """Loan applicants. `target` may use `score`, and `flip`, which is true for one in twenty."""
    u = [uniform(stream) for stream in range(9)]
    return f"""
        SELECT * EXCLUDE (flip, score), {target} AS credit
        FROM (
            SELECT i AS id, 20000 + 130000 * {u[0]} AS salary, 75000 * {u[1]} AS commission,
                   (20 + floor(61 * {u[2]}))::INT AS age, floor(5 * {u[3]})::INT AS education,
                   floor(20 * {u[4]})::INT AS car, 900000 * {u[5]} AS house, floor(30 * {u[6]})::INT AS years,
                   500000 * {u[7]} AS loan, {u[8]} < 0.05 AS flip, {SCORE} AS score {extra}
            FROM range({first}, {first + rows}) AS rows (i)
        )"""


def label(score="score"):
    return f"CASE WHEN ({score} > 0) <> flip THEN 'good' ELSE 'bad' END"


SHAPES = {
    "applicants": (4_000_000, label(), ""),
    "wide": (400_000, label(), "".join(f", {uniform(10 + n)} AS x{n}" for n in range(192))),
    "shops": (
        4_000_000,
        label("score + hash(shop) % 60000 - 30000"),
        f", 's' || floor(10000 * {uniform(9)})::INT AS shop",
    ),
    "classes": (4_000_000, "'k' || least(greatest(floor(score / 4000) + 25, 0), 49)::INT", ""),
    "amounts": (4_000_000, "score + 20000 * flip::INT", ""),
    "huge": (40_000_000, label(), ""),
}


def table(shape):
    """A database with the table `train`, and `test` of other rows."""
    rows, target, extra = SHAPES[shape]

    def build(connection):
        connection.execute("SET enable_progress_bar = false")
        connection.execute(f"CREATE TABLE train AS {people(rows, target, extra)}")
        connection.execute(f"CREATE TABLE test AS {people(200_000, target, extra, first=rows)}")

    return database(f"trees_{shape}", build)


def quality(predicted, actual):
    if actual.dtype.kind == "f":
        return f"RMSE {((predicted - actual) ** 2).mean() ** 0.5:,.0f}"
    return f"{(predicted == actual).mean():.2%}"


def ours(path, function, memory_limit=None, **options):
    import sqlmine

    fit, connect = getattr(sqlmine, function), sqlmine.connect
    with connect(path, memory_limit=memory_limit) as db:
        with timed() as timing:
            fitted = fit(db, "train", target="credit", ignore=["id"], **options)
        scored = sqlmine.predict(db, "test", model=fitted, keep="credit").to_pandas()
    timing.answer = quality(scored["prediction"].to_numpy(), scored["credit"].to_numpy())
    return timing


def export(connection, name):
    """Numbers alone, as an expert would export them. The shop's number is the last feature."""
    import numpy as np

    types = dict(connection.execute(f"SELECT column_name, column_type FROM (DESCRIBE {name})").fetchall())
    features = ["shop[2:]::INT" if column == "shop" else column for column in types if column not in ("id", "credit")]
    target = "credit"
    if types["credit"] == "VARCHAR":
        connection.execute(
            "CREATE TEMP TYPE IF NOT EXISTS labels AS ENUM (SELECT DISTINCT credit FROM train ORDER BY 1)"
        )
        target = "enum_code(credit::labels)"
    x = np.column_stack(list(connection.execute(f"SELECT {', '.join(features)} FROM {name}").fetchnumpy().values()))
    return x, connection.execute(f"SELECT {target} AS y FROM {name}").fetchnumpy()["y"], "shop" in types


def peer(path, name, max_depth=8):
    import lightgbm
    from sklearn import linear_model, naive_bayes, tree

    one_tree = {
        "n_estimators": 1,
        "learning_rate": 1,
        "max_depth": max_depth,
        "num_leaves": 2**max_depth,
        "verbose": -1,
    }
    model = {
        "LightGBM": lightgbm.LGBMClassifier(**one_tree),
        "LightGBM regressor": lightgbm.LGBMRegressor(**one_tree),
        "scikit-learn": tree.DecisionTreeClassifier(max_depth=max_depth),
        "GaussianNB": naive_bayes.GaussianNB(),
        "LinearRegression": linear_model.LinearRegression(),
    }[name]
    with duckdb.connect(path, read_only=True) as connection:
        with timed() as timing:
            x, y, has_shop = export(connection, "train")
            model.fit(x, y, **({"categorical_feature": [x.shape[1] - 1]} if has_shop else {}))
        x, y, _ = export(connection, "test")
    timing.answer = quality(model.predict(x), y)
    return timing


def on_spark(path, is_ours):
    from pyspark.ml.classification import DecisionTreeClassifier
    from pyspark.ml.feature import VectorAssembler
    from pyspark.sql import SparkSession

    import sqlmine

    with tempfile.TemporaryDirectory() as folder:
        with duckdb.connect(path, read_only=True) as connection:
            connection.execute(f"COPY train TO '{folder}/train.parquet'")
        builder = SparkSession.builder.master("local[*]").config("spark.driver.host", "127.0.0.1")
        builder = builder.config("spark.ui.enabled", "false").config("spark.ui.showConsoleProgress", "false")
        spark = builder.config("spark.driver.memory", "4g").config("spark.log.level", "OFF").getOrCreate()
        frame = spark.read.parquet(f"{folder}/train.parquet")
        frame.createOrReplaceTempView("train")
        frame.count()
        with timed() as timing:
            if is_ours:
                with sqlmine.connect(spark) as db:
                    sqlmine.grow_tree(db, "train", target="credit", ignore=["id"], max_depth=8, holdout=0)
            else:
                rows = VectorAssembler(inputCols=frame.columns[1:-1], outputCol="features").transform(frame)
                rows = rows.selectExpr("features", "CAST(credit = 'good' AS DOUBLE) AS label")
                DecisionTreeClassifier(maxDepth=8, maxBins=255).fit(rows)
        spark.stop()
    timing.peak_mb = 0  # the JVM's is not ours to see
    return timing


def compare(work, shape, name, function="grow_tree", repeats=None, **options):
    depth = {"max_depth": options.pop("max_depth", 8)} if function == "grow_tree" else {}
    mine = measure(ours, table(shape), function, **depth, **options)
    theirs = measure(peer, table(shape), name, **depth, **({"repeats": repeats} if repeats else {}))
    report(f"{work} ({mine.answer})", mine, f"{name} ({theirs.answer})", theirs)


def main():
    heading("Trees, naive Bayes and regression")
    compare("applicants, 4M rows, depth 8", "applicants", "LightGBM")
    command = [sys.executable, "-m", "sqlmine", "tree", "train", "--db", table("applicants"), "--target", "credit"]
    print(f"| The same, as a whole command | {measure_command(*command, '--ignore', 'id', '--max-depth', 8)} | | | |")
    compare("applicants, 4M rows, depth 8", "applicants", "scikit-learn", repeats=1)
    compare("depth 16", "applicants", "LightGBM", max_depth=16)
    compare("200 columns, 400,000 rows", "wide", "LightGBM")
    compare("a category of 10,000 values", "shops", "LightGBM")
    compare("a numeric target", "amounts", "LightGBM regressor")
    compare("bayes", "applicants", "GaussianNB", "fit_bayes")
    compare("regress", "amounts", "LinearRegression", "fit_regression")
    if IS_FULL:
        compare("50 classes", "classes", "scikit-learn", repeats=1)
        compare("--exact", "applicants", "scikit-learn", repeats=1, exact=True)
        compare("40M rows within 2GB", "huge", "LightGBM", repeats=1, memory_limit="2GB")
        mine, theirs = (measure(on_spark, table("applicants"), is_ours, repeats=1) for is_ours in (True, False))
        report("applicants on Spark, no hold-out", mine, "MLlib", theirs)
