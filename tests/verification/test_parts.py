"""What mutation testing showed that the final ratio hides: factors that cancel, and short cuts."""

import os
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from aucref import InputError, auc, roc_curve
from aucref.exact import exact_fraction, exact_number
from aucref.methods import pairwise, ranks, trapezoid
from aucref.methods.vectorised.threads import MAX_THREADS, ROWS_PER_THREAD, thread_count
from aucref.sample import Sample


def test_the_proved_functions_return_unreduced_counts():
    """A positive of weight 5 ties with a negative of weight 1 and beats one of weight 2."""
    rows, expected = ([7, 7, 4], [1, 0, 0], [5, 1, 2]), (5 * (1 + 2 * 2), 2 * 5 * 3)
    assert pairwise.count_pairs(*rows) == expected
    assert trapezoid.sweep(*rows, [0, 1, 2]) == ranks.rank_sum(*rows, [2, 1, 0]) == expected
    assert pairwise.total_weight(*rows[1:], 0) == 3


def test_rows_are_python_numbers():
    sample = Sample([0, 1], np.array([0.5, 2], dtype=np.longdouble))
    assert repr(sample.rows()) == "([Fraction(1, 2), Fraction(2, 1)], [0, 1], [1, 1])"
    assert sample.whole_weights() == ([1, 1], 1)
    thirds = Sample([0, 1], [1, 2], sample_weight=["1/3", 1])
    assert thirds.whole_weights() == ([1, 3], 3)


@pytest.mark.parametrize("kind", [int, float, np.int64, np.float32, np.float64])
def test_a_list_of_one_type_takes_its_dtype(kind):
    assert Sample([0, 1], [kind(1), kind(2)]).scores.dtype == kind


def test_numpy_scalars_keep_their_values():
    above_one = 1 + np.finfo(np.longdouble).eps
    assert exact_number(above_one) > 1
    assert exact_number(np.longdouble("-inf")) == -np.inf
    assert exact_number(np.array(0.5)) == exact_number(np.True_) / 2 == 0.5
    assert auc([np.array(0), np.array(1)], [1, 2]) == 1


@pytest.mark.parametrize("convert", [exact_number, exact_fraction])
def test_an_array_is_not_a_number(convert):
    with pytest.raises(InputError, match=r"^the value \[1\] is not a real number$"):
        convert(np.array([1]))


def test_a_signalling_nan_is_a_missing_label():
    with pytest.raises(InputError, match="row 2"):
        auc([1, Decimal("sNaN")], [1, 2], pos_label=1)


def test_a_curves_counts_pass_64_bits():
    curve = roc_curve([1, 1, 0], [3, 2, 1], sample_weight=[2**62, 2**62, 1])
    assert curve.true_positives == (0, 2**62, 2**63, 2**63)


def test_halves_are_made_whole():
    curve = roc_curve([1, 0], [2, 1], sample_weight=[Fraction(1, 2), 1])
    assert curve.whole_counts == ((0, 1, 1), (0, 0, 2))


def test_threads_are_limited_by_rows_and_by_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", {0: range(5)}.get, raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 99)
    sizes = [0, 2 * ROWS_PER_THREAD - 1, 2 * ROWS_PER_THREAD, 10**9]
    assert [thread_count(rows) for rows in sizes] == [1, 1, 2, 5]
    monkeypatch.delattr(os, "sched_getaffinity")
    assert thread_count(10**9) == MAX_THREADS
    monkeypatch.setattr(os, "cpu_count", lambda: None)
    assert thread_count(10**9) == 1
