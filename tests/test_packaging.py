import os
import subprocess
import sys
import zipfile

from tests.helpers import FIXTURES, ROOT, cli


def test_a_wheel_holds_the_sql_and_mines_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    assert len(list((tmp_path / "sqlmine/sql").rglob("*.sql"))) == len(list((ROOT / "sql").rglob("*.sql")))
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
    assert len(cli("itemsets", FIXTURES / "lecture_baskets.csv", "--min-count", 2, "--out", "-", **options).rows) == 13
