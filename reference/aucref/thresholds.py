"""The confusion matrix at a threshold, what it measures, and the best threshold for each measure.

A row is predicted positive when its score is at or above the threshold.

>>> matrix = confusion_matrix([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1], threshold=0.5)
>>> matrix.tp, matrix.fp, matrix.tn, matrix.fn, matrix.precision
(3, 1, 1, 0, Fraction(3, 4))
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from aucref.curve import Curve, roc_curve
from aucref.errors import InputError, UndefinedError, quoted
from aucref.exact import Number, exact_number
from aucref.vertices import Count, rate

# Each as a numerator and a denominator.
METRICS: dict[str, Callable[[Count, Count, Count, Count], tuple[Count, Count]]] = {
    "accuracy": lambda tp, fp, tn, fn: (tp + tn, tp + fp + tn + fn),
    "precision": lambda tp, fp, tn, fn: (tp, tp + fp),
    "recall": lambda tp, fp, tn, fn: (tp, tp + fn),
    "specificity": lambda tp, fp, tn, fn: (tn, tn + fp),
    "f1": lambda tp, fp, tn, fn: (2 * tp, 2 * tp + fp + fn),
    "youden": lambda tp, fp, tn, fn: (tp * tn - fp * fn, (tp + fn) * (tn + fp)),
}
NEED_CLASS_SIZES = ("accuracy", "precision", "f1")


@dataclass(frozen=True)
class Confusion:
    """Counts, or sums of weights. `threshold` is None where the curve's is."""

    threshold: Any
    tp: Count
    fp: Count
    tn: Count
    fn: Count

    def _ratio(self, metric: str) -> Fraction:
        return Fraction(*METRICS[metric](self.tp, self.fp, self.tn, self.fn))

    @property
    def accuracy(self) -> Fraction:
        return self._ratio("accuracy")

    @property
    def precision(self) -> Fraction | None:
        """None where no row is predicted positive."""
        return self._ratio("precision") if self.tp + self.fp else None

    @property
    def recall(self) -> Fraction:
        return self._ratio("recall")

    @property
    def specificity(self) -> Fraction:
        return self._ratio("specificity")

    @property
    def tpr(self) -> Fraction:
        return self.recall

    @property
    def fpr(self) -> Fraction:
        return Fraction(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> Fraction:
        return self._ratio("f1")

    @property
    def youden(self) -> Fraction:
        return self._ratio("youden")


@dataclass(frozen=True)
class Sensitivity:
    """What a specificity allows: with one threshold, and on the line between two."""

    attained: Fraction
    confusion: Confusion  # where it is attained
    interpolated: Fraction


def vertex(curve: Curve, index: int) -> Confusion:
    """The confusion matrix at one of the curve's vertices."""
    return _confusion(curve, index, curve.thresholds[index])


def curve_confusion(curve: Curve, threshold: object) -> Confusion:
    """At any threshold of a curve from scores, or at one that a table lists."""
    cut = exact_number(threshold, "threshold")
    if curve.source == "scores":
        below = bisect_left(curve.thresholds, True, lo=1, key=lambda score: bool(score < cut))
        return _confusion(curve, below - 1, cut)
    for index, label in enumerate(curve.thresholds):
        if _spells(label, cut):
            return vertex(curve, index)
    raise UndefinedError(
        f"the threshold {quoted(threshold)} is not listed, and without scores "
        f"nothing is known of it"
    )


def curve_best(curve: Curve, metric: str) -> tuple[Confusion, ...]:
    """Every vertex at which the metric is greatest, from the highest threshold down."""
    if metric not in METRICS:
        raise InputError(f"the metric {quoted(metric)} is not one of {', '.join(METRICS)}")
    if curve.source == "points" and metric in NEED_CLASS_SIZES:
        raise UndefinedError(f"{metric} depends on the class sizes, which points do not give")
    rises, runs = curve.whole_counts
    measure, positives, negatives = METRICS[metric], rises[-1], runs[-1]
    best: tuple[Count, Count] = (-2, 1)  # below any metric
    winners: list[int] = []
    for index, (tp, fp) in enumerate(zip(rises, runs, strict=True)):
        numerator, denominator = measure(tp, fp, negatives - fp, positives - tp)
        lead = numerator * best[1] - best[0] * denominator
        if lead > 0:
            best, winners = (numerator, denominator), [index]
        elif lead == 0 and denominator:
            winners.append(index)
    return tuple(vertex(curve, index) for index in winners)


def curve_sensitivity(curve: Curve, specificity: object) -> Sensitivity:
    """The greatest sensitivity whose specificity is at least that given."""
    allowed = (1 - rate(specificity, "specificity")) * curve.negatives
    rises, runs = curve.true_positives, curve.false_positives
    last = bisect_right(runs, allowed) - 1
    height = rises[last]
    if runs[last] < allowed:
        slope = Fraction(rises[last + 1] - rises[last], runs[last + 1] - runs[last])
        height += slope * (allowed - runs[last])
    most_specific = vertex(curve, bisect_left(rises, rises[last]))
    return Sensitivity(most_specific.recall, most_specific, Fraction(height, curve.positives))


def confusion_matrix(
    y_true: Any,
    y_score: Any,
    *,
    threshold: object,
    pos_label: object = None,
    sample_weight: Any = None,
) -> Confusion:
    """The counts at a threshold. Give it as the scores are: the float 0.3 is below "0.3"."""
    curve = roc_curve(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    return curve_confusion(curve, threshold)


def best_thresholds(
    y_true: Any, y_score: Any, *, metric: str, pos_label: object = None, sample_weight: Any = None
) -> tuple[Confusion, ...]:
    """All that tie for the best accuracy, precision, recall, specificity, f1 or youden.

    >>> [best.threshold for best in best_thresholds([1, 0, 1, 0], [4, 3, 2, 1], metric="youden")]
    [4, 2]
    """
    curve = roc_curve(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    return curve_best(curve, metric)


def sensitivity_at_specificity(
    y_true: Any,
    y_score: Any,
    *,
    specificity: object,
    pos_label: object = None,
    sample_weight: Any = None,
) -> Sensitivity:
    """Give a decimal as text: the float 0.9 is above 9/10, which 9 negatives in 10 do not reach.

    >>> found = sensitivity_at_specificity([1, 0, 1, 1, 0], [9, 8, 8, 8, 1], specificity="0.75")
    >>> found.attained, found.confusion.threshold, found.interpolated
    (Fraction(1, 3), 9, Fraction(2, 3))
    """
    curve = roc_curve(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    return curve_sensitivity(curve, specificity)


def _confusion(curve: Curve, index: int, threshold: object) -> Confusion:
    tp, fp = curve.true_positives[index], curve.false_positives[index]
    return Confusion(threshold, tp, fp, curve.negatives - fp, curve.positives - tp)


def _spells(label: object, number: Number) -> bool:
    with suppress(InputError):  # a table's rows may have any names
        return exact_number(label) == number
    return False
