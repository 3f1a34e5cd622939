"""Reading a CSV file and profiling a table, beside DuckDB's own read_csv and SUMMARIZE."""

import tempfile

import duckdb

import sqlmine
from benchmarks.harness import FOLDER, IS_FULL, SEED, database, heading, measure, report, timed

LINES = 10_000_000
MEMORY = "500MB"  # for the runs that show memory holding


def silent(*arguments, **keywords):
    return duckdb.connect(*arguments, **keywords).execute("SET enable_progress_bar = false")


def _orders(connection, lines):
    """Order lines with the usual kinds of column: keys, codes, counts, prices, times and names."""

    def draw(salt, bound):
        return f"CAST(hash(hash(i, {salt}, {SEED})) % {bound} AS BIGINT)"

    connection.execute(f"""
        CREATE TABLE orders AS
        SELECT 1000000 + i // 9 AS basket,
               'P' || {draw(1, 300)} * {draw(2, 200)} AS item,
               1 + {draw(3, 12)} AS quantity,
               CAST((5 + {draw(4, 5000)}) / 100 AS DOUBLE) AS price,
               TIMESTAMP '2024-01-01' + to_seconds(i // 9 * 7) AS sold_at,
               ['North Shore', 'Old Town', 'Harbour', 'Airport'][1 + {draw(5, 4)}] AS store
        FROM range({lines}) AS lines (i)""")


def orders(lines):
    return database(f"orders_{lines}", lambda connection: _orders(connection, lines))


def csv_file(lines, columns="*"):
    path = FOLDER / f"orders_{lines}_{'all' if columns == '*' else 'pairs'}_seed{SEED}.csv"
    if not path.exists():
        with silent(orders(lines), read_only=True) as connection:
            connection.execute(f"COPY (SELECT {columns} FROM orders) TO '{path}.part' (FORMAT csv)")
        path.with_suffix(".csv.part").rename(path)
    return str(path)


def read_lines(path):
    with sqlmine.connect() as db, timed() as timing, sqlmine.Source(db, path).open() as rows:
        timing.answer = rows.read({column.name: column for column in rows.columns}, ["basket", "item"]).sql.rows
    return timing


def peer_read(path):
    with silent() as connection, timed() as timing:
        timing.answer = connection.execute(f"CREATE TABLE t AS FROM read_csv('{path}')").fetchone()[0]
    return timing


def load(path, memory=None):
    with (
        tempfile.TemporaryDirectory(dir=FOLDER) as folder,
        timed() as timing,
        sqlmine.connect(f"{folder}/shop.duckdb", memory_limit=memory) as db,
    ):
        timing.answer = sqlmine.load(db, path, into="orders").rows
    return timing


def peer_load(path):
    with (
        tempfile.TemporaryDirectory(dir=FOLDER) as folder,
        timed() as timing,
        silent(f"{folder}/shop.duckdb") as connection,
    ):
        timing.answer = connection.execute(f"CREATE TABLE t AS FROM read_csv('{path}')").fetchone()[0]
    return timing


def profile(path, memory=None):
    """The columns alone, without the baskets, which SUMMARIZE knows nothing of."""
    with sqlmine.connect(path, memory_limit=memory) as db, timed() as timing:
        timing.answer = sqlmine.profile_data(db, "orders", no_baskets=True).source_rows
    return timing


def peer_profile(path):
    with silent(path, read_only=True) as connection, timed() as timing:
        timing.answer = connection.execute("SELECT max(count) FROM (SUMMARIZE orders)").fetchone()[0]
    return timing


def compare(work, ours, peer_name, peer, *arguments, **keywords):
    our_timing, peer_timing = measure(ours, *arguments, **keywords), measure(peer, *arguments)
    assert our_timing.answer == peer_timing.answer
    report(work, our_timing, peer_name, peer_timing)


def main():
    heading("Reading and profiling")
    compare("Read 10M lines of basket and item", read_lines, "read_csv", peer_read, csv_file(LINES, "basket, item"))
    compare("Read 10M lines of 6 columns", read_lines, "read_csv", peer_read, csv_file(LINES))
    compare("Load 10M lines of 6 columns", load, "read_csv into a file", peer_load, csv_file(LINES))
    compare("Profile 10M rows of 6 columns", profile, "SUMMARIZE", peer_profile, orders(LINES))
    if IS_FULL:
        compare("Load 100M lines", load, "read_csv into a file", peer_load, csv_file(10 * LINES), memory=MEMORY)
        compare("Profile 100M rows", profile, "SUMMARIZE", peer_profile, orders(10 * LINES), memory=MEMORY)
