"""The conditions under which one operation fails, where no fault says why, and their wording."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse

from aucref_conformance.diagnosis.cause import Cause
from aucref_conformance.diagnosis.conditions import holds, wording
from aucref_conformance.diagnosis.features import Profile
from aucref_conformance.diagnosis.inquiry import NEARLY_ALL, Inquiry, Trial
from aucref_conformance.diagnosis.likeness import Likeness, likeness_of
from aucref_conformance.exchange.declaration import Declaration
from aucref_conformance.exchange.pitfalls import SIZES, pitfalls_of
from aucref_conformance.judging.examiner import Examiner
from aucref_conformance.judging.verdicts import FAILURES, Result
from aucref_conformance.operations import MODIFIERS, operation_of

MOST_INQUIRIES, MOST_IN_VAIN = 6, 2  # for one operation
MOST_ROWS = 2**21  # a larger input's twins would take minutes. If a call is slow, far smaller do
VERBS = {
    "wrong": "is wrong",
    "refused": "gives an error or NaN",
    "crash": "crashes",
    "hang": "hangs",
}


@dataclass(frozen=True)
class Observation:
    seed: Result
    trial: Trial
    likeness: Likeness
    declaration: Declaration

    def covers(self, failure: Result) -> bool:
        question = failure.question
        return (
            (question.needs, failure.verdict) == (self.seed.question.needs, self.seed.verdict)
            and holds(self.trial.condition, Profile(question, self.declaration))
            and self.likeness.holds(failure)
        )

    def includes(self, other: "Observation", results: list[Result]) -> bool:
        """Whether it covers all that the other does, and so makes that needless."""
        return self.covers(other.seed) and all(map(self.covers, filter(other.covers, results)))

    def family(self, everything: Sequence["Observation"]) -> str:
        """Weights or batches are not named for an operation that fails without them too."""
        question = self.seed.question
        own = [self.likeness.family, *(bound.feature.family for bound in self.trial.condition)]
        fails_bare = any(other.seed.question.needs == question.operation for other in everything)
        is_modified = question.modifier and not fails_bare
        modifier = MODIFIERS[question.modifier].family if is_modified else ""
        return next(filter(None, [*own, modifier, operation_of(question).family]), "general")

    def cause(self, everything: Sequence["Observation"], has_faults: bool) -> Cause:
        """Operations that fail alike share one cause, with their trials added up."""
        alike = [other for other in everything if other._key == self._key]
        failed, inside, outside, others = (
            sum(getattr(other.trial, count) for other in alike)
            for count in ("failed", "inside", "outside", "failed_outside")
        )
        offers = ", ".join(dict.fromkeys(other.seed.question.needs for other in alike))
        verb, condition = VERBS[self.seed.verdict], self.trial.condition
        if condition:
            often = " often" * (failed < NEARLY_ALL * inside)
            text = (
                f"It{often} {verb} when {wording(condition)}. Asked afresh ({offers}), it did "
                f"so on {failed} of {inside} such inputs, and on {others or 'none'} of {outside} "
                "like ones without."
            ).replace("often is", "is often")
        else:
            where = "nearly every input" if failed >= NEARLY_ALL * inside else "most inputs"
            text = (
                f"It {verb} on {where}. Asked afresh ({offers}), it did so on {failed} "
                f"of {inside} samples like real data."
            )
        beside = "Answers that the faults named predict were counted as right." * has_faults
        sentences = filter(None, [text, self.likeness.sentence, beside])
        return Cause(f"{alike[0].family(everything)}/unidentified", " ".join(sentences))

    @property
    def _key(self) -> object:
        # The family of an operation says only where it was seen, which the text says too.
        return self.seed.verdict, self.trial.condition, self.likeness


def observe(
    results: list[Result],
    examiner: Examiner,
    cause_of: Callable[[Result], Cause | None],
    observations: list[Observation],
) -> None:
    """Adds to `observations`, which `cause_of` reads. `results` are those of one operation."""
    most = SIZES["thousands"] if examiner.declaration.quick else MOST_ROWS
    failures = (r for r in results if r.verdict in FAILURES and len(r.question) <= most)
    left = list(filterfalse(cause_of, failures))
    left.sort(key=_plainness)
    in_vain = 0
    for _ in range(MOST_INQUIRIES):
        if not left or in_vain == MOST_IN_VAIN:
            return
        seed = left[0]
        fails = partial(_fails_like, seed, cause_of)
        # An examiner that has met hangs or crashes asks no more inputs like those.
        asker = examiner if seed.verdict in ("wrong", "refused") else Examiner(examiner.target)
        inquiry = Inquiry(seed, results, asker, fails)
        known = (o.trial.condition for o in observations if o.seed.verdict == seed.verdict)
        if trial := inquiry.confirmed(dict.fromkeys(known)):
            bare = Observation(seed, trial, Likeness(), examiner.declaration)
            covered = list(filter(bare.covers, [*left, *inquiry.failures]))
            likeness = likeness_of(covered, examiner.declaration.unit**0.5)
            found = replace(bare, likeness=likeness)
            observations[:] = [old for old in observations if not found.includes(old, results)]
            observations.append(found)
            left = list(filterfalse(set(covered).__contains__, left))
        else:
            in_vain += 1
            kind = seed.verdict, pitfalls_of(seed.question)
            left = [f for f in left if (f.verdict, pitfalls_of(f.question)) != kind]


def _plainness(failure: Result) -> tuple[int, ...]:
    """A large stored case is a few blocks of rows, so a sample like real data has better twins."""
    pitfalls = pitfalls_of(failure.question)
    is_real = failure.id.startswith("real/")
    rank = (2 - is_real) if "thousands" in pitfalls else 0
    return rank, len(pitfalls), "ties" not in pitfalls, len(failure.question)


def _fails_like(
    seed: Result, cause_of: Callable[[Result], Cause | None], result: Result
) -> bool | None:
    if result.verdict in ("pass", "imprecise"):
        return None if result.expected is None else False
    if result.verdict not in FAILURES:
        return None
    if result.verdict == "wrong" != seed.verdict:
        return False  # it gave a number. An error, though, is no sign that a number would be right
    if cause := cause_of(result):
        return False if cause.predicts else None
    return True if result.verdict == seed.verdict else None
