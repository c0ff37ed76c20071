"""What sample lies behind ROC points, and whether someone has rounded them.

>>> counted(Curve.from_points([("0.2", "0.5")])).true_positives
(0, 1, 2)
>>> unrounded(Fraction("0.33")), unrounded(Fraction("0.2413793103448276")), unrounded(Fraction(3, 4))
(Fraction(1, 3), Fraction(7, 29), Fraction(3, 4))
"""

import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from aucref.curve import Curve
from aucref.errors import InputError
from aucref.teaching.brevity import equals_area

MAX_CLASS = 1_000  # points that need a larger class than this are taken to be rounded
MAX_GUESSES = 2_000  # vertices


def counted(curve: Curve) -> Curve:
    """Points become the smallest sample that has them. Rounded ones stay shares, with a note."""
    if curve.source != "points":
        return curve
    sizes = [_class_size(rates) for rates in (curve.tpr, curve.fpr)]
    if note := _rounding_note(curve, needs_many=max(sizes) > MAX_CLASS):
        return replace(curve, notes=(*curve.notes, note))
    return replace(
        curve,
        true_positives=tuple(int(rate * sizes[0]) for rate in curve.tpr),
        false_positives=tuple(int(rate * sizes[1]) for rate in curve.fpr),
    )


def unrounded(rate: Fraction) -> Fraction:
    """A much simpler fraction that rounds to this decimal or double; or else the rate itself."""
    places = next((count for count in range(15) if 10**count % rate.denominator == 0), 15)
    simpler = rate.limit_denominator(min(math.isqrt(10**places), 100_000))
    return simpler if abs(simpler - rate) * 10**places < Fraction(1, 2) else rate


def _class_size(rates: tuple[Fraction, ...]) -> int:
    size = 1
    for rate in rates:
        size = min(math.lcm(size, rate.denominator), MAX_CLASS + 1)
        if size > MAX_CLASS:
            break
    return size


def _rounding_note(curve: Curve, *, needs_many: bool) -> str | None:
    points = list(zip(curve.fpr[:MAX_GUESSES], curve.tpr, strict=False))
    guesses = {rate: unrounded(rate) for point in points for rate in point}
    changed = [rate for rate, guess in guesses.items() if guess != rate]
    if not changed:
        return (
            f"The points look rounded: no sample of up to {MAX_CLASS:,} a class has exactly these "
            "rates. They are taken as given."
            if needs_many
            else None
        )
    examples = ", ".join(_example(rate, guesses[rate]) for rate in changed[:3])
    note = f"The points look rounded ({examples}). They are taken as given."
    guessed = [(guesses[fpr], guesses[tpr]) for fpr, tpr in points]
    is_plausible = all(_class_size(rates) <= MAX_CLASS for rates in zip(*guessed, strict=True))
    if is_plausible and len(points) == len(curve.fpr):
        with suppress(InputError):  # guesses made one by one may not form a rising curve
            note += f" With such fractions, AUC {equals_area(Curve.from_points(guessed).area)}."
    return note


def _example(rate: Fraction, guess: Fraction) -> str:
    is_double = rate == float(rate)
    return f"{'the float ' * is_double}{float(rate)} may stand for {guess}"
