"""A curve with the wrong ends, its points in the wrong order, or the wrong way up."""

import numpy as np

from aucref_conformance.faults.fault import AREAS, Rows, Steps, fault
from aucref_conformance.faults.pipeline import sweep, trapezoids

CURVES = (*AREAS, "curve", "partial")


@fault("ordering", "ordering", operations=CURVES)
def sorted_by_fpr_alone(steps: Steps) -> Steps:
    """The points are sorted again by FPR alone, which turns each vertical run upside down."""
    return steps.take(np.lexsort((-steps.true_positives, steps.false_positives)))


@fault("ordering", "ordering", operations=CURVES, usual=("highest", "lowest"))
def one_point_for_each_fpr(steps: Steps, which: str) -> Steps:
    """Of the points that share an FPR only the {} is kept, so corners are cut."""
    moves = np.diff(steps.false_positives) != 0
    return steps.take(np.append(moves, True) if which == "highest" else np.append(True, moves))


@fault("endpoints", "endpoints", operations=CURVES)
def no_origin(steps: Steps) -> Steps:
    """The point (0, 0) is left out, and with it the area under the first segment."""
    return steps.take(slice(1, None))


@fault("endpoints", "endpoints", operations=CURVES)
def no_final_point(steps: Steps) -> Steps:
    """The curve stops short of (1, 1), as when a sweep uses > for >= and adds no final point."""
    return steps.take(slice(-1))


@fault("endpoints", "endpoints", operations=CURVES)
def neither_end(steps: Steps) -> Steps:
    """Both (0, 0) and (1, 1) are left out, as when thresholds lie only between scores."""
    return steps.take(slice(1, -1))


@fault("endpoints", "special", usual=((0,), (1,), (0, 1)))
def rows_fall_off(rows: Rows, ends: tuple[int, ...]) -> Rows:
    """Rows whose score is exactly one of {} fall off the range of thresholds, and are lost."""
    return rows.take(~np.isin(rows.scores, ends))


def _negated(rows: Rows) -> Rows:
    return rows.scored(-rows.scores)


# The two differ only beside another fault, such as one that loses an end of the curve.
@fault("direction", "direction", usual=("scores", "classes"))
def always_reversed(rows: Rows, what: str) -> Rows:
    """Lower scores, or the other class, are taken as positive, which gives 1 - AUC."""
    return _negated(rows) if what == "scores" else rows._replace(labels=~rows.labels)


@fault("direction", "result", operations=AREAS)
def never_below_half(area: float) -> float:
    """The larger of AUC and 1 - AUC is returned, so no model looks worse than chance."""
    return max(area, 1 - area)


@fault("direction", "direction", operations=("curve", "partial", "multiclass"))
def better_way_up(rows: Rows) -> Rows:
    """Each curve is turned whichever way has more area."""
    return _negated(rows) if trapezoids(sweep(rows)) < 0.5 else rows


def _lead(rows: Rows, centre: str) -> float:
    """How far the positives' median or mean is above the negatives'."""
    middle = getattr(np, centre)
    return float(middle(rows.scores[rows.labels]) - middle(rows.scores[~rows.labels]))


def _too_close_to_call(rows: Rows, centre: str) -> bool:
    return not abs(_lead(rows, centre)) > 1e-12 * np.abs(rows.scores).max()


@fault("direction", "direction", usual=("median", "mean"), varies=_too_close_to_call)
def guessed_from_the_scores(rows: Rows, centre: str) -> Rows:
    """The class with the higher {} score is taken as positive."""
    return _negated(rows) if _lead(rows, centre) < 0 else rows


def _is_balanced(rows: Rows, which: str) -> bool:
    return which == "rarer" and rows.labels.mean() == 0.5


@fault("direction", "direction", usual=("first", "second", "rarer"), varies=_is_balanced)
def guessed_from_the_labels(rows: Rows, which: str) -> Rows:
    """The {} label in the input is taken as positive, whichever it is."""
    first = rows.labels[0]
    is_right = {"first": first, "second": not first, "rarer": rows.labels.mean() <= 0.5}[which]
    return rows if is_right else _negated(rows)
