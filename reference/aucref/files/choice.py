"""Which column is the label and which the score: chosen only where one reading is possible."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from aucref.errors import InputError, quoted
from aucref.files.cells import is_missing, is_number, number, own_mark
from aucref.files.classes import class_key, missing_labels, spellings
from aucref.files.names import role, words
from aucref.files.options import AmbiguousError, Options, listed
from aucref.files.table import Column, Table
from aucref.labels import KNOWN_PAIRS

FEW = 20  # a column with more distinct values than this holds no binary labels


@dataclass(frozen=True)
class Choice:
    label: str
    scores: tuple[str, ...]
    other_scores: tuple[str, ...]
    notes: tuple[str, ...]


class Profile:
    """What a column is called, and what it seems to hold."""

    def __init__(self, name: str, column: Column) -> None:
        self.name, self.column, self.role = name, column, role(name)

    @cached_property
    def counts(self) -> dict[str, int]:
        """The cells that are present. Sorted rows hide a class from the head, so look further."""
        counts: dict[str, int] = Counter(self.column.head)
        if len(counts) <= FEW:
            counts = self.column.counts
        missing = missing_labels(counts) if len(counts) <= FEW else set(filter(is_missing, counts))
        return {cell: count for cell, count in counts.items() if cell not in missing}

    @cached_property
    def classes(self) -> dict[Hashable, list[str]]:
        return spellings(self.counts) if len(self.counts) <= FEW else {}

    @cached_property
    def head(self) -> list[float]:
        """Roughly, which is enough to recognise a column. NaN where there is no number."""
        return [_roughly(cell) for cell in self.column.head]

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers: a slip in a score column must be reported, not change the choice."""
        numbers = sum(count for cell, count in self.counts.items() if is_number(cell))
        return 2 * numbers >= sum(self.counts.values()) > 0

    @property
    def has_fractions(self) -> bool:
        return any(0 < _roughly(cells[0]) % 1 < 1 for cells in self.classes.values())

    @property
    def is_two_valued(self) -> bool:
        """Two classes, perhaps with a few slips."""
        if self.has_fractions:
            return False
        sizes = {key: sum(map(self.counts.__getitem__, c)) for key, c in self.classes.items()}
        rows = sum(sizes.values())
        return len(sizes) == 2 or any(
            rows - sizes[negative] - sizes[positive] <= max(rows > 4, rows // 50)
            for negative, positive in KNOWN_PAIRS
            if negative in sizes and positive in sizes
        )

    @property
    def is_bookkeeping(self) -> bool:
        """An id or a year, by its name or because it counts up or holds nothing but years."""
        if self.role is not None:
            return self.role in ("bookkeeping", "weight")
        values = self.head
        if len(self.classes) == 2 or not all(value % 1 == 0 for value in values):
            return False
        return (
            all(later - earlier == 1 for earlier, later in pairwise(sorted(values)))
            or all(1900 <= value <= 2100 for value in values)
            or (min(values) >= 10_000 and len(set(values)) == len(values))
        )


def profiles(table: Table, taken: Sequence[str | None]) -> list[Profile]:
    return [Profile(name, column) for name, column in table.columns.items() if name not in taken]


def choose(table: Table, options: Options, taken: Sequence[str | None]) -> Choice:
    """`taken` are the columns that other flags use."""
    if len(options.labels) > 1:
        raise InputError("give --label once; several are for `aucref auc --multiclass ovr`")
    given = [table.find(name, "--label") for name in options.labels]
    scores = [table.find(name, "--score") for name in options.scores]
    if set(given) & set(scores):
        raise InputError(f"{quoted(given[0])} cannot be both the label and a score")
    free = profiles(table, [*taken, *given, *scores])
    named = [Profile(name, table.columns[name]) for name in scores]
    labels = [Profile(name, table.columns[name]) for name in given] or _labels(free, named)
    if not labels:
        raise InputError(
            f"no column holds two classes; name the label with --label. {_columns(table)}"
        )
    readings = [
        (label, named or _of_positive_class(_scores(free, label), label, options))
        for label in labels
    ]
    label, chosen = readings[0]
    if not chosen:
        raise InputError(
            f"no column looks like a score (ids and years are passed over); name it with --score. "
            f"{_columns(table)}"
        )
    unsure = not given and (len(labels) > 1 or label.role in ("prediction", "score"))
    if len(chosen) > 2 and len(label.classes) > 2 and not (named or unsure or options.where):
        raise InputError(
            f"{quoted(label.name)} has {len(label.classes)} classes, {listed(list(label.counts))}, "
            "and a binary AUC needs two; for more, use `aucref auc --multiclass ovr`"
        )
    if unsure or (len(chosen) > 1 and not named):
        raise _ambiguous(table, readings, ask_label=unsure, ask_score=not named)
    others = [
        column.name
        for column in free
        if column not in (label, *chosen) and column.is_numeric and not column.is_bookkeeping
    ]
    notes = [] if named else _notes(chosen[0], free, options)
    return Choice(label.name, tuple(score.name for score in chosen), tuple(others), tuple(notes))


def _labels(free: list[Profile], named: list[Profile]) -> list[Profile]:
    """The columns that may be the label, of the likeliest kind that there is."""
    called = [c for c in free if c.role == "label" and c.classes and not c.has_fractions]
    unnamed = [c for c in free if c.role is None and c.is_two_valued]
    if len(called) == 1 and unnamed:
        # Some tools call their prediction "Label". It gives itself away by following the score.
        scores = named or _scores(free, called[0])
        if any(_is_cut_from(called[0], score) for score in scores if score not in unnamed):
            return called + unnamed
    return (
        called
        or unnamed
        or [c for c in free if c.role == "label"]
        or [c for c in free if c.role == "prediction" and c.is_two_valued]
        or [c for c in free if c.role is None and c.classes and not c.has_fractions][:FEW]
    )


def _scores(free: list[Profile], label: Profile) -> list[Profile]:
    """The columns that may be the score, of the likeliest kind that there is."""
    columns = [c for c in free if c is not label and c.role != "label"]
    called = [c for c in columns if c.role in ("score", "prediction")]
    graded = [c for c in called if not c.is_two_valued and (c.is_numeric or c.role == "score")]
    if graded:
        return [c for c in graded if c.is_numeric] or graded
    unnamed = [c for c in columns if c.role is None and c.is_numeric and not c.is_bookkeeping]
    return (
        [c for c in called if c.role == "score"] + [c for c in unnamed if not c.is_two_valued]
        or [c for c in called if c.is_numeric]
        or unnamed
    )


def _of_positive_class(scores: list[Profile], label: Profile, options: Options) -> list[Profile]:
    """Of two probabilities that add up to 1, such as prob_0 and prob_1, the positive class's."""
    if len(scores) != 2 or options.lower_is_positive:
        return scores
    if any(abs(a + b - 1) > 0.011 for a, b in zip(scores[0].head, scores[1].head, strict=True)):
        return scores
    known = [pair[1] for pair in KNOWN_PAIRS if label.classes.keys() == set(pair)]
    wanted = [class_key(options.pos_label)] if options.pos_label else [*known, "pos", "positive"]
    matching = [c for c in scores if any(class_key(word) in wanted for word in words(c.name)[-1:])]
    return matching if len(matching) == 1 else scores


def _is_cut_from(label: Profile, score: Profile) -> bool:
    """Whether a threshold on the score gives this column."""
    by_class: dict[Hashable, list[float]] = {}
    for cell, value in zip(label.column.head, score.head, strict=True):
        if cell in label.counts and not math.isnan(value):
            by_class.setdefault(class_key(cell), []).append(value)
    ranges = sorted((min(values), max(values)) for values in by_class.values())
    return len(ranges) == 2 and ranges[0][1] <= ranges[1][0]


def _notes(score: Profile, free: list[Profile], options: Options) -> list[str]:
    notes = []
    if score.is_two_valued:
        notes.append(
            f"{quoted(score.name)} holds only two values. If they are hard predictions, this is "
            "the balanced accuracy, not the model's AUC."
        )
    weights = [c.name for c in free if c.role == "weight" and c.is_numeric]
    if weights and options.weight is None:
        notes.append(f"Every row counts once. To weight by {quoted(weights[0])}, give --weight.")
    return notes


def _ambiguous(
    table: Table, readings: list[tuple[Profile, list[Profile]]], *, ask_label: bool, ask_score: bool
) -> AmbiguousError:
    choices = []
    for label, scores in readings[:FEW]:
        flags = ["--label", table.typed(label.name)] if ask_label else []
        each = [["--score", table.typed(score.name)] for score in scores[:FEW]]
        choices += [flags + one for one in each] if ask_score and len(each) > 1 else [flags]
    labels, scores = [label.name for label, _ in readings], readings[0][1]
    if not ask_label:
        problem = f"{listed([score.name for score in scores])} could each be the score"
    elif len(labels) > 1:
        problem = f"{listed(labels)} could each be the label"
    else:
        problem = f"{listed(labels)} is named like a prediction, and no other column fits a label"
    return AmbiguousError(problem, choices)


def _columns(table: Table) -> str:
    if len(table.columns) == 1:
        return f"The only column is {listed(list(table.columns))}; --delimiter may split it"
    return f"The columns are {listed(list(table.columns), 30)}"


def _roughly(cell: str) -> float:
    try:
        return float(number(cell, decimal=own_mark(cell)))
    except (InputError, OverflowError):
        return math.nan
