"""Long sums of ratios: as one fraction, or as correctly rounded digits.

Unlike the AUC's, such a sum's denominator can grow with every term, so the fraction has a limit.
For digits, the sum is bounded closely on both sides. If the bounds round alike, that is the answer.

>>> terms = [Terms.of([(1, 3), (1, 7)])]
>>> sum_of(lambda: terms, None, "sum"), sum_of(lambda: terms, 5, "sum")
(Fraction(10, 21), Decimal('0.47619'))
"""

import math
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aucref.counts import doubles
from aucref.counts.doubles import Pair
from aucref.counts.threads import in_pieces
from aucref.counts.wholes import Wholes
from aucref.errors import InputError, option
from aucref.metrics.irrational import MAX_DIGITS, checked_digits, rounded

MAX_BITS = 1_500_000
PAIR_DIGITS = 21  # the most for which pairs of doubles nearly always decide

Ratios = Iterable[tuple[int, int]]  # numerators and their denominators
Bounds = tuple[Fraction, Fraction]


class Terms(NamedTuple):
    """The terms widths[i] · tops[i] / bottoms[i]."""

    widths: Wholes
    tops: Wholes
    bottoms: Wholes

    @classmethod
    def of(cls, ratios: Ratios) -> "Terms":
        tops, bottoms = np.array(list(ratios), dtype=object).reshape(-1, 2).T
        return cls(
            Wholes(np.ones((1, len(tops)), np.int64)), Wholes(tops[None]), Wholes(bottoms[None])
        )

    def at(self, rows: slice) -> "Terms":
        return Terms(self.widths[rows], self.tops[rows], self.bottoms[rows])

    def ratios(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Numerators and denominators: as int64 if they are short enough for `_long_division`."""
        most = max(self.widths.bound() * self.tops.bound(), self.bottoms.bound() << 24)
        return self.widths.array(most) * self.tops.array(most), self.bottoms.array(most)


Series = Callable[[], Iterable[Terms]]  # it may be gone through twice, and be too long to store


def sum_of(
    series: Series, digits: int | None, what: str, *, over: Fraction | int = 1
) -> Fraction | Decimal:
    """Σ terms / `over`. `what` names it, if the fraction is refused."""
    if digits is not None:
        return _to_digits(series, digits, over)
    check_length(denominator_bits(series), what)
    return exact_sum(_ratios(series)) / over


def check_length(bits: int, what: str) -> None:
    """Refuses a fraction whose denominator may have so many bits, before any work is done."""
    if bits > MAX_BITS:
        raise InputError(
            f"the {what}'s denominator could pass the limit of 2**{MAX_BITS:,}; "
            f"ask for its first digits, with {option('digits', 30)}"
        )


def _to_digits(series: Series, digits: int, over: Fraction | int) -> Decimal:
    for more in (0, 30):
        low, high = bounds(series, checked_digits(digits) + more)
        if (known := digits_between(low / over, high / over, digits)) is not None:
            return known
    return rounded(exact_sum(_ratios(series)) / over, digits)  # it is halfway, or all but


def rounded_sum(ratios: Callable[[], Ratios], digits: int, *, over: Fraction | int) -> Decimal:
    """`sum_of`, for ratios that are Python integers."""
    terms = [Terms.of(ratios())]
    return _to_digits(lambda: terms, digits, over)


def bounds(series: Series, digits: int) -> Bounds:
    """Two numbers that the sum lies between. They differ only some way past these digits."""
    found = [
        each
        for terms in series()
        for each in in_pieces(partial(_bounds, terms, digits), len(terms.tops))
    ]
    return sum((low for low, _ in found), Fraction()), sum((high for _, high in found), Fraction())


def _bounds(terms: Terms, digits: int, rows: slice) -> Bounds:
    terms = terms.at(rows)
    if len(terms.tops.limbs) > 1 and digits <= PAIR_DIGITS and doubles.fit(*terms):
        return _by_pairs(terms)
    tops, bottoms = terms.ratios()
    some = int(np.argmax(tops != 0))
    if not tops[some]:
        return Fraction(), Fraction()
    smallness = (int(bottoms[some]) // abs(int(tops[some]))).bit_length()  # of one term
    places = 10 * digits // 3 + 40 + smallness
    low = _long_division(tops, bottoms, places)
    return Fraction(low, 2**places), Fraction(low + len(tops), 2**places)


def _long_division(tops: NDArray[Any], bottoms: NDArray[Any], places: int) -> int:
    """Σ ⌊top · 2**places / bottom⌋. In int64, a few of the places at a time."""
    if tops.dtype == object:
        return int(((tops << places) // bottoms).sum())
    # Neither a shifted remainder nor a sum of quotients reaches 2**63.
    width = 63 - max(int(bottoms.max()), len(bottoms)).bit_length()
    quotients, rests = np.divmod(tops, bottoms)
    total = (int((quotients >> 32).sum()) << 32) + int((quotients & (2**32 - 1)).sum())
    for done in range(0, places, width):
        shift = min(width, places - done)
        quotients, rests = np.divmod(rests << shift, bottoms)
        total = (total << shift) + int(quotients.sum())
    return total


def _by_pairs(terms: Terms) -> Bounds:
    """The terms' leading bits are added as integers, and only the small remainders as floats."""
    widths, tops, bottoms = map(Pair.of, terms)
    high, low = widths.times(tops.over(bottoms))
    places = 60 - math.frexp(high.sum())[1]
    high, low = high * 2.0**places, low * 2.0**places
    leading = high.astype(np.int64)
    total = int(leading.sum()) + Fraction(float((high - leading + low).sum()))
    error = total * Fraction(1, 2**82)  # n ≤ 2¹⁴ additions each lose under 2⁻⁵³ · n, of 2⁵⁹
    unit = Fraction(2) ** -places
    return (total - error) * unit, (total + error) * unit


def denominator_bits(series: Series) -> int:
    """A bound on the length of the common denominator, unless that is past MAX_BITS anyway."""
    seen, highest, product = np.zeros(0, np.int64), 0, 0
    for terms in series():
        if not len(bottoms := terms.bottoms.array()):
            continue
        common = math.gcd(int(np.gcd.reduce(bottoms)), int(np.gcd.reduce(terms.tops.array())))
        seen = np.sort(np.concatenate([seen, bottoms // common]), kind="stable")
        seen = seen[np.append(True, seen[1:] != seen[:-1])]
        lengths = map(int.bit_length, seen) if seen.dtype == object else [np.frexp(seen)[1].sum()]
        highest, product = int(seen[-1]), int(sum(lengths))
        if min(product, highest) > MAX_BITS:
            break
    return min(product, 3 * highest // 2)  # lcm(1, …, n) < 2**(3n/2)


def digits_between(low: Fraction, high: Fraction, digits: int) -> Decimal | None:
    """The digits of a number that lies between two bounds, or None if the bounds round apart."""
    value = rounded(low, digits)
    return value if value == rounded(high, digits) else None


def longer(digits: int) -> int:
    """The digits to take of a figure that goes into a further sum."""
    return min(digits + 20, MAX_DIGITS)


def exact_sum(ratios: Ratios) -> Fraction:
    terms = list(ratios) or [(0, 1)]
    while len(terms) > 1:  # in pairs, so that few of the additions are long ones
        terms = [*map(_added, terms[::2], terms[1::2]), *terms[len(terms) // 2 * 2 :]]
    return Fraction(*terms[0])


def _added(one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
    (a, b), (c, d) = one, other
    common = math.gcd(b, d)
    b //= common
    return a * (d // common) + c * b, b * d


def _ratios(series: Series) -> Iterator[tuple[int, int]]:
    for terms in series():
        yield from zip(*(column.tolist() for column in terms.ratios()), strict=True)
