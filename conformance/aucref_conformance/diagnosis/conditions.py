"""The simplest condition that all of some failing inputs meet, and few that pass."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from aucref_conformance.diagnosis.features import Feature, Profile

SHUT_OUT = 0.6  # of the inputs that pass; a cut that shuts out fewer is likely to be chance
NEAR_THE_BEST = 0.97


@dataclass(frozen=True)
class Bound:
    """One feature, from some value on. It lies between an input that fails and one that passes."""

    feature: Feature
    sign: int  # 1 if larger values fail, and -1 if smaller ones do
    wrong: float
    right: float  # NaN if the inputs that pass have no such feature

    @cached_property
    def cut(self) -> float:
        if self.feature.is_count or self.feature.opposite or not np.isfinite(self.right):
            return self.wrong
        # More digits would only record where the inputs happened to lie, but for those next to 1.
        room = 0 if abs(abs(self.wrong) - 1) < 0.01 else abs(self.wrong) / 100
        edge = min(self.sign * self.right, self.sign * self.wrong - room) * self.sign
        return roundest(*sorted([self.wrong, edge]))

    @property
    def is_tight(self) -> bool:
        gap, size = abs(self.wrong - self.right), abs(self.wrong)
        return not gap > (max(1, size // 200_000 * 2_000) if self.feature.is_count else size / 50)

    def holds(self, seen: Profile) -> bool:
        beyond = self.sign * (seen[self.feature] - self.cut)
        return beyond > 0 or (beyond == 0 and self.cut != self.right)

    def __str__(self) -> str:
        feature, is_above = self.feature, self.sign > 0
        if feature.opposite:
            return feature.phrase if is_above else feature.opposite
        words = ("below", "above") if self.cut == self.right else ("at most", "at least")
        text = f"{feature.phrase} is {words[is_above]} {_number(self.cut)}"
        if self.is_tight or self.cut == self.right:
            return text
        wrong, right = (_number(edge, 3) for edge in (self.wrong, self.right))
        return f"{text} (the nearest inputs tried fail at {wrong} and not at {right})"


Condition = tuple[Bound, ...]  # all of them hold; so with none, every input meets it


def holds(condition: Iterable[Bound], seen: Profile) -> bool:
    return all(bound.holds(seen) for bound in condition)


def wording(condition: Condition) -> str:
    first, last = condition[0], condition[-1]
    if first.feature == last.feature and first.sign != last.sign and first.cut == last.cut:
        return f"{first.feature.phrase} is {_number(first.cut)}"
    return " and ".join(map(str, condition))


def best_bounds(
    features: Sequence[Feature], wrong: list[Profile], right: list[Profile], others: list[Profile]
) -> Iterator[Bound]:
    """Those that hold for all of `wrong` and shut out about the most of `right`, simplest first.

    `others` fail too, perhaps for another reason. They only move a bound towards `right`.
    """
    gains = {}
    for feature, sign in product(features, (1, -1)):
        if bound := _bound(feature, sign, wrong, right, []):
            shut_out = sum(not bound.holds(seen) for seen in right) / len(right)
            # A quantity can be cut anywhere, so it must do better than a statement.
            gains[bound] = 1.5 * shut_out if feature.opposite else shut_out * (shut_out >= SHUT_OUT)
    enough = NEAR_THE_BEST * max(gains.values(), default=0)
    best = (bound for bound, gain in gains.items() if gain >= enough > 0)
    return filter(None, (_bound(b.feature, b.sign, wrong, right, others) for b in best))


def _bound(
    feature: Feature, sign: int, wrong: list[Profile], right: list[Profile], others: list[Profile]
) -> Bound | None:
    edge = np.min([sign * seen[feature] for seen in wrong])
    passing = np.array([sign * seen[feature] for seen in right])
    if not np.isfinite(edge) or not (passing < edge).any():
        return None
    nearest = passing[passing < edge].max()
    edge = min([edge, *(at for seen in others if (at := sign * seen[feature]) > nearest)])
    return Bound(feature, sign, float(sign * edge), float(sign * nearest))


def roundest(low: float, high: float) -> float:
    """The number with the fewest digits from `low` to `high`.

    >>> roundest(0.48, 0.53), roundest(-0.2, 3), roundest(19.04, 19.07)
    (0.5, 0, 19.05)
    """
    if low <= 0 <= high:
        return 0
    middle = low / 2 + high / 2
    near = (float(f"{x:.{digits}e}") for digits in range(17) for x in (middle, low, high))
    return next(number for number in near if low <= number <= high)


def _number(value: float, digits: int = 17) -> str:
    value = float(f"{value:.{digits}g}") if value % 1 or abs(value) >= 1e15 else value
    return f"{int(value):,}" if value % 1 == 0 and abs(value) < 1e15 else repr(value)
