"""A curve with the wrong ends, its points in the wrong order, or the wrong way up."""

import numpy as np

from aucref_conformance.faults.fault import Observed, Steps, fault
from aucref_conformance.faults.pipeline import sweep, trapezoids


@fault("ordering", "ordering", needs="line")
def sorted_by_fpr_alone(steps: Steps) -> Steps:
    """The points are sorted again by FPR alone, which turns each vertical run upside down."""
    return steps.take(np.lexsort((-steps.true_positives, steps.false_positives)))


@fault("ordering", "ordering", needs="line", usual=("highest", "lowest"))
def one_point_for_each_fpr(steps: Steps, which: str) -> Steps:
    """Of the points that share an FPR only the {} is kept, so corners are cut."""
    moves = np.diff(steps.false_positives) != 0
    return steps.take(np.append(moves, True) if which == "highest" else np.append(True, moves))


def _by_subtraction(rows: Observed) -> Steps:
    rows = rows.take(np.argsort(rows.scores, kind="stable")[::-1])
    last_of_tie = np.append(rows.scores[1:] != rows.scores[:-1], True)
    true = np.append(0, (rows.weights * rows.labels).cumsum()[last_of_tie])
    false = np.append(0, rows.weights.cumsum()[last_of_tie]) - true
    return Steps(false, true, false[-1], true[-1])


def _last_bits_vary(rows: Observed) -> bool:
    """They depend on the order within a tie, and on whether counts or rates are sorted."""
    steps = _by_subtraction(rows)
    rates = steps.false_positives / steps.negatives
    if not (rows.weights % 2**-10).any():
        return False
    has_ties = len(rates) <= len(rows.scores)
    return has_ties or len(np.unique(rates)) < len(np.unique(steps.false_positives))


@fault("ordering", "sweep", needs="weights line", varies=_last_bits_vary)
def resorted_after_subtraction(rows: Observed) -> Steps:
    """False positives are the weight so far less the true positives, so they wobble in the last
    bit. The points are then sorted by FPR, which joins them in the wrong order."""
    steps = _by_subtraction(rows)
    return steps.take(np.argsort(steps.false_positives / steps.negatives, kind="stable"))


@fault("ordering", "ordering", needs="line")
def convex_hull(steps: Steps) -> Steps:
    """The curve is replaced by its convex hull, which fills in every dent."""
    while True:
        runs, rises = np.diff(steps.false_positives), np.diff(steps.true_positives)
        is_dent = rises[:-1] * runs[1:] <= rises[1:] * runs[:-1]
        is_still = (runs == 0) & (rises == 0)  # a row of weight zero
        dropped = np.append(is_still, False) if is_still.any() else np.r_[False, is_dent, False]
        if not dropped.any():
            return steps
        steps = steps.take(~dropped)


@fault("endpoints", "endpoints", needs="line")
def no_origin(steps: Steps) -> Steps:
    """The point (0, 0) is left out, and with it the area under the first segment."""
    return steps.take(slice(1, None))


@fault("endpoints", "endpoints", needs="line")
def no_final_point(steps: Steps) -> Steps:
    """The curve stops short of (1, 1), as when a sweep uses > for >= and adds no final point."""
    return steps.take(slice(-1))


@fault("endpoints", "endpoints", needs="line")
def neither_end(steps: Steps) -> Steps:
    """Both (0, 0) and (1, 1) are left out, as when thresholds lie only between scores."""
    return steps.take(slice(1, -1))


def _midpoints_vary(rows: Observed, comparison: str) -> bool:
    """(a + b) / 2 and a/2 + b/2 differ near both ends of the range of doubles."""
    sizes = np.abs(rows.scores[rows.scores != 0])
    return bool(((sizes > 1e307) | (sizes < 1e-307)).any())


@fault("endpoints", "sweep", needs="line", usual=(">=", ">"), varies=_midpoints_vary)
def midpoints_only(rows: Observed, comparison: str) -> Steps:
    """Scores are compared by {} with the midpoints between them, and with nothing beyond the
    highest or the lowest. So the curve lacks both of its ends."""
    steps, distinct = sweep(rows), np.unique(rows.scores)
    midpoints = (distinct[1:] + distinct[:-1]) / 2
    below = distinct.searchsorted(midpoints, "left" if comparison == ">=" else "right")
    return steps.take(len(distinct) - below[::-1])


@fault("endpoints", "special", usual=((0,), (1,), (0, 1)))
def rows_fall_off(rows: Observed, ends: tuple[int, ...]) -> Observed:
    """Rows whose score is exactly {} fall off the range of thresholds, and are lost."""
    return rows.take(~np.isin(rows.scores, ends))


def _negated(rows: Observed) -> Observed:
    return rows.scored(-rows.scores)


# The two differ only beside another fault, such as one that loses an end of the curve. In a
# signed test it cannot be told from swapping the models, which is the likelier fault there.
@fault("direction", "direction", unless="paired_z alternative", usual=("scores", "classes"))
def always_reversed(rows: Observed, what: str) -> Observed:
    """Lower scores, or the other class, are taken as positive, which gives 1 - AUC."""
    return _negated(rows) if what == "scores" else rows._replace(labels=~rows.labels)


@fault("direction", "result", needs="area")
def never_below_half(area: float) -> float:
    """The larger of AUC and 1 - AUC is returned, so no model looks worse than chance."""
    return max(area, 1 - area)


@fault("direction", "direction", needs="line", unless="auc")
def better_way_up(rows: Observed) -> Observed:
    """Each curve is turned whichever way has more area."""
    return _negated(rows) if trapezoids(sweep(rows)) < 0.5 else rows


def _lead(rows: Observed, centre: str) -> float:
    """How far the positives' median or mean is above the negatives'."""
    middle = getattr(np, centre)
    return float(middle(rows.scores[rows.labels]) - middle(rows.scores[~rows.labels]))


def _too_close_to_call(rows: Observed, centre: str) -> bool:
    return not abs(_lead(rows, centre)) > 1e-12 * np.abs(rows.scores).max()


@fault(
    "direction", "direction", unless="censored", usual=("median", "mean"), varies=_too_close_to_call
)
def guessed_from_the_scores(rows: Observed, centre: str) -> Observed:
    """The class with the higher {} score is taken as positive."""
    return _negated(rows) if _lead(rows, centre) < 0 else rows


def _is_balanced(rows: Observed, which: str) -> bool:
    return which == "rarer" and rows.labels.mean() == 0.5


@fault(
    "direction",
    "direction",
    unless="censored",
    usual=("first", "second", "rarer"),
    varies=_is_balanced,
)
def guessed_from_the_labels(rows: Observed, which: str) -> Observed:
    """The {} label in the input is taken as positive, whichever it is."""
    first = rows.labels[0]
    is_right = {"first": first, "second": not first, "rarer": rows.labels.mean() <= 0.5}[which]
    return rows if is_right else _negated(rows)


def _mean_is_unclear(rows: Observed) -> bool:
    return not abs(rows.scores.mean()) > 1e-12 * np.abs(rows.scores).max()


@fault("direction", "direction", varies=_mean_is_unclear)
def negated_if_mean_below_zero(rows: Observed) -> Observed:
    """Scores whose mean is below zero are negated, as if they must be losses or distances."""
    return _negated(rows) if rows.scores.mean() < 0 else rows


def _meet_across_a_half(rows: Observed) -> bool:
    """1 - p is rounded, so whether it ties with another score depends on how it is worked out."""
    folded = np.sort(np.abs(np.unique(rows.scores) - 0.5))
    return bool(((np.diff(folded) < 1e-15) & (folded[1:] % 2**-20 != 0)).any())


@fault("direction", "special", varies=_meet_across_a_half)
def confidence_as_score(rows: Observed) -> Observed:
    """The score is max(p, 1 - p): the confidence in the predicted class, whichever it is."""
    return rows.scored(np.maximum(rows.scores, 1 - rows.scores))


@fault("direction", "special", needs="line", unless="classes")
def both_classes_pooled(rows: Observed) -> Observed:
    """Each row counts twice, with p for the positive class and with 1 - p for the negative one,
    as in a micro average over two classes."""
    labels, scores = np.append(rows.labels, ~rows.labels), np.append(rows.scores, 1 - rows.scores)
    return Observed(labels, scores, np.tile(rows.weights, 2))
