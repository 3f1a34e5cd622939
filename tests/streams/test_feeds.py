"""Pipes and folders, and the state between runs."""

import gzip
import json
import os
import random
import subprocess
import time

import duckdb
import pytest

import sqlmine
from tests.helpers import cli, command_line, wait_until
from tests.streams.oracle import bounds_of, check_guarantee, hostile_baskets

BASKETS = hostile_baskets(2, 200, 4, "shuffled")
LINES = [(number, item) for number, basket in enumerate(BASKETS) for item in basket]
LONG = "basket,item\n" + "".join(f"{number},{item}\n" for number, item in LINES)
TEXTS = {
    "long.csv": LONG,
    "titled.csv": "\ufeffSales of May\r\n\r\n" + LONG.replace(",", ";").replace("\n", "\r\n"),
    "notes.csv": "basket,note,item\n" + "".join(f'{number},"a\n""b""\nc",{item}\n' for number, item in LINES),
    "lines.dat": "\n".join(" ".join(basket) for basket in BASKETS),
    "rows.jsonl": "".join(json.dumps({"basket": number, "item": item}) + "\n" for number, item in LINES),
    "lists.jsonl": "".join(json.dumps(basket) + "\n" for basket in BASKETS),
    "fenced.csv": f"```csv\n{LONG}```\n",
    "long.csv.gz": LONG,
}


@pytest.mark.parametrize("name", TEXTS)
def test_text_is_cut_into_batches_of_whole_baskets(duck, tmp_path, name):
    text = TEXTS[name].encode()
    (tmp_path / name).write_bytes(gzip.compress(text) if name.endswith(".gz") else text)
    options = {"min_support": 0.05, "max_size": 2, "batch_rows": len(text) // 20, "window": "sliding:150"}
    result = sqlmine.count_stream(duck, tmp_path / name, **options)
    assert result.seen == 200
    check_guarantee(result, BASKETS[-150:])


def test_a_bare_list_of_items_loses_no_first_line():
    rows = cli("stream", "-", "--out", "-", input="whole milk\ntea\ntea\n007\n").rows
    assert {row["items"]: row["count_low"] for row in rows} == {'["tea"]': "2", '["whole milk"]': "1", '["007"]': "1"}


@pytest.mark.parametrize("batch_rows", [100, 100_000])
@pytest.mark.parametrize("around", ["```csv\nitem\n%s```\n", "```\n%s```", "# Exported in May\n# Source: tills\n%s"])
def test_what_stands_around_a_list_of_items_is_no_item(duck, tmp_path, around, batch_rows):
    (tmp_path / "feed.txt").write_text(around % ("tea\njam\ntea\n" * 150))
    result = sqlmine.count_stream(duck, tmp_path / "feed.txt", min_support=0.001, batch_rows=batch_rows)
    assert (result.seen, bounds_of(result)) == (450, {("tea",): (300, 300), ("jam",): (150, 150)})


def test_files_that_appear_grow_and_move_are_counted_once(duck, tmp_path):
    def count():
        return bounds_of(sqlmine.count_stream(duck, tmp_path, state=tmp_path / "state", max_size=2))

    assert count() == {}
    (tmp_path / "a.csv").write_text("basket,item\n1,tea\n2,tea\n")
    assert count() == count() == {("tea",): (2, 2)}
    (tmp_path / "b.csv").write_text("item,basket\njam,2\ntea,2\n")
    (tmp_path / "a.csv").rename(tmp_path / "z.csv")
    with (tmp_path / "b.csv").open("a") as file:
        assert count() == {("tea",): (2, 2), ("jam",): (1, 1), ("jam", "tea"): (1, 1)}
        file.write("jam,3\n")
    assert count()[("jam",)] == (2, 2)
    (tmp_path / "z.csv").write_text("basket,item\n1,tea\n2,ham\n")
    with pytest.raises(sqlmine.InputError, match="has changed since it was counted"):
        count()


def test_a_long_basket_is_refused_even_if_it_comes_in_pieces(duck, tmp_path):
    (tmp_path / "a.csv").write_text("basket,item\n1,tea\n2,a\n2,b\n")
    (tmp_path / "b.csv").write_text("basket,item\n2,c\n3,tea\n")
    with pytest.raises(sqlmine.LimitError, match=r"basket 2 .* has 3 items"):
        sqlmine.count_stream(duck, tmp_path, max_basket=2)
    assert bounds_of(sqlmine.count_stream(duck, tmp_path, max_basket_size=2)) == {("tea",): (2, 2)}


def test_mixed_baskets_are_whole_in_one_batch_and_refused_in_several(duck, tmp_path):
    lines = random.Random(1).sample(LINES, len(LINES))
    (tmp_path / "a.csv").write_text("basket,item\n" + "".join(f"{number},{item}\n" for number, item in lines))
    check_guarantee(sqlmine.count_stream(duck, tmp_path), BASKETS)
    with pytest.raises(sqlmine.InputError, match="mixed"):
        sqlmine.count_stream(duck, tmp_path, batch_rows=100)


def test_a_state_is_never_reused_for_something_else(duck, tmp_path):
    feed, state = tmp_path / "a.csv", tmp_path / "state"
    feed.write_text(LONG)
    sqlmine.count_stream(duck, feed, state=state)
    with pytest.raises(sqlmine.InputError, match=r"counted with --error 0\.1, and this run has --error 0\.2"):
        sqlmine.count_stream(duck, feed, state=state, error=0.2)
    with pytest.raises(sqlmine.InputError, match="not the state of a stream"):
        sqlmine.count_stream(duck, "SELECT 1 AS item", state=feed)
    with duckdb.connect(state) as connection:
        connection.execute("UPDATE sqlmine_state SET format_version = 99")
    with pytest.raises(sqlmine.InputError, match="newer sqlmine"):
        sqlmine.count_stream(duck, feed, state=state)
    assert feed.read_text() == LONG


def test_kills_lose_nothing_and_double_nothing(duck, tmp_path):
    feed, state, out = tmp_path / "a.csv", tmp_path / "state", tmp_path / "top.csv"
    feed.write_text(LONG)
    flags = ["--state", state, "--max-size", 2, "--batch-rows", 15, "--every", 0.01, "--out", out, "--follow"]
    os.utime(feed, (0, 0))
    for delay in (0, 0.03, 0.07, 0.12, 0.2):
        with subprocess.Popen(command_line("stream", feed, *flags)) as process:
            try:
                wait_until(out.exists)
                time.sleep(delay)
            finally:
                process.kill()
        out.unlink()
    result = sqlmine.count_stream(duck, feed, state=state, max_size=2)
    assert result.seen == 200
    check_guarantee(result, BASKETS)


def test_a_slow_pipe_reports_while_it_waits(tmp_path):
    out, state, shop = tmp_path / "top.csv", tmp_path / "state", tmp_path / "shop.duckdb"
    flags = ["--every", 0.2, "--out", out, "--state", state, "--db", shop, "--into", "top"]
    with subprocess.Popen(command_line("stream", "-", *flags), stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"basket,item\n1,tea\n2,te")
        wait_until(lambda: out.exists() and '""tea""]",1,1' in out.read_text())
        assert cli("stream", "-", "--state", state, input="").status == 4
        process.stdin.write(b"a\n2,tea\n")
        wait_until(lambda: '""tea""]",2,2' in out.read_text())
    assert process.returncode == 0
    assert len(cli("stream", "-", "--state", state, "--out", "-", input="basket,item\n2,tea\n").rows) == 1
    assert duckdb.connect(shop).sql("FROM top").fetchall() == [(["tea"], 2, 2)]


def test_following_a_duckdb_file_lets_its_writer_in(tmp_path):
    shop, out = tmp_path / "shop.duckdb", tmp_path / "top.csv"

    def insert(statement):
        try:
            with duckdb.connect(shop) as connection:
                return connection.execute(statement).fetchall()
        except duckdb.IOException:
            return None

    insert("CREATE TABLE feed AS SELECT 1 AS id, 7 AS item")
    with subprocess.Popen(
        command_line("stream", "feed", "--db", shop, "--follow", "--every", 0.3, "--out", out)
    ) as process:
        try:
            wait_until(out.exists)
            wait_until(lambda: insert("INSERT INTO feed VALUES (2, 7)"), 10)
            wait_until(lambda: "[7],2,2" in out.read_text(), 10)
        finally:
            process.terminate()
    assert process.returncode == 130


def test_a_window_by_arrival_empties_while_the_feed_is_silent(duck, tmp_path):
    (tmp_path / "a.csv").write_text("item\ntea\n")
    sizes = []

    def until_empty(counts):
        sizes.append(len(counts))
        return max(sizes) == 0 or sizes[-1] > 0

    result = sqlmine.count_stream(duck, tmp_path, window="sliding:2s", follow=True, every=0.1, on_report=until_empty)
    assert (max(sizes), result.seen, result.total) == (1, 1, 0)


def test_the_output_is_kept_out_of_the_feed(tmp_path):
    outcome = cli("stream", tmp_path, "--out", tmp_path / "top.csv")
    assert (outcome.status, "would be read as part of the feed" in outcome.err) == (2, True)


def test_files_may_number_their_baskets_afresh(duck, tmp_path):
    (tmp_path / "a.csv").write_text("basket,item\n1,tea\n2,tea\n")
    (tmp_path / "b.csv").write_text("basket,item\n1,jam\n2,jam\n3,jam\n")
    result = sqlmine.count_stream(duck, tmp_path, max_size=2)
    assert (result.seen, bounds_of(result)) == (5, {("tea",): (2, 2), ("jam",): (3, 3)})


def test_a_job_checks_without_counting_and_then_resumes(tmp_path):
    (tmp_path / "a.csv").write_text("item\ntea\n")
    step = 'command = "stream"\nsource = "a.csv"\nstate = "state"\nmin_support = 0.5\ninto = "top"\n'
    (tmp_path / "job.toml").write_text(f'db = "shop.duckdb"\n[[steps]]\n{step}')
    assert (cli("run", "job.toml", "--check", cwd=tmp_path).status, (tmp_path / "state").exists()) == (0, False)
    assert [cli("run", "job.toml", cwd=tmp_path).status for _ in range(2)] == [0, 0]
    assert duckdb.connect(tmp_path / "shop.duckdb").sql("FROM top").fetchall() == [(["tea"], 1, 1)]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Sales of May\n\nitem\ntea\njam\n", {}),
        ("# Exported today\nproduct\ntea\njam\n", {"item": "product"}),
        ("product\ntea\njam\n", {"header": True}),
    ],
)
def test_a_title_or_header_above_single_items_is_no_item(duck, tmp_path, text, options):
    (tmp_path / "a.csv").write_text(text)
    assert bounds_of(sqlmine.count_stream(duck, tmp_path, **options)) == {("tea",): (1, 1), ("jam",): (1, 1)}


def test_a_rotated_log_is_counted_once(duck, tmp_path):
    (folder := tmp_path / "logs").mkdir()
    live, first, second = folder / "a.log", folder / "a.log.1", folder / "a.log.2.gz"

    def teas():
        return bounds_of(sqlmine.count_stream(duck, folder, state=tmp_path / "state"))[("tea",)]

    live.write_text("tea\njam\ntea\n")
    assert teas() == (2, 2)
    live.write_text(live.read_text() + "tea\n")
    live.rename(first)
    live.touch()
    assert teas() == (3, 3)
    live.write_text("ham\ntea\n")
    assert teas() == (4, 4)
    second.write_bytes(gzip.compress(first.read_bytes() + b"tea\n"))
    live.rename(first)
    live.write_text("egg\ntea\n")
    assert teas() == teas() == (6, 6)
