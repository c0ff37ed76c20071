"""Real libraries, and the example adapters, through the whole suite."""

import ast
import shlex
import subprocess
from pathlib import Path

import pytest

from aucref_conformance import check
from aucref_conformance.targets import BUNDLED, worker

EXAMPLES = Path(__file__).parents[2] / "examples" / "adapters"
slow, needs = pytest.mark.slow, pytest.mark.needs


def test_standalone_files_import_no_aucref_and_parse_as_python_37():
    paths = {adapter.path for adapter in BUNDLED.values() if adapter.language == "Python"}
    for path in [*paths, Path(worker.__file__)]:
        tree = ast.parse(path.read_text(), feature_version=(3, 7))
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        assert not any("aucref" in ast.unparse(node) for node in imports), path


@slow
@needs("sklearn")
def test_scikit_learn_conforms():
    report = check("sklearn")
    report.assert_conforms()
    assert report.declaration.operations == ("auc", "weights", "curve", "partial", "multiclass")
    assert report.counts["skipped"] == 0


@slow
@pytest.mark.parametrize(
    ("name", "families"),
    [
        pytest.param("proc", set(), marks=needs("Rscript")),
        pytest.param("rocr", {"non-finite"}, marks=needs("Rscript")),
        pytest.param("ml-performance", set(), marks=needs("node")),
    ],
)
def test_libraries_in_other_languages(name, families):
    report = check(name)
    assert {cause.partition("/")[0] for cause in report.causes} == families
    assert report.conforms == (not families)


@slow
@pytest.mark.parametrize(
    ("program", "file"),
    [
        pytest.param("Rscript", "adapter.R", marks=needs("Rscript")),
        pytest.param("node", "adapter.js", marks=needs("node")),
        pytest.param("java", "Adapter.java", marks=needs("java", "javac")),
        pytest.param("rustc", "adapter.rs", marks=needs("rustc")),
    ],
)
def test_each_example_adapter_conforms_strictly(program, file, tmp_path):
    words = [program, str(EXAMPLES / file)]
    if program == "rustc":
        subprocess.run([*words, "-O", "-o", tmp_path / "adapter"], check=True)
        words = [str(tmp_path / "adapter")]
    report = check(command=shlex.join(words), strict=True)
    report.assert_conforms()
    assert report.counts["skipped"] == 0
