"""Which column holds the classes, and which the scores of each.

The column of the class "cat" may be called cat, p_cat, "Prob Cat" or cat_score, so long as the
other classes' columns follow the same pattern.
"""

import re
from dataclasses import dataclass
from itertools import chain

from aucref.errors import InputError, UndefinedError, quoted
from aucref.files.names import role, words
from aucref.files.options import AmbiguousError, listed
from aucref.files.profiles import Profile
from aucref.files.table import Table

MAX_CLASSES = 2_000


@dataclass(frozen=True)
class Family:
    """Columns by class, whose names are the class between one prefix and one suffix."""

    prefix: str
    suffix: str
    columns: dict[str, str]


def class_label(table: Table, free: list[Profile], names: list[str]) -> str:
    """The column called a label, or else the one whose values the score columns are named for."""
    coarse = [c for c in free if not c.fractions]
    chosen = [c.name for c in coarse if c.role == "label"] or [
        column.name
        for column in coarse
        if column.role is None
        and any(
            len(family.columns) == len(values)
            for values in [list(column.counts)]
            for family in _families(values, [name for name in names if name != column.name])
        )
    ]
    if len(chosen) > 1:
        choices = [["--label", table.typed(name)] for name in chosen]
        problem = f"{listed(chosen)} could each be the label, or be one label for each class"
        raise AmbiguousError(problem, [list(chain(*choices)), *choices])
    if not chosen:
        raise InputError(
            "no column holds the classes that the score columns are named after; give --label, "
            "once for each class if a row can be in several"
        )
    return chosen[0]


def multilabel_columns(table: Table, labels: list[str], names: list[str], given: bool) -> list[str]:
    """Matched by what differs between the labels' names, or else in the order given."""
    split = [words(label) for label in labels]
    common = set(split[0]).intersection(*split)
    stems = [" ".join(word for word in name if word not in common) for name in split]
    matches = any(len(family.columns) == len(stems) for family in _families(stems, names))
    if matches and not (given and len(names) != len(labels)):
        columns = columns_of(table, stems, names).columns
        return [columns[stem] for stem in stems]
    if not given or len(names) != len(labels):
        raise InputError(f"give one --score for each --label, in the order {listed(labels)}")
    return names


def columns_of(table: Table, classes: list[str], names: list[str]) -> Family:
    families = _families(classes, names)
    whole = [family for family in families if len(family.columns) == len(classes)]
    if len(classes) < 2:
        raise UndefinedError(f"the AUC is undefined with one class: {listed(classes)}")
    if not whole:
        best = max((family.columns for family in families), key=len, default={})
        unscored = [name for name in classes if name not in best]
        raise InputError(
            f"no column of scores is named after the class {listed(unscored)}; "
            f"the columns of numbers are {listed(names, 30) or 'none'}"
        )
    if len(whole) > 1:
        choices = [
            [flag for name in family.columns.values() for flag in ("--score", table.typed(name))]
            for family in whole
        ]
        raise AmbiguousError("several sets of columns are named after the classes", choices)
    return whole[0]


def _families(classes: list[str], names: list[str]) -> list[Family]:
    """Every pattern in which some of the classes have a column."""
    if len(classes) > MAX_CLASSES:
        raise InputError(f"there are {len(classes):,} classes, past the limit of {MAX_CLASSES:,}")
    stems = [(_spelling(re.sub(r"^(-?\d+)[.,]0+$", r"\1", name)), name) for name in classes]
    families: dict[tuple[str, str], Family] = {}
    for column in names:
        text = _spelling(column)
        for stem, name in stems:
            for at in {text.find(stem), text.rfind(stem)} if stem and stem in text else ():
                ends = text[:at], text[at + len(stem) :]
                families.setdefault(ends, Family(*ends, {})).columns[name] = column
    return list(families.values())


def check_none_absent(family: Family, given: list[str], graded: list[str]) -> None:
    """A column in the same pattern is for a class too, and averaging without it would mislead."""
    pattern = re.compile(f"{re.escape(family.prefix)}.+{re.escape(family.suffix)}")
    for name in given or [name for name in graded if pattern.fullmatch(_spelling(name))]:
        if name not in family.columns.values() and (given or role(name) != "weight"):
            raise UndefinedError(
                f"the class of the column {quoted(name)} has no rows, so its AUC is undefined; "
                "to leave it out, name the other columns with --score"
            )


def _spelling(name: str) -> str:
    return re.sub(r"[\s_.-]+", " ", name.casefold())
