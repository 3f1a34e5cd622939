"""Time a job in a process of its own, and print it beside its peer."""

import multiprocessing
import os
import resource
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

FOLDER = Path(os.environ.get("BENCH_FOLDER", "build/bench"))
SEED = int(os.environ.get("BENCH_SEED", 1))
REPEATS = int(os.environ.get("BENCH_REPEATS", 3))
IS_FULL = bool(os.environ.get("BENCH_FULL"))


@dataclass
class Timing:
    seconds: float = 0.0
    peak_mb: int = 0
    answer: object = None

    def __str__(self):
        return f"{self.seconds:.2f} s" + (f", {self.peak_mb:,} MB" if self.peak_mb else "")


@contextmanager
def timed():
    """Time the block, and note the peak memory of the process so far. Set `answer` on what it yields."""
    timing, start = Timing(), time.perf_counter()
    yield timing
    timing.seconds = time.perf_counter() - start
    timing.peak_mb = _peak_kb() // 1024


def measure(job, *arguments, repeats=REPEATS, **keywords):
    """The fastest of several runs of `job`, a module-level function that returns a Timing."""
    timings = []
    for _ in range(repeats):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            timings.append(process.submit(job, *arguments, **keywords).result())
    return min(timings, key=lambda timing: timing.seconds)


def measure_command(*command, repeats=REPEATS, **options):
    """The fastest of several runs of a whole command, start-up included."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)
        seconds.append(time.perf_counter() - start)
    return Timing(min(seconds))


def database(name, build):
    """The path of a DuckDB file that `build(connection)` fills, once for each seed."""
    path = FOLDER / f"{name}_seed{SEED}.duckdb"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        aside = path.with_suffix(".building")
        aside.unlink(missing_ok=True)
        with duckdb.connect(aside) as connection:
            build(connection)
        aside.rename(path)
    return str(path)


def uniform(stream, keys="i"):
    """SQL for a repeatable draw in (0, 1). One hash alone leaves the streams correlated."""
    return f"((hash(hash({keys}, {SEED}, {stream})) >> 11) + 0.5) / 9007199254740992.0"


def heading(title):
    print(f"\n## {title}\n\n| Work | sqlmine | Peer | Peer's time | Ratio |\n|---|---|---|---|---|", flush=True)


def report(work, ours, peer_name, peer):
    """The ratio is the peer's time over ours."""
    print(f"| {work} | {ours} | {peer_name} | {peer} | {peer.seconds / ours.seconds:.2f} |", flush=True)


def _peak_kb():
    status = Path("/proc/self/status")  # on Linux, ru_maxrss starts from the parent's peak
    if status.exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
