"""One run on a target that is already open: ask, shrink, find the causes, and confirm."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from aucref import InputError
from aucref_conformance.diagnosis import Cause, Diagnosis
from aucref_conformance.diagnosis.advice import advice
from aucref_conformance.diagnosis.repeats import unrepeatable
from aucref_conformance.diagnosis.shrinking import SHRUNK, plainest, shrunk
from aucref_conformance.diagnosis.theory import cached_prediction
from aucref_conformance.exchange.declaration import Declaration, Target
from aucref_conformance.judging.asking import OpenCopy, ask_all
from aucref_conformance.judging.conventions import Found, find_conventions
from aucref_conformance.judging.examiner import Examiner
from aucref_conformance.judging.verdicts import STRICT_FAILURES, Result
from aucref_conformance.questions.choosing import chosen
from aucref_conformance.questions.probe import DEFAULT, SMALL, Probe, depth_of, others
from aucref_conformance.questions.probes import probes
from aucref_conformance.reports.report import Report

Progress = Callable[[str, int, int], None]
SHRINKABLE = ("wrong", "refused")


def examine(
    target: Target,
    *,
    thorough: bool = False,
    strict: bool = False,
    seed: int = 0,
    only: str | Sequence[str] = (),
    search: float = 0,
    progress: Progress | None = None,
    open_copy: OpenCopy | None = None,
    on_answer: Callable[[Result], object] = lambda result: None,
    more: Callable[[Declaration], Iterable[Probe]] = lambda declaration: (),
    advise: bool = True,
    skips_nothing: bool = False,
) -> Report:
    """`more` gives further questions, which are asked and diagnosed with the suite's own."""
    if not 0 <= search < math.inf:
        raise InputError(f"the time to search is {search}: give a number of seconds")
    progress = progress or (lambda stage, done, total: None)
    only = [only] if isinstance(only, str) else only
    found = settle_conventions(target)
    examiner, declaration = Examiner(target), target.declaration

    def questions_for(said: Declaration) -> list[Probe]:
        return [*probes(said, depth_of(said, thorough), seed), *more(said)]

    if only:
        questions = chosen(
            declaration, [name.removesuffix(SHRUNK) for name in only], seed, thorough
        )
    else:
        questions = questions_for(declaration)
        ids = {probe.id for probe in questions}
        questions += [probe for probe in found.failing if probe.id not in ids]
    results = _asked(questions, examiner, progress, open_copy, on_answer, skips_nothing)
    progress("finding causes", 0, 1)
    causes: dict[str, Cause] = {}
    flags: tuple[str, ...] = ()
    if only:
        named = [r for r in results if r.id + SHRUNK in only and r.verdict in SHRINKABLE]
        results += filter(None, (shrunk(failure, examiner) for failure in named))
        results += _searched(examiner, search, seed, lambda result: None, progress)
    else:
        causes = _diagnosed(results, examiner, search, seed, progress)
        suggested = (cause.flag for cause in causes.values())
        flags = advice(suggested, results, target, questions_for, strict) if advise else ()
    return Report(
        declaration=declaration,
        results=_confirmed(results, examiner),
        cause_of=causes,
        flags=flags,
        seed=seed,
        thorough=thorough,
        strict=strict,
        left_out=(*found.notes, *_left_out(declaration, bool(only), thorough, search)),
        diagnosed=not only,
    )


def settle_conventions(target: Target) -> Found:
    """Always from the same questions, so that `--only` and `--seed` judge as a full run does."""
    declaration = target.declaration
    keys = [key for one in others(declaration) for key in one.keys]
    if all(declaration.own[key.name] is not None for key in keys):
        return Found(declaration, [], [])
    found = find_conventions(target, list(probes(declaration, SMALL, seed=0)))
    target.declaration = found.declaration
    return found


def _asked(
    questions: list[Probe],
    examiner: Examiner,
    progress: Progress,
    open_copy: OpenCopy | None,
    on_answer: Callable[[Result], object],
    skips_nothing: bool,
) -> list[Result]:
    # Small first, so that running out of time on one size skips only what is larger.
    questions = sorted(questions, key=lambda probe: len(probe.question))
    results: list[Result] = []
    with closing(ask_all(examiner, questions, open_copy, skips_nothing=skips_nothing)) as answers:
        for result in answers:
            progress("asking", len(results), len(questions))
            results.append(result)
            on_answer(result)
    if all(result.verdict == "skipped" for result in results):
        reason = results[0].note if results else "the target offers no such operation"
        raise InputError(f"nothing was checked: {reason}")
    return results


def _diagnosed(
    results: list[Result], examiner: Examiner, search: float, seed: int, progress: Progress
) -> dict[str, Cause]:
    """The causes by id. It adds to `results` what shrinking and searching find."""
    changing = unrepeatable(results, examiner)
    is_slow = examiner.declaration.quick
    results += [] if is_slow else _shrunk([r for r in results if r.id not in changing], examiner)
    diagnosis = Diagnosis(results, examiner, changing)
    if finds := _searched(examiner, search, seed, diagnosis.cause_of, progress):
        results += finds
        changing |= unrepeatable(finds, examiner)
        diagnosis = Diagnosis(results, examiner, changing)
    causes, groups = diagnosis.causes, dict[str, list[Result]]()
    for result in results:
        if result.verdict in SHRINKABLE and result.id not in changing and not is_slow:
            cause = causes.get(result.id)
            groups.setdefault(cause.description if cause else "", []).append(result)
    for failures in groups.values():
        example = plainest(failures, examiner, diagnosis.cause_of)
        if example and all(example.id != result.id for result in results):
            results.append(example)
            causes |= {example.id: cause} if (cause := diagnosis.cause_of(example)) else {}
    cached_prediction.cache_clear()
    return causes


def _shrunk(results: list[Result], examiner: Examiner) -> list[Result]:
    """The first failure of each law, and of each family of cases that fails only on large ones."""
    first: dict[str, Result] = {}
    for result in results:
        if result.verdict in SHRINKABLE and not result.id.startswith(("real/", "types/")):
            source = result.id.split("-seed" if result.id.startswith("laws/") else "/")[0]
            first.setdefault(source, result)
    failures = [
        failure
        for source, failure in first.items()
        if source.startswith(("laws/", "random")) or len(failure.question) > 16
        if len(failure.question) <= DEFAULT.rows
    ]
    return [smaller for failure in failures if (smaller := shrunk(failure, examiner))]


def _searched(
    examiner: Examiner,
    seconds: float,
    seed: int,
    cause_of: Callable[[Result], Cause | None],
    progress: Progress,
) -> list[Result]:
    if not seconds:
        return []
    from aucref_conformance.diagnosis.hunt import hunt  # Hypothesis is slow to load

    def tick(passed: float) -> None:
        progress("searching", int(passed), math.ceil(seconds))

    return hunt(examiner, seconds, seed, cause_of, tick)


def _confirmed(results: list[Result], examiner: Examiner) -> list[Result]:
    """No finding is reported before proved code has agreed with its expected value."""
    return [examiner.confirmed(r) if r.verdict in STRICT_FAILURES else r for r in results]


def _left_out(declaration: Declaration, is_cut: bool, thorough: bool, search: float) -> list[str]:
    notes = [f"It was also searched for {search:g} s, so another run may differ."] * bool(search)
    if is_cut:
        return [*notes, "Only the questions named were asked, and no cause was looked for."]
    if not thorough:
        notes.append("Larger inputs, and more samples, were left out: add --thorough.")
    if declaration.quick:
        notes.append("This was a quick run, so far fewer questions were asked.")
    if declaration.skip_types:
        notes.append(
            f"As declared, these types were not tried: {', '.join(declaration.skip_types)}."
        )
    return notes
