"""Shared test set-up: Hypothesis profiles, the `needs` and `slow` marks, and the command."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from aucref_cli.main import main

IN_CI = bool(os.environ.get("CI"))
ATTRITION = Path(__file__).parents[2] / "shared" / "data" / "attrition-predictions.csv"

common = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=60, derandomize=True, **common)
settings.register_profile("deep", max_examples=5_000, derandomize=False, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    # Only `needs` may skip a test, since CI picks those to run again by that mark.
    for item in items:
        if "attrition_file" in item.fixturenames:
            item.add_marker(pytest.mark.needs(ATTRITION))
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for name in mark.args:
            if not is_present(name):
                pytest.skip(f"needs {name}")


def is_present(name):
    if isinstance(name, Path):
        return name.exists()
    return bool(shutil.which(name) or (name.isidentifier() and find_spec(name)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there is a check that silently did not run."""
    report = yield
    if IN_CI and report.skipped:
        report.outcome = "failed"
        report.longrepr = f"a skip is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture
def run(capsys):
    """Runs `aucref` in this process, and returns its `code`, `out` and `err`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err)

    return run


@pytest.fixture
def file(tmp_path):
    def write(text, name="data.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def attrition_file():
    """Real predictions that cannot be shipped here: see docs/contributing.md."""
    return ATTRITION
