"""The manual's examples run, and it covers every command and flag."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from docs.write_commands import reference
from sqlmine.cli.main import COMMANDS, sqlmine
from tests.helpers import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```({language})\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh|python")], ids=lambda page: page.name)
def test_examples_run(page, demo, tmp_path):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    shutil.copy(demo, tmp_path)
    steps = [code if kind == "sh" else f"python - <<'PYTHON'\n{code}PYTHON" for kind, code in blocks(page, "sh|python")]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": tmp_path, "env": {**os.environ, "PATH": path}, "stdin": subprocess.DEVNULL}
    done = subprocess.run(["bash", "-exc", "\n".join(steps)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_documented(name):
    manual = "\n".join(page.read_text() for page in PAGES if page.name != "commands.md")
    flags = [flag for option in sqlmine.get_command(None, name).params for flag in option.opts if flag.startswith("--")]
    assert f"sqlmine {name}" in manual
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_is_current():
    assert (ROOT / "docs" / "commands.md").read_text() == reference(), "run: python docs/write_commands.py"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []
