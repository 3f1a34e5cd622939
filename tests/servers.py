"""Real database servers on loopback, in temporary folders."""

import glob
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "s3cr3t-Pa55"
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"  # for tiny tables, on which optimising never pays


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{process.args[0]} did not open port {port}")


def postgresql_programs():
    found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]  # noqa: PTH207
    return Path(found[-1]).parent if found[-1] else None


def mariadb_program():
    return shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")


@contextmanager
def postgresql_server():
    """Yields the URL of a database whose collation ignores case and accents at first, unlike code points."""
    programs, port = postgresql_programs(), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="postgresql-") as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            subprocess.run(
                [programs / program, *arguments], check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL
            )

        collation = ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US", "--encoding=UTF8"]
        run("initdb", "-D", "data", "-U", "miner", "--pwfile=password", "-A", "scram-sha-256", "-N", *collation)
        options = f"-p {port} -k {folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")
        try:
            yield f"postgresql://miner:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-D", "data", "-m", "immediate", "stop")


def new_postgresql_database(url):
    import psycopg

    name = f"tests_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


@contextmanager
def mariadb_server():
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="mariadb-") as folder:
        common = ["--no-defaults", f"--datadir={folder}/data", *(["--user=root"] if os.geteuid() == 0 else [])]
        subprocess.run(["mariadb-install-db", *common, "--skip-test-db"], check=True, capture_output=True)
        Path(folder, "setup.sql").write_text(
            "CREATE DATABASE shop CHARACTER SET utf8mb4;\n"
            f"GRANT ALL ON *.* TO 'miner'@'127.0.0.1' IDENTIFIED BY '{PASSWORD}';\n"
        )
        network = [f"--port={port}", "--bind-address=127.0.0.1", f"--socket={folder}/socket", "--skip-name-resolve"]
        command = [mariadb_program(), *common, *network, f"--init-file={folder}/setup.sql"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
            try:
                wait_for_port(port, server)
                yield f"mariadb://miner:{PASSWORD}@127.0.0.1:{port}/shop"
            finally:
                server.kill()


@contextmanager
def spark_connect_server(folder, master="local[2]", memory="1g", java_options=QUICK_JVM):
    port = free_port()
    command = [Path(sys.executable).parent / "spark-submit", "--master", master, "--driver-memory", memory]
    command += ["--driver-java-options", java_options]
    command += ["--class", "org.apache.spark.sql.connect.service.SparkConnectServer"]
    for setting in (f"connect.grpc.binding.port={port}", "connect.grpc.binding.address=127.0.0.1", "ui.enabled=false"):
        command += ["--conf", f"spark.{setting}"]
    pythons = {"PYSPARK_PYTHON": sys.executable, "PYSPARK_DRIVER_PYTHON": sys.executable}
    env = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", **pythons}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "spark-internal"], cwd=folder, env=env, **quiet) as server:
        try:
            wait_for_port(port, server)
            yield f"sc://127.0.0.1:{port}"
        finally:
            server.kill()


def spark_session(warehouse, master="local[2]", memory="2g", **settings):
    from pyspark.sql import SparkSession

    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    builder = SparkSession.builder.master(master).config(
        map={
            "spark.driver.memory": memory,
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "OFF",
            "spark.sql.warehouse.dir": str(warehouse),
            **settings,
        }
    )
    return builder.getOrCreate()
