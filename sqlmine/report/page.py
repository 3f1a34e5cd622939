"""One HTML page that needs nothing else, for one result or several."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import jinja2

from sqlmine.errors import InputError, without_secrets
from sqlmine.report.pages.parts import Page, plain_page, shortened
from sqlmine.report.terminal import cell
from sqlmine.results.result import Result
from sqlmine.wording import counted

if TYPE_CHECKING:
    import altair

# By the name of a result's class, so that a page loads only its own algorithm.
PAGES = {
    "Rules": "rules.rules_page",
    "Itemsets": "itemsets.itemsets_page",
    "Changes": "changes.changes_page",
    "Explanation": "explanation.explanation_page",
    "Fitted": "models.model_page",
    "Clusters": "clusters.clusters_page",
    "Profile": "profile.profile_page",
    "Recommendations": "recommendations.recommendations_page",
    "StreamCounts": "streams.stream_page",
}
MOST_SQL, LONGEST_STATEMENT = 300_000, 6000  # characters


class Chapter(NamedTuple):
    page: Page
    facts: dict[str, str]
    statements: list[str]
    statements_left_out: int


def page_of(result: Result) -> Page:
    result.db.check_open()
    name = next((PAGES[kind.__name__] for kind in type(result).__mro__ if kind.__name__ in PAGES), None)
    if name is None:
        return plain_page(result)
    module, function = name.split(".")
    make: Callable[[Result], Page] = getattr(import_module(f"sqlmine.report.pages.{module}"), function)
    return make(result)


def as_html(results: Sequence[Result], title: str | None = None) -> str:
    chapters = list(map(_chapter, results))
    has_charts = any(section and section.chart for chapter in chapters for section in chapter.page.sections)
    library = _chart_library() if has_charts else ""
    return _template().render(title=title, chapters=chapters, library=library)


def plot(result: Result, name: str | None) -> "altair.TopLevelMixin":
    import altair

    charts = {section.title: section.chart for section in page_of(result).sections if section and section.chart}
    chosen = [chart for title, chart in charts.items() if (name or "").lower() in title.lower()]
    if not chosen:
        raise InputError(f"There is no such chart. This result has: {'; '.join(charts) or 'none'}.")
    made: altair.TopLevelMixin = altair.Chart.from_dict({**chosen[0], "width": 640})
    return made


def _chapter(result: Result) -> Chapter:
    page = page_of(result)
    seconds = sum(statement.seconds for statement in result.statements)
    given = {name.replace("_", " "): value for name, value in result.options.items()}
    facts = {"source": result.origin.title, **given, **page.settings, "engine": result.engine.title}
    facts["made"] = f"{datetime.fromtimestamp(result.made_at, UTC):%Y-%m-%d %H:%M} UTC, in {seconds:.1f} s of SQL"
    ran = [s for s in result.statements if not s.sql.startswith(("SET ", "RESET ", "DROP "))]
    shown, room = [], MOST_SQL
    for statement in ran:
        text = f"{shortened(statement.sql, LONGEST_STATEMENT)};\n-- {statement.seconds:.3f} s"
        if len(text) <= room and not any(
            result.engine.dialect.quote_text(secret)[1:] in statement.sql for secret in page.private
        ):
            shown.append(
                without_secrets(text) + ("" if statement.rows is None else f", {counted(statement.rows, 'row')}")
            )
            room -= len(text)
    texts = {
        name: shortened(without_secrets(value if isinstance(value, str) else cell(value)))
        for name, value in facts.items()
    }
    return Chapter(page, texts, shown, len(ran) - len(shown))


@cache
def _chart_library() -> str:
    import vl_convert

    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")


@cache
def _template() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "assets")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["figure"] = _figure
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html")


def _figure(value: Any) -> str:
    return f"{value:.3g}" if isinstance(value, float) and abs(value) < 1000 else cell(value)
