"""Frequent items of a long feed, beside the Apache DataSketches frequent-items sketch fed from Python."""

import duckdb

from benchmarks.harness import FOLDER, SEED, heading, measure, report, timed, uniform

SUPPORT, ERROR = 0.001, 0.1
SKETCH_BITS = 16  # the smallest map whose error bound, 3.5 / size, is within SUPPORT * ERROR
ITEMS = {"integer": "item", "text": "'sku-' || item"}


def feed(millions, kind):
    """Items by Zipf's law with exponent 1, over ten million of them."""
    path = FOLDER / f"feed_{millions}m_{kind}_seed{SEED}.parquet"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        drawn = (
            f"SELECT CAST(floor(pow(1e7, {uniform(0)})) AS BIGINT) AS item FROM range({millions}_000_000) AS rows (i)"
        )
        aside = path.with_suffix(".building")
        duckdb.execute("SET enable_progress_bar = false")
        duckdb.sql(f"SELECT {ITEMS[kind]} AS item FROM ({drawn})").write_parquet(str(aside))
        aside.rename(path)
    return str(path)


def ours(path, **options):
    import sqlmine.streams.counting

    with sqlmine.connect() as db, timed() as timing:
        result = sqlmine.count_stream(db, path, min_support=SUPPORT, error=ERROR, **options)
        timing.answer = {row["items"][0]: row["count_low"] >= result.threshold for row in result.head(len(result))}
    return timing


def sketch(path, kind):
    import datasketches
    import pyarrow.parquet

    sketch = (datasketches.frequent_strings_sketch if kind == "text" else datasketches.frequent_items_sketch)(
        SKETCH_BITS
    )
    with timed() as timing:
        update = sketch.update
        for batch in pyarrow.parquet.ParquetFile(path).iter_batches():
            for item in batch.column(0).to_numpy(zero_copy_only=False).tolist():
                update(item)
        missing_none = datasketches.frequent_items_error_type.NO_FALSE_NEGATIVES
        timing.answer = {
            row[0] for row in sketch.get_frequent_items(missing_none, int(SUPPORT * sketch.total_weight) - 1)
        }
    return timing


def main():
    heading("Streams")
    for millions, kind in [(10, "integer"), (10, "text"), (100, "integer")]:
        path = feed(millions, kind)
        mine, peer = measure(ours, path), measure(sketch, path, kind)
        assert {item for item, is_certain in mine.answer.items() if is_certain} <= peer.answer
        rate = f"{millions / mine.seconds:.0f}M a second"
        report(f"{millions}M {kind} items from Parquet, {rate}", mine, "DataSketches", peer)
