"""Numbers and long lists, cut to what fits on a page, and visibly so."""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context
from typing import TypeVar

from aucref.display import decimal, with_decimal
from aucref.vertices import Count

Item = TypeVar("Item")
GAP = "…"


def is_short(value: Count) -> bool:
    return value.numerator.bit_length() + value.denominator.bit_length() <= 100


def number(value: Count) -> str:
    """A fraction, unless it is too long to read.

    >>> from fractions import Fraction
    >>> number(Fraction(5, 6)), number(Fraction(0.4))
    ('5/6', '≈0.400000')
    """
    if is_short(value):
        return str(value)
    context = Context(prec=6, Emax=MAX_EMAX, Emin=MIN_EMIN)
    return f"≈{context.divide(value.numerator, value.denominator):g}"


def equals(value: Count) -> str:
    """The end of a sum: "= 5/6", or "≈ 0.400000"."""
    return f"= {value}" if is_short(value) else f"≈ {number(value)[1:]}"


def equals_area(value: Count) -> str:
    """The same for an area, with its decimal: "= 5/6 ≈ 0.833333"."""
    return f"= {with_decimal(value)}" if is_short(value) else f"≈ {decimal(value)}"


def abridged(items: Sequence[Item], most: int) -> list[Item | None]:
    """The first and the last items, with None where others are left out.

    >>> abridged(range(9), 4), abridged("abc", 4)
    ([0, 1, None, 7, 8], ['a', 'b', 'c'])
    """
    if len(items) <= most:
        return list(items)
    return [*items[: most - most // 2], None, *items[len(items) - most // 2 :]]


def shortened(text: str, most: int) -> str:
    return "".join(character or GAP for character in abridged(text, most))
