"""The AUC of labels and scores, by the method asked for."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from aucref.errors import InputError, quoted
from aucref.methods import pairwise, ranks, trapezoid, vectorised
from aucref.sample import Sample

METHODS: dict[str, Callable[[Sample], Fraction]] = {
    "trapezoid": trapezoid.area,
    "pairwise": pairwise.area,
    "ranks": ranks.area,
    "vectorised": vectorised.area,
}


def auc(
    y_true: Any,
    y_score: Any,
    *,
    pos_label: object = None,
    sample_weight: Any = None,
    method: str = "auto",
) -> Fraction:
    """The share of positive–negative pairs in which the positive scores higher; a tie is half.

    `method` is "trapezoid", "pairwise", "ranks" or "vectorised", and all give the same fraction.
    "auto" is "vectorised" for scores of one NumPy dtype, and "trapezoid" for Python numbers.
    Raises `InputError` for bad input, and `UndefinedError` unless both classes are present.

    >>> auc(["cat", "dog", "dog"], [3, 3, 1], pos_label="cat", sample_weight=[1, 1, 2])
    Fraction(5, 6)
    """
    if method not in ("auto", *METHODS):
        raise InputError(f"the method {quoted(method)} is not one of auto, {', '.join(METHODS)}")
    sample = Sample(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    return sample_auc(sample, method)


def sample_auc(sample: Sample, method: str = "auto") -> Fraction:
    """The same, for rows already validated."""
    if method == "auto":
        method = "trapezoid" if sample.scores.dtype == object else "vectorised"
    return METHODS[method](sample)
