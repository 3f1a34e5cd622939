"""Mining in Spark. Scratch tables are checkpoints on the executors, which end with the session."""

import itertools
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from sqlmine.engine.dialect import dialect_named
from sqlmine.engine.duckdb.engine import DuckDB
from sqlmine.engine.engine import Engine, Hint
from sqlmine.engine.log import SqlLog, Statement
from sqlmine.engine.spark import publishing, types
from sqlmine.engine.store import Publication, Row, Stored
from sqlmine.engine.values import Column, Name, Sql, Table
from sqlmine.errors import InputError, SqlmineError

if TYPE_CHECKING:
    import pyarrow

CANCEL_TRIES = 3  # after an interruption, Py4J may send the next call down a connection that it is closing
MOST_PARTITIONS = 100_000
GROUPS_PER_TASK = 1_000_000
MEASURED_ROWS = 5_000_000  # see `_keep`
DOWNLOAD_ROWS = 1_000_000  # the most that the driver holds at once
_SETTINGS = {
    "spark.sql.variable.substitute": "false",
    "spark.sql.constraintPropagation.enabled": "false",  # takes exponential time on long chains of steps
    "spark.sql.codegen.hugeMethodLimit": "8000",  # the JVM never compiles a longer method
    "spark.sql.adaptive.coalescePartitions.minPartitionSize": "64k",  # a small table can be much work
    "spark.sql.inMemoryColumnarStorage.compressed": "false",  # compressing takes longer than most steps
}
_UNLESS_SET = {"spark.sql.autoBroadcastJoinThreshold": "64m"}  # bitmaps and neighbours soon pass the usual 10 MB
_JOB_GROUP = "spark.jobGroup.id"
_HINTS: dict[Hint | None, dict[str, str]] = {
    Hint.COUNTER_ARRAY: {"spark.sql.codegen.aggregate.fastHashMap.capacityBit": "21"},
    # Its hash aggregate for lists gives up after 128 groups, and sorts anyway.
    Hint.GATHERING: {"spark.sql.execution.useObjectHashAggregateExec": "false"},
}


class Spark(Engine):
    dialect = dialect_named("spark")
    title = "Spark"
    has_table_folders = True

    def __init__(self, log: SqlLog, session: SparkSession, is_ours: bool) -> None:
        super().__init__(log)
        self.spark = session
        self._is_ours = is_ours
        self._is_remote = "connect" in type(session).__module__
        self._frames: dict[str, DataFrame] = {}
        self._given: list[str] = []  # views of the user's data frames
        self._job_group, self._numbers = self.token, itertools.count()

    @contextmanager
    def running_job(self, sql: str) -> Iterator[Statement]:
        """Like `running`, and the cluster stops working on the statement if the block is interrupted."""
        with self.running(sql) as statement, self._marking_jobs():
            try:
                yield statement
            except BaseException as error:
                for _ in range(CANCEL_TRIES):
                    with suppress(Exception):
                        self.cancel()
                        break
                if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
                    raise KeyboardInterrupt from None
                raise

    @contextmanager
    def _marking_jobs(self) -> Iterator[None]:
        with ExitStack() as undo:
            if self._is_remote:
                self.spark.addTag(self.token)
                undo.callback(self.spark.removeTag, self.token)
            else:  # a classic session's own tags are lost along with the interrupted call's JVM thread
                context = self.spark.sparkContext
                context.addJobTag(self.token)
                undo.callback(context.removeJobTag, self.token)
                if context.getLocalProperty(_JOB_GROUP) is None:  # otherwise it is how the session's owner cancels
                    self._job_group = f"{self.token}_{next(self._numbers)}"
                    context.setLocalProperty(_JOB_GROUP, self._job_group)
                    undo.callback(context._jsc.setLocalProperty, _JOB_GROUP, None)
            yield

    def cancel(self) -> None:
        if self._is_remote:
            self.spark.client.interrupt_tag(self.token)
        else:
            # Only a group can be cancelled ahead, for a statement that is still being planned.
            self.spark.sparkContext._jsc.sc().cancelJobGroupAndFutureJobs(self._job_group)
            self.spark.sparkContext.cancelJobsWithTag(self.token)

    def fetch(self, sql: str) -> list[Row]:
        with self.running_job(sql) as statement:
            rows = [tuple(row) for row in self.spark.sql(sql).collect()]
            statement.rows = len(rows)
        return rows

    def fetch_arrow(self, select: str) -> "pyarrow.Table":
        with self.running_job(select) as statement:
            table = self.spark.sql(select).toArrow()
            statement.rows = table.num_rows
        return table

    def describe(self, select: str) -> list[Column]:
        with self.explaining():
            return [types.column_of(field.name, field.dataType) for field in self.spark.sql(select).schema]

    def catalog(self, table: str | None = None) -> list[Stored]:
        return self._listed(Name(*self.default_schema()))

    def find(self, name: Name) -> Stored | None:
        """Asked for by name: a listing of every catalog could take minutes."""
        quoted = self.dialect.quote_name(name).text
        with self.explaining():
            if not self.spark.catalog.tableExists(quoted):
                return None
            table = self.spark.catalog.getTable(quoted)
            parts = [*filter(None, [table.catalog]), *(table.namespace or ()), table.name]
            if table.isTemporary:
                # It has no definition to read, but its plan names the tables beneath it.
                plan = self.spark.sql(f"EXPLAIN EXTENDED SELECT * FROM {quoted}").collect()[0][0]
                return Stored(Name(*parts), is_table=False, reads=plan)
            is_view = table.tableType == "VIEW"
            reads = self.spark.sql(f"SHOW CREATE TABLE {quoted}").collect()[0][0] if is_view else ""
        return Stored(Name(*parts), not is_view, reads)

    def folders(self, stored: Stored) -> set[str]:
        name = self.dialect.quote_name(stored.name)
        if stored.is_table:
            return {folder for folder in [publishing.properties_of(self, name).get("Location")] if folder}
        with self.explaining():
            return {re.sub(r"/part-[^/]*$", "", file) for file in self.spark.table(name.text).inputFiles()}

    def name_for(self, frame: object) -> str | None:
        if not isinstance(frame, DataFrame):
            return None
        self._given.append(name := f"data_frame_{secrets.token_hex(4)}")
        with self.explaining():
            frame.createOrReplaceTempView(name)
        return name

    def _listed(self, schema: Name) -> list[Stored]:
        rows = self.fetch(f"SHOW TABLES IN {self.dialect.quote_name(schema)}")
        return [Stored(Name(*schema.parts, row[1]), not row[2]) for row in rows if not row[1].startswith(self.token)]

    def default_schema(self) -> tuple[str, ...]:
        with self.explaining():
            return self.spark.catalog.currentCatalog(), *Name.parse(self.spark.catalog.currentDatabase()).parts

    def parquet(self, paths: Sequence[str]) -> Sql | None:
        name = self.scratch_name("files")
        with self.explaining():
            frame = self.spark.read.option("mergeSchema", "true").parquet(*paths)
            frame.createOrReplaceTempView(name.text)
        return name

    def create(self, name: Sql, selects: Sequence[str], hint: Hint | None = None) -> Table:
        select = "\nUNION ALL\n".join(f"(\n{select}\n)" for select in selects) if selects[1:] else selects[0]
        with self.running_job(f"CACHE TABLE {name} AS\n{select}") as statement, self._using(_HINTS.get(hint, {})):
            table = self._keep(name, self.spark.sql(select))
            statement.rows = table.rows
        return table

    def hold(self, name: Sql, select: str) -> Table:
        if self._is_remote:
            return super().hold(name, select)
        # A cache is columnar, and twice as fast as a checkpoint for many narrow rows. Going through the
        # RDD fixes the files to read, and hides the table, so that a write to it does not refresh the cache.
        with self.running_job(f"CACHE TABLE {name} AS\n{select}") as statement:
            query = self.spark.sql(select)._jdf
            rows = query.sparkSession().internalCreateDataFrame(query.queryExecution().toRdd(), query.schema(), False)
            frame = self._frames[name.text] = DataFrame(rows, self.spark).cache()
            statement.rows = frame.count()
            frame.createOrReplaceTempView(name.text)
        return Table(name.text, statement.rows)

    def _keep(self, name: Sql, frame: DataFrame) -> Table:
        """A checkpoint cuts the lineage, so that no later step recomputes this one or rereads the source.

        It keeps only an estimate of its size, which each join multiplies. Caching it measures the true
        size, and small tables are then broadcast.
        """
        # The coalesce moves no row. It hides the sort order, which can name a column that is gone, and then
        # breaks the cache.
        frame = self._frames[name.text] = frame.coalesce(MOST_PARTITIONS).localCheckpoint(eager=False)
        rows = frame.count()
        if rows <= MEASURED_ROWS:
            frame.cache().count()
        frame.createOrReplaceTempView(name.text)
        return Table(name.text, rows)

    def upload(self, name: Sql, rows: "pyarrow.Table | pyarrow.RecordBatchReader") -> Table:
        table = rows.read_all() if hasattr(rows, "read_all") else rows
        with self.running_job(f"-- {name}: rows sent from Python") as statement:
            statement.rows = table.num_rows
            schema = from_arrow_schema(table.schema, prefer_timestamp_ntz=True)  # or they would take the session's zone
            return self._keep(name, self.spark.createDataFrame(table, schema))

    def download(self, select: str, local: DuckDB, name: Sql) -> Table:
        held = self.create(self.scratch_name("download"), [select])
        try:
            parts = -(-held.rows // DOWNLOAD_ROWS) or 1
            frame = self._frames[held.text]
            with self.running_job(f"SELECT * FROM {held}") as statement:
                statement.rows = held.rows
                tables = (
                    frame.selectExpr("*", f"monotonically_increasing_id() % {parts} AS {self.token}")
                    .where(f"{self.token} = {part}")
                    .drop(self.token)
                    .toArrow()
                    for part in range(parts)
                )
                return local.upload_parts(name, tables)
        finally:
            self.drop(held)

    def drop(self, table: Sql) -> None:
        with self.running(f"DROP VIEW IF EXISTS {table}"):
            self.spark.catalog.dropTempView(table.text)
            frame = self._frames.pop(table.text, None)
            if frame is not None and not self._is_remote:  # a remote one is freed along with its frame
                frame.unpersist()
                frame._jdf.queryExecution().analyzed().rdd().unpersist(False)

    def dealt(self, rows: Sql, key: Sql, groups: float) -> Sql:
        """Shuffled now, while they are few, they need no shuffle once they are many."""
        if groups < 4 * GROUPS_PER_TASK:
            return rows
        tasks = min(MOST_PARTITIONS, round(groups / GROUPS_PER_TASK))
        return Sql(f"(SELECT /*+ REPARTITION({tasks}, {key}) */ * FROM {rows} AS dealt)")

    def holds_still(self) -> bool:
        return False

    @contextmanager
    def session(self) -> Iterator[None]:
        usual = dict(_UNLESS_SET)
        with self.explaining():
            if not self._is_remote:
                usual["spark.sql.shuffle.partitions"] = str(2 * self.spark.sparkContext.defaultParallelism)
            unset = {key: value for key, value in usual.items() if self.spark.conf.get(key, None) is None}
        with self._using(_SETTINGS | unset):
            yield

    @contextmanager
    def _using(self, wanted: dict[str, str]) -> Iterator[None]:
        """Change settings for the length of the block."""
        conf = self.spark.conf
        with self.explaining():
            before = {key: conf.get(key, None) for key in wanted}
            for key, value in wanted.items():
                conf.set(key, value)
        try:
            yield
        finally:
            with suppress(SqlmineError), self.explaining():
                for key, old in before.items():
                    conf.unset(key) if old is None else conf.set(key, old)

    def check_target(self, name: Name, replace: bool) -> Stored | None:
        if not all(part.isascii() and part.replace("_", "a").isalnum() for part in name.parts[-1:]):
            raise InputError(f"Spark's table names hold only ASCII letters, digits and _. Rename {name}.")
        return super().check_target(name, replace)

    def publish(self, publications: Sequence[Publication], local: DuckDB) -> None:
        publishing.publish(self, publications, local)

    def explain(self, error: Exception) -> SqlmineError | None:
        return types.explain(error)

    def close(self) -> None:
        with suppress(SqlmineError), self.explaining():
            for name in [*self._frames, *self._given]:
                self.drop(Sql(name))
            if self._is_ours:
                self.spark.stop()
