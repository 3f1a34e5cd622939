"""After any change to the source, an incremental run gives a full run's rows."""

import random
from datetime import date, timedelta

import duckdb as duckdb_module
import pytest

import sqlmine
from tests.helpers import FIXTURES, rows_of, store


def day_of(draw, number, baskets=30, bundle=()):
    weights = [1 / rank for rank in range(1, 31)]
    return [
        (number * 1000 + basket, item, date(2026, 1, 1) + timedelta(number))
        for basket in range(baskets)
        for item in [*draw.choices(range(30), weights, k=draw.randint(1, 6)), *bundle]
    ]


class Nightly:
    def __init__(self, db, state, find=sqlmine.find_itemsets, window=None, **options):
        self.db, self.state, self.find, self.window, self.options = db, state, find, window, options

    def check(self, lines, **increments):
        store(self.db, "daily", dict(zip(("basket", "item", "day"), zip(*lines, strict=True), strict=True)))
        keywords = {"state": self.state, "time": "day", "window": self.window, **increments, **self.options}
        found = rows_of(self.find(sqlmine.Baskets(self.db, "daily"), **keywords))
        latest = max(day for *_, day in lines if day)
        kept = [line for line in lines if not self.window or (line[2] and (latest - line[2]).days < self.window)]
        with sqlmine.connect(":memory:") as fresh:
            store(fresh, "kept", {"basket": [line[0] for line in kept], "item": [line[1] for line in kept]})
            assert found == rows_of(self.find(sqlmine.Baskets(fresh, "kept"), **self.options))
        return found


def test_a_new_day_with_a_new_bundle(db, tmp_path, said):
    draw, nightly = random.Random(1), Nightly(db, tmp_path / "state", min_count=25, max_size=3)
    lines = [line for number in range(10) for line in day_of(draw, number)]
    nightly.check(lines)
    found = nightly.check(lines + day_of(draw, 10, bundle=(29, 99)))
    assert "counted afresh: 1;" in said.text
    assert [29, 99] in [row["items"] for row in found]


@pytest.mark.parametrize(
    ("seed", "find", "options"),
    [
        (1, sqlmine.find_itemsets, {"min_count": 20}),
        (2, sqlmine.find_itemsets, {"min_support": 0.04, "window": 15, "only": "closed", "exclude": 1}),
        (3, sqlmine.find_rules, {"min_support": 0.03, "window": 15, "min_confidence": 0.3}),
    ],
)
def test_new_late_corrected_and_expired_rows(duck, tmp_path, said, seed, find, options):
    draw, nightly = random.Random(seed), Nightly(duck, tmp_path / "state", find, **options)
    lines = [line for number in range(15) for line in day_of(draw, number)] + [(-1, 0, None), (-1, 1, None)]
    for number in range(15, 25):
        match number % 5:
            case 0 | 1:
                lines += day_of(draw, number, bundle=draw.choice([(), (28, 29), (number, 77)]))
            case 2:  # a late basket, and a late line of an old one
                lines += [(-number, 3, lines[-200][2]), (lines[-200][0], 17, lines[-200][2])]
            case 3:
                place = draw.randrange(len(lines) - 300, len(lines))
                lines[place] = (lines[place][0], (lines[place][1] + 1) % 30, lines[place][2])
            case 4:
                lines = [line for line in lines if line[2] != lines[-400][2]]
        nightly.check(lines)
    assert said.text.count("counted afresh") >= 6


def test_updated_at_finds_changes_and_other_parameters_rebuild(duck, tmp_path, said):
    draw = random.Random(4)
    lines = [line for number in range(9) for line in day_of(draw, number)]
    nightly = Nightly(duck, tmp_path / "state", min_count=20)
    nightly.check(lines, updated_at="basket")
    nightly.check([*lines[1:], (5999, 2, date(2026, 1, 6))], updated_at="basket")
    assert "counted afresh: 2;" in said.text
    Nightly(duck, tmp_path / "state", min_count=9).check(lines, updated_at="basket")
    assert "since the parameters changed" in said.text


def test_a_basket_in_two_days_stays_one_basket(duck, tmp_path, said):
    draw, nightly = random.Random(5), Nightly(duck, tmp_path / "state", min_count=1, max_size=2)
    lines = [line for number in range(9) for line in day_of(draw, number, baskets=3)]
    nightly.check(lines)
    nightly.check([*lines, (0, 99, date(2026, 1, 20))])
    assert "more than one partition" in said.text
    nightly.check(lines)


def test_only_a_state_of_a_known_format_is_used(duck, tmp_path):
    nightly, lines = Nightly(duck, tmp_path / "state", min_count=5), day_of(random.Random(6), 0)
    nightly.check(lines)
    with duckdb_module.connect(tmp_path / "state") as state:
        state.execute("UPDATE sqlmine_state SET format_version = 99")
    with pytest.raises(sqlmine.InputError, match="newer sqlmine"):
        nightly.check(lines)
    with duckdb_module.connect(tmp_path / "theirs.duckdb") as theirs:
        theirs.execute("CREATE TABLE counts AS SELECT 1")
    for path in (tmp_path / "theirs.duckdb", FIXTURES / "lecture_baskets.csv"):
        with pytest.raises(sqlmine.InputError, match="not the state"):
            Nightly(duck, path, min_count=5).check(lines)


def test_a_date_in_the_future_does_not_move_the_window(duck, tmp_path):
    with pytest.raises(sqlmine.InputError, match="2999-01-01, which is in the future"):
        Nightly(duck, tmp_path / "state", window=5, min_count=2).check(
            [(1, 1, date(2026, 1, 1)), (2, 1, date(2999, 1, 1))]
        )


def test_another_where_recounts_only_the_days_that_it_changes(duck, tmp_path, said):
    draw = random.Random(5)
    lines = [line for number in range(12) for line in day_of(draw, number)]
    store(duck, "daily", dict(zip(("basket", "item", "day"), zip(*lines, strict=True), strict=True)))
    for last in (11, 12):
        baskets = sqlmine.Baskets(duck, "daily", where=f"day <= DATE '2026-01-{last}'")
        found = sqlmine.find_itemsets(baskets, min_count=25, state=tmp_path / "state", time="day")
    assert "counted afresh: 1;" in said.text
    assert rows_of(found) == rows_of(sqlmine.find_itemsets(baskets, min_count=25))
