"""A cause claims only what was shown, on the plainest input that shows it."""

import json
from itertools import count
from pathlib import Path

import numpy as np
import pytest

import zoo
from aucref_conformance import check
from aucref_conformance.examination import examine
from aucref_conformance.exchange.question import Answer
from in_process import InProcess, of_adapter, of_function


class Erratic(InProcess):
    """Right, but for one call in `every`."""

    def __init__(self, every, slip):
        self.right, self.calls, self.every, self.slip = (
            of_function(zoo.search, quick=True),
            count(1),
            every,
            slip,
        )
        self.declaration = self.right.declaration

    def ask(self, question):
        return self.right.ask(question) if next(self.calls) % self.every else self.slip


@pytest.mark.parametrize(
    "target",
    [Erratic(101, Answer(0.123)), Erratic(101, Answer(failure="crash")), Erratic(3, Answer(0.5))],
)
def test_an_answer_that_changes_is_reported_as_that(target):
    report = examine(target)
    assert {report.cause_of[failure.id].id for failure in report.failures} == {
        "repeatability/changes-its-answer"
    }


@pytest.mark.slow
def test_a_real_fault_keeps_its_name_beside_a_rare_slip():
    target = Erratic(500, Answer(0.123))
    target.right = of_function(lambda y, s: zoo.search(y, s, tie=0))
    target.declaration = target.right.declaration
    assert set(examine(target).causes) == {
        "ties/counted-as-losses",
        "repeatability/changes-its-answer",
    }


@pytest.mark.slow
@pytest.mark.parametrize("said", [{}, {"precision": "float32"}])
def test_a_variance_of_zero_at_size_is_caught_and_its_size_given(said):
    _, variance, _ = zoo.FAULTY_OPERATIONS["no variance at size"]
    report = examine(InProcess(variance, operations=["delong"], **said))
    assert report.causes == ["size/unidentified"]
    assert "the number of rows is at least 2,001." in report.named(report.failures[0]).description


@pytest.mark.slow
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("one_pass", [False, True])
def test_a_sound_variance_conforms(dtype, one_pass):
    def delong(y, s):
        total = 0
        for own, other in ((s[y == 1], s[y == 0]), (-s[y == 0], -s[y == 1])):
            below = sum(np.sort(other).searchsorted(own, side) for side in ("left", "right"))
            shares = below.astype(dtype) / dtype(2 * len(other))
            spread = (shares**2).mean() - shares.mean() ** 2 if one_pass else shares.var()
            total += spread / dtype(len(own) - 1)
        return total

    examine(of_adapter({"delong": delong}, precision=dtype.__name__)).assert_conforms()


@pytest.mark.slow
def test_no_answer_past_some_size_is_not_called_an_overflow():
    """Those inputs have over 2**31 pairs, but so have smaller ones, which are right."""
    report = examine(of_function(lambda y, s: zoo.search(y, s) if len(y) < 400_000 else np.nan))
    assert report.causes == ["size/unidentified"]


@pytest.mark.slow
def test_a_bound_is_dropped_once_inputs_inside_it_pass():
    """The pairs grow with this quantity. But 50 positives and 10,000 negatives are right."""

    def off_when_both_classes_are_large(y, s):
        return zoo.search(y, s) + 0.01 * (y.sum() * (1 - y.mean()) > 60)

    report = examine(of_function(off_when_both_classes_are_large, most_rows=20_000))
    assert not report.conforms
    claim = "It is wrong when the number of positives times that of negatives"
    assert not any(claim in cause.description for cause in report.cause_of.values())


@pytest.mark.slow
def test_a_rank_sum_is_said_to_fail_when_positives_outnumber_negatives():
    report = examine(of_function(zoo.smaller_class_subtracted))
    assert "the share of positives is above 0.5." in report.named(report.failures[0]).description


@pytest.mark.slow
def test_the_example_is_the_plainest_input_with_the_cause():
    def counts_wrongly_in_threes(y, s):
        """Only where three positives share a score that is no multiple of 1/64."""
        scores, counts = np.unique(s[y == 1], return_counts=True)
        return zoo.search(y, s) + 0.01 * ((counts > 2) & (scores * 64 % 1 > 0)).any()

    first = examine(of_function(counts_wrongly_in_threes)).failures[0]
    assert len(first.question) == 4 and set(first.question.scores) <= {0.1, 0.2}
    assert examine(of_function(counts_wrongly_in_threes), only=first.id).counts["wrong"] == 1


def robust(y, s, sample_weight=None):
    weights = None if sample_weight is None else np.asarray(sample_weight)
    return zoo.sweep((np.asarray(y) > 0) * 1, np.asarray(s), weights)


def by_label(y, s):
    """A Series is indexed by label, where an array is indexed by position."""
    y, s = (c if hasattr(c, "iloc") else np.asarray(c) for c in (y, s))
    everyone = np.arange(len(y))
    return robust(np.asarray(y[everyone]), s)


def as_if_contiguous(y, s):
    if isinstance(s, np.ndarray):
        s = np.lib.stride_tricks.as_strided(s, strides=(s.itemsize,))
    return robust(y, s)


@pytest.mark.parametrize(
    ("function", "form"),
    [
        (lambda y, s: robust(np.asarray(y) != 0, s) if min(y) >= 0 else 0.25, "signed-labels"),
        (lambda y, s: robust(y, np.asarray(s, dtype=float)), "large-integer-scores"),
        pytest.param(by_label, "series", marks=pytest.mark.needs("pandas")),
        (as_if_contiguous, "strided"),
    ],
)
def test_a_wrong_number_in_another_type_is_wrong_only_if_that_was_promised(function, form):
    target = of_adapter({"auc": function}, typed=True)
    report = examine(target, only="types")
    assert report.conforms and f"convention  types/{form}" in str(report)
    assert not examine(target, only="types", strict=True).conforms
    report = examine(of_adapter({"auc": function}, typed=True, quick=True, types=[form]))
    assert (report.causes, report.flags) == ([f"types/{form}"], (f"--skip-types {form}",))
    assert examine(of_adapter({"auc": function}, typed=True, skip_types=[form]), only="types")


@pytest.mark.slow
def test_large_integers_are_not_blamed_where_large_doubles_merge_too():
    def squashed(y, s):
        return robust(y, 1 / (1 + np.exp(-np.asarray(s))))

    assert examine(of_adapter({"auc": squashed}, typed=True, quick=True)).causes == [
        "precision/sigmoid"
    ]


@pytest.mark.slow
def test_float32_in_another_operation_is_not_taken_for_an_epsilon(to_a_hundred_thousand_rows):
    """As TorchMetrics' RetrievalAUROC does: a cast, and then a sigmoid in that type."""

    def squashed(y, s):
        return zoo.sweep(y, zoo.expit(s) if zoo.outside(s) else s)

    def grouped(y, s, groups):
        parts = ((y[groups == own], s[groups == own].astype(np.float32)) for own in set(groups))
        return np.mean([squashed(*part) for part in parts if np.ptp(part[0])])

    report = examine(
        of_adapter({"auc": squashed, "grouped": grouped}, precision="float32", most_rows=300)
    )
    assert not report.conforms and "precision/ties-within-epsilon" not in report.causes


def test_refusing_a_type_is_a_convention_unless_it_was_declared():
    def whole_labels_only(y, s):
        return robust(y, s) + 0 * sum(range(sum(y)))

    counts = [
        check(whole_labels_only, only="types/float-labels-5", types=t).counts
        for t in ([], ["float-labels"])
    ]
    assert [(count["convention"], count["refused"]) for count in counts] == [(1, 0), (0, 1)]
    assert check(robust, only="types", strict=True).counts["pass"] == 60


LIBRARY = """
import numpy as np

def auc(y, s):
    y, s = np.asarray(y) > 0, np.asarray(s)
    below = sum(np.sort(s[~y]).searchsorted(s[y], side).sum() for side in ("left", "right"))
    return below / (2 * y.sum() * (~y).sum()) + {}
"""


@pytest.mark.slow
def test_a_search_finds_what_the_questions_miss_and_the_find_replays(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rare.py").write_text(LIBRARY.format("0.01 * ((s > 200) & (s < 900) & y).any()"))
    asked = ("check", "rare.py:auc", "--only", "basic", "--json")
    assert run(*asked).code == 0
    findings = json.loads(run(*asked, "--search", 8).out)["findings"]
    assert findings[0]["input"]["rows"] == 2 and findings[0]["proved"]
    assert run("check", "rare.py:auc", "--only", findings[0]["id"]).code == 1
    assert not Path(".hypothesis").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["weighted midranks", "float32 throughout"])
def test_a_search_accuses_no_sound_code(name):
    function, said = zoo.CORRECT[name]
    examine(of_function(function, **said), only="basic", search=4).assert_conforms()
