"""Start or reach a Spark session."""

import logging
import os
import shutil
import warnings
from pathlib import Path

from pyspark.sql import SparkSession

from sqlmine.engine.settings import Settings, parse_size
from sqlmine.errors import EngineError, InputError

DEFAULT_DRIVER_MEMORY = "4g"


def open_session(target: str, settings: Settings) -> tuple[SparkSession, bool]:
    """The session for `spark` or an sc:// address, and whether it is ours to stop."""
    for noisy in ("SQLQueryContextLogger", "DataFrameQueryContextLogger"):  # they repeat each error as JSON
        logging.getLogger(noisy).disabled = True
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")  # only Arrow is used here
    warnings.filterwarnings("ignore", r"\[RETRIES_EXCEEDED\]")  # the error that follows says it better
    address = target if target != "spark" else os.environ.get("SPARK_REMOTE")
    if address:
        return _connect(address), True
    active = SparkSession.getActiveSession()
    return active or _start(settings), active is None


def _connect(address: str) -> SparkSession:
    from pyspark.errors import PySparkException
    from pyspark.sql.connect.client.retries import DefaultPolicy
    from pyspark.sql.connect.session import SparkSession as RemoteSession

    try:
        session = RemoteSession.builder.remote(address).create()
    except (PySparkException, ValueError):
        raise InputError("Cannot read the Spark Connect address. Its form is sc://HOST:15002") from None
    # By default an unreachable server is retried for ten minutes.
    session.client.set_retry_policies([DefaultPolicy(max_retries=4, max_backoff=1000)])
    try:
        session.conf.get("spark.sql.shuffle.partitions")
    except Exception:
        session.release_session_on_close = False
        session.stop()
        raise EngineError(f"Cannot reach Spark Connect at {session.client.host}. Check --db.") from None
    return session  # type: ignore[return-value]


def _start(settings: Settings) -> SparkSession:
    from pyspark import SparkConf, SparkContext

    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise EngineError("Spark needs Java 17 or later, and there is none. Install it, or set JAVA_HOME.")
    conf = SparkConf().setAppName("sqlmine").set("spark.ui.showConsoleProgress", "false").set("spark.log.level", "OFF")
    if not _has_site_defaults():
        conf.set("spark.driver.memory", DEFAULT_DRIVER_MEMORY).set("spark.ui.enabled", "false")
        conf.set("spark.driver.host", "127.0.0.1").setMaster(f"local[{settings.threads or '*'}]")
    if settings.memory_limit:
        conf.set("spark.driver.memory", f"{max(512, parse_size(settings.memory_limit) >> 20)}m")
    try:
        context = SparkContext.getOrCreate(conf)
    except Exception as error:
        raise EngineError(f"Spark did not start: {str(error).splitlines()[0]}") from None
    # As in Spark's own shells, tables outlive the process unless the site says otherwise.
    catalog = context.getConf().get("spark.sql.catalogImplementation", "hive")
    return SparkSession.builder.config("spark.sql.catalogImplementation", catalog).getOrCreate()


def _has_site_defaults() -> bool:
    folder = os.environ.get("SPARK_CONF_DIR") or Path(os.environ.get("SPARK_HOME", "/nonexistent"), "conf")
    is_submitted = "PYSPARK_GATEWAY_PORT" in os.environ or "--master" in os.environ.get("PYSPARK_SUBMIT_ARGS", "")
    return is_submitted or Path(folder, "spark-defaults.conf").exists()
