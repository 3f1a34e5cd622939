"""What tests share, other than fixtures."""

import csv
import io
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pyarrow
import pytest

import sqlmine
from sqlmine.engine.run import start_run
from sqlmine.results.origin import Origin

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
PUBLIC_DATA = Path(os.environ.get("SQLMINE_PUBLIC_DATA", ROOT.parent / "shared" / "data"))


def need(is_present, what):
    """Skip a test that lacks something, unless nothing may be skipped."""
    if not is_present:
        (pytest.fail if os.environ.get("SQLMINE_NO_SKIP") else pytest.skip)(f"needs {what}")


def public(name):
    """The path of a public data set."""
    need((PUBLIC_DATA / name).exists(), "the public data sets (see docs/development.md)")
    return str(PUBLIC_DATA / name)


def command_line(*arguments):
    return [sys.executable, "-m", "sqlmine", *map(str, arguments)]


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        """What `--out -` printed."""
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))


def cli(*arguments, **options):
    """Run the real command in a process of its own. No input may end in a traceback."""
    done = subprocess.run(command_line(*arguments), capture_output=True, text=True, timeout=300, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return Outcome(done.returncode, done.stdout, done.stderr)


def store(db, name, rows):
    """Make a real table in any database from an Arrow table, a dict of columns or a DuckDB SELECT."""
    with start_run(db.local) as run:
        if isinstance(rows, str):
            table = db.local.create(run.new_name("rows"), [rows])
        else:
            table = run.upload("rows", pyarrow.table(rows))
        sqlmine.Result(db, run, table, order=[], origin=Origin("a test"), source_rows=1).save(name, replace=True)
    return name


def rows_of(result):
    return result.to_arrow().to_pylist()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found
