import csv
import json
import os
import random
import shutil
import subprocess
import sys

import pyarrow.parquet
import pytest

from tests.helpers import FIXTURES, cli

LECTURE = FIXTURES / "lecture_baskets.csv"


def write_lines(path, lines):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("basket", "item"), *lines])
    return path


def test_the_terminal_shows_the_top_rows_and_how_many_there_are():
    done = cli("itemsets", LECTURE, "--min-count", 2)
    assert done.out.splitlines()[2].split() == ["{A}", "1", "8", "0.8"]
    assert "13 itemsets" in done.out
    assert "10 baskets" in done.err
    assert cli("itemsets", LECTURE, "--quiet").err == ""


def test_awkward_items_survive_every_format(tmp_path):
    items = ['12" pizza', "salt, coarse"]
    source = write_lines(tmp_path / "lines.csv", [(1, item) for item in items])
    readers = {
        "csv": lambda path: [json.loads(row["items"]) for row in csv.DictReader(path.read_text().splitlines())],
        "json": lambda path: [row["items"] for row in json.loads(path.read_text())],
        "parquet": lambda path: pyarrow.parquet.read_table(path)["items"].to_pylist(),
    }
    for suffix, read in readers.items():
        assert cli("itemsets", source, "--min-count", 1, "--out", tmp_path / f"out.{suffix}").status == 0
        assert read(tmp_path / f"out.{suffix}") == [items[:1], items[1:], items]
    assert len(list(tmp_path.iterdir())) == 4


def test_row_order_and_threads_do_not_change_a_byte(tmp_path):
    draw = random.Random(3)
    lines = [(draw.randrange(3000), f"item {int(draw.paretovariate(0.5)) % 60}") for _ in range(20_000)]
    outputs = {
        cli("itemsets", write_lines(tmp_path / "lines.csv", draw.sample(lines, len(lines))), "--min-count", 9,
            "--threads", threads, "--out", "-").out
        for threads in (1, 4)
    }  # fmt: skip
    assert len(outputs) == 1
    assert len(outputs.pop().splitlines()) > 500


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--min-support", 10], "Try: --min-count 10 or --min-support 0.1"),
        (["--min-support", 0.1, "--min-count", 2], "not both"),
        (["--min-count", 0], "at least 1"),
        (["--min-confidence", "high"], "takes a number"),
        (["--max-size", 1], "at least two items"),
        (["--into", "found"], "--db"),
        (["--out", "rules.xyz"], ".parquet"),
        (["--out", "nowhere/rules.csv"], "no folder nowhere"),
        (["--memory-limit", "lots"], "2GB"),
        (["--where", "price >"], "syntax error"),
        (["--min-suport", 1], "--min-support"),
    ],
)
def test_wrong_usage_exits_2_with_the_way_out(arguments, message):
    done = cli("rules", LECTURE, *arguments)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_a_limit_exits_3_and_an_empty_source_4_and_neither_loses_the_old_file(tmp_path):
    out = tmp_path / "out.csv"
    out.write_text("earlier")
    giant = write_lines(tmp_path / "giant.csv", [(1, i) for i in range(40)])
    assert cli("itemsets", giant, "--min-count", 1, "--out", out).status == 3
    assert cli("itemsets", LECTURE, "--where", "1 = 0", "--out", out).status == 4
    assert out.read_text() == "earlier"


def test_the_source_file_is_never_overwritten(tmp_path):
    source = shutil.copy(LECTURE, tmp_path)
    for named in (source, tmp_path, f"SELECT * FROM '{source}'"):
        assert cli("itemsets", named, "--out", source).status == 2
    assert (tmp_path / LECTURE.name).read_text() == LECTURE.read_text()


def test_help_loads_no_engine():
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from sqlmine.cli.main import main; main()"
    )
    loaded = subprocess.run([sys.executable, "-c", program, "--help"], capture_output=True, text=True).stdout.split()
    assert "itemsets" in loaded
    assert not {"duckdb", "jinja2", "numpy", "pyarrow", "rich", "sqlalchemy"} & set(loaded)


def test_the_shell_can_complete_a_flag():
    completing = {"_SQLMINE_COMPLETE": "bash_complete", "COMP_WORDS": "sqlmine rules --min-conf", "COMP_CWORD": "2"}
    assert cli(env={**os.environ, **completing}).out == "plain,--min-confidence\n"
    assert cli("--version").out.startswith("sqlmine, version ")


def test_a_file_named_like_standard_output_is_no_earlier_result(tmp_path):
    (tmp_path / "-").write_text("kept")
    (tmp_path / "lines.csv").write_text("basket,item\n1,tea\n")
    assert cli("itemsets", "lines.csv", "--where", "false", "--out", "-", cwd=tmp_path).rows == []
