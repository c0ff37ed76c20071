"""Where no fault fits, the cause is the condition under which the target was measured to fail."""

import re

import numpy as np
import pytest
from scipy.stats import rankdata

import aucref
import zoo
from aucref_conformance.diagnosis.conditions import roundest
from aucref_conformance.examination import examine
from aucref_conformance.exchange.question import Answer
from in_process import InProcess, of_adapter, of_function
from operations import sound

slow = pytest.mark.slow


def said(target, **options):
    """Each cause's text, and its example. No failure is left without one."""
    report = examine(target, **options)
    groups = report.grouped(report.failures)
    assert all(group.cause for group in groups), str(report)
    return [(f"{group.cause.id}: {group.cause.description}", group.findings[0]) for group in groups]


def test_the_sentence_gives_the_condition_and_its_trial():
    ((text, example),) = said(of_function(lambda y, s: zoo.search(y, s, 0.25), quick=True))
    assert text == (
        "ties/unidentified: It is wrong when there is a tie between a positive and a negative. "
        "Asked afresh (auc), it did so on 10 of 10 such inputs, and on none of 10 like ones "
        "without."
    )
    assert len(set(example.question.scores)) == 1


def test_the_counts_are_of_inputs_that_the_target_was_really_asked():
    asked = []

    def quarter(y, s):
        asked.append(bool(set(s[y == 1]) & set(s[y == 0])))
        return zoo.search(y, s, 0.25)

    report = examine(of_function(quarter, quick=True), advise=False)
    inside, outside = map(
        int, re.findall(r"of (\d+)", report.named(report.failures[0]).description)
    )
    own = sum(result.verdict != "skipped" for result in report.results) + len(report.failures)
    assert asked[own:].count(True) >= inside and asked[own:].count(False) >= outside


@slow
def test_classes_sorted_as_text_fail_from_eleven_classes(to_a_hundred_thousand_rows):
    def multiclass(y, s, average):
        names = sorted(map(str, np.unique(y)))
        if len(names) < s.shape[1]:
            raise ValueError("a class has no rows")
        return np.mean([zoo.ranks((y == int(n)) * 1, s[:, at]) for at, n in enumerate(names)])

    ((text, example),) = said(of_adapter({"multiclass": multiclass}, averages=["ovr_macro"]))
    assert "wrong when the number of classes is at least 11." in text
    assert example.question.scores.shape[1] == 11


@slow
@pytest.mark.parametrize("share", [1e-2, 2e-3])
def test_a_half_for_a_rare_class_is_not_put_down_to_float32(share, to_a_hundred_thousand_rows):
    def auc(y, s):
        return 0.5 if min(y.mean(), 1 - y.mean()) < share else zoo.search(y, s)

    ((text, example),) = said(of_function(auc))
    assert text.startswith("class-sizes/unidentified: It is wrong when the smallest class")
    assert "Each of these answers is 0.5." in text and example.got == 0.5


@slow
def test_a_direction_guessed_for_each_class_is_not_blamed_on_the_average():
    """As pauc 0.2.2 does, whose plain AUC can be told the direction."""

    def guessed(y, s):
        return zoo.ranks(y, s if np.median(s[y == 0]) < np.median(s[y == 1]) else -s)

    def multiclass(y, s, average):
        return np.mean([guessed((y == own) * 1, column) for own, column in enumerate(s.T)])

    functions = {"auc": lambda y, s: zoo.search(y, s), "multiclass": multiclass}
    causes = said(of_adapter(functions, averages=["ovr_macro"], most_rows=2000))
    assert all(text.startswith("direction/") for text, _ in causes) and causes


class HangsOnNan(InProcess):
    def ask(self, question):
        is_stuck = np.isnan(question.scores).any()
        return Answer(failure="timeout") if is_stuck else super().ask(question)


@slow
def test_a_hang_on_nan_says_nothing_of_an_auc_that_was_not_asked():
    """As MLstatkit 0.1.9 does."""
    right = of_adapter({"interval": sound.interval()}).answer
    ((text, example),) = said(HangsOnNan(right, operations=["interval"], most_rows=2000))
    assert text.startswith("non-finite/unidentified: It hangs when there is a score of NaN.")
    assert "AUC" not in text and np.isnan(example.question.scores).any()


@slow
def test_a_row_repeated_to_even_out_the_batches():
    def batches(batches):
        parts = list(batches)
        size = max(len(y) for y, _ in parts)
        y, s = (np.concatenate([np.resize(p[at], size) for p in parts]) for at in (0, 1))
        return zoo.search(y, s)

    functions = {"auc": lambda y, s: zoo.search(y, s), "batches": batches}
    ((text, example),) = said(of_adapter(functions, most_rows=2000))
    assert text.startswith("streaming/unidentified") and "the batches differ in size." in text
    assert len(set(example.question.batches)) > 1


def resorted_pr_area(y, s):
    false, true = zoo.counts(y, s)
    recall, precision = true / true[-1], np.r_[1, true[1:] / (true + false)[1:]]
    order = np.lexsort((precision, recall))
    return zoo.area(recall[order], precision[order])


@slow
@pytest.mark.parametrize(
    "functions",
    [{"paired": lambda y, s, o: np.log10(sound.paired()(y, s, o))}, {"pr_area": resorted_pr_area}],
    ids=["log p", "resorted"],
)
def test_what_is_wrong_on_nearly_every_input(functions):
    report = examine(of_adapter(functions, most_rows=2000))
    largest = max(report.grouped(report.failures), key=lambda group: len(group.findings))
    assert re.match("It is wrong on (nearly every input|most inputs)", largest.cause.description)


@slow
def test_a_tie_within_a_users_rows():
    """As torchrec does: a sum over rows in sorted order, whatever ties."""

    def grouped(y, s, groups):
        parts = ((y[groups == own], s[groups == own]) for own in np.unique(groups))
        areas = [zoo.search(*part, tie=len(part[0]) % 3 / 7) for part in parts if np.ptp(part[0])]
        return np.mean(areas)

    ((text, _),) = said(of_adapter({"grouped": grouped}, most_rows=500))
    assert "wrong when there is a tie between a positive and a negative." in text


@slow
def test_a_groups_size():
    def grouped(y, s, groups):
        parts = ((y[groups == own], s[groups == own]) for own in np.unique(groups))
        return np.mean(
            [zoo.search(y, s) * (1 - 0.1 * (len(y) > 30)) for y, s in parts if np.ptp(y)]
        )

    ((text, _),) = said(of_adapter({"grouped": grouped}, most_rows=500))
    assert "the number of rows in the largest group is at least 31." in text


@slow
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_rounding_to_six_places_is_not_binning(dtype, to_a_hundred_thousand_rows):
    report = examine(of_function(lambda y, s: zoo.ranks(y, s.round(6)), dtype=dtype))
    assert report.causes == ["precision/rounded-scores"] and not report.flags
    assert "rounded to 6 decimal places" in str(report)


@slow
def test_no_flag_is_advised_that_would_leave_a_failure(to_a_hundred_thousand_rows):
    report = examine(of_function(lambda y, s: zoo.search(y, s.astype(np.float32), 0)))
    assert "precision/float32-scores" in report.causes and not report.flags


@pytest.mark.parametrize(
    ("low", "high", "expected"), [(0.4999, 0.5, 0.5), (1.1e-8, 3e-8, 2e-8), (-7.5, -7.31, -7.4)]
)
def test_a_cut_is_the_roundest_number_between_its_edges(low, high, expected):
    assert roundest(low, high) == expected


@slow
def test_a_cut_inside_a_tie():
    """It joins the points by steps to find the height at the cut, and is right elsewhere."""

    def partial(y, s, max_fpr):
        x, t = zoo.rates(y, s)
        kept = x <= max_fpr
        height = 0.3 * np.interp(max_fpr, x, t) + 0.7 * t[kept][-1]
        return zoo.area(np.r_[x[kept], max_fpr], np.r_[t[kept], height])

    ((text, _),) = said(of_adapter({"partial": partial}, partial="raw", most_rows=500))
    assert "wrong when max_fpr falls inside a slanted piece of the curve." in text


@slow
def test_any_rule_for_ties_is_not_called_an_unstable_sort():
    """Some order of the rows gives each of these answers, but the order changes none."""
    target = of_function(lambda y, s: zoo.search(y, s, tie=len(y) % 2), quick=True, most_rows=50)
    assert "ties/any-order" not in examine(target).causes


@slow
def test_a_further_column_gets_its_conditions():
    def concordance(time, event, risk):
        """It holds the times in a type that ends at 100."""
        time = time.clip(max=100)
        outlasts = (time[:, None] < time) | ((time[:, None] == time) & (event == 0))
        credit = (risk[:, None] > risk) + (risk[:, None] == risk) / 2
        return credit[(event[:, None] == 1) & outlasts].mean()

    report = examine(of_adapter({"concordance": concordance}, most_rows=200))
    assert re.search("the highest time is (above|at least) 10\\d\\b", " ".join(str(report).split()))


@slow
def test_weights_are_not_named_for_a_failure_that_needs_none():
    def auc(y_true, y_score, sample_weight=None):
        """Wrong on nearly every input without weights, and on only some with them."""
        right = float(aucref.auc(y_true, y_score, sample_weight=sample_weight))
        return right if sample_weight is not None and len(y_true) < 6 else right**3 / 2 + 0.1

    report = examine(of_adapter({"auc": auc}, quick=True))
    assert any(failure.question.modifier for failure in report.failures)
    assert not [cause for cause in report.causes if cause.startswith("weights/")]


def test_zeros_that_are_kept_apart_in_an_odd_way_get_that_condition():
    def auc(y, s):
        signs = np.where(s == 0, np.signbit(s) * 1.0, 0)
        return (zoo.search(y, s) + 2 * zoo.search(y, 2 * rankdata(s, "dense") - signs)) / 3

    report = examine(of_function(auc, quick=True))
    assert report.causes == ["non-finite/unidentified"]
    assert "a tie of -0.0 with 0.0" in report.named(report.failures[0]).description
