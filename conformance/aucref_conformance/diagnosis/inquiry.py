"""When no fault predicts a failure: measuring when the target fails.

The failure's twins are asked, and those that fail too are its *kin*. The guess is the simplest
condition that all the kin meet, and few inputs that pass. Fresh inputs on both sides then try it.
A twin that fails outside the condition joins the kin, and the next guess must cover it.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, filterfalse, islice
from typing import TypeVar

import numpy as np

from aucref_conformance.diagnosis.conditions import Bound, Condition, best_bounds, holds
from aucref_conformance.diagnosis.features import Feature, Profile, features_for
from aucref_conformance.diagnosis.shrinking import MOST_ROWS, shrunk
from aucref_conformance.diagnosis.twins import Change, changes_for
from aucref_conformance.exchange.pitfalls import SIZES, layer_of
from aucref_conformance.exchange.question import Question
from aucref_conformance.judging.examiner import Examiner
from aucref_conformance.judging.scope import as_sent
from aucref_conformance.judging.verdicts import Result
from aucref_conformance.questions.real_data import drawn_shape, of_shape

Item = TypeVar("Item")

NEARLY_ALL, OFTEN = 0.9, 0.6  # shares of the fresh inputs that fail
SOME_OTHER_FAULT = 0.3  # the share outside that may fail, where nearly all inside do
LUCK = 1e-3  # the chance, at most, that all outside a condition pass though it means nothing
ROUNDS, TRIES, STANDING = 14, 4, 2  # guesses: in all, of one feature, and that no twin refutes
BISECTIONS = 22
MOST_ASKED_ROWS = 3 * 10**7  # past this, no further guess is made
SLOW_CALL = MOST_ASKED_ROWS // 150  # the rows that a question counts as, if a call is slow
FROM_EACH_SOURCE = 60  # of the run's answers, or its thousands of tiny inputs would drown the rest
COSTLY = {"hang": 2, "crash": 3}  # so few are provoked
HARMLESS = frozenset(["ties", "dozens", "untidy weights"])


@dataclass(frozen=True)
class Trial:
    """A condition, and what became of fresh inputs inside it and outside it."""

    condition: Condition
    failed: int
    inside: int
    outside: int = 0
    failed_outside: int = 0

    @property
    def share(self) -> float:
        return self.failed / max(1, self.inside)


class Inquiry:
    """`fails` says whether an answer fails as the seed does, or gives None if it is no evidence."""

    def __init__(
        self,
        seed: Result,
        results: list[Result],
        examiner: Examiner,
        fails: Callable[[Result], bool | None],
    ) -> None:
        self.seed, self.examiner, self.fails = seed, examiner, fails
        self.declaration, size = examiner.declaration, len(seed.question)
        self.most_rows = max(MOST_ROWS, 3 * size) if size < SIZES["vast"] else 3 * size // 2
        self.each_side = 10 if size > SIZES["many"] or self.declaration.quick else 20
        self.each_side = 6 if size > SIZES["vast"] else self.each_side
        self.rows_left = MOST_ASKED_ROWS
        self.random = np.random.RandomState(0)
        self.kin = [self._profile(seed.question)]
        self.others, self.right = list[Profile](), list[Profile]()
        self.failures = [seed]  # the kin's answers
        self._asked = {_fingerprint(seed.question)}
        for result in _sampled(r for r in results if len(r.question) <= self.most_rows):
            if (outcome := fails(result)) is not None:
                (self.others if outcome else self.right).append(self._profile(result.question))
                self._asked.add(_fingerprint(result.question))
        questions = [seen.question for seen in (*self.kin, *self.others, *self.right)]
        self.features = list(dict.fromkeys(features_for(questions)))
        self.changes = list(changes_for(questions))

    def confirmed(self, known: Iterable[Condition]) -> Trial | None:
        """`known` are the conditions of other operations, which are tried first."""
        weak = []
        for trial in filter(None, self._trials([c for c in known if holds(c, self.kin[0])])):
            if trial.share < NEARLY_ALL:
                weak.append(trial)
            elif self._outlasts_rivals(trial.condition):
                return trial
        standing = (trial for trial in weak if self._stands(trial.condition))
        best = max(standing, key=lambda trial: trial.share, default=None)
        if best and best.condition:
            return best
        return self._one_of_several() or best or self._one_count()

    def _one_count(self) -> Trial | None:
        """A count that all the kin share. Each side of it alone would shut out too little."""
        if len(self.kin) < self.each_side:
            return None
        counts = ((feature, self.kin[0][feature]) for feature in self.features if feature.is_count)
        exact = (tuple(Bound(f, sign, n, n - sign) for sign in (1, -1)) for f, n in counts)
        return next(filter(None, map(self._tried, filter(self._stands, exact))), None)

    def _one_of_several(self) -> Trial | None:
        """With two faults, no one condition covers the kin. But one may be enough to fail."""
        wrong, right = self.kin + self.others, list(self._telling(self.right))
        gains = {}
        for feature in (feature for feature in self.features if feature.opposite):
            value = self.kin[0][feature]
            bound = Bound(feature, 1 if value else -1, value, 1 - value)
            gains[bound] = sum(map(bound.holds, wrong)) - 4 * sum(map(bound.holds, right))
        bound = max(gains, key=gains.__getitem__)
        trial = self._tried((bound,), SOME_OTHER_FAULT) if gains[bound] > 0 else None
        return trial if trial and trial.share >= NEARLY_ALL else None

    def _trials(self, known: list[Condition]) -> Iterator[Trial | None]:
        """From the simplest kind of condition to the least simple."""
        # With weights or batches, "always" might only mean "whenever they make a difference".
        is_usual = len(self.others) >= 2 * len(self.right)
        if is_usual and (() in known or not self.seed.question.modifier):
            yield self._anywhere()
        yield from map(self._tried, filter(None, known))
        self._explore()
        yield from self._narrowed(())
        yield self._anywhere()

    def _narrowed(self, given: Condition) -> Iterator[Trial | None]:
        """Tries of `given` with one more bound. One that no twin refutes may then get a second."""
        tries: Counter[Feature] = Counter()
        unrefuted: list[Bound] = []
        for _ in range(COSTLY.get(self.seed.verdict, ROUNDS // (1 + 2 * len(given)))):
            unrefuted = [bound for bound in unrefuted if self._stands((bound,))]
            spent = {f for f in tries if tries[f] == TRIES} | {b.feature for b in unrefuted}
            features = [feature for feature in self.features if feature not in spent]
            if len(unrefuted) == STANDING or not (bound := self._guess(features, given)):
                return
            self._tighten(bound)
            if bound := self._guess(features, given):
                tries[bound.feature] += 1
                yield self._tried((*given, bound))
                if bound.feature in self.features and self._stands((bound,)):
                    unrefuted.append(bound)
                    yield from () if given else self._narrowed((bound,))

    def _stands(self, condition: Condition) -> bool:
        return all(holds(condition, seen) for seen in self.kin)

    def _outlasts_rivals(self, condition: Condition) -> bool:
        """Quantities grow together, as the positives do with the pairs. So a bound on one is tried
        where it disagrees with the bounds on others that fit as well."""
        inside: list[bool] = []
        if len(condition) == 1 and not (bound := condition[0]).feature.opposite:
            best = self._guesses([f for f in self.features if not f.opposite], ())
            rivals = [other for other in best if other.feature != bound.feature]
            changes = self.changes * (self.each_side // 2) if rivals else []
            twins = [twin for change in changes for twin in self._disputed(bound, rivals, change)]
            count = COSTLY.get(self.seed.verdict, self.each_side)
            self._outcomes(filterfalse(bound.holds, twins), count)
            inside = self._outcomes(filter(bound.holds, twins), count)
        return self._stands(condition) and sum(inside) >= OFTEN * len(inside)

    def _disputed(self, bound: Bound, rivals: list[Bound], change: Change) -> Iterable[Profile]:
        """On each side of the bound, the seed's nearest twin that a rival puts on the other."""
        seed, nearest = self.random.randint(2**31), {}
        for halvings in range(8):
            twin = self._twin(self.kin[0], change, 0.5**halvings, seed)
            if not twin or holds([bound, *rivals], twin):
                break
            if any(rival.holds(twin) != bound.holds(twin) for rival in rivals):
                nearest[bound.holds(twin)] = twin
        return nearest.values()

    def _guess(self, features: list[Feature], given: Condition) -> Bound | None:
        return next(iter(self._guesses(features, given)), None)

    def _guesses(self, features: list[Feature], given: Condition) -> Iterable[Bound]:
        right, others = (
            [seen for seen in self._telling(inputs) if holds(given, seen)]
            for inputs in (self.right, self.others)
        )
        is_worthwhile = self.rows_left > 0 and self._stands(given) and len(right) >= 8 * len(given)
        return best_bounds(features, self.kin, right, others) if is_worthwhile else []

    def _telling(self, inputs: Iterable[Profile]) -> Iterator[Profile]:
        """Many faults spare an AUC of 0 or 1, or scores that all tie, so a pass says little."""
        failing = {frozenset[float](), *(seen.extremes for seen in self.kin)}
        return (seen for seen in inputs if seen.extremes in failing)

    def _explore(self) -> None:
        """Each change in turn, of the smallest input that is known to fail, and then of others."""
        if self.seed.verdict in COSTLY:
            return
        is_small = len(self.seed.question) <= MOST_ROWS
        if is_small and (smaller := shrunk(self.seed, self.examiner)) and self.fails(smaller):
            self.kin.append(self._profile(smaller.question))
        for turn in range(3 if is_small and not self.declaration.quick else 1):
            for change in self.changes:
                smallest = min(self.kin, key=lambda seen: len(seen.question))
                self._ask(self._twin(self._one_of(self.kin) if turn else smallest, change))

    def _tighten(self, bound: Bound) -> None:
        """Bisects a change that takes the failure nearest to the bound across it."""
        if bound.feature.opposite or self.seed.verdict in COSTLY:
            return
        start = min(self.kin, key=lambda seen: bound.sign * seen[bound.feature])
        for seed, change in enumerate(self.changes):
            far = self._twin(start, change, 1, seed)
            if far and far[bound.feature] * bound.sign < start[bound.feature] * bound.sign:
                return self._bisect(bound, start, partial(self._twin, start, change, seed=seed))

    def _bisect(
        self, bound: Bound, start: Profile, twin_at: Callable[[float], Profile | None]
    ) -> None:
        low, high, outcomes = 0.0, 1.0, {}
        bound = replace(bound, wrong=start[bound.feature], right=-bound.sign * math.inf)
        for _ in range(BISECTIONS):
            twin = twin_at(middle := (low + high) / 2)
            value = twin[bound.feature] if twin else math.nan
            if value not in outcomes:
                outcomes[value] = value == start[bound.feature] or self._ask(twin)
            if outcomes[value]:
                low, bound = middle, replace(bound, wrong=value)
            else:
                high, bound = middle, replace(bound, right=value)
            if value == value and bound.is_tight:
                return

    def _tried(self, condition: Condition, may_fail: float = 0) -> Trial | None:
        plain = layer_of(self.seed.question) | HARMLESS  # more might bring in a second fault
        alike = [seen for seen in self.others if layer_of(seen.question) <= plain]
        failing = [seen for seen in self.kin + alike if holds(condition, seen)]
        if not failing:
            return None
        outside: list[bool] = []
        for bound in condition:
            rest = [other for other in condition if other is not bound]
            across = [change for change in self.changes if self._crosses(bound, failing, change)]
            twins = (self._twins(failing, *steps) for steps in ([across], [self.changes, across]))
            beyond = (t for t in chain(*twins) if not bound.holds(t) and holds(rest, t))
            outcomes = self._outcomes(beyond, self.each_side)
            if sum(outcomes) > may_fail * len(outcomes):
                return None
            if len(outcomes) < self.each_side / 2:  # no change takes inputs across it
                self.features = [one for one in self.features if one != bound.feature or rest]
                return None
            outside += outcomes
        # Near twins of failures fail too readily to show that the condition is enough.
        starts = failing + [seen for seen in self.right if holds(condition, seen)]
        twins = (self._twins(starts, *[self.changes] * steps) for steps in (3, 2, 1))
        inside = (twin for twin in chain(*twins) if holds(condition, twin))
        outcomes = self._outcomes(inside, COSTLY.get(self.seed.verdict, self.each_side))
        trial = Trial(condition, sum(outcomes), len(outcomes), len(outside), sum(outside))
        luck = (1 - trial.share) ** (outside.count(False) / len(condition))  # for each bound
        return trial if trial.failed > 1 and trial.share >= OFTEN and luck < LUCK else None

    def _anywhere(self) -> Trial | None:
        """Whether it fails on most fresh samples like real data, of 13 to 999 rows."""
        needs, count = self.seed.question.needs, COSTLY.get(self.seed.verdict, 2 * self.each_side)
        alone = replace(self.declaration, operations=(needs,), weighted=(), batched=())
        names = ((f"fresh-{n}", n) for n in range(28 * count) if n % 8 in (3, 4, 6))
        probes = (p for name, n in names for p in of_shape(name, drawn_shape(name, n), alone))
        outcomes = self._outcomes(filter(None, (self._sent(p.question) for p in probes)), count)
        trial = Trial((), sum(outcomes), len(outcomes))
        return trial if trial.inside >= count / 2 and trial.share > 0.5 else None

    def _outcomes(self, inputs: Iterable[Profile], count: int) -> list[bool]:
        outcomes = map(self._ask, islice(self._telling(inputs), 4 * count))
        return list(islice((outcome for outcome in outcomes if outcome is not None), count))

    def _crosses(self, bound: Bound, inputs: list[Profile], change: Change) -> bool:
        twins = (self._twin(self._one_of(inputs), change, amount) for amount in (1, None, 1))
        return any(twin and not bound.holds(twin) for twin in twins)

    def _twins(self, inputs: list[Profile], *steps: list[Change]) -> Iterator[Profile]:
        """New ones, each made by one change from each of the lists."""
        for _ in range(8 * self.each_side if all(steps) else 0):
            twin: Profile | None = self._one_of(inputs)
            for changes in steps:
                twin = twin and self._twin(twin, self._one_of(changes))
            if twin and _fingerprint(twin.question) not in self._asked:
                yield twin

    def _twin(
        self, seen: Profile, change: Change, amount: float | None = None, seed: int | None = None
    ) -> Profile | None:
        random = self.random if seed is None else np.random.RandomState(seed)
        amount = min(1, 1.4 * random.rand()) if amount is None else amount
        with np.errstate(all="ignore"):
            twin = change(seen.question, amount, random)
        has_new_nan = any(
            np.isnan(values).any() > np.isnan(seen.question.named[column]).any()
            for column, values in twin.named.items()
        )
        return self._sent(twin) if 1 < len(twin) <= self.most_rows and not has_new_nan else None

    def _ask(self, seen: Profile | None) -> bool | None:
        if seen is None or (mark := _fingerprint(seen.question)) in self._asked:
            return None
        self._asked.add(mark)
        self.rows_left -= max(len(seen.question), SLOW_CALL * self.declaration.quick)
        result = self.examiner.ask("twin", seen.question)
        if outcome := self.fails(result):
            self.failures.append(result)
        if outcome is not None:
            (self.kin if outcome else self.right).append(seen)
        return outcome

    def _sent(self, question: Question) -> Profile | None:
        sent = as_sent(question, self.declaration)
        return None if isinstance(sent, str) else self._profile(sent)

    def _profile(self, question: Question) -> Profile:
        return Profile(question, self.declaration)

    def _one_of(self, items: list[Item]) -> Item:
        return items[self.random.randint(len(items))]


def _sampled(results: Iterable[Result]) -> Iterator[Result]:
    sources: dict[tuple[str, bool], list[Result]] = {}
    for result in results:
        source = result.id.partition("/")[0], len(result.question) > SIZES["dozens"]
        sources.setdefault(source, []).append(result)
    for own in sources.values():
        yield from own[:: math.ceil(len(own) / FROM_EACH_SOURCE)]


def _fingerprint(question: Question) -> int:
    arrays = (values.tobytes() for values in (question.labels, *question.named.values()))
    return hash((*arrays, question.batches, *question.parameters.values()))
