"""What can be measured of an input, and so may decide whether a target fails on it.

Nothing here knows an operation. A further column, or a parameter, gets its features by its type.
Of two features that tell equally much, the earlier is preferred.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from aucref_conformance.exchange.declaration import Declaration
from aucref_conformance.exchange.question import Question
from aucref_conformance.faults.pipeline import observed, sweep
from aucref_conformance.judging.expected import exact_answer
from aucref_conformance.operations import operation_of


class Ranking(NamedTuple):
    """How the two classes of one plain AUC lie. A pair is a positive and a negative."""

    tied: bool
    is_flat: bool
    top_has_negative: bool
    bottom_has_positive: bool
    gap: float  # of the closest pair that does not tie
    relative_gap: float
    reach: float  # the furthest from 0 that a neighbouring pair lies
    area: float
    median_lead: float


class Profile:
    """One input, with what its features share worked out once."""

    def __init__(self, question: Question, declaration: Declaration) -> None:
        self.question, self.declaration = question, declaration
        self._measured: dict[Feature, float] = {}
        self._runs: dict[str, tuple[Any, Any]] = {}

    def __getitem__(self, feature: "Feature") -> float:
        """NaN where the input has no such thing, as a gap where all scores are equal."""
        if feature not in self._measured:
            try:
                with np.errstate(all="ignore"):
                    self._measured[feature] = float(feature.measure(self))
            except (ValueError, TypeError, KeyError):
                self._measured[feature] = np.nan
        return self._measured[feature]

    def runs(self, column: str) -> tuple[Any, Any]:
        """The column's distinct values, and how often each occurs."""
        if column not in self._runs:
            self._runs[column] = np.unique(self.question.named[column], return_counts=True)
        return self._runs[column]

    @cached_property
    def class_sizes(self) -> Any:
        labels, scores = self.question.labels, self.question.scores
        classes = scores.shape[1] if scores.ndim > 1 else 2
        return labels.sum(axis=0) if labels.ndim > 1 else np.bincount(labels, minlength=classes)

    @cached_property
    def rankings(self) -> list[Ranking]:
        parts = operation_of(self.question).plain_twins(self.question)
        with np.errstate(all="ignore"):
            return [_ranking(part) for part in parts if np.ptp(part.labels)]

    @property
    def extremes(self) -> frozenset[float]:
        """Its AUCs, if in each the classes lie wholly apart, or all scores tie. Otherwise none."""
        is_extreme = all(one.area in (0, 1) or one.is_flat for one in self.rankings)
        return frozenset(ranking.area for ranking in self.rankings if is_extreme)


@dataclass(frozen=True)
class Feature:
    """A quantity or, if it has an `opposite`, a statement that is true or false."""

    phrase: str
    family: str  # of the cause; without one, the operation's
    measure: Callable[[Profile], Any] = field(compare=False)
    opposite: str = ""

    @property
    def is_count(self) -> bool:
        return self.phrase.startswith("the number of")


def features_for(questions: list[Question]) -> list[Feature]:
    """For questions that all go to one operation, in one way."""
    model = questions[0]
    features = [*_of_classes(model), *_of_batches(model), *_of_pairs(model)]
    for column, values in model.named.items():
        features += _of_numbers(column) if values.dtype.kind == "f" else _of_ids(column)
    features += _of_parameters(questions)
    features.append(Feature("the exact answer", "", _exact))
    return sorted(features, key=lambda feature: not feature.opposite)


def _there_is(thing: str, family: str, measure: Callable[[Profile], Any]) -> Feature:
    article = "an" if thing[0] in "aeiou" else "a"
    return Feature(f"there is {article} {thing}", family, measure, f"there is no {thing}")


def _exact(seen: Profile) -> Any:
    return exact_answer(seen.question, seen.declaration)


def _ranking(part: Question) -> Ranking:
    scores, places = np.unique(part.scores, return_inverse=True)
    is_positive = part.labels == 1
    negatives, positives = (
        np.bincount(places[own], minlength=len(scores)) for own in (~is_positive, is_positive)
    )
    meet = positives[1:] * negatives[:-1] + negatives[1:] * positives[:-1] > 0
    meet &= np.isfinite(scores[1:]) & np.isfinite(scores[:-1])
    low, high = scores[:-1][meet], scores[1:][meet]
    won = positives @ (negatives.cumsum() - negatives / 2)
    return Ranking(
        tied=bool(positives @ negatives),
        is_flat=len(scores) == 1,
        top_has_negative=negatives[-1] > 0,
        bottom_has_positive=positives[0] > 0,
        gap=(high - low).min(initial=np.inf),
        relative_gap=_relative_gaps(low, high).min(initial=np.inf),
        reach=np.maximum(low, -high).max(initial=0),
        area=won / (positives.sum() * negatives.sum()),
        median_lead=np.median(part.scores[is_positive]) - np.median(part.scores[~is_positive]),
    )


def _relative_gaps(low: Any, high: Any) -> Any:
    return (high - low) / np.maximum(high, -low)


def _has_unlike_zeros(question: Question) -> bool:
    """Zeros of both signs and both classes always include such a pair."""
    is_zero = question.scores == 0
    return len(set(np.signbit(question.scores[is_zero]))) == len(set(question.labels[is_zero])) == 2


def _of_pairs(model: Question) -> Iterator[Feature]:
    def over(choose: Callable[[Iterable[Any]], Any], name: str) -> Callable[[Profile], Any]:
        return lambda seen: choose(getattr(ranking, name) for ranking in seen.rankings)

    is_one = model.scores.ndim == 1 and not model.columns
    where = "" if is_one else " (in some class, group or model)"
    pair = "a positive and a negative"
    yield _there_is(f"tie between {pair}", "ties", over(max, "tied"))
    if is_one and _has_unlike_zeros(model):
        zeros = f"tie of -0.0 with 0.0, between {pair}"
        yield _there_is(zeros, "non-finite", lambda seen: _has_unlike_zeros(seen.question))
    yield _there_is("negative at the top score", "endpoints", over(max, "top_has_negative"))
    yield _there_is("positive at the bottom score", "endpoints", over(max, "bottom_has_positive"))
    yield Feature(f"the AUC{where}", "", over(min, "area"))
    lead = f"the positives' median score less the negatives'{where}"
    yield Feature(lead, "direction", over(min, "median_lead"))
    yield Feature(f"the smallest gap between {pair}", "precision", over(min, "gap"))
    relative = f"the smallest gap between {pair}, as a share of their scores,"
    yield Feature(relative, "precision", over(min, "relative_gap"))
    yield Feature(f"the distance from 0 that both {pair} reach", "range", over(max, "reach"))


def _of_classes(model: Question) -> Iterator[Feature]:
    def sizes(phrase: str, family: str, measure: Callable[[Any], Any]) -> Feature:
        return Feature(phrase, family, lambda seen: measure(seen.class_sizes))

    odd = "the rows are odd in number", "size", lambda seen: len(seen.question) % 2
    yield Feature(*odd, "the rows are even in number")
    yield _there_is("class with no rows", "class-sizes", lambda seen: not seen.class_sizes.all())
    yield Feature("the number of rows", "size", lambda seen: len(seen.question))
    if model.scores.ndim > 1:
        yield sizes("the number of classes", "size", len)
    else:
        yield sizes("the number of positives", "class-sizes", lambda n: n[1])
        yield sizes("the number of negatives", "class-sizes", lambda n: n[0])
        yield sizes("the number of positives times that of negatives", "size", np.prod)
        yield sizes("the share of positives", "class-sizes", lambda n: n[1] / n.sum())
        for end, at in (("first", 0), ("last", -1)):
            row = f"the {end} row is"
            label = lambda seen, at=at: seen.question.labels[at]  # noqa: E731
            yield Feature(f"{row} positive", "row-order", label, f"{row} negative")
    yield sizes("the number of rows in the smallest class", "class-sizes", min)
    yield sizes("the smallest class over the largest", "class-sizes", lambda n: n.min() / n.max())


def _of_batches(model: Question) -> Iterator[Feature]:
    def sizes(phrase: str, measure: Callable[[Any], Any], opposite: str = "") -> Feature:
        return Feature(phrase, "streaming", lambda seen: measure(seen.question.batches), opposite)

    def has_one_class(seen: Profile) -> bool:
        batches = np.split(seen.question.labels, np.cumsum(seen.question.batches or ())[:-1])
        return not all(map(np.ptp, batches))

    if model.batches:
        yield sizes("the rows come in several batches", lambda n: len(n) > 1, "there is one batch")
        yield sizes("the batches differ in size", lambda n: np.ptp(n) > 0, "the batches are even")
        yield _there_is("batch with only one class", "streaming", has_one_class)
        yield sizes("the number of batches", len)
        yield sizes("the number of rows in the smallest batch", min)
        yield sizes("the number of rows in the largest batch", max)


def _of_numbers(column: str) -> Iterator[Feature]:
    noun = column.removesuffix("s").replace("_", " ")

    def of(measure: Callable[[Any], Any]) -> Callable[[Profile], Any]:
        return lambda seen: measure(seen.question.named[column])

    def of_finite(measure: Callable[[Any], Any]) -> Callable[[Profile], Any]:
        return lambda seen: measure((values := seen.runs(column)[0])[np.isfinite(values)])

    def family(otherwise: str) -> str:
        return column if column == "weights" else otherwise

    def is_shared(seen: Profile) -> bool:
        values, labels = seen.question.named[column], seen.question.labels
        return np.intersect1d(values[labels == 0], values[labels == 1]).size > 0

    tests = {
        "of NaN": ("non-finite", np.isnan),
        "of plus or minus infinity": ("non-finite", np.isinf),
        "of infinity": ("non-finite", np.isposinf),
        "of minus infinity": ("non-finite", np.isneginf),
        "of -0.0": ("non-finite", lambda values: (values == 0) & np.signbit(values)),
        "below 0": ("range", lambda values: values < 0),
        "outside [0, 1]": ("range", lambda values: (values < 0) | (values > 1)),
        "of exactly 0": ("endpoints", lambda values: values == 0),
        "of exactly 1": ("endpoints", lambda values: values == 1),
        "that is not whole": ("range", lambda values: values % 1 > 0),
        "unlike the rest": ("range", lambda values: values != values[0]),
        "below the one before it": ("row-order", lambda values: values[1:] < values[:-1]),
        "above the one before it": ("row-order", lambda values: values[1:] > values[:-1]),
    }
    for words, (own, test) in tests.items():
        is_there = of(lambda values, test=test: test(values).any())  # type: ignore[misc]
        yield _there_is(f"{noun} {words}", family(own), is_there)
    if column not in ("scores", "weights"):
        yield _there_is(f"{noun} that rows of both labels share", "ties", is_shared)
    repeats = f"the number of rows that share the commonest {noun}"
    yield _there_is(f"repeated {noun}", family("ties"), lambda s: s.runs(column)[1].max() > 1)
    yield Feature(repeats, family("ties"), lambda seen: seen.runs(column)[1].max())
    yield Feature(f"the number of distinct {noun}s", family("size"), of_finite(len))
    yield Feature(f"the highest {noun}", family("range"), of_finite(np.max))
    yield Feature(f"the lowest {noun}", family("range"), of_finite(np.min))
    yield Feature(f"the span of the {noun}s", family("range"), of_finite(np.ptp))
    if column == "weights":
        yield _there_is("weight other than 1", column, of(lambda values: (values != 1).any()))
        yield Feature("the sum of the weights", column, of(np.sum))
    least = f"the smallest gap between two {noun}s"
    yield Feature(least, family("precision"), of_finite(lambda values: np.diff(values).min()))
    relative = of_finite(lambda values: _relative_gaps(values[:-1], values[1:]).min())
    yield Feature(f"{least}, as a share of them,", family("precision"), relative)


def _of_ids(column: str) -> Iterator[Feature]:
    noun = column.removesuffix("s")

    def of(phrase: str, measure: Callable[[Any, Any], Any]) -> Feature:
        return Feature(phrase, "", lambda seen: measure(*seen.runs(column)))

    def is_scattered(seen: Profile) -> bool:
        ids = seen.question.named[column]
        return int(np.count_nonzero(ids[1:] != ids[:-1])) >= len(seen.runs(column)[0])

    def has_one_class(seen: Profile) -> bool:
        ids, labels = seen.question.named[column], seen.question.labels
        return np.setxor1d(ids[labels == 0], ids[labels == 1]).size > 0

    yield _there_is(f"{noun} with only one class", "", has_one_class)
    yield _there_is(f"{noun} whose rows lie apart", "", is_scattered)
    yield of(f"the number of {column}", lambda ids, sizes: len(ids))
    yield of(f"the number of rows in the largest {noun}", lambda ids, sizes: sizes.max())
    yield of(f"the number of rows in the smallest {noun}", lambda ids, sizes: sizes.min())
    yield of(f"the largest {noun} over the smallest", lambda ids, sizes: max(sizes) / min(sizes))
    yield of(f"the highest {noun} id", lambda ids, sizes: ids[-1])
    yield of(f"the lowest {noun} id", lambda ids, sizes: ids[0])
    yield of(f"the largest {noun} id, without its sign,", lambda ids, sizes: abs(ids).max())


def _of_parameters(questions: list[Question]) -> Iterator[Feature]:
    def of(name: str, test: Callable[[Any], Any]) -> Callable[[Profile], Any]:
        return lambda seen: test(seen.question.parameters.get(name))

    def has(word: str) -> Callable[[str], bool]:
        return lambda value: f"_{word}_" in f"_{value}_"

    for name, value in dict.fromkeys(pair for q in questions for pair in q.parameters.items()):
        is_given = lambda seen, name=name: name in seen.question.parameters  # noqa: E731
        yield Feature(f"{name} is given", "", is_given, f"{name} is not given")
        if "fpr" in name or "tpr" in name:
            yield from _of_a_cut(name)
        if isinstance(value, tuple):
            yield Feature(f"the start of {name}", "", of(name, min))
            yield Feature(f"the end of {name}", "", of(name, max))
        elif isinstance(value, str):
            for word in (value, *value.split("_")):  # ovr_macro, then any ovr or macro average
                is_so = f"{name} is {word}"
                yield Feature(is_so, "", of(name, has(word)), f"{name} is not {word}")
        else:
            yield Feature(name, "", of(name, float))


def _of_a_cut(name: str) -> Iterator[Feature]:
    """Of a parameter that is a rate, or two, at which the curve is cut."""

    def where(seen: Profile) -> tuple[bool, bool, bool]:
        counts = sweep(observed(seen.question))[:2]
        own, other = counts[::-1] if "tpr" in name else counts
        cuts = np.array(seen.question.parameters[name], ndmin=1) * own[-1]
        ends = own.searchsorted(cuts[np.abs(own[:, None] - cuts).min(axis=0) > 1e-9 * own[-1]])
        return len(ends) > 0, (other[ends] > other[ends - 1]).any(), (ends == 1).any()

    for at, piece in enumerate(["a piece", "a slanted piece", "the first piece"]):
        inside = f"inside {piece} of the curve"
        measure = lambda seen, at=at: where(seen)[at]  # noqa: E731
        yield Feature(f"{name} falls {inside}", "", measure, f"{name} does not fall {inside}")
