"""`aucref verify`: whether a reported number is the AUC of the data."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from aucref.errors import InputError, UndefinedError, quoted
from aucref.files.options import listed
from aucref.groups import group_means
from aucref_cli.data import Data, Source, flag, takes_data
from aucref_cli.output import JsonFlag, print_json
from aucref_cli.sign_off import SignOff
from aucref_conformance.verify.claim import read_claim
from aucref_conformance.verify.readings import Explanation
from aucref_conformance.verify.verdict import Verdict, explained, roundings

MAX_COLUMNS = 50  # other columns tried as the score
MAX_CELLS = 50_000_000  # in those columns together
MAX_GROUPS = 100  # among more, some group's AUC would match by chance


@takes_data
def command(
    source: Source,
    value: Annotated[
        str, typer.Argument(metavar="VALUE", help="The reported AUC: 0.81, 81% or 5/6.")
    ],
    precision: Annotated[
        str | None, flag("float64|float32", "The arithmetic that gave VALUE, if it is known.")
    ] = None,
    output: Annotated[
        Path | None, flag("FILE", "Write a record of the sign-off: .md or .json.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Whether a reported AUC is right and, if not, what would give it."""
    if precision not in (None, "float64", "float32"):
        raise InputError(f"--precision is float64 or float32, not {quoted(precision)}")
    source.guard_output(output)
    if output and output.suffix.lower() not in (".md", ".json"):
        raise InputError(f"--output must end in .md or .json, unlike {quoted(str(output))}")
    claim = read_claim(value, rows=0, precision=precision)  # a typo is refused before a long read
    data = source.load()
    if len(data.reading.scores) > 1:
        raise InputError("one number is the AUC of one column: give --score once")
    rows = sum(roundings(part.ordered) for part in data.pooled or data.parts)
    verdict = Verdict(replace(claim, rows=rows), _values(data), _pairs(data))
    if not verdict.consistent:
        verdict = _explained(verdict, source, data)
    sign_off = SignOff(source, data, verdict, cross_check=output is not None)
    if output:
        sign_off.save(output)
    if as_json:
        print_json(sign_off.as_json())
    else:
        print(sign_off.text())
    if not (verdict.consistent and sign_off.agree):
        raise typer.Exit(1)


def _values(data: Data) -> dict[str, Fraction]:
    """What the claim may be."""
    if not data.reading.by:
        return {"auc": data.only().auc}
    means = group_means(
        (part.auc if part.defined else None, part.positives + part.negatives) for part in data.parts
    )
    values = {
        "pooled": data.pooled[0].auc if data.pooled else None,
        "mean": means.mean,
        "weighted_mean": None if data.reading.kind == "points" else means.weighted_mean,
    }
    return {name: area for name, area in values.items() if area is not None}


def _pairs(data: Data) -> Fraction | None:
    if not data.pooled or data.reading.kind == "points":
        return None
    return Fraction(data.pooled[0].positives * data.pooled[0].negatives)


def _explained(verdict: Verdict, source: Source, data: Data) -> Verdict:
    others, notes = _other_columns(source, data)
    if data.reading.by:
        others += [
            Explanation("one-group", f"It is the AUC of one group alone: {part.name}.", part.auc)
            for part in data.parts
            if part.defined and len(data.parts) <= MAX_GROUPS
        ]
        notes.append(
            "Faults are tried on the pooled rows, not on the means."
            if data.pooled
            else "Faults are tried on one curve at a time: use --where in place of --by."
        )
    return explained(
        replace(verdict, notes=notes),
        data.pooled[0].ordered if data.pooled else None,
        kind=data.reading.kind,
        negated=data.reading.lower_is_positive,
        others=others,
    )


def _other_columns(source: Source, data: Data) -> tuple[list[Explanation], list[str]]:
    """The AUCs of the columns not asked about, and a note on those left out."""
    reading, found = data.reading, []
    most = min(MAX_COLUMNS, MAX_CELLS // reading.rows_read)
    left_out = list(reading.other_scores[most:])
    for name in reading.other_scores[:most]:
        try:
            values = _values(source.load(scores=[name]))
        except (InputError, UndefinedError):  # a gap in an unused column is no fault of the data
            left_out.append(name)
            continue
        text = f"It fits another column, {quoted(name)}, and not {quoted(reading.scores[0])}."
        found += [Explanation("other-column", text, area) for area in values.values()]
    note = f"Not tried as the score: {listed(left_out)}. Name one with --score to try it."
    return found, [note] if left_out else []
