"""Every command and option on each engine, beside one plain scan of its input. The furthest from it comes first."""

import logging
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path
from string import Template

import duckdb

import sqlmine
from benchmarks.harness import IS_FULL, Timing, measure, measure_command, timed
from benchmarks.sweep.commands import JOB, SWEEP
from benchmarks.sweep.tables import sweep_tables
from sqlmine.cli.main import sqlmine as command_line
from sqlmine.cli.options import given
from sqlmine.engine.control import time_limit
from sqlmine.engine.values import Name
from sqlmine.jobs.vocabulary import COMMANDS
from tests.servers import postgresql_server, spark_connect_server, spark_session

ENGINES = os.environ.get("BENCH_ENGINES", "duckdb postgresql spark" if IS_FULL else "duckdb").split()
SIZES = list(map(int, os.environ.get("BENCH_ROWS", "1000 1000000 10000000" if IS_FULL else "1000000").split()))
WAYS = os.environ.get("BENCH_WAYS", "python command").split()
ONLY = os.environ.get("BENCH_ONLY", "")
PATIENCE = float(os.environ.get("BENCH_PATIENCE", 120))


def in_python(target, words):
    """Make the call that a command line stands for."""
    name, *arguments = words
    keywords = given(command_line.get_command(None, name).make_context(name, arguments).params)
    logging.getLogger("sqlmine").setLevel(logging.ERROR)
    if name == "run":
        with timed() as timing:
            sqlmine.run_job(keywords["job"], db=target, timeout=PATIENCE)
        return timing
    source, out = keywords.pop("model" if name == "show" else "source"), keywords.pop("out", None)
    into = keywords.pop("into") if name != "load" and keywords.pop("replace", False) else None
    command = COMMANDS[name]
    assert command.function  # imported before the clock starts
    with sqlmine.connect(target) as db, time_limit(PATIENCE, db.home.log.control, db.cancel), timed() as timing:
        result = command.call(db, source, keywords)
        if out:
            result.export(out)
        if into:
            result.save(into, replace=True)
    return timing


def as_command(target, words, folder):
    connection = [] if words[0] == "show" else ["--db", target]
    return measure_command(
        sys.executable, "-m", "sqlmine", *words, *connection, repeats=1, timeout=PATIENCE, cwd=folder
    )


def scan(target, table):
    """A checksum of every value: the least that reading the table takes."""
    with sqlmine.connect(target) as db:
        dialect = db.home.dialect
        name = dialect.quote_name(Name(table))
        columns = [dialect.quote_name(Name(column.name)) for column in db.home.describe(f"SELECT * FROM {name}")]
        for _ in range(2):
            with timed() as timing:
                db.home.fetch(f"SELECT {dialect.checksum(columns)} FROM {name}")
    return timing.seconds


@contextmanager
def filled(engine, path, folder):
    """What `sqlmine.connect` takes, for a database that holds the tables of the DuckDB file; and their names."""
    with duckdb.connect(path, read_only=True) as source:
        source.execute("SET enable_progress_bar = false")
        tables = [name for (name,) in source.execute("SHOW TABLES").fetchall()]
        source.table("lines").write_csv(f"{folder}/lines.csv")
        for table in tables * (engine != "duckdb"):
            source.table(table).write_parquet(f"{folder}/{table}.parquet")
    if engine == "duckdb":
        yield shutil.copy(path, f"{folder}/tables.duckdb"), tables
    elif engine == "postgresql":
        with postgresql_server() as url:
            with sqlmine.connect(url) as db:
                for table in tables:
                    sqlmine.load(db, f"{folder}/{table}.parquet", into=table)
                db.home.fetch("VACUUM ANALYZE")
            yield url, tables
    else:
        spark = spark_session(f"{folder}/warehouse", "local[*]", memory="12g")
        for table in tables:
            spark.sql(f"CREATE TABLE {table} USING parquet LOCATION '{folder}/{table}.parquet'")
        yield spark, tables
        spark.stop()


def time_one(way, target, words, folder):
    try:
        if way == "command":
            return as_command(target, words, folder)
        if str(target).endswith(".duckdb"):  # elsewhere the memory is the server's
            return measure(in_python, target, words, repeats=1)
        return Timing(in_python(target, words).seconds)
    except (sqlmine.GuardError, subprocess.TimeoutExpired):
        return Timing(PATIENCE, answer="stopped")
    except (sqlmine.SqlmineError, subprocess.CalledProcessError) as error:
        print(getattr(error, "stderr", error), file=sys.stderr)
        return Timing(math.inf, answer="failed")


def sweep(engine, rows):
    thresholds = {"COUNT": max(6, rows // 25_000), "SHARE": max(0.01, 60 / rows)}
    with tempfile.TemporaryDirectory() as folder, filled(engine, sweep_tables(rows), folder) as (target, tables):
        scans = {table: scan(target, table) for table in tables}
        timings = {line: [] for line in SWEEP if re.search(ONLY, line)}
        for way in WAYS:
            # A command reaches Spark through a Connect server, which knows the files and not their tables.
            is_remote = (engine, way) == ("spark", "command")
            sources = {table: f"{folder}/{table}.parquet" for table in tables if is_remote}
            Path(folder, "job.toml").write_text(Template(JOB).substitute(LINES=sources.get("lines", "lines")))
            for state in Path(folder).glob("*.state"):
                state.unlink()
            with (
                spark_connect_server(folder, "local[*]", "8g", "-server")
                if is_remote
                else nullcontext(target) as address
            ):
                for line, row in timings.items():
                    words = shlex.split(Template(line).substitute(FOLDER=folder, **thresholds))
                    row.append(time_one(way, address, [sources.get(word, word) for word in words], folder))
                    print(engine, rows, way, row[-1], line, file=sys.stderr, flush=True)
    in_scans = {line: row[0].seconds / scans.get(line.split()[1], scans["lines"]) for line, row in timings.items()}
    print(f"\n## {engine}, {rows:,} rows\n\n| Command | Scans | {' | '.join(WAYS)} |\n|---|---|{'---|' * len(WAYS)}")
    for line in sorted(timings, key=in_scans.get, reverse=True):
        cells = [timing.answer or str(timing) for timing in timings[line]]
        print(f"| `{line}` | {in_scans[line]:,.0f} | {' | '.join(cells)} |", flush=True)


def main():
    for engine in ENGINES:
        for rows in SIZES:
            sweep(engine, rows)
