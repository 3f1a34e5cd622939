import duckdb as embedded
import pytest

import sqlmine
from sqlmine import InputError
from sqlmine.engine.values import Sql
from sqlmine.sources.baskets import Carried
from sqlmine.sources.printed import printed_baskets
from tests.helpers import store
from tests.sources.reading import baskets_of

WIDE = {"id": [1, 2, 3], "tea": [2, 0, 0], "milk": [True, False, True], "jam": [" Yes", "no", None]}
PEOPLE = {"age": [20, 21, 30, 31, 40, 41, 50, None], "smoker": ["yes"] * 8, "driver": ["yes"] + [" "] * 7}


def test_onehot(db):
    assert baskets_of(db, store(db, "wide", WIDE), layout="onehot") == [[], ["jam", "milk", "tea"], ["milk"]]


def test_columns(db):
    baskets = baskets_of(db, store(db, "people", PEOPLE), layout="columns", bins=2)
    assert baskets == [
        ["age=20..30", "driver=yes", "smoker=yes"],
        *[["age=20..30", "smoker=yes"]] * 2,
        *[["age=31..50", "smoker=yes"]] * 4,
        ["smoker=yes"],
    ]


def test_lists_split_text_and_words(db):
    table = store(db, "carts", {"items": [[2, 1], [], None], "text": ["a | b|", "B, c", None]})
    assert baskets_of(db, table) == [[], [1, 2]]
    assert baskets_of(db, table, item="text", split="|") == [["B, c"], ["a", "b"]]
    assert baskets_of(db, table, text="text") == [["a", "b"], ["b", "c"]]


def test_missing_marks_and_giants_in_a_table(db):
    table = store(db, "marked", {"basket": [1, 1, -999, 2, 2, 2], "item": ["a", "?", "b", "a", "b", "c"]})
    assert baskets_of(db, table, missing=["?", "-999"], max_basket_size=2) == [["a"]]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "tea,jam\njam\n#1,NA,tea\n", [["#1", "NA", "tea"], ["jam"], ["jam", "tea"]]),
        ("a.csv", 'tea,jam,\njam,,\n\n"a, b",7,tea\n', [["7", "a, b", "tea"], ["jam"], ["jam", "tea"]]),
        ("a.dat", "1  2 \n\n07\t7\n", [["07", "7"], ["1", "2"]]),
        ("a.csv", ",tea,jam\n0,True,False\n1,False,False\n2,True,True\n", [[], ["jam", "tea"], ["tea"]]),
        ("a.csv", "101,102\n1,0\n0,0\n", [[], ["101"]]),
        ("a.csv", 'items,n\n"[""a, b"",""c""]",1\n', [["a, b", "c"]]),
        ("a.jsonl", '["a", "b"]\n[]\n', [[], ["a", "b"]]),
    ],
)
def test_a_plain_layout_needs_no_flag(duck, write, name, content, expected):
    assert baskets_of(duck, write(content, name)) == expected


@pytest.mark.parametrize("content", ["tea,jam\njam,tea\nmilk,tea\n", "order,product\n1,a\n2\n3,b,c\n"])
def test_an_unclear_layout_shows_the_lines_and_the_flags(duck, write, content):
    with pytest.raises(InputError) as refusal:
        baskets_of(duck, write(content))
    assert all(text in str(refusal.value) for text in (*content.split()[:3], "--layout lines", "--layout onehot"))


def test_a_onehot_column_of_names_is_refused(duck, write):
    with pytest.raises(InputError, match=r'(?s)shop holds "north".*--ignore shop'):
        baskets_of(duck, write("tea,shop\n1,north\n0,north\n"), layout="onehot")


@pytest.mark.parametrize(
    "options", [{"layout": "onehot"}, {"layout": "columns"}, {"item": "tea", "split": ";"}, {"text": "tea"}]
)
def test_columns_are_carried_in_every_layout(duck, write, options):
    carry = {"shop": Carried("shop", "--per"), "is_late": Carried(Sql("shop > 9"), "--when")}
    with sqlmine.Baskets(duck, write("tea,shop\n1,8.50\n0,10.0\n"), **options).open(carry) as lines:
        found = duck.local.fetch(f"SELECT DISTINCT shop, is_late FROM {lines.every_basket} AS baskets ORDER BY 1")
    assert found == [("10.0", True), ("8.50", False)]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("tea,jam\njam\nmilk,jam,tea\n", {}),
        ("basket,item,n\n1, a,1\n2,b,0\n", {"where": "n > 0"}),
        ("tea,jam\n1,0\n0,0\n", {}),
        ("x,y\n1.5,a\n2,b\n", {"layout": "columns"}),
        ("basket,item\n1,a;b\n", {"split": ";"}),
    ],
)
def test_a_printed_query_reads_the_same_baskets(duck, write, content, options):
    path = write(content)
    script, lines, *_, every_basket = printed_baskets(sqlmine.Baskets(duck, path, **options), None)
    expected = baskets_of(duck, path, **options)
    with embedded.connect() as other:
        items = other.execute(script.query(lines, [])).fetchall()
        keys = {row[0] for row in other.execute(script.query(every_basket, [])).fetchall()}
    assert sorted(sorted(item for basket, item in items if basket == key) for key in keys) == expected


def test_a_result_is_a_source(duck, write):
    found = sqlmine.find_itemsets(sqlmine.Baskets(duck, write("1 2\n1\n", "a.dat")), min_count=1)
    assert baskets_of(duck, found, where="size = 2") == [["1", "2"]]
