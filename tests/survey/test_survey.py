"""The survey: its cells, its pages, its stored results, and the lines that reproduce an answer."""

import copy
import json
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import zoo
from aucref_conformance.exchange.question import Question
from aucref_conformance.operations.declaring import declared, everything
from aucref_conformance.snippets.libraries import reproduction
from aucref_conformance.survey import pages, survey, wording
from aucref_conformance.survey.rows import row_of
from aucref_conformance.survey.scripts import scripts_for
from aucref_conformance.survey.situations import SITUATIONS, situation_of, situation_probes
from aucref_conformance.survey.table import store
from aucref_conformance.targets.bundled import BUNDLED, library
from browser import clipped, open_page, set_view  # noqa: F401
from in_process import of_adapter, of_function

slow, needs = pytest.mark.slow, pytest.mark.needs
SMALL = {"quick": True, "most_rows": 200}
ADAPTER = """
import numpy as np
DECLARATION = {"name": "mine", "quick": True, "most_rows": 200}
def auc(y_true, y_score):
    y_true, y_score = np.asarray(y_true) > 0, np.asarray(y_score)
    negatives = np.sort(y_score[~y_true])
    return np.searchsorted(negatives, y_score[y_true]).mean() / len(negatives)
"""


def loses_ties(y, s):
    return zoo.search(y, s, tie=0)


@pytest.fixture(scope="module")
def rows():
    target = of_function(loses_ties, name="<b>lo|ses</b>", version="1.5", **SMALL)
    absent = {"target": "gone", "language": "Python", "checked": False, "problem": "it needs <x>"}
    return [row_of("mine.py", target), absent]


def states_of(row, operation="auc"):
    return {key: cell["state"] for key, cell in row["situations"][operation].items()}


def samples_of(situation, declaration):
    probes = situation_probes(declaration)
    return [probe.question for probe in probes if situation_of(probe.id) == situation]


def test_a_fault_shows_only_in_the_situations_that_have_ties(rows):
    assert states_of(rows[0]) == {
        "probabilities": "exact",
        "rounded": "fails",
        "float32-logits": "fails",
        "rare-class": "exact",
        "million-rows": "untried",
    }


def test_a_float32_sigmoid_is_not_called_safe_for_logits():
    row = row_of("mine.py", of_function(zoo.after_a_float32_sigmoid, precision="float32", **SMALL))
    assert states_of(row)["float32-logits"] == "fails"


def test_a_cell_is_the_worst_error_in_its_situation(rows):
    """To lose ties is to lose half the share of the pairs that tie."""
    samples = samples_of("rounded", declared(SMALL))
    shares = [(q.scores[q.labels == 1, None] == q.scores[q.labels == 0]).mean() for q in samples]
    cell = rows[0]["situations"]["auc"]["rounded"]
    assert cell["error"] == pytest.approx(max(shares) / 2) and cell["rows"] == 200
    assert cell["example"]["cause"] == "ties/counted-as-losses"
    assert wording.cell_text(cell) == f"✗ {max(shares) / 2:.2f}*"


def test_each_situation_is_what_its_heading_says():
    declaration = declared({"operations": ["auc", "weights", "batches"]}, in_python=True)
    samples = {key: samples_of(key, declaration) for key in SITUATIONS}
    assert all(len(set(q.scores)) == len(q) for q in samples["probabilities"])
    assert all(len(set(q.scores)) <= 101 for q in samples["rounded"])
    for logits in samples["float32-logits"]:
        assert (logits.scores.astype(np.float32) == logits.scores).all()
        assert logits.form == "float32-scores" and logits.scores.max() > 40
    assert any(len(set(q.scores)) < len(q) / 10 for q in samples["float32-logits"])
    assert [q.labels.sum() for q in samples["rare-class"]] == [4, 12]
    assert [len(q) for q in samples["million-rows"]] == [10**6]
    assert {q.needs for q in samples["weights"]} == {"weights"}
    assert all(len(q.batches) > 1 for q in samples["batches"])


def test_an_operation_that_draws_its_own_scores_is_not_said_to_get_logits():
    probes = situation_probes(everything(operations=["multiclass"], most_rows=200))
    assert {situation_of(probe.id) for probe in probes} == {"probabilities"}


def test_an_operations_own_probabilities_are_not_rounded():
    samples = samples_of("probabilities", everything(operations=["multilabel"], most_rows=200))
    assert samples and all(len(np.unique(q.scores)) == q.scores.size for q in samples)


def test_a_finding_says_how_many_of_its_answers_the_fault_predicts(rows):
    (finding,) = rows[0]["families"]["ties"]["examples"]
    assert finding["description"].endswith("This predicts all of these answers.")
    assert finding["lines"][-2:] == [("exact", "1/2"), ("got", "0.0")]


@slow
def test_input_that_the_documentation_rules_out_is_said_to_be():
    row = row_of("mine", of_function(zoo.probabilities_only, scores="probabilities", **SMALL))
    assert row["conforms"] and states_of(row)["float32-logits"] == "ruled out"
    assert "asks for probabilities" in row["situations"]["auc"]["float32-logits"]["example"]["note"]


@slow
def test_a_declared_grid_does_not_hide_its_error_on_a_users_scores():
    """The name brings in what Keras' documentation says."""
    said = SMALL | {"most_rows": 10_000}  # on 200 rows, the bins' errors may cancel
    row = row_of("keras", of_function(zoo.keras_like, bins=200, dtype="float32", **said))
    cell = row["situations"]["auc"]["probabilities"]
    assert row["conforms"] and cell["state"] == "documented" and 1e-5 < cell["error"] < 1e-2


@slow
def test_the_convention_that_a_library_follows_is_shown():
    from operations import sound

    functions = {"pr_area": sound.pr_area(sound.AREAS["river"])}
    row = row_of("lines", of_adapter(functions, **SMALL))
    assert row["follows"] == {"pr": "river"}
    assert "Precision–recall area: river." in pages.as_markdown([row], "")
    row = row_of("lines", of_adapter(functions, pr="step", **SMALL))
    assert row["follows"] == {"pr": "step, not exactly"}


def test_pages_keep_names_as_text_and_say_what_was_not_checked(rows):
    for write in (pages.as_markdown, pages.as_html):
        page = write(rows, "aucref survey")
        assert "<b>lo" not in page and "<x>" not in page
        assert "Not checked: it needs" in page
    table = re.search(r"\| Library.*?\n\n", pages.as_markdown(rows, ""), re.DOTALL)[0]
    assert [line.count("|") for line in table.split("\n") if line] == [len(SITUATIONS) + 2] * 3
    assert "\ngone: not checked\n  it needs <x>" in wording.as_text(rows)


def test_every_link_has_its_anchor(rows):
    html, markdown = pages.as_html(rows, ""), pages.as_markdown(rows, "", html_page="m.html")
    ids = set(re.findall(r' id="([^"]+)"', html))
    assert set(re.findall(r'href="#([\w-]+)"', html)) - ids == {"closed"}
    assert set() < set(re.findall(r"\(m\.html#([^)]+)\)", markdown)) <= ids
    assert set(re.findall(r"\]\(#([^)]+)\)", markdown)) == set(re.findall('id="(.+)"', markdown))


@slow
@needs("chromium", "playwright")
def test_a_phone_shows_every_cell_and_opens_its_example(rows, tmp_path, open_page):  # noqa: F811
    path = tmp_path / "survey.html"
    many = [rows[0] | {"target": f"mine{number}"} for number in range(14)]
    many[1] = copy.deepcopy(many[1])
    many[1]["situations"]["auc"]["rounded"].update(state="documented", error=3.1e-10)
    path.write_text(pages.as_html(many, "aucref survey"), encoding="utf-8")
    page = open_page(path)
    assert not clipped(page)
    set_view(page, "phone")
    page.locator(".matrix tbody tr").last.scroll_into_view_if_needed()
    assert page.locator(".matrix thead").bounding_box()["y"] >= -1
    example = page.locator("#auc-rounded-1 pre")
    assert not example.is_visible()
    page.locator('.matrix a[href="#auc-rounded-1"]').click()
    assert "rows    200" in example.inner_text()
    page.get_by_role("link", name="Close").click()
    page.locator(".short summary", has_text="Rounded scores").click()
    page.locator('.short a[href="#auc-rounded-1"]').click()
    assert example.is_visible()
    page.keyboard.press("Escape")
    assert not example.is_visible()


def test_the_pages_are_the_same_from_stored_results(rows, tmp_path):
    store(rows[0], tmp_path)
    again = survey(["absent:auc"], folder=tmp_path)
    assert [row["target"] for row in again] == ["absent:auc", "mine.py"]
    for write in (pages.as_markdown, pages.as_html):
        assert write(again[1:], "") == write(rows[:1], "")
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py.json"]


def test_a_stored_library_is_checked_again_only_if_it_is_named(rows, tmp_path, monkeypatch):
    module = sys.modules[survey.__module__]
    asked = []

    def check(name, **options):
        asked.append(name)
        return rows[0] | {"target": name, "version": str(len(asked))}

    monkeypatch.setattr(module, "SURVEYED", ["sklearn", "scipy"])
    monkeypatch.setattr(module, "_row", check)
    survey(["scipy"], folder=tmp_path)
    survey(folder=tmp_path)
    survey(["scipy"], folder=tmp_path)
    assert [row["version"] for row in survey(folder=tmp_path)] == ["2", "3"]
    assert asked == ["scipy", "sklearn", "scipy"]


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "targets": [{"target": "a"}]}'])
def test_another_file_among_the_results_is_named(run, tmp_path, text):
    (tmp_path / "notes.json").write_text(text)
    result = run("survey", "scipy", "--store", tmp_path)
    assert result.code == 2 and "notes.json is not a survey's result" in result.err


@slow
def test_the_command(run, tmp_path):
    page, adapter = tmp_path / "survey.md", tmp_path / "loses_ties.py"
    adapter.write_text(ADAPTER)
    flags = "--jobs", 2, "--json", "--output", page, "--store", tmp_path / "results"
    result = run("survey", adapter, "absent:auc", *flags)
    checked, absent = json.loads(result.out)["targets"]
    assert result.code == 1
    assert checked["causes"] == ["ties/counted-as-losses"]
    assert not absent["checked"] and "needs absent" in absent["problem"]
    assert "ties/counted-as-losses" in page.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent:auc"], "nothing was checked"),
        (["sklearn", "sklaern"], "Did you mean sklearn"),
        (["--output", "survey.pdf"], "ends in .md or .html"),
        (["--python", "./absent"], "no such program"),
        (["sklearn", "--thorough-on", "scipy"], "is not surveyed"),
    ],
)
def test_bad_usage(run, arguments, message):
    result = run("survey", *arguments)
    assert result.code == 2 and message in result.err


@slow
def test_documented_behaviour_is_marked_with_its_source():
    row = row_of("ml-performance-default", of_function(lambda y, s: zoo.search(y, -s), **SMALL))
    assert row["families"]["direction"]["state"] == states_of(row)["rounded"] == "documented"
    assert wording.outcome(row) == "differs as documented (auc)"
    assert "src/index.js" in row["source"]


def test_every_bundled_adapter_has_its_file_and_a_source():
    for name, adapter in BUNDLED.items():
        assert adapter.path.is_file() and {"source", "setup"} <= library(name).keys()


# 50 negatives at 0, 1, ... 49 and 50 positives at 9.5, each of which beats ten of them.
BLOCKS = Question(np.repeat([0, 1], 50), np.r_[np.arange(50.0), np.full(50, 9.5)])
FIVE = Question(np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.7, 0.5, 0.3, 0.1]))
WEIGHTED = replace(FIVE.take(np.arange(4)), weights=np.array([1.0, 3, 2, 1]))
PARTIAL = replace(FIVE, operation="partial", parameters={"max_fpr": 0.5})
ROWS = np.array([[0.6, 0.3, 0.1], [0.2, 0.5, 0.3], [0.4, 0.4, 0.2], [0.1, 0.2, 0.7]])
CLASSES = Question(
    np.array([0, 0, 1, 2]), ROWS, None, "multiclass", parameters={"average": "ovo_macro"}
)


@slow
@pytest.mark.parametrize(
    ("name", "question", "expected"),
    [
        pytest.param("sklearn", BLOCKS, 1 / 5, marks=needs("sklearn")),
        pytest.param("sklearn", WEIGHTED, 1 / 2, marks=needs("sklearn")),
        pytest.param("sklearn", CLASSES, 5 / 6, marks=needs("sklearn")),
        pytest.param("proc", BLOCKS, 1 / 5, marks=needs("Rscript")),
        pytest.param("proc-default", BLOCKS, 4 / 5, marks=needs("Rscript")),
        pytest.param("proc", CLASSES, 5 / 6, marks=needs("Rscript")),
        pytest.param("rocr", PARTIAL, 1 / 3, marks=needs("Rscript")),
        pytest.param("ml-performance", BLOCKS, 1 / 5, marks=needs("node")),
    ],
)
def test_a_reproduction_runs_without_aucref(name, question, expected):
    program = {"Python": sys.executable, "R": "Rscript", "JavaScript": "node"}
    script = reproduction(name, question)
    done = subprocess.run(
        [program[BUNDLED[name].language], "-"], input=script, text=True, capture_output=True
    )
    assert "aucref" not in script and done.returncode == 0, done.stderr
    assert float(done.stdout.split()[-1]) == pytest.approx(expected, abs=1e-15)


@slow
@pytest.mark.parametrize(
    ("name", "program"),
    [
        pytest.param("proc", "Rscript", marks=needs("Rscript")),
        pytest.param("ml-performance", "node", marks=needs("node")),
    ],
)
def test_many_rows_reach_another_language_through_files(name, program, tmp_path):
    question = samples_of("probabilities", declared())[-1]
    preparation, script = scripts_for(name, question, declared(), 1)
    subprocess.run([sys.executable, "-c", preparation], cwd=tmp_path, check=True)
    done = subprocess.run(
        [program, "-"], input=script, cwd=tmp_path, text=True, stdout=subprocess.PIPE
    )
    expected = zoo.ranks(question.labels, question.scores)
    assert float(done.stdout.split()[-1]) == pytest.approx(expected, abs=1e-13)
