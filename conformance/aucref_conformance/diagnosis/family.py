"""Naming only the family, where inputs fail and their twins without the pitfall pass."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from aucref_conformance.diagnosis import twins
from aucref_conformance.diagnosis.resolution import Resolution
from aucref_conformance.diagnosis.theory import Gap, Theory
from aucref_conformance.examiner import Examiner
from aucref_conformance.faults import FAULTS
from aucref_conformance.judge import Result
from aucref_conformance.pitfalls import SIZES, Pitfalls, pitfalls_of
from aucref_conformance.question import Question

OPERATION_FAMILIES = {
    "weights": "weights",
    "batches": "streaming",
    "partial": "partial",
    "multiclass": "averaging",
    "delong": "delong",
}
FEW_SCORES = 8


@dataclass
class Inquiry:
    """Into failures that have the same pitfalls, smallest first, and that no fault predicts."""

    failures: list[Result]
    theory: Theory
    examiner: Examiner
    resolution: Resolution | None

    def __post_init__(self) -> None:
        self.pitfalls = pitfalls_of(self.failures[0].question)
        self.needs = self.failures[0].question.needs
        count = 3 if "thousands" in self.pitfalls else 10
        self.sample = self.failures[:: math.ceil(len(self.failures) / count)]
        self.are_numbers = all(isinstance(f.answer.value, float) for f in self.failures)
        self.are_wrong = all(failure.verdict == "wrong" for failure in self.failures)

    def gap(self) -> Gap:
        family = self._family()
        sizes = self.pitfalls & SIZES.keys()
        if family not in ("precision", "binning"):
            return Gap((sizes if family in ("overflow", "accumulator") else self.pitfalls,), family)
        # Whatever merges close scores may also merge large ones; and a grid has ends.
        others = ["close", "range", *["ends", "non-finite"] * (family == "binning")]
        reach = (self.pitfalls, *(sizes | {other} for other in others))
        return Gap(reach, family, self.resolution.flag if self.resolution else "")

    def _family(self) -> str | None:
        if "absent class" in self.pitfalls:
            return None
        if self.needs in ("auc", "weights", "curve") and (family := self._family_of_the_rows()):
            return family
        if self.needs not in OPERATION_FAMILIES:
            return None
        # Where the plain AUC is itself wrong, another operation may only be inheriting that.
        theory = self.theory if self.needs in ("weights", "batches") else Theory(self.declared)
        plain = (twin for f in self.sample for twin in twins.as_plain_aucs(f.question))
        return OPERATION_FAMILIES[self.needs] if all(self._right(plain, theory)) else None

    def _family_of_the_rows(self) -> str | None:
        if "non-finite" in self.pitfalls:
            # An unknown merge may well merge ∞ with its neighbour, which is no second fault.
            merges = any(gap.family == "precision" for gap in self.theory.gaps)
            return "non-finite" if not merges and self._cured_by(twins.spread_out) else None
        if self.are_numbers and self._is_complement():
            return "direction"
        if self.are_numbers and not self.pitfalls and self._is_one_cut():
            return "hard-predictions"
        if self.are_numbers and (family := self._merging_family()):
            return family
        if "ends" in self.pitfalls:
            return "endpoints" if self.are_wrong and self._cured_by(twins.spread_out) else None
        if "ties" in self.pitfalls and self._is_about_ties():
            return "ties"
        if self.needs == "weights":
            return None
        if self.are_wrong and not self.pitfalls - {"close", *SIZES} and self._curve_family():
            return self._curve_family()
        return self._counting_family()

    @property
    def declared(self):  # type: ignore[no-untyped-def]
        return self.theory.declaration

    def _right(self, questions: Iterable[Question], theory: Theory | None = None) -> Iterable[bool]:
        """Whether each is answered as the faults found so far predict."""
        for question in questions:
            result = self.examiner.ask("twin", question)
            yield (theory or self.theory).fits(result) is not False

    def _cured_by(self, twin: Callable[[Question], Question]) -> bool:
        return all(self._right(twin(failure.question) for failure in self.sample))

    def _near(self, one: object, other: object) -> bool:
        tolerance = math.sqrt(self.declared.unit)
        return isinstance(one, float) and isinstance(other, float) and abs(one - other) <= tolerance

    def _is_complement(self) -> bool:
        pairs = [(f.answer.value, self.theory.prediction(f.question)) for f in self.failures]
        flipped = all(right is not None and self._near(got, 1 - right) for got, right in pairs)
        return flipped and len({got for got, _ in pairs}) > 3

    def _is_one_cut(self) -> bool:
        """Every answer is (1 + TPR − FPR) / 2 at some threshold."""
        for failure in self.failures:
            points = self.theory.prediction(
                replace(failure.question, operation="curve", weights=None)
            )
            cuts = [] if points is None else (1 + points[:, 1] - points[:, 0]) / 2
            if not any(self._near(failure.answer.value, cut) for cut in cuts):
                return False
        return len({failure.answer.value for failure in self.failures}) > 3

    def _merging_family(self) -> str | None:
        if sum(map(self._has_merged_scores, self.sample)) < len(self.sample) / 2:
            return None
        distinct = np.unique(self.failures[0].question.scores)
        if self.resolution:
            return "binning" if self.resolution.is_grid else "precision"
        if len(distinct) > FEW_SCORES and np.diff(distinct).min() > 1e-7:
            return "binning" if self._cured_by(lambda rows: twins.spread_out(rows, 3)) else None
        if self.pitfalls & {"close", "range"} and self._cured_by(twins.spread_out):
            return "precision"
        return None

    def _has_merged_scores(self, failure: Result) -> bool:
        """Two scores can change places, which changes the AUC, and the answer does not move."""
        for twin in twins.neighbours_swapped(failure.question):
            result = self.examiner.ask("twin", twin)
            change = abs(result.expected - failure.expected) if result.expected is not None else 0
            if change > 8 * self.declared.unit and isinstance(result.answer.value, float):
                if abs(result.answer.value - failure.answer.value) < change / 1000:
                    return True
        return False

    def _is_about_ties(self) -> bool:
        if not self._cured_by(twins.untied):
            return False
        if self.needs == "weights":  # only if some way of settling the ties gives each answer
            ends = [fault for fault in FAULTS if fault.id.startswith("ties/counted-as")]
            for failure in self.failures if self.are_numbers else ():
                low, high = (self.theory.adding(end).prediction(failure.question) for end in ends)
                if low is not None and not low - 1e-6 <= failure.answer.value <= high + 1e-6:
                    return False
            return True
        # A tie that matters only at an end of the curve could as well be a missing end point.
        return not (self.are_wrong and self._curve_family() == "endpoints")

    def _curve_family(self) -> str | None:
        """A twin that adds rows could pass by luck, so a like twin with the pitfall must fail."""
        if self._cured_by(lambda rows: twins.padded(rows, 1)):
            return None if self._cured_by(lambda rows: twins.padded(rows, 0)) else "endpoints"
        if self._cured_by(lambda rows: twins.shadowed(rows, 0)):
            return None if self._cured_by(twins.doubled) else "ordering"
        return None

    def _counting_family(self) -> str | None:
        if "huge" in self.pitfalls:
            return "accumulator" if self.are_wrong and self._cured_by(twins.halved) else None
        if "many" not in self.pitfalls:
            return None
        is_gross = not self.are_wrong or any(
            not abs(failure.answer.value - failure.expected) < 0.05 for failure in self.failures
        )
        few_pairs = (any(self._right(twins.with_few_pairs(f.question))) for f in self.sample)
        return "overflow" if is_gross and all(few_pairs) else None
