import math
from datetime import date

import jinja2
import pytest

from sqlmine.engine.dialect import DIALECTS, Dialect
from sqlmine.engine.spellings.spelling import Spelling
from sqlmine.engine.templates import indented, render
from sqlmine.engine.urls import engine_for
from sqlmine.engine.values import Literal, Name
from sqlmine.errors import without_secrets
from tests.helpers import ROOT

DUCKDB = DIALECTS["duckdb"]


@pytest.mark.parametrize("value", ["sales", ["sales"], {"name": "sales"}])
def test_a_bare_string_cannot_reach_a_template(value):
    with pytest.raises(TypeError, match="wrap it"):
        render("association/items", DUCKDB, {"lines": value})


def test_a_missing_value_is_an_error():
    with pytest.raises(jinja2.UndefinedError):
        render("association/items", DUCKDB, {})


def test_literals_and_names_come_back_as_they_went(db):
    values = [
        "it's",
        "a\\'; --",
        "${java.home} :x %s 100%",
        'é"`\n',
        -3,
        0.1,
        5e-324,
        -math.inf,
        True,
        date(2024, 2, 29),
    ]
    dialect = db.home.dialect
    literals = ", ".join(str(dialect.quote_literal(Literal(value))) for value in values)
    assert db.home.fetch(f"SELECT {literals}") == [tuple(values)]
    name = "se\"le`ct. 'é' %s"
    assert db.home.describe(f"SELECT 1 AS {dialect.quote_name(Name(name))}")[0].name == name


def test_names_are_parsed_as_typed():
    assert Name.parse('Shop."a.b""c".`d e`').parts == ("Shop", 'a.b"c', "d e")


def test_indenting_leaves_quoted_line_breaks_alone():
    assert indented("SELECT 'a\nb' -- it's\nFROM t") == "    SELECT 'a\nb' -- it's\n    FROM t"


@pytest.mark.parametrize("engine", DIALECTS)
def test_every_engine_has_every_spelling(engine):
    names = [name for c in Dialect.__mro__ for name, value in vars(c).items() if isinstance(value, Spelling)]
    assert len(set(names)) == len(names)
    dialect = DIALECTS[engine]
    optional = {
        "vector_distance": dialect.has_vector_distance,
        "elements_at": dialect.has_fast_list_lookups,
        "nth_largest": dialect.has_nth_largest,
    }
    assert all(callable(getattr(dialect, name)) for name in names if optional.get(name, True))


def test_templates_say_what_a_row_is_and_name_no_engine():
    for path in (ROOT / "sql").rglob("*.sql"):
        text = path.read_text()
        assert text.startswith(("-- ", "{#")), path
        assert "fn.name" not in text, path


@pytest.mark.parametrize("password", ["plain", "a@b", "SEK@R?ET", "a/b#c", "12:34"])
def test_no_part_of_a_password_is_taken_for_the_host(password):
    url = engine_for(f"postgresql://miner:{password}@127.0.0.1:5432/shop?application_name=a@b").url
    assert (url.password, url.host, url.query["application_name"]) == (password, "127.0.0.1", "a@b")
    for slip in ("postgresql:/", "postgresql//", "postgresql://"):
        assert without_secrets(f"no {slip}miner:{password}@host/x") == f"no {slip}miner:***@host/x"
