"""Right implementations conform, and wrong ones get their own causes and no others."""

import numpy as np
import pytest
from scipy.stats import rankdata

import zoo
from aucref_conformance.examination import examine
from in_process import InProcess, of_function

# One of each kind runs without --slow.
QUICK = {"sweep", "float32 throughout", "ordinal ranks", "ties and float32", "cut at 0.3", "gini"}


def each(implementations):
    return pytest.mark.parametrize(
        ("function", "about"),
        [
            pytest.param(*entry, id=name, marks=[pytest.mark.slow] * (name not in QUICK))
            for name, entry in implementations.items()
        ],
    )


def assert_names(report, expected):
    """The faults or families to be named, and no other fault. Then any words of a condition."""
    names, _, words = expected.partition(":")
    assert not report.conforms
    families = {name.partition("/")[0] for name in names.split()}
    faults = {cause for cause in report.causes if not cause.endswith("/unidentified")}
    assert {fault.partition("/")[0] for fault in faults} <= families
    assert set(names.split()) <= {*report.causes, *(c.partition("/")[0] for c in report.causes)}
    assert any(words in cause.description for cause in report.cause_of.values()) or not words


@each(zoo.CORRECT)
def test_a_right_implementation_conforms(function, about):
    examine(of_function(function, **about)).assert_conforms()


@each(zoo.FAULTY)
def test_the_causes_of_a_wrong_one(function, about, to_a_hundred_thousand_rows):
    assert_names(examine(of_function(function)), about)


@each(zoo.FAULTY_WITH_WEIGHTS)
def test_the_causes_with_weights(function, about, to_a_hundred_thousand_rows):
    assert_names(examine(of_function(function, **zoo.WEIGHTS)), about)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "entry"), zoo.FAULTY_OPERATIONS.items())
def test_the_causes_in_other_operations(name, entry, to_a_hundred_thousand_rows):
    operation, function, expected = entry

    def answer(question):
        is_whole = question.is_plain or question.batches == (len(question),)
        return zoo.sweep(question.labels, question.scores) if is_whole else function(question)

    assert_names(examine(InProcess(answer, operations=["auc", operation])), expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ordinal ranks", "float32 sum", "keras", "subsampled"])
def test_a_cause_holds_to_a_million_rows(name):
    function, expected = zoo.FAULTY[name]
    assert_names(examine(of_function(function)), expected)


def with_window(size):
    def answer(question):
        kept = slice(-size if question.batches else None, None)
        return zoo.ranks(question.labels[kept], question.scores[kept])

    return InProcess(answer, operations=["auc", "batches"])


@pytest.mark.slow
@pytest.mark.parametrize("size", [100, 1000, 5000])
def test_a_usual_window_on_a_stream_is_named(size):
    assert_names(examine(with_window(size)), "streaming/last-rows-only")


@pytest.mark.slow
@pytest.mark.parametrize("size", [500, 10_000])
def test_another_window_is_caught_and_not_misnamed(size):
    report = examine(with_window(size))
    assert report.causes == ["size/unidentified"]
    # It also raises an error where its window has one class, and that is not put down to size.
    said = {report.named(one).description for one in report.failures if one.verdict == "wrong"}
    assert [f"rows is at least {size + 1:,}." in text for text in said] == [True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "flags", "declared"),
    [
        (zoo.FAULTY["float32 scores"][0], ["--dtype float32"], {"dtype": "float32"}),
        (zoo.FAULTY["float32 result"][0], ["--precision float32"], {"precision": "float32"}),
        (zoo.FAULTY["4096 cells"][0], ["--bins 4096"], {"bins": 4096}),
        (zoo.probabilities_only, ["--scores probabilities"], {"scores": "probabilities"}),
        (
            lambda y, s: zoo.area(*zoo.rates(y, s.astype(np.float32), dtype=np.float32)),
            ["--dtype float32"],
            {"dtype": "float32"},
        ),
    ],
)
def test_an_undeclared_limit_gets_the_flag_that_declares_it(function, flags, declared):
    report = examine(of_function(function))
    assert set(flags) <= set(report.flags)
    assert flags[0] in str(report)
    examine(of_function(function, **declared)).assert_conforms()


@pytest.mark.slow
def test_the_size_at_which_a_fault_starts_is_found():
    report = examine(of_function(zoo.FAULTY["ties at size"][0]))
    assert "From 5,001 rows" in str(report)


@pytest.mark.slow
def test_another_form_of_partial_area_gets_the_flag_that_declares_it():
    def answer(question):
        x, t = zoo.rates(question.labels, question.scores)
        widths = np.diff(x.clip(0, question.parameters["max_fpr"]))
        rises = np.diff(t) * np.nan_to_num(widths / np.diff(x))
        return (widths * (t[:-1] + rises / 2)).sum() / question.parameters["max_fpr"]

    assert examine(InProcess(answer, operations=["partial"])).flags == ("--partial over_width",)
    examine(InProcess(answer, operations=["partial"], partial="over_width")).assert_conforms()


@pytest.mark.slow
def test_a_small_miscount_is_not_put_down_to_float32():
    """Ranks past 2,048 merge in float16, which moves the AUC no more than float32 sums could."""
    report = examine(of_function(lambda y, s: zoo.ranks(y, rankdata(s).astype("f2").astype(float))))
    assert not any(cause.startswith("accumulator/") for cause in report.causes)
    assert not report.conforms


def test_a_cause_that_was_not_looked_for_is_not_called_unknown():
    report = examine(of_function(zoo.FAULTY["ordinal ranks"][0]), only="ties/one-tied-pair")
    assert not report.conforms
    assert "unknown" not in str(report)
