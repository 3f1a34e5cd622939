"""A job file and its database."""

import os

import pytest

import sqlmine
from tests.association.oracle import LECTURE, as_lines
from tests.helpers import store


@pytest.fixture
def job(target, tmp_path):
    """Writes a job file, with a runs table of its own, for a database that holds the lecture's baskets."""
    with sqlmine.connect(target) as db:
        store(db, "job_lines", as_lines(LECTURE))

    def write(text):
        path = tmp_path / "nightly.toml"
        path.write_text(f'runs_table = "{write.runs}"\n{text}')
        return path

    write.runs = f"runs_{os.urandom(4).hex()}"
    return write
