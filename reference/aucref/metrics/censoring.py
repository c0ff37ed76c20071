"""Weights that make up for censoring: each event stands for those like it that were lost.

G(t) is the Kaplan–Meier chance of being still followed after the time t. With c(u) rows censored at
the time u, and n(u) rows whose time is later,

    G(t) = Π n(u) / (n(u) + c(u))     over the times u ≤ t

An event at t has the weight 1/G(t), or its square. So from one event time to the next the weight
is multiplied by a ratio of whole numbers, which is called a step here.

>>> steps = [(1, 1), (3, 2)]  # the weights 1 and 3/2
>>> weighted_ratio([1, 2], [2, 2], steps, None), weighted_ratio([1, 2], [2, 2], steps, 3)
(Fraction(4, 5), Decimal('0.8'))
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import gcd

import numpy as np
from numpy.typing import NDArray

from aucref.errors import UndefinedError, option, quoted
from aucref.metrics.irrational import checked_digits, rounded
from aucref.metrics.sums import check_length, digits_between
from aucref.sample import CensoredSample

Step = tuple[int, int]


def share_earned(
    rows: CensoredSample,
    credits: NDArray[np.int64],
    pairs: NDArray[np.int64],
    *,
    power: int,
    just_before: bool,
    digits: int | None,
) -> Fraction | Decimal:
    """Σ weight · credit / Σ weight · 2 · pairs, where a row that is no event has no pairs.

    The weight is 1/G to this power: at the row's time, or just before it.
    """
    order = rows.times.argsort()
    times = rows.times[order]
    starts = np.flatnonzero(np.append(True, times[1:] != times[:-1]))
    later = len(rows) - np.append(starts[1:], len(rows))
    earned, possible, censored = (
        np.add.reduceat(each[order], starts, dtype=np.int64)
        for each in (credits, 2 * pairs, ~rows.events)
    )
    tops, bottoms = later + censored, later
    tops[censored == 0] = bottoms[censored == 0] = 1
    if just_before:
        tops, bottoms = np.append(1, tops[:-1]), np.append(1, bottoms[:-1])
    if bottoms[-1] == 0 and possible[-1]:
        raise UndefinedError(
            f"the result is undefined: the event at the last time, {quoted(times[-1])}, has the "
            f"weight 1/0, as no row is followed past it; give an earlier {option('tau')}"
        )
    used = (possible > 0) | (tops != bottoms)
    used[np.flatnonzero(possible)[-1] + 1 :] = False
    steps = zip(tops[used].tolist(), bottoms[used].tolist(), strict=True)
    raised = [(top**power, bottom**power) for top, bottom in steps]
    return weighted_ratio(earned[used].tolist(), possible[used].tolist(), raised, digits)


def weighted_ratio(
    tops: Sequence[int], bottoms: Sequence[int], steps: Sequence[Step], digits: int | None
) -> Fraction | Decimal:
    """Σ weight · top / Σ weight · bottom. Each weight is the one before it times its step."""
    if digits is None:
        check_length(sum(bottom.bit_length() - 1 for _, bottom in steps), "fraction")
        return _exactly(tops, bottoms, steps)
    known = digits_between(*_bounds(tops, bottoms, steps, checked_digits(digits)), digits)
    return rounded(_exactly(tops, bottoms, steps), digits) if known is None else known


def _exactly(tops: Sequence[int], bottoms: Sequence[int], steps: Sequence[Step]) -> Fraction:
    def stretch(start: int, stop: int) -> tuple[int, int, int, int]:
        """The two sums and the last weight, all over the fourth number, from a weight of 1."""
        if stop - start == 1:
            rise, under = steps[start]
            return rise * tops[start], rise * bottoms[start], rise, under
        middle = (start + stop) // 2  # in halves, so that few of the products are long ones
        top, bottom, rise, under = stretch(start, middle)
        next_top, next_bottom, next_rise, next_under = stretch(middle, stop)
        shared = gcd(rise, next_under)
        rise, next_under = rise // shared, next_under // shared
        top, bottom = top * next_under + rise * next_top, bottom * next_under + rise * next_bottom
        return top, bottom, rise * next_rise, under * next_under

    return Fraction(*stretch(0, len(steps))[:2])


def _bounds(
    tops: Sequence[int], bottoms: Sequence[int], steps: Sequence[Step], digits: int
) -> tuple[Fraction, Fraction]:
    """Each weight is cut off after some binary places. No weight is below 1, so little is lost."""
    weight = one = 1 << 4 * digits + 64
    earned = possible = 0
    for top, bottom, (rise, under) in zip(tops, bottoms, steps, strict=True):
        weight = weight * rise // under
        earned += weight * top
        possible += weight * bottom
    kept = 1 - Fraction(len(steps), one)  # of each true weight, at the least
    return Fraction(earned, possible) * kept, Fraction(earned, possible) / kept
