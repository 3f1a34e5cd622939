import csv
import gzip
import io
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlmine
from sqlmine import InputError
from tests.helpers import cli, public
from tests.sources.reading import baskets_of, table_of

CLEAN = 'basket,item\n1,007\n1,crème brûlée\n2,7\n2,"salt, coarse"\n3,NA\n3,null\n#4,12" pizza\n'
BASKETS = [["007", "crème brûlée"], ['12" pizza'], ["7", "salt, coarse"], ["NA", "null"]]
AS_SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 3),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "windows": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "semicolons": CLEAN.replace(",", ";").replace("salt;", "salt,"),
    "tabs": CLEAN.replace(",", "\t").replace("salt\t", "salt,"),
    "title": "Sales of May\n\n" + CLEAN,
    "padded title": "Sales of May,\n,\n" + CLEAN,
    "separator note": "sep=,\n" + CLEAN,
    "empty rows": CLEAN.replace("2,7\n", "\n  \n,\n2,7\n") + ",\n\n",
    "header case": CLEAN.replace("basket,item", "Basket , ITEM"),
    "spaces": CLEAN.replace("1,007", " 1 ,\t007\u00a0").replace('2,"', '2, "'),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "repeated header": CLEAN.replace("2,7", "basket,item\n2,7"),
    "decomposed accents": CLEAN.replace("è", "e\u0300"),
    "no-break space": CLEAN.replace("crème brûlée", "crème\u00a0brûlée").replace("salt, ", "salt,\u202f"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "code fence, from Windows": f"\ufeff```\n{CLEAN}```".replace("\n", "\r\n"),
    "total": CLEAN + "Total,\n",
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(duck, write, name):
    assert baskets_of(duck, write(AS_SAVED[name])) == BASKETS


def test_long_ids_and_late_codes_are_kept(duck, write):
    lines = "".join(f"{9223372036854775800 + n // 2},{n}\n" for n in range(30_000))
    path = write(f"basket,item\n{lines}1,85123A\n")
    assert len(baskets_of(duck, path)) == 15_001
    assert table_of(duck, path)["item"][-2:] == ["29999", "85123A"]


@pytest.mark.parametrize(
    ("late", "expected"),
    [
        ("007", "007"),
        ("1.5", 1.5),
        ("1_000", "1_000"),
        ("0x1F", "0x1F"),
        ("NA", None),
        ("-3", -3),
        (" 4 ", 4),
        ("1e2", "1e2"),
    ],
)
def test_the_whole_column_settles_its_type(duck, write, late, expected):
    assert table_of(duck, write("id,n\n" + "1,12\n" * 25_000 + f"1,{late}\n"))["n"][-1] == expected


def test_a_late_windows_byte_is_decoded(duck, write):
    assert ["Müsli"] in baskets_of(duck, write(("basket,item\n" + "1,tea\n" * 60_000 + "2,Müsli\n").encode("cp1252")))
    assert baskets_of(duck, write("basket,item\n1,masło\n".encode("cp1250")), encoding="cp1250") == [["masło"]]


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        ("1,5 1.234,5 7", {}, [1.5, 1234.5, 7]),
        ("1.234 2.5", {}, [1.234, 2.5]),
        ("1.234 12", {"decimal": "comma"}, [1234, 12]),
        ("1,234.5 NA 2", {}, [1234.5, None, 2]),
        ("007 12", {}, ["007", "12"]),
        ("007 7 1.10", {}, ["007", "7", "1.10"]),
        ("003.1 038.9 250.00", {}, ["003.1", "038.9", "250.00"]),
        ("01,5 2,5", {}, ["01,5", "2,5"]),
        ("0.5 -0.25 0 +3", {}, [0.5, -0.25, 0, 3]),
        ("1234567890123456789 1.5", {}, ["1234567890123456789", "1.5"]),
        ("12345678901234567,89 1,5", {}, ["12345678901234567,89", "1,5"]),
        ("1234567890123456.8 0.30000000000000004", {}, [1234567890123456.8, 0.1 + 0.2]),
        ("31/12/68 31/12/69", {}, [date(2068, 12, 31), date(1969, 12, 31)]),
        ("TRUE false", {}, [True, False]),
        ("NA DE ?", {"missing": "?"}, ["NA", "DE", None]),
        ("1.10 1.1", {"as_text": "x"}, ["1.10", "1.1"]),
        ("01/02/2024 13/02/2024", {}, [date(2024, 2, 1), date(2024, 2, 13)]),
        ("1/2/24 2/13/24", {}, [date(2024, 1, 2), date(2024, 2, 13)]),
        ("01.02.2024", {"dates": "day-first"}, [date(2024, 2, 1)]),
        ("31-Jan-2024", {}, [date(2024, 1, 31)]),
        ("2024-01-02T03:00:00+02:00", {}, [datetime(2024, 1, 2, 1)]),
    ],
)
def test_values_are_typed(duck, write, values, options, expected):
    assert table_of(duck, write("id;x\n" + "".join(f"1;{v}\n" for v in values.split())), **options)["x"] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id;x\n1;1.234\n2;12\n", "1.234 could have .*--decimal"),
        ("id,x\n1,01/02/2024\n", "01/02/2024 could be day-first or month-first.*--dates"),
        ("id,x\n1,13/02/2024\n2,02/13/2024\n", "13/02/2024 is day-first and 02/13/2024 is month-first"),
        ("id,x\n1,2\n\n3,4,5\n6,7\n", "sales.csv, line 4: 3 values for 2 columns"),
        ("id,x,y\n1,2,3\n4,5\n", "sales.csv, line 3: 2 values for 3 columns"),
        ('id,x\n1,a\n2,"b\n3,c\n4,"d\n', "sales.csv, line 3: a quote opens"),
        ("id,x\n,kg\n1,2\n2,3\n3,4\n", "line 2: this is a second header or a row of units"),
        ("ann,34\nbob,35\ncy,36\n", "a header or data.*--header.*--columns"),
        ("", "is empty"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "damaged or unfinished"),  # a time would be in the test id
    ],
)
def test_what_has_no_one_reading_is_refused_with_its_cause(duck, write, content, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        table_of(duck, write(content))


def test_every_line_left_out_is_counted(duck, write, said):
    path = write("May\nbasket,item,n\n1,a,1\n1,a,1\n,b,1\n2,,1\n,,\n3,c\n4,d,-1\n")
    assert baskets_of(duck, path, skip_broken=True, where="n > 0") == [["a"]]
    assert "line 8: 2 values for 3 columns" in said.text
    assert said.messages[-1] == (
        "Read 8 lines: 1 basket, 1 item, 1 repeat merged, 6 lines left out (1 above the table, 1 empty, 1 broken, "
        "1 for a missing basket, 1 for a missing item, 1 by --where)."
    )


def test_where_sees_numbers_while_items_stay_as_typed(duck, write):
    assert baskets_of(duck, write("basket,item\n1,9.0\n1,10.50\n"), where="item > 9.5") == [["10.50"]]


@pytest.mark.parametrize("content", ["1,85123A\n2,7\n3,8\n", "basket,item\n1,85123A\n2,7\n3,8\n"])
def test_named_columns_never_cost_the_first_basket(duck, write, content):
    assert baskets_of(duck, write(content), columns="basket,item") == [["7"], ["8"], ["85123A"]]


def test_a_folder_matches_columns_by_name(duck, write, tmp_path):
    write("basket,item\n1,a\n", "days/1.csv")
    write("Item;Basket\nb;1\nc;2\n", "days/2.csv")
    write("Exported nightly.", "days/README.txt")
    assert baskets_of(duck, tmp_path / "days") == baskets_of(duck, f"{tmp_path}/days/*.csv") == [["a", "b"], ["c"]]


def test_json_lines(duck, write):
    lines = '{"basket": 12345678901234567890123, "item": "007"}\n\n{"Item": 7, "basket": 12345678901234567890124}\n'
    assert baskets_of(duck, write(lines, "sales.jsonl")) == [["007"], ["7"]]
    with pytest.raises(InputError, match="line 4: not valid JSON"):
        baskets_of(duck, write(lines + '{"basket": 1,\n', "sales.jsonl"))


def test_workbook(duck, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "sales.xlsx"
    for name in ("May", "June"):
        sheet = book.create_sheet(name)
        for row in [], [None, "Sales"], [None, "basket", "item"], [None, 1, "007"], [None, None, name], [None, 2, 7]:
            sheet.append(row)
        sheet.merge_cells("B4:B5")
    book.save(path)
    assert baskets_of(duck, path, sheet="june") == [["007", "June"], ["7"]]
    with pytest.raises(InputError, match="several sheets with data: May, June"):
        baskets_of(duck, path)


def test_standard_input():
    rows = cli("itemsets", "-", "--min-count", 2, "--out", "-", input="basket,item\n1,a\n2,a\n").rows
    assert [(row["items"], row["count"]) for row in rows] == [('["a"]', "2")]


def test_public_tables(duck):
    names = [f"c{n}" for n in range(15)]
    adult = table_of(duck, public("adult.test.gz"), columns=names, missing="?")
    assert sum(None not in row for row in zip(*adult.values(), strict=True)) == 15_060
    assert len(table_of(duck, public("s1.data.gz"))["column1"]) == 5000
    assert len(baskets_of(duck, public("groceries.csv"))) == 9835


@given(
    st.lists(st.text("ab7 ,;\"'#=é\n", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, items, separator):
    items, text = [f"x{item}" for item in items], io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([("basket", "item"), *enumerate(items)])
    path = tmp_path_factory.mktemp("written") / "sales.csv"
    path.write_text(text.getvalue(), encoding="utf-8")
    with sqlmine.connect() as db:
        assert baskets_of(db, path) == sorted([item] for item in items)


@pytest.mark.parametrize("late", ["007", "038.9", "-01.5", "1234567890123456789", "12345678901234567.89"])
def test_a_late_code_among_floats_makes_them_text(duck, write, late):
    assert table_of(duck, write("x\n" + "1.50\n" * 21_000 + late))["x"][-2:] == ["1.50", late]


def test_notices_name_a_rounded_fraction_and_count_one_mark(duck, write, said):
    table_of(duck, write("x,y\n0.12345678901234567891,0.30000000000000004\n1.5,NA\n"))
    assert '1 mark "NA" in y' in said.text
    assert "x is read as floats, which round 0.12345678901234567891" in said.text
    assert "y is read as" not in said.text


@pytest.mark.parametrize("items", [["café", "£5 naïve"], ["Ø Å æ"], ["€5", "½ µg", "“Œuf”"]])
def test_western_windows_text_is_no_other_alphabet(duck, write, items):
    content = "basket,item\n" + "".join(f"1,{item}\n" for item in items) * 200
    assert baskets_of(duck, write(content.encode("cp1252"))) == [sorted(items)]


def test_json_keys_that_differ_in_case_lose_nothing(duck, write):
    path = write('{"a":1,"id":"p","ID":"q"}\n{"A":2,"id":"r"}\n', "a.jsonl")
    assert list(table_of(duck, path).values()) == [[1, 2], ["p", "r"], ["q", None]]
    assert list(table_of(duck, path))[1:] == ["id", "ID_2"]
    with pytest.raises(InputError, match='"a" twice'):
        table_of(duck, write('{"a":1,"a":2}\n', "b.jsonl"))


@pytest.mark.parametrize("rows", ["", "1,\n"])
@pytest.mark.parametrize("where", ["x > 0", "x LIKE 'a%'", "x > DATE '2024-01-01'", "abs(x) + 1 BETWEEN 1 AND 2.5"])
def test_a_column_with_no_values_suits_any_condition(duck, write, rows, where):
    assert table_of(duck, write("id,x\n" + rows), where=where) == {"id": [], "x": []}


@pytest.mark.parametrize("dashes", ["-,-", "[-],", "---,------"])
def test_dashes_under_the_header_are_no_basket(duck, write, tmp_path, said, dashes):
    for name, second in ("a", f"{dashes}\n"), ("b", ""), ("c", f"{dashes}\n"):
        write(f"age,smoker\n{second}23,yes\n", f"days/{name}.csv")
    for files, count in ("a", 1), ("[ab]", 2), ("[bc]", 2):
        found = baskets_of(duck, f"{tmp_path}/days/{files}.csv", layout="columns")
        assert found == [["age=23", "smoker=yes"]] * count
        assert "1 row left out as dashes under the header" in said.messages[-1]


@pytest.mark.parametrize(("rows", "count"), [("Shell,1\nBP,2\nTotal,3", 3), ("1,1\n2,2\nTotal,3", 2), ("a,1\nSum,", 1)])
def test_a_last_total_is_left_out_only_if_it_is_unlike_the_data(duck, write, rows, count):
    assert len(table_of(duck, write(f"brand,amount\n{rows}\n"))["brand"]) == count


@pytest.mark.parametrize(
    ("name", "rows"),
    [("a.dat", "a b\nc"), ("a.jsonl", '["a", "b"]\n["c"]'), ("a.json", '[{"item": ["a", "b"]},\n{"item": ["c"]}]')],
)
def test_a_code_fence_is_no_data_in_any_format(duck, write, said, name, rows):
    assert baskets_of(duck, write(f"```text\n{rows}\n```\n\n", name)) == [["a", "b"], ["c"]]
    assert "left out as a code fence" in said.text


def test_lines_in_a_code_fence_keep_their_numbers(duck, write):
    with pytest.raises(InputError, match="line 4: 3 values"):
        table_of(duck, write("```csv\nid,x\n1,2\n3,4,5\n6,7\n```\n"))


@pytest.mark.parametrize("options", [{}, {"layout": "lines"}])
def test_comments_above_baskets_are_left_out_and_hashtags_are_not(duck, write, options):
    path = write("# Exported in May\n# Source: tills, web\n#tea,jam\njam\nmilk,jam,#tea\n")
    assert baskets_of(duck, path, **options) == [["#tea", "jam"], ["#tea", "jam", "milk"], ["jam"]]


@pytest.mark.parametrize(
    "rows",
    [
        "1,1,n/a\n2,1,1\n3,#N/A,0",
        "1,1.000e+00,0.000e+00\n2,1.000e+00,1.000e+00\n3,0.000e+00,0.000e+00",
        "1,1.00,0.00\n2,1.00,1.00\n3,0.00,0.00",
        "1,x,-\n2,x,x\n3,-,-",
        "1,1,0\n2,1,1\n3,0,0\nTotal,2,1",
    ],
)
def test_flags_are_plain_however_they_are_written(duck, write, rows):
    assert baskets_of(duck, write(f"id,tea,jam\n{rows}\n")) == [[], ["jam", "tea"], ["tea"]]


def test_the_column_that_is_no_flag_is_named(duck, write):
    with pytest.raises(InputError, match=r'(?s)but note holds "paid".*--layout onehot --ignore note'):
        baskets_of(duck, write("id,tea,jam,note\n1,1,0,paid\n2,1,1,\n"))


@pytest.mark.parametrize("header", ["name,code", "Description,StockCode", "title,movieId", "product_name,product_id"])
def test_names_may_stand_before_their_codes(duck, write, header):
    baskets = sqlmine.Baskets(duck, write("basket,item\n1,101\n"))
    found = sqlmine.find_itemsets(baskets, min_count=1, names=write(f"{header}\ntea,101\njam,102\n", "names.csv"))
    assert list(found.head()[0].values())[:2] == [["101"], ["tea"]]
