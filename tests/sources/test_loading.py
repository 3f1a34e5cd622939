import csv
import os
import pty
import subprocess
from decimal import Decimal

import pytest

import sqlmine
from sqlmine import GuardError, InputError
from tests.helpers import cli, command_line, store
from tests.sources.reading import baskets_of, table_of


@pytest.mark.parametrize("target", ["duckdb", "postgresql", "spark", "sqlite", "mariadb"], indirect=True)
def test_the_same_file_is_added_once(db, write):
    may, copy = write("basket,item\n1,007\n", "may.csv"), write("basket,item\n1,007\n", "copy.csv")
    june = write("Item,Basket\n7,2\n", "june.csv")
    assert sqlmine.load(db, may, into="loaded", replace=True).rows == 1
    assert [sqlmine.load(db, file, into="loaded", append=True).rows for file in (copy, june, june)] == [0, 1, 0]
    assert baskets_of(db, "loaded") == [["007"], ["7"]]
    sqlmine.load(db, june, into="loaded", replace=True)
    assert sqlmine.load(db, may, into="loaded", append=True).rows == 1


def test_a_later_code_widens_its_column(duck, write):
    sqlmine.load(duck, write("basket,item,price\n1,7,2\n", "a.csv"), into="sales")
    sqlmine.load(duck, write("basket,item,price\n2,85123A,2.5\n", "b.csv"), into="sales", append=True)
    assert sorted(zip(*table_of(duck, "sales").values(), strict=True)) == [(1, "7", 2.0), (2, "85123A", 2.5)]


def test_appended_lines_are_new_baskets(duck, write):
    for name, content in ("a.dat", "1 2\n"), ("b.dat", "3\n"):
        sqlmine.load(duck, write(content, name), into="sales", append=True)
    assert baskets_of(duck, "sales") == [[1, 2], [3]]


@pytest.mark.parametrize(
    ("content", "options", "error", "message"),
    [
        ("basket,item\n2,b\n", {}, InputError, "already exists"),
        ("basket,item\n1,a\n2,b\n", {"append": True}, InputError, "has grown"),
        ("basket,item,n\n2,b,1\n", {"append": True}, InputError, "has columns that sales has not: n"),
        ("basket,item\n2,b\n3,c,d\n", {"append": True}, InputError, "line 3"),
        ("basket,item\n2,b\n", {"append": True, "min_rows": 2}, GuardError, "1 row for sales, and --min-rows is 2"),
        ("basket,item\n", {"append": True, "min_rows": 1}, GuardError, "0 rows"),
        ("basket,item\n2,b\n", {"replace": True, "min_rows": 2}, GuardError, "--min-rows"),
        ("basket,item\n", {"replace": True}, GuardError, "never replaces"),
    ],
)
def test_a_refused_load_changes_nothing(duck, write, content, options, error, message):
    sqlmine.load(duck, write("basket,item\n1,a\n"), into="sales")
    with pytest.raises(error, match=message):
        sqlmine.load(duck, write(content), into="sales", **options)
    assert baskets_of(duck, "sales") == [["a"]]


def test_an_untidy_file_loads_from_the_command_line(duckdb, write):
    path = write("basket,item\n" + "1,2\n" * 25_000 + "  \n2,007\n")
    outcome = cli("load", path, "--db", duckdb, "--into", "sales")
    assert "Wrote 25,001 rows" in outcome.err
    with sqlmine.connect(duckdb) as db:
        assert baskets_of(db, "sales") == [["007"], ["2"]]


def test_formulas_are_neutralised_in_a_csv_file_and_restored(duck, tmp_path, capfd):
    items = ["=1+1", "'=1+1", "@x", "-a", "-5", "'tis"]
    duck.local.connection.execute("CREATE TABLE t AS SELECT 1 AS basket, unnest(?) AS item", [items])
    found = sqlmine.find_itemsets(sqlmine.Baskets(duck, "t"), min_count=1, max_size=1, long=True)
    found.export(path := tmp_path / "out.csv")
    written = {row["item"] for row in csv.DictReader(path.read_text().splitlines())}
    assert written == {"'=1+1", "''=1+1", "'@x", "'-a", "-5", "'tis"}
    assert set(table_of(duck, path)["item"]) == set(items)
    found.export("-")
    assert {row["item"] for row in csv.DictReader(capfd.readouterr().out.splitlines())} == set(items)


def test_control_characters_do_not_reach_a_terminal(write):
    screen, terminal = pty.openpty()
    path = write("basket,item\n1,a\x1b[31mb\n")
    subprocess.run(
        command_line("itemsets", path, "--min-count", 1, "--long", "--out", "-"), stdout=terminal, check=True
    )
    shown = os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert rb"a\x1b[31mb" in shown


@pytest.mark.parametrize("target", ["duckdb", "postgresql", "sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("column", "files"),
    [
        ("code", ["12 13", "1.5", "007"]),
        ("code", ["1234567890123456789", "1.50"]),
        ("code", ["1.5", "1234567890123456789"]),
        ("code", ["12", "A1", "1.10"]),
        ("code", ["7", "31/01/2024"]),
        ("item", ["7", "1.10"]),
        ("item", ["7 " * 400 + "1.10"]),
    ],
)
def test_widening_keeps_digits_and_spellings(db, write, column, files):
    for number, values in enumerate(files):
        path = write(f"{column},v\n" + "".join(f"{value},1\n" for value in values.split()), f"{number}.csv")
        sqlmine.load(db, path, into="widened", append=number > 0, replace=number == 0)
    assert sorted(table_of(db, "widened")[column]) == sorted(" ".join(files).split())


def test_widening_says_that_stored_numbers_are_spelled_plainly(duck, write, said):
    for name, value in ("a.csv", "1.10"), ("b.csv", "007"):
        sqlmine.load(duck, write(f"code,v\n{value},1\n", name), into="t", append=True)
    assert "--replace --as-text code" in said.text


def test_a_table_that_load_did_not_make_keeps_its_types_after_an_append(duck, write):
    store(duck, "own", "SELECT 1 AS id, 5 AS n")
    sqlmine.load(duck, write("id,n\n2,6\n", "fits.csv"), into="own", append=True)
    with pytest.raises(InputError, match="do not fit"):
        sqlmine.load(duck, write("id,n\n3,many\n"), into="own", append=True)
    assert sorted(table_of(duck, "own")["n"]) == [5, 6]


def test_a_decimal_column_is_never_rounded_into(db, write):
    store(db, "prices", "SELECT 1 AS id, 1.25::DECIMAL(10, 2) AS price")
    with pytest.raises(InputError, match="do not fit"):
        sqlmine.load(db, write("id,price\n3,1.005\n", "fine.csv"), into="prices", append=True)
    sqlmine.load(db, write("id,price\n2,19.99\n"), into="prices", append=True)
    assert sorted(table_of(db, "prices")["price"]) == [Decimal("1.25"), Decimal("19.99")]


@pytest.mark.parametrize(("value", "expected"), [("2.25", [1.5, 2.25]), ("12345678901234567.89", None)])
def test_decimals_join_floats_only_if_they_keep_their_digits(duck, write, value, expected):
    sqlmine.load(duck, write("id,x\n1,1.5\n"), into="t")
    sqlmine.load(duck, f"SELECT 2 AS id, {value}::DECIMAL(38, 18) AS x", into="t", append=True)
    assert sorted(table_of(duck, "t")["x"]) == (expected or ["1.5", value])


def test_min_rows_guards_a_new_table_and_passes_files_loaded_before(duckdb, write):
    command = "load", write("basket,item\n1,a\n2,b\n"), "--db", duckdb, "--into", "sales", "--append", "--min-rows"
    assert cli(*command, 3).status == 4
    assert "Wrote 2 rows" in cli(*command, 2).err
    assert cli(*command, 3).status == 0


@pytest.mark.parametrize("target", ["duckdb", "postgresql", "sqlite"], indirect=True)
@pytest.mark.parametrize("first_rows", ["", "1,007,,\n"])
def test_a_column_with_no_values_yet_takes_the_type_of_its_first(db, write, first_rows):
    header = "basket,item,price,day\n"
    sqlmine.load(db, write(header + first_rows, "a.csv"), into="late", replace=True)
    sqlmine.load(db, write(header + "2,1.10,9,2024-01-31\n", "b.csv"), into="late", append=True)
    sqlmine.load(db, write(header + "3,1.1,10.5,\n", "c.csv"), into="late", append=True)
    found = sorted(zip(*table_of(db, "late", where="price > 2").values(), strict=True))
    assert [(*row[:3], str(row[3])) for row in found] == [(2, "1.10", 9, "2024-01-31"), (3, "1.1", 10.5, "None")]


@pytest.mark.parametrize("target", ["sqlite", "mariadb"], indirect=True)
def test_a_text_column_that_starts_with_many_gaps_keeps_later_spellings(db, write):
    gaps = "".join(f"{number},\n" for number in range(1200))
    sqlmine.load(db, write(f"line,code\n{gaps}1200,A1\n", "a.csv"), into="gappy", replace=True)
    sqlmine.load(db, write("line,code\n1201,1.10\n", "b.csv"), into="gappy", append=True)
    assert db.home.fetch("SELECT code FROM gappy WHERE line >= 1200 ORDER BY line") == [("A1",), ("1.10",)]


def test_an_empty_table_of_the_users_own_keeps_its_types(duck, write):
    sqlmine.load(duck, write("code\n1\n", "a.csv"), into="codes")
    duck.home.fetch("CREATE OR REPLACE TABLE codes (code VARCHAR)")
    sqlmine.load(duck, write("code\n1.10\n", "b.csv"), into="codes", append=True)
    assert table_of(duck, "codes") == {"code": ["1.10"]}


def test_a_file_that_was_only_a_header_may_grow_and_still_fails_a_minimum(duck, write):
    sqlmine.load(duck, write("May\n\nid,n\n"), into="sales")
    with pytest.raises(GuardError, match="--min-rows"):
        sqlmine.load(duck, write("May\n\nid,n\n"), into="sales", append=True, min_rows=1)
    sqlmine.load(duck, write("May\n\nid,n\n1,2\n"), into="sales", append=True)
    assert table_of(duck, "sales") == {"id": [1], "n": [2]}
