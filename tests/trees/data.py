"""Tables for the tests of trees, naive Bayes and regression."""

import random
from datetime import date, datetime, timedelta

import pyarrow

from tests.helpers import public

ADULT = "age,workclass,fnlwgt,education,years,marital,occupation,relationship,race,sex,gain,loss,hours,country,income"
AWKWARD = ["it's", 'a "b", c', "back\\slash", "${x}", "é", "E", "e", "100%"]


def mixed(seed, count, classes=3, gaps=0.15, weighted=False):
    """Numbers and a category, with gaps, and a target that half follows them. No classes: a number."""
    rng = random.Random(seed)

    def gappy(value):
        return None if rng.random() < gaps else value

    rows = []
    for _ in range(count):
        a, b, c = rng.randrange(8), round(rng.gauss(0, 3), 2), rng.choice("pqrst")
        y = a / 3 + (b > 1) + "rpqts".index(c) % 3 + rng.gauss(0, 0.7)
        row = {
            "a": gappy(a),
            "b": gappy(b),
            "c": gappy(c),
            "y": f"k{min(max(int(y * classes / 5), 0), classes - 1)}" if classes else round(y, 3),
        }
        rows.append(row | ({"w": rng.choice([0.5, 1.0, 2.25])} if weighted else {}))
    return rows


def every_kind(count=240):
    """A column of each type, each with some say in `y` and `amount`."""
    rng = random.Random(5)
    rows = []
    for number in range(count):
        draws = [rng.randrange(8) for _ in range(6)]
        row = {
            "whole": draws[0],
            "the share": draws[1] / 10,
            "day": date(2024, 1, 1) + timedelta(days=2 * draws[2]),
            "moment": datetime(2024, 1, 1) + timedelta(hours=7 * draws[3]),
            "flag": draws[4] > 3,
            "class": AWKWARD[draws[5]],
        }
        row = {name: None if rng.random() < 0.1 else value for name, value in row.items()}
        score = sum(draw > 3 for draw in draws) + 2 * (row["class"] is None)
        rows.append({"id": number, **row, "y": ["no", "ye's"][score > 3], "amount": score + rng.random()})
    return rows


def table(rows):
    return pyarrow.Table.from_pylist(rows)


def adult(name):
    """Without the rows that have a gap, as in the published figures."""
    names = ADULT.split(",")
    lines = pyarrow.input_stream(public(name)).read().decode().splitlines()
    rows = [line.rstrip(".").split(", ") for line in lines if "," in line and "?" not in line]
    return table([{n: int(v) if v.isdigit() else v for n, v in zip(names, row, strict=True)} for row in rows])
