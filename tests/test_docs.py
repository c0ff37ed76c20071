"""Every example in the README and the docs runs, and prints what the page says.

A page runs from top to bottom in a scratch folder. A `pycon` block is a doctest, a `python` block
is executed, a block with a title is saved under that name, and in a `console` block each `$` line
is run by bash. `...` in the output matches anything. `sh` blocks are installs and long jobs.
"""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [block for block in blocks if block[1] or block[0] in ("pycon", "python", "console")]


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {"__name__": "example"}
    for language, title, text in examples(page):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=OPTIONS).run(test, clear_globs=False).failed
            )
            names = test.globs
        else:
            assert text.startswith("$ ")
            for command, expected in COMMAND.findall(text):
                printed = subprocess.run(
                    ["bash", "-c", f"exec 2>&1\n{command}"], capture_output=True, text=True
                ).stdout
                is_same = doctest.OutputChecker().check_output(expected, printed, OPTIONS)
                assert is_same, f"$ {command}\n{printed}"


@pytest.mark.slow
def test_the_site_builds(tmp_path):
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    assert "ties/row-order" in (tmp_path / "pitfalls" / "index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_generated_pages_are_current():
    for path, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run python docs/generate.py"
