"""A job of two tables, and how to read what it published."""

import pytest

import sqlmine
from tests.association.oracle import LECTURE, true_itemsets
from tests.conftest import ENGINES

TWO_TABLES = """
[parameters]
last = 9

[[steps]]
command = "itemsets"
source = "job_lines"
where = "basket <= :last"
min-count = 2
max_size = 1
into = "job_items"
replace = true

[[steps]]
command = "itemsets"
source = "job_lines"
where = "basket <= ${last}"
min_count = 2
max_size = 2
into = "job_pairs"
replace = true
min_rows = 3
"""
everywhere = pytest.mark.parametrize("target", [*ENGINES, "sqlite", "mariadb"], indirect=True)


def ask(target, query):
    with sqlmine.connect(target) as db:
        return db.home.fetch(query)


def sizes(target):
    return ask(target, "SELECT (SELECT count(*) FROM job_items), (SELECT count(*) FROM job_pairs)")[0]


def true_sizes(last):
    return tuple(len(true_itemsets(LECTURE[: last + 1], 2, size)) for size in (1, 2))
