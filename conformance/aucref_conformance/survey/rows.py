"""From a running target to its row of the survey."""

import math
from collections import Counter
from dataclasses import replace

from aucref_conformance.diagnosis.shrinking import SHRUNK
from aucref_conformance.examination import Progress, examine
from aucref_conformance.exchange.declaration import Declaration, Target
from aucref_conformance.judging.asking import OpenCopy
from aucref_conformance.judging.examiner import Examiner
from aucref_conformance.judging.scope import as_sent
from aucref_conformance.judging.verdicts import FAILURES, Result, judge
from aucref_conformance.operations import OPERATIONS
from aucref_conformance.reports.findings import Section, sections_of
from aucref_conformance.reports.report import Report
from aucref_conformance.survey.examples import example_of, topics_of
from aucref_conformance.survey.situations import (
    SITUATIONS,
    situation_of,
    situation_probes,
    widened,
)
from aucref_conformance.survey.table import Cell, Family, Finding, Row, State
from aucref_conformance.targets.bundled import BUNDLED, library

OUTSIDE = "Its documentation asks for probabilities. This is what it gives all the same."


def language_of(target: str) -> str:
    return BUNDLED[target].language if target in BUNDLED else "Python"


def row_of(
    name: str,
    target: Target,
    *,
    thorough: bool = False,
    seed: int = 0,
    progress: Progress | None = None,
    open_copy: OpenCopy | None = None,
) -> Row:
    """`name` is a bundled adapter's own name, or whatever else was checked."""
    report = examine(
        target,
        thorough=thorough,
        seed=seed,
        progress=progress,
        open_copy=open_copy,
        more=situation_probes,
        advise=False,
    )
    declaration, families = report.declaration, _families(name, report)
    skipped = (r for r in report.results if r.verdict == "skipped" and not situation_of(r.id))
    return Row(
        target=name,
        language=language_of(name),
        checked=True,
        name=declaration.name,
        version=declaration.version,
        operations=list(declaration.offers),
        declared=_declared(declaration),
        thorough=thorough,
        conforms=report.conforms,
        counts=report.counts,
        skips=dict(Counter(result.note for result in skipped).most_common()),
        follows=_follows(declaration, families),
        causes=report.causes,
        source=library(name).get("source", ""),
        remarks=library(name).get("remarks", ""),
        suite={"version": report.suite_version, "cases_sha256": report.cases_hash, "seed": seed},
        situations=_situations(name, report, target),
        families=families,
    )


def _situations(name: str, report: Report, target: Target) -> dict[str, dict[str, Cell]]:
    """A sample outside the declaration is asked too, since a user's data would be."""
    target.declaration = wide = widened(report.declaration)
    examiner = Examiner(target)
    answers: dict[tuple[str, str], list[Result]] = {}
    for result in (r for r in report.results if situation_of(r.id) and not r.id.endswith(SHRUNK)):
        if result.right:
            result = judge(result.id, result.right, result.answer, wide)
        elif not result.is_unreached:
            result = examiner.ask(result.id, result.question)
        own = answers.setdefault((result.question.operation, situation_of(result.id)), [])
        own += [examiner.confirmed(result) if result.verdict in FAILURES else result]
    cells: dict[str, dict[str, Cell]] = {}
    for operation in filter(report.declaration.offers.__contains__, OPERATIONS):
        cells[operation] = {}
        for key, situation in SITUATIONS.items():
            is_too_large = situation.shapes[0].rows > (wide.most_rows or math.inf)
            if (operation, key) in answers or (is_too_large and not situation.modifier):
                cells[operation][key] = _cell(name, report, answers.get((operation, key), []))
    return cells


def _cell(name: str, report: Report, answers: list[Result]) -> Cell:
    judged = [answer for answer in answers if not math.isnan(answer.error)]
    if not judged:
        return Cell(state="untried", error=None, rows=0, example=None)
    worst = max(judged, key=lambda r: (r.verdict in FAILURES, r.error, -len(r.question)))
    declaration, situation = report.declaration, situation_of(worst.id)
    cause = report.cause_of.get(worst.id)
    if worst.verdict == "convention":
        cause = report.named(worst)
    named = cause.id if cause else None
    is_undeclared = isinstance(as_sent(worst.question, declaration), str)
    topics = (situation, "situations", *["undeclared"] * is_undeclared)
    topics += topics_of(named, {worst.question.operation})
    # A grid's error may lie within the tolerance, and is still no rounding.
    is_binned = is_undeclared and declaration.bins and worst.error > 16 * declaration.unit
    has_failed = worst.verdict in FAILURES or bool(is_binned)
    example = example_of(
        name, worst, declaration, named, cause.description if cause else "", topics * has_failed
    )
    state: State = "convention" if worst.verdict == "convention" else "exact"
    in_range = replace(widened(declaration), scores=declaration.scores)
    if isinstance(as_sent(worst.question, in_range), str) and not example["documented"]:
        state, example["note"] = "ruled out", OUTSIDE
    elif has_failed:
        state = "documented" if example["documented"] else "fails"
    return Cell(
        state=state,
        error=worst.error if math.isfinite(worst.error) else None,
        rows=max(len(answer.question) for answer in judged),
        example=example,
    )


def _families(name: str, report: Report) -> dict[str, Family]:
    findings: dict[str, list[Finding]] = {}
    for section in sections_of(report, report.findings):
        finding = _finding(name, section)
        family = finding["cause"].partition("/")[0] if finding["cause"] else "unexplained"
        is_tolerated = finding["verdict"] not in FAILURES
        findings.setdefault("conventions" if is_tolerated else family, []).append(finding)
    return {
        family: Family(state="tolerated", examples=own, note=library(name).get("conventions", ""))
        if family == "conventions"
        else Family(
            state="documented" if all(one["documented"] for one in own) else "fails",
            examples=own,
            note="",
        )
        for family, own in findings.items()
    }


def _finding(name: str, section: Section) -> Finding:
    report, first = section.report, section.example
    cause = report.cause_of.get(first.id)
    named = cause.id if cause else None
    operations = {one.question.operation for one in section.findings}
    topics = topics_of(named, operations) * (first.verdict in FAILURES)
    examples = (
        example_of(name, one, report.declaration, named, section.description, topics)
        for one in section.findings
    )
    plainest = next(examples)
    is_written = plainest["reproduction"] or name not in BUNDLED
    shown = plainest if is_written else next((e for e in examples if e["reproduction"]), plainest)
    return Finding(**shown, count=len(section.findings), operations=sorted(operations))


def _follows(declaration: Declaration, families: dict[str, Family]) -> dict[str, str]:
    """A fault that the ROC AUC can have too, such as one with ties, is no other convention."""
    follows = {}
    for operation in (one for name, one in OPERATIONS.items() if name in declaration.offers):
        own = (families[key] for key in (operation.family, "unexplained") if key in families)
        strays = any(operation.name in e["operations"] for one in own for e in one["examples"])
        for key in (key for key in operation.keys if not key.is_list):
            follows[key.name] = declaration.own[key.name] + ", not exactly" * strays
    return follows


def _declared(declaration: Declaration) -> str:
    scores = "probabilities" if declaration.scores == "probabilities" else "scores"
    limits = [f"{declaration.dtype} {scores}", f"{declaration.arithmetic} arithmetic"]
    limits += [f"a grid of {declaration.bins} bins"] if declaration.bins else []
    limits += [f"at most {declaration.most_rows:,} rows"] if declaration.most_rows else []
    return ", ".join(limits + ["few questions, since a call is slow"] * declaration.quick)
