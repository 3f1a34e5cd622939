"""Databases for the tests. `db` runs a test on each engine; `duck` on DuckDB alone."""

import importlib.util
import logging
import shutil

import pytest
from hypothesis import settings

import sqlmine
from demo.store_receipts import store_receipts
from tests import servers
from tests.helpers import need

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

ENGINES = ["duckdb", "postgresql", "spark"]


@pytest.fixture(autouse=True)
def _no_database_from_the_environment(monkeypatch):
    monkeypatch.delenv("SQLMINE_DB", raising=False)


class Said(logging.Handler):
    def __init__(self):
        super().__init__()
        self.messages = []

    def emit(self, record):
        self.messages.append(record.getMessage())

    @property
    def text(self):
        return "\n".join(self.messages)


@pytest.fixture
def said(caplog):
    """sqlmine's notices. Not caplog.text, which pyspark turns into JSON once it is imported."""
    caplog.set_level(logging.INFO, "sqlmine")
    logger, handler = logging.getLogger("sqlmine"), Said()
    logger.addHandler(handler)
    yield handler
    logger.removeHandler(handler)


# Files are dealt to workers in no fixed order, so each file of tests starts from empty databases.
@pytest.fixture(scope="session")
def postgresql_server():
    need(servers.postgresql_programs(), "PostgreSQL's server programs")
    with servers.postgresql_server() as url:
        yield url


@pytest.fixture(scope="module")
def postgresql(postgresql_server):
    return servers.new_postgresql_database(postgresql_server)


@pytest.fixture(scope="module")
def mariadb():
    need(servers.mariadb_program(), "MariaDB's server")
    with servers.mariadb_server() as url:
        yield url


@pytest.fixture(scope="session")
def java():
    need(importlib.util.find_spec("pyspark") and shutil.which("java"), "pyspark and Java")


@pytest.fixture(scope="session")
def spark_session(java, tmp_path_factory):
    # Tiny tables: one partition, and no time spent compiling code for them.
    quick = {
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.driver.extraJavaOptions": servers.QUICK_JVM,
    }
    session = servers.spark_session(tmp_path_factory.mktemp("warehouse"), **quick)
    yield session
    session.stop()


@pytest.fixture(scope="module")
def spark(spark_session):
    yield spark_session
    for _, table, is_temporary in spark_session.sql("SHOW TABLES").collect():
        spark_session.sql(
            f"DROP {'VIEW' if is_temporary else 'TABLE'} IDENTIFIER(?)", [f"`{table.replace('`', '``')}`"]
        )


@pytest.fixture
def duckdb(tmp_path):
    return str(tmp_path / "shop.duckdb")


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path}/shop.sqlite"


@pytest.fixture(params=ENGINES)
def target(request):
    """What `sqlmine.connect` takes, for each engine. Parametrise it indirectly for other databases."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def db(target):
    with sqlmine.connect(target) as database:
        yield database


@pytest.fixture
def duck():
    with sqlmine.connect(":memory:") as database:
        yield database


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's DuckDB file of real receipts. Copy it before writing to it."""
    path = str(tmp_path_factory.mktemp("demo") / "demo.duckdb")
    store_receipts(path)
    return path
