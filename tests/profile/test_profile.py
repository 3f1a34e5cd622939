import random
import shlex
from collections import Counter
from datetime import date, timedelta
from itertools import combinations

import pyarrow
import pytest

import sqlmine
from tests.helpers import cli, public, rows_of, store

ROWS = range(100)
DIRTY = {
    "id": list(ROWS),
    "age": [*[18 + n * 7 % 70 for n in ROWS][:-1], 150],
    "height": [*[150.0 + n % 40 for n in ROWS][:-3], -999.0, -999.0, None],
    "born": [*[date(1980, 1, 1) + timedelta(n * 50) for n in ROWS][:-1], date(1900, 1, 1)],
    "town": ["Bonn"] * 90 + ["bonn", " Bonn", "N/A", "", None] + ["Ulm"] * 5,
    "amount": [str(n % 30) for n in ROWS],
    "zip": [f"0{n % 30}" for n in ROWS],
    "country": ["DE"] * 100,
    "score": [*[n % 50 for n in ROWS][:-1], 400],
}


def counts(profile):
    return {(row["column_name"], row["finding"]): row["row_count"] for row in rows_of(profile)}


def test_each_kind_of_dirt_is_found(db):
    expect = ["age between 0 and 120", "id >= 0"]
    profile = sqlmine.profile_data(db, store(db, "dirty", DIRTY), expect=expect, identifiers="town,country", k=6)
    assert counts(profile) == {
        ("id", "id-like"): 100,
        ("age", "implausible values"): 1,
        ("age", "failed check"): 1,
        ("height", "stand-in for missing"): 2,
        ("height", "missing values"): 1,
        ("born", "stand-in for missing"): 1,
        ("town", "spellings"): 2,
        ("town", "stand-in for missing"): 1,
        ("town", "missing values"): 2,
        ("amount", "numbers stored as text"): 100,
        ("country", "constant"): 100,
        ("score", "implausible values"): 1,
        ("town, country", "singled out"): 5,
        ("town, country", "narrowed to fewer than 6"): 10,
    }
    age = profile.summaries[1]
    assert sum(bar.rows for bar in age.bars) == 100
    assert [bar.lowest for bar in age.bars if bar.suspect] == [150]


def test_each_flag_that_is_advised_removes_its_finding(duck):
    table = store(duck, "dirty", DIRTY)
    advised = [finding for finding in sqlmine.profile_data(duck, table).findings if finding.fix.startswith("--")]
    assert len(advised) == 9
    for finding in advised:
        flag, value = shlex.split(finding.fix.split(", or ")[0].replace("--missing=", "--missing "))
        assert finding[:2] not in counts(sqlmine.profile_data(duck, table, **{flag[2:]: value}))


def test_baskets(db):
    draw = random.Random(1)
    baskets = [{"bag", *(f"p{draw.randrange(30)}" for _ in range(3))} for _ in range(200)]
    baskets.append({f"p{n}" for n in range(90)})
    lines = [(key, item) for key, items in enumerate(baskets) for item in items] + [(0, "bag")] * 2
    table = store(db, "carts", dict(zip(("basket", "item"), map(list, zip(*lines, strict=True)), strict=True)))
    profile = sqlmine.profile_data(db, table)
    assert counts(profile) == {
        ("basket", "giant baskets"): 1,
        ("item", "repeated lines"): 2,
        ("item", "in nearly every basket"): 200,
    }
    assert profile.baskets.sizes == Counter(map(len, baskets))
    for threshold in profile.baskets.thresholds:
        for size, kept in (1, threshold.items), (2, threshold.pairs):
            sets = Counter(found for items in baskets for found in combinations(sorted(items), size))
            assert kept == sum(count >= threshold.min_count for count in sets.values())


def test_ordinary_distributions_raise_no_alarm(duck):
    draw = random.Random(2)
    kinds = {
        "normal": lambda: draw.gauss(0, 10),
        "skewed": lambda: draw.lognormvariate(3, 1),
        "whole": lambda: draw.randrange(1000),
        "sign": lambda: draw.choice([-1, 0, 1]),
        "rare": lambda: int(draw.random() < 0.01),
    }
    frame = pyarrow.table({name: [kind() for _ in range(3000)] for name, kind in kinds.items()})
    assert counts(sqlmine.profile_data(duck, frame)) == {}


def test_large_columns_are_judged_by_a_slice(duck):
    rows = "SELECT CASE WHEN i = 5 THEN 'N/A' ELSE 'u' || i END AS person, i % 100000 AS n FROM range(300000) t (i)"
    assert counts(sqlmine.profile_data(duck, rows)) == {
        ("person", "id-like"): 300_000,
        ("person", "stand-in for missing"): 1,
    }


def test_an_empty_table_has_no_findings(duck):
    assert counts(sqlmine.profile_data(duck, "SELECT 1 AS basket, 'a' AS item WHERE false")) == {}


def test_public_data(duck):
    assert counts(sqlmine.profile_data(duck, public("iris.csv"))) == {}
    profile = sqlmine.profile_data(duck, public("online-retail"), basket="InvoiceNo", item="StockCode")
    found = counts(profile)
    assert found["Quantity", "negative quantities"] == 10_624
    assert found["CustomerID", "missing values"] == 135_080
    assert found["StockCode", "repeated lines"] > 0
    assert max(profile.baskets.sizes) == 1110


@pytest.mark.parametrize(("limit", "status"), [(120, 4), (150, 0)])
def test_a_failed_expectation_exits_4_after_the_findings(tmp_path, limit, status):
    (path := tmp_path / "people.csv").write_text("name,age\nann,30\nbob,150\ncy,N/A\n")
    outcome = cli("profile", path, "--expect", f"age between 0 and {limit}")
    assert outcome.status == status
    assert ("age: failed check (1)" in outcome.out) == bool(status)
    assert "age: stand-in for missing (1)" in outcome.out


@pytest.mark.parametrize(("odd", "offers_where"), [(96, False), (1, True)])
def test_spellings_are_united_rather_than_dropped(duck, odd, offers_where):
    table = store(duck, "answers", {"y": ["Yes"] * (200 - odd) + ["yes"] * odd + [None]})
    (fix,) = (found.fix for found in sqlmine.profile_data(duck, table).findings if found.finding == "spellings")
    assert fix.startswith("as the source, a SELECT with lower(trim(y)) AS y")
    assert ("--where" in fix) == fix.endswith("NOT IN ('yes') OR y IS NULL\"") == offers_where
