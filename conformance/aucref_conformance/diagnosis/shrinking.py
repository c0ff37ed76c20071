"""Making a failure smaller and plainer, while it still fails in the same way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from aucref_conformance.diagnosis.cause import Cause
from aucref_conformance.diagnosis.twins import with_classes
from aucref_conformance.exchange.pitfalls import is_everyday, pitfalls_of
from aucref_conformance.exchange.question import Question
from aucref_conformance.judging.examiner import Examiner
from aucref_conformance.judging.expected import exact_answer
from aucref_conformance.judging.verdicts import Result
from aucref_conformance.questions.spelled import id_of

SHRUNK = "@shrunk"
SHRUNK_STEPS = 40  # part of what an id that ends in @shrunk means, so permanent
MOST_STEPS, MOST_ROWS, MOST_SPELLED = 200, 13_000, 24

Attempt = Callable[[Question], Result | None]  # the result, if it still fails in the same way


def shrunk(failure: Result, examiner: Examiner) -> Result | None:
    """The same verdict on fewer of the rows."""
    attempt = _attempt(failure, examiner, lambda result: True)
    best = _with_fewer_rows(failure, attempt, SHRUNK_STEPS)
    return None if best is failure else replace(best, id=failure.id + SHRUNK)


def plainest(
    failures: list[Result], examiner: Examiner, cause_of: Callable[[Result], Cause | None]
) -> Result | None:
    """A plainer input than any of these, which have one cause, with the same cause."""
    first = min(
        failures,
        key=lambda f: (f.verdict != "wrong", len(f.question), len(pitfalls_of(f.question))),
    )
    is_stored = not first.id.startswith(("real/", "laws/", "random/", "rows/"))
    # A stored case may have odd scores that play no part in this failure.
    is_tidy = is_stored and is_everyday(first.question)
    if len(first.question) > MOST_ROWS or (len(first.question) <= 3 and is_tidy):
        return None

    def name_of(result: Result) -> str | None:
        return cause.description if (cause := cause_of(result)) else None

    cause = name_of(first)
    attempt = _attempt(first, examiner, lambda result: name_of(result) == cause)
    best, size = first, len(first.question) + 1
    fewer = (with_classes(first.question, count) for count in range(3, _classes(first.question)))
    best = next(filter(None, map(attempt, fewer)), best)
    while len(best.question) < size:  # dropping one row may free another
        size = len(best.question)
        best = _with_fewer_rows(best, attempt, MOST_STEPS)
    if size > MOST_SPELLED:
        return None
    for column in first.question.named if not is_tidy else ():
        simpler = (
            best.question.with_column(column, new) for new in _simpler(best.question, column)
        )
        best = next(filter(None, map(attempt, simpler)), best)
    return None if best is first else replace(best, id=id_of(best.question))


def _attempt(failure: Result, examiner: Examiner, is_alike: Callable[[Result], bool]) -> Attempt:
    def attempt(question: Question) -> Result | None:
        if not len(question) or exact_answer(question, examiner.declaration) is None:
            return None
        result = examiner.ask("shrunk", question)
        return result if result.verdict == failure.verdict and is_alike(result) else None

    return attempt


def _with_fewer_rows(failure: Result, attempt: Attempt, steps: int) -> Result:
    """Drops ever shorter runs of rows."""
    best, run, start = failure, len(failure.question) // 2, 0
    for _ in range(steps):
        if start >= len(best.question):
            run, start = run // 2, 0
        if run == 0:
            break
        kept = np.delete(np.arange(len(best.question)), slice(start, start + run))
        if result := attempt(best.question.take(kept)):
            best = result
        else:
            start += run
    return best


def _classes(question: Question) -> int:
    return question.scores.shape[1] if question.scores.ndim > 1 else 2


def _simpler(question: Question, column: str) -> Iterator[Any]:
    """Plainer values for one column, the plainest first."""
    values = question.named[column]
    if values.ndim > 1 or question.form.endswith(column):
        return
    distinct, ranks = np.unique(values, return_inverse=True)
    if not column.endswith("scores"):  # ids, times or weights
        yield (ranks + 1).astype(values.dtype)
        for digits in (0, 1, 3) if values.dtype.kind == "f" else ():
            yield np.array([float(f"{value:.{digits}e}") for value in values])
    elif not is_everyday(question) or (values.round(2) != values).any():
        yield (ranks + 1) / (10 if len(distinct) < 10 else 50)
        for places in (1, 2, 4, 8) if np.abs(distinct).max() < 1e6 else ():
            yield values.round(places)
