"""`--search`: Hypothesis hunts for failures that the run's own questions did not show."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from tempfile import TemporaryDirectory

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import HypothesisException

from aucref_conformance.diagnosis.cause import Cause
from aucref_conformance.diagnosis.shrinking import plainest
from aucref_conformance.exchange.pitfalls import pitfalls_of
from aucref_conformance.judging.examiner import Examiner
from aucref_conformance.judging.verdicts import FAILURES, Result, tolerance
from aucref_conformance.operations import operation_of
from aucref_conformance.questions.probe import Probe
from aucref_conformance.questions.search import real_like_probes, small_probes

FOUND = "found by search"
SHRINKING_SECONDS = 5  # beyond the time given, for a find made at the end of it
SETTINGS = hypothesis.settings(
    database=None,
    deadline=None,
    derandomize=False,
    phases=[hypothesis.Phase.generate, hypothesis.Phase.target, hypothesis.Phase.shrink],
    report_multiple_bugs=False,
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
)


class _Found(Exception):
    pass


class _TimeUp(BaseException):
    """Not an Exception, which Hypothesis would take for a find."""


def hunt(
    examiner: Examiner,
    seconds: float,
    seed: int,
    cause_of: Callable[[Result], Cause | None],
    tick: Callable[[float], None],
) -> list[Result]:
    """Shrunk failures, each unlike the others. `tick` is told the seconds that have passed."""
    start, finds = time.monotonic(), list[Result]()
    latest: list[Result] = []  # Hypothesis's smallest so far is the last
    problems: list[Exception] = []  # of aucref's own, which are no finds

    def ask(probe: Probe) -> None:
        passed = time.monotonic() - start
        if passed > seconds + SHRINKING_SECONDS * bool(latest):
            raise _TimeUp
        try:
            tick(passed)
            if probe.question.needs not in examiner.declaration.offers:
                return
            result = examiner.ask(*probe)
            is_new = (
                result.verdict in FAILURES and not _is_like(result, finds) and not cause_of(result)
            )
        except Exception as problem:
            problems.append(problem)
            raise _TimeUp from None
        if is_new:
            if not latest or len(result.question) <= len(latest[-1].question):
                latest.append(result)
            raise _Found
        hypothesis.target(_nearness(result, examiner))

    with TemporaryDirectory() as folder, suppress(_TimeUp):
        set_hypothesis_home_dir(folder)  # or it would leave a folder in the user's
        for turn in count():
            strategy, examples = (real_like_probes, 40) if turn % 3 == 2 else (small_probes, 400)
            test = hypothesis.given(strategy(examiner.declaration))(ask)
            test = hypothesis.settings(SETTINGS, max_examples=examples)(test)
            with suppress(_Found, HypothesisException):
                hypothesis.seed(f"{seed}-{turn}")(test)()
            finds += latest[-1:]
            latest.clear()
    set_hypothesis_home_dir(None)
    if problems:
        raise problems[0]
    # The clock may have cut Hypothesis's shrinking short.
    plain = (plainest([find], examiner, cause_of) or find for find in finds + latest[-1:])
    return [replace(find, note=FOUND) for find in plain]


def _is_like(result: Result, finds: list[Result]) -> bool:
    return any(
        (find.verdict, find.question.needs) == (result.verdict, result.question.needs)
        and pitfalls_of(find.question) <= pitfalls_of(result.question)
        for find in finds
    )


def _nearness(result: Result, examiner: Examiner) -> float:
    """How near a sound answer came to being wrong, in powers of ten: what the search climbs."""
    value, right = result.answer.value, result.right
    if (
        result.verdict not in ("pass", "imprecise")
        or value is None
        or not right
        or right.exact is None
    ):
        return -30.0
    error = operation_of(result.question).error(result.question, value, right.floats)
    allowed = tolerance(result.question, right.floats, examiner.declaration)
    return math.log10(max(error / allowed, 1e-30)) if allowed else -30.0
