"""Which column is the label and which the score: chosen only where one reading is possible."""

from collections.abc import Sequence
from dataclasses import dataclass

from aucref.errors import InputError, quoted
from aucref.files import cautions
from aucref.files.classes import class_key
from aucref.files.names import may_name_prediction
from aucref.files.options import AmbiguousError, Options, listed
from aucref.files.profiles import FEW, Profile, profiles
from aucref.files.relations import go_together, is_confidence, is_cut_from, is_for_positive
from aucref.files.table import Table


@dataclass(frozen=True)
class Choice:
    label: str
    scores: tuple[str, ...]
    other_scores: tuple[str, ...]
    notes: tuple[str, ...]


def choose(table: Table, options: Options, taken: Sequence[str | None]) -> Choice:
    """`taken` are the columns that other flags use."""
    given = [table.find(name, "--label") for name in options.labels]
    scores = list(dict.fromkeys(table.find(name, "--score") for name in options.scores))
    if len(set(given)) > 1:
        raise InputError("give --label once; several are for `aucref auc --multiclass ovr`")
    if set(given) & set(scores):
        raise InputError(f"{quoted(given[0])} cannot be both the label and a score")
    free = profiles(table, [*taken, *given, *scores])
    named = [Profile(name, table.columns[name]) for name in scores]
    labels = [Profile(name, table.columns[name]) for name in given[:1]]
    labels = labels or _labels(free, named, options.pos_label)
    if not labels:
        raise InputError(
            "no column holds two classes; name one with --label, or head ROC points with fpr and "
            f"tpr. {_columns(table)}"
        )
    readings = [
        (label, named or _of_positive_class(_scores(free, label), label, options))
        for label in labels
    ]
    readings = [reading for reading in readings if reading[1]] or readings
    label, chosen = readings[0]
    if not chosen:
        raise InputError(
            "no column looks like a score (ids and years are passed over); name one with "
            f"--score. {_columns(table)}"
        )
    if not given and (len(labels) > 1 or label.role == "prediction"):
        raise _which_label(table, labels, readings, ask_score=not named)
    if not named:
        _check_one_score(table, label, chosen, free)
    others = [
        column.name
        for column in free
        if column not in (label, *chosen) and column.is_numeric and not column.is_bookkeeping
    ]
    notes = [note for score in chosen for note in cautions.on_scores(label, score)]
    notes += [] if named else cautions.on_choice(label, chosen[0], free, options)
    return Choice(label.name, tuple(score.name for score in chosen), tuple(others), tuple(notes))


def _labels(free: list[Profile], named: list[Profile], pos_label: str | None) -> list[Profile]:
    """The columns that may be the label, of the likeliest kind that there is."""
    called = [c for c in free if c.role == "label" and c.classes]
    unnamed = [c for c in free if c.role is None and c.is_two_valued]
    if pos_label is not None:
        called, unnamed = (
            [c for c in columns if class_key(pos_label) in c.classes] or columns
            for columns in (called, unnamed)
        )
    if len(called) == 1 and unnamed:
        scores = [c for c in named or _scores(free, called[0]) if c not in unnamed]
        if not called[0].is_two_valued or _may_be_prediction(called[0], unnamed, scores):
            return called + unnamed
    return (
        called
        or unnamed
        or [c for c in free if c.role == "label"]
        or [c for c in free if c.role == "prediction" and c.is_two_valued]
        or [c for c in free if c.role is None and c.classes and not c.fractions][:FEW]
    )


def _may_be_prediction(label: Profile, rivals: list[Profile], scores: list[Profile]) -> bool:
    """Some tools call their prediction "Label". It follows the score, or the true classes."""
    uncut = [rival for rival in rivals if not any(is_cut_from(rival, score) for score in scores)]
    return may_name_prediction(label.name) and (
        any(is_cut_from(label, score) or is_confidence(label, score) for score in scores)
        or any(go_together(label, rival) for rival in uncut)
    )


def _scores(free: list[Profile], label: Profile) -> list[Profile]:
    """The columns that may be the score, of the likeliest kind that there is."""
    columns = [c for c in free if c is not label]
    called = [c for c in columns if c.role in ("score", "prediction")]
    graded = [c for c in called if not c.is_two_valued and (c.is_numeric or c.role == "score")]
    if graded:
        return [c for c in graded if c.is_numeric] or graded
    unnamed = [c for c in columns if c.role is None and c.is_numeric and not c.is_bookkeeping]
    if any(c.fractions for c in unnamed):  # which outdo ids and hard predictions
        fine = [c for c in unnamed if not (c.is_two_valued or c.may_be_id)]
        return [c for c in called if c.role == "score"] + fine
    hard = [c for c in called if c.is_numeric or c.role == "score"]
    return hard + [c for c in unnamed if not c.is_two_valued] or unnamed


def _of_positive_class(scores: list[Profile], label: Profile, options: Options) -> list[Profile]:
    """Of two probabilities that add up to 1, such as prob_0 and prob_1, the positive class's."""
    if len(scores) != 2 or options.lower_is_positive:
        return scores
    if any(abs(a + b - 1) > 0.011 for a, b in zip(scores[0].head, scores[1].head, strict=True)):
        return scores
    # Both names must fit: of p1 and p2, p1 is for the first class, which may be 0.
    sides = {is_for_positive(label, score, options.pos_label): score for score in scores}
    return [sides[True]] if sides.keys() == {True, False} else scores


def _which_label(
    table: Table,
    labels: list[Profile],
    readings: list[tuple[Profile, list[Profile]]],
    *,
    ask_score: bool,
) -> AmbiguousError:
    choices = []
    for label, scores in readings:
        flags = ["--label", table.typed(label.name)]
        each = [[*flags, "--score", table.typed(score.name)] for score in scores]
        choices += each if ask_score and len(each) > 1 else [flags]
    names = listed([label.name for label in labels])
    if len(labels) > 1:
        return AmbiguousError(f"{names} could each be the label", choices)
    return AmbiguousError(f"only {names} has two classes, but it may be a prediction", choices)


def _check_one_score(
    table: Table, label: Profile, scores: list[Profile], free: list[Profile]
) -> None:
    names = listed([score.name for score in scores])
    predictions = [c for c in free if c.role == "prediction" and c is not label]
    if len(scores) > 1:
        problem = f"{names} could each be the score"
        if len(label.classes) > 2 and not label.is_two_valued:
            problem += f" (for all {len(label.classes)} classes, use `aucref auc --multiclass ovr`)"
    elif scores[0].may_be_id:
        problem = f"only {names} could be the score, but it may be an id"
    elif (
        scores[0].role is None
        and predictions
        and not any(c.is_two_valued and is_cut_from(c, scores[0]) for c in predictions)
    ):  # then it may as well be an age, a loss or a time taken
        problem = f"{names} may be the score, but it does not give {quoted(predictions[0].name)}"
        scores = scores + [c for c in predictions if c.is_numeric]
    else:
        return
    raise AmbiguousError(problem, [["--score", table.typed(score.name)] for score in scores])


def _columns(table: Table) -> str:
    if len(table.columns) == 1:
        return f"The only column is {listed(list(table.columns))}; --delimiter may split it"
    return f"The columns are {listed(list(table.columns), 30)}"
