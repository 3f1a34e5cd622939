"""Every kind of page, in a real browser."""

import random
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

import sqlmine
from sqlmine.report.page import as_html
from tests.association.oracle import LECTURE, as_lines, stored_baskets
from tests.association.test_significance import noise, planted
from tests.helpers import FIXTURES, cli, need, store
from tests.servers import PASSWORD

HOSTILE = "</script><b>"
LONG = "An extraordinarily long product name " * 8
SECRET_ID = 7_654_000  # every basket, customer and row id starts so
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def shop():
    names = {0: HOSTILE, 1: LONG}
    baskets = noise(1, 2000, 19) + planted(noise(2, 2000, 19), 0, 1, 0.95)
    lines = as_lines([[names.get(item, f"item {item}") for item in basket] for basket in baskets])
    lines["is_late"] = [basket >= 2000 for basket in lines["basket"]]
    lines["customer_id"] = [SECRET_ID + basket % 300 for basket in lines["basket"]]
    lines["basket"] = [SECRET_ID + basket % 1000 + 10**10 * (basket // 1000) for basket in lines["basket"]]
    draw = random.Random(1)
    people = {"id": [SECRET_ID + n for n in range(600)], "age": [draw.randint(18, 80) for _ in range(599)] + [999]}
    people |= {
        "kind": [draw.choice([HOSTILE, LONG, "plain"]) for _ in range(600)],
        "spend": [draw.gauss(50, 9) for _ in range(600)],
    }
    people["buys"] = [
        HOSTILE if (age > 50) == (kind == LONG) else "no"
        for age, kind in zip(people["age"], people["kind"], strict=True)
    ]
    with sqlmine.connect(":memory:") as db:
        store(db, "lines", lines)
        store(db, "people", people)
        yield db


def lines_of(db, **options):
    return sqlmine.Baskets(db, "lines", **options)


RESULTS = {
    "rules": lambda db: sqlmine.find_rules(lines_of(db), min_count=300, max_size=3, customer="customer_id"),
    "itemsets": lambda db: sqlmine.find_itemsets(lines_of(db), min_count=600, max_size=2),
    "compare": lambda db: sqlmine.compare_rules(lines_of(db), before="NOT is_late", min_count=300, max_size=2),
    "why": lambda db: sqlmine.explain_rule(lines_of(db), antecedent=HOSTILE, consequent=LONG),
    "tree": lambda db: sqlmine.grow_tree(db, "people", target="buys", group="kind", features="age,kind"),
    "bayes": lambda db: sqlmine.fit_bayes(db, "people", target="buys"),
    "regress": lambda db: sqlmine.fit_regression(db, "people", target="spend"),
    "clusters": lambda db: sqlmine.find_clusters(db, "people", k="2..5", method="agglomerative"),
    "profile": lambda db: sqlmine.profile_data(db, "people"),
    "profile of baskets": lambda db: sqlmine.profile_data(db, "FROM lines UNION ALL FROM lines WHERE is_late"),
    "evaluation": lambda db: sqlmine.recommend_items(db, "lines", user="basket", evaluate=True),
    "stream": lambda db: sqlmine.count_stream(db, "SELECT kind AS item FROM people", min_support=0.1),
}
EMPTY = {
    "rules": lambda db: sqlmine.find_rules(lines_of(db), min_count=10**6),
    "itemsets": lambda db: sqlmine.find_itemsets(lines_of(db, where="false")),
    "compare": lambda db: sqlmine.compare_rules(lines_of(db), before="NOT is_late", min_count=10**6),
    "clusters": lambda db: sqlmine.find_clusters(db, "people", k=2, where="false"),
    "profile": lambda db: sqlmine.profile_data(db, "people", where="false"),
    "recommendations": lambda db: sqlmine.recommend_items(db, "lines", user="basket", where="false"),
    "stream": lambda db: sqlmine.count_stream(db, "SELECT kind AS item FROM people WHERE false"),
}


@pytest.fixture(scope="module")
def browser():
    need(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a result's page in a narrow window, and at the end checks that nothing was logged or requested."""
    page, complaints = browser.new_page(viewport={"width": 380, "height": 800}), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: request.url.endswith("/page.html") or complaints.append(request.url))

    def open_page(result):
        result.export(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        page.wait_for_function(
            "() => document.querySelectorAll('.chart').length === document.querySelectorAll('.chart svg').length"
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        return page

    yield open_page
    page.close()
    assert complaints == []


@pytest.mark.parametrize("kind", RESULTS)
def test_a_page_draws_its_charts_and_keeps_text_as_text_and_ids_out(shop, visit, kind):
    result = RESULTS[kind](shop)
    page = visit(result)
    assert page.locator(".chart svg").count() > 0
    assert page.locator("td b, li b, h1 b").count() == 0
    assert HOSTILE in page.locator("article").text_content() or kind == "evaluation"
    assert "SELECT" in page.locator("details.sql:not([open]) pre").text_content()
    written = as_html([result]).partition("<script>")[0]
    assert not re.search(r"(?<![\d.])(\d000)?7,?654,?\d\d\d(?!\d)", written)
    for title in page.locator("section:has(.chart) h2").all_text_contents():
        assert result.plot(title).to_dict()["width"] == 640


@pytest.mark.parametrize("kind", EMPTY)
def test_an_empty_result_has_a_page_that_says_so(shop, visit, kind):
    assert visit(EMPTY[kind](shop)).locator(".lead").inner_text().startswith(("No", "There are no", "0 "))


def test_search_and_sort(shop, visit):
    page = visit(RESULTS["itemsets"](shop))
    counts = page.locator("tbody tr:visible td:nth-child(3)")
    page.get_by_role("button", name="count").click()
    page.get_by_role("button", name="count").click()
    numbers = [int(text.replace(",", "")) for text in counts.all_inner_texts()]
    assert numbers == sorted(numbers) != sorted(numbers, reverse=True)
    page.get_by_role("searchbox").fill("SCRIPT extraordinarily")
    assert counts.count() == 1


def test_a_tree_collapses(shop, visit):
    page = visit(RESULTS["tree"](shop))
    assert page.locator(".tree .condition:visible").count() > 3
    page.locator(".tree summary").first.click()
    assert page.locator(".tree .condition:visible").all_inner_texts() == ["All rows"]


def test_a_large_result_gives_a_small_page_that_says_what_it_left_out(duck):
    rules = sqlmine.find_rules(stored_baskets(duck, [[f"{LONG} {n}" for n in range(13)]] * 3 + [["x"]]), min_count=2)
    page = as_html([rules])
    assert f"of {len(rules):,}; the rest are left out" in page
    assert len(page.encode()) < 5_000_000


def test_pages_are_made_on_every_engine_and_hold_no_password(db):
    store(db, "lines", as_lines(LECTURE))
    page = sqlmine.find_rules(
        lines_of(db, where=f"item <> 'password={PASSWORD}'"), min_count=5, max_size=2
    )._repr_html_()
    assert "consistent with chance" in page
    assert PASSWORD not in page


def test_from_the_command_line_and_from_a_job(tmp_path):
    source = FIXTURES / "lecture_baskets.csv"
    assert cli("rules", source, "--min-count", 2, "--out", tmp_path / "rules.html").status == 0
    assert "<dt>min count</dt> <dd>2</dd>" in (tmp_path / "rules.html").read_text()
    steps = [f'command = "{name}"\nsource = "{source}"' for name in ("itemsets", "profile")]
    steps.append(f'command = "report"\nout = "{tmp_path}/job.html"')
    (tmp_path / "job.toml").write_text("".join(f"[[steps]]\n{step}\n" for step in steps))
    sqlmine.run_job(tmp_path / "job.toml")
    assert (tmp_path / "job.html").read_text().count("<article>") == 2
