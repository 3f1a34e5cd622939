"""Tables of any size, in shapes that the other topics lack: text keys, shuffled rows, gaps and many columns."""

from functools import partial

from benchmarks.harness import SEED, database, uniform
from benchmarks.receipts import receipts
from benchmarks.topics.trees import label, people

JOURNEY_LINES = 1_100_000  # fewer than one thinned copy has


def sweep_tables(rows):
    """A DuckDB file. `lines` and `people` have that many rows, and the others about as many values."""
    return database(f"sweep_{rows}", partial(_build, rows=rows))


def _build(connection, rows):
    connection.execute(f"""
        SET enable_progress_bar = false;
        ATTACH '{receipts()}' AS receipts (READ_ONLY);

        CREATE TABLE lines AS
        SELECT 'b' || copy || '-' || basket AS basket, 'p' || item AS item, coalesce(category, '?') AS category,
               coalesce(department, '?') AS department, 'h' || copy || '-' || household AS household,
               (store % 7)::INT AS region, sold_at::TIMESTAMP AS sold_at, sales_value,
               (1 + hash(household % 9, category) % 3 + hash(household, item, {SEED}) % 3)::INT AS stars
        FROM (
            FROM range({-(-rows // JOURNEY_LINES)}) AS copies (copy), receipts.journey
            WHERE hash(hash(copy, basket, item, {SEED})) % 5 > 0
            ORDER BY sold_at, copy, basket, item
            LIMIT {rows}
        )
        ORDER BY hash(basket, item);

        CREATE TABLE feed AS
        SELECT row_number() OVER (ORDER BY sold_at, basket) AS id, basket, category AS item, sold_at
        FROM lines ORDER BY id;

        CREATE TABLE carts AS
        SELECT basket, string_agg(replace(category, ';', ''), ';') AS items,
               string_agg(category || ' ' || item, ' ') AS body, mode(department) AS department
        FROM lines GROUP BY basket;

        CREATE TABLE names AS SELECT item, min(category) || ' ' || item AS name FROM lines GROUP BY item;
        CREATE TABLE households AS SELECT DISTINCT household FROM lines WHERE hash(household) % 10 = 0;
        CREATE TABLE pairs AS SELECT household, item FROM lines WHERE hash(basket) % 10 = 0""")
    extra = f"""
        , 'r' || floor(12 * {uniform(9)})::INT AS region, 'job ' || floor(pow(300, {uniform(10)}))::INT AS job
        , CASE WHEN {uniform(11)} > 0.1 THEN 50000 * {uniform(12)} END AS savings
        , DATE '2015-01-01' + floor(3000 * {uniform(13)})::INT AS joined, 1 + floor(3 * {uniform(14)})::INT AS times"""
    noise = "".join(f", {uniform(20 + n)} AS x{n}" for n in range(92))
    flags = ", ".join(f"({uniform(n)} < 0.3 / {1 + n // 5})::INT AS has_{n}" for n in range(50))
    connection.execute(f"""
        CREATE TABLE people AS {people(rows, label(), extra)};
        CREATE TABLE wide AS {people(rows // 10, label(), noise)};
        CREATE TABLE flags AS SELECT {flags} FROM range({rows // 10}) AS rows (i)""")
