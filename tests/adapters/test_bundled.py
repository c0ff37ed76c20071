"""Every surveyed adapter on its real library, judged from the results of `.ci/full survey`."""

import re
from itertools import zip_longest
from pathlib import Path

import pytest

from aucref_conformance.judging.verdicts import TOO_LARGE
from aucref_conformance.operations import easiest
from aucref_conformance.operations.declaring import everything
from aucref_conformance.snippets.libraries import library_call
from aucref_conformance.survey import SURVEYED
from aucref_conformance.survey.table import stored

ROOT = Path(__file__).parents[2]
RUN = ROOT / "build" / "survey"
pytestmark = [pytest.mark.full, pytest.mark.needs(RUN / "results")]

# The libraries that the suite fails. Each failure has a script that shows it without aucref, and
# the published page holds them all. A library that is not listed must conform.
FAILING = {
    *("torchmetrics", "torcheval", "xgboost-default", "xgboost-ranking", "lightgbm", "catboost"),
    *("rapidstats", "river", "pycm", "pycocotools", "confidenceinterval", "spark", "spark-default"),
    *("spark-pr", "proc-default", "rocr", "prroc-davis-goadrich", "precrec", "pauc", "mlstatkit"),
    *("ml-performance-default", "sksurv", "sksurv-uno", "torchsurv", "torchsurv-uno"),
    "scors",
}


@pytest.fixture(scope="module")
def surveyed():
    return stored(RUN / "results")


@pytest.mark.parametrize("name", SURVEYED)
def test_only_the_libraries_that_are_known_to_fail_do(name, surveyed):
    target = surveyed[name]
    assert target["conforms"] == (name not in FAILING)
    assert target["counts"]["pass"] > 0


@pytest.mark.parametrize("name", SURVEYED)
def test_nothing_was_skipped_for_want_of_time(name, surveyed):
    """Or the pages would differ from machine to machine. The adapter can declare `most_rows`."""
    assert TOO_LARGE not in surveyed[name]["skips"]


@pytest.mark.parametrize("name", SURVEYED)
def test_every_operation_has_its_call(name, surveyed):
    for offer in surveyed[name]["operations"]:
        assert library_call(name, easiest(offer, everything())), offer


def test_scikit_learn_answers_every_question(surveyed):
    target = surveyed["sklearn"]
    cells = [cell for own in target["situations"].values() for cell in own.values()]
    assert {cell["state"] for cell in cells} == {"exact"}


def test_sparks_bins_are_called_neither_right_nor_wrong(surveyed):
    """It documents 1,000 bins, so only the rounded scores have a bin each."""
    binned, exact = (surveyed[name]["situations"]["auc"] for name in ("spark-default", "spark"))
    assert {cell["state"] for cell in exact.values()} == {"exact"}
    others = {key: cell["state"] for key, cell in binned.items() if cell["state"] != "documented"}
    assert others == {"rounded": "exact"}


def test_the_readmes_finding_is_real(surveyed):
    target = surveyed["xgboost-ranking"]
    examples = target["families"]["grouping"]["examples"]
    (example,) = (one for one in examples if one["cause"] == "grouping/equal-labels-paired")
    facts = {
        name: ", ".join(f"{float(number):.2g}" for number in numbers.split())
        for name, numbers in example["lines"]
        if name != "asked"
    }
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    told = "labels {labels} with the scores {scores} it gives {got}, where the AUC is {exact}."
    assert told.format(**facts) in readme
    assert f"by up to {target['situations']['grouped']['probabilities']['error']:.2f}." in readme
    (version,) = re.findall(r"`aucref check xgboost-ranking` on version (\d+\.\d+)", readme)
    assert target["version"].startswith(f"{version}.")


def words_and_numbers(path):
    """A library's last bits vary with the processor, and so does which of its right answers is the
    worst. So the HTML's examples are left out: the other page has those that are not right."""
    text = re.sub(r'(?s)<section class="cell".*</section>', "", path.read_text("utf-8"))
    parts = re.split(r"(\d+(?:\.\d+)?(?:e-\d+)?)", text)
    return parts[::2], [float(number) for number in parts[1::2]]


@pytest.mark.parametrize("page", ["survey.md", "survey-matrix.html"])
def test_the_published_survey_is_current(page):
    (words, numbers), now = (words_and_numbers(folder / page) for folder in (ROOT / "docs", RUN))
    advice = f"if right, cp build/survey/{page} docs/"
    assert [pair for pair in zip_longest(words, now[0]) if pair[0] != pair[1]][:3] == [], advice
    assert numbers == pytest.approx(now[1], rel=0, abs=2**-22), advice  # float32's last bits
