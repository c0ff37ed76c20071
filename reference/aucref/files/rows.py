"""Which rows count, and what they hold. A row is left out only on request, and is counted."""

import re
from collections.abc import Collection, Hashable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aucref.errors import AmbiguousError, InputError, UndefinedError, option, quoted
from aucref.files.cells import decimal_marks, id_key, is_missing, is_number, number, own_mark
from aucref.files.classes import class_key, known_pair, missing_labels, spellings
from aucref.files.groups import Groups
from aucref.files.options import Options, counted, listed
from aucref.files.table import Coded, Table, encode
from aucref.sample import KNOWN_PAIRS


class Labels(NamedTuple):
    rows: NDArray[np.bool_]  # True where positive
    column: str | None  # None if the rows are counts
    positive: str


class GapError(InputError):
    """A cell is missing, and its row was not to be dropped."""


def conditions(table: Table, options: Options) -> dict[str, set[str]]:
    """The cells that `where` accepts in each column: 17 and 17.0 alike, or else Yes for yes."""
    accepted: dict[str, set[str]] = {}
    for condition in options.where:
        if "=" not in condition:
            raise InputError(f"{option('where')} takes COLUMN=VALUE, not {quoted(condition)}")
        whole = [name for name in table.columns if condition.startswith(f"{name}=")]
        asked = max(whole, key=len, default=condition.partition("=")[0])
        name, value = table.find(asked, "where"), condition[len(asked) + 1 :].strip()
        column, key = table.columns[name], id_key(value)
        found = {cell for cell in column.counts if id_key(cell) == key}
        if not found and (column.binary or not re.search(r"\.\d*[1-9]", value)):  # 1.10 is not 1.1
            meant = class_key(column.meant(value))
            found = {cell for cell in column.counts if class_key(cell) == meant}
        if not found:
            said, cells = f"{option('where')} {quoted(condition)}", listed(sorted(column.counts))
            raise InputError(f"{said} matches no row; there are {cells}")
        accepted.setdefault(name, set()).update(found)
    return accepted


class KeptRows:
    """The rows that pass `where` and have every cell that is needed."""

    def __init__(
        self, table: Table, options: Options, *, labels: Sequence[str], numbers: Sequence[str]
    ) -> None:
        self.table, self.options = table, options
        self.by, self.lower, complete = (
            list(dict.fromkeys(table.find(name, key) for name in getattr(options, key)))
            for key in ("by", "lower", "complete")
        )
        self.weight = options.weight and table.find(options.weight, "weight")
        self.cluster = options.cluster and table.find(options.cluster, "cluster")
        numbers = [*numbers, *filter(None, [self.weight])]
        for name in filter(None, [*labels, *numbers, *self.by, *complete, self.cluster]):
            if problem := table.columns[name].problem:
                raise InputError(problem)
        self.copies = 1  # of each kept row: a row of counts stands for positives and negatives
        self.kept = np.ones(table.size, dtype=np.bool_)
        for name, cells in conditions(table, options).items():
            self.kept &= self._holding(name, cells)
        self.filtered, self.totals = table.size - int(np.count_nonzero(self.kept)), 0
        gaps = {name: self._holding(name, [""]) for name in self.by}
        gaps |= {n: self._holding(n, missing_labels(table.columns[n].counts)) for n in labels}
        gaps |= {name: self._without_number(name) for name in numbers}
        gaps |= {name: self._without_id(name) for name in filter(None, [self.cluster])}
        self.gaps = {name: gap & self.kept for name, gap in gaps.items()}
        for name in complete:
            self.kept &= ~self._without_number(name)
        self._drop(gaps)
        self.size = int(np.count_nonzero(self.kept))
        if self.filtered == table.size:
            raise InputError(f"no rows are left: no row passes every {option('where')}")
        if not self.size:
            raise InputError("no rows are left: every row has a missing cell")

    def leave_out_totals(self, places: NDArray[np.intp]) -> None:
        self.kept[places] = False
        self.size, self.totals = self.size - len(places), self.totals + len(places)

    def place(self, index: int) -> int:
        """Where in the table one of the kept rows is."""
        return int(np.flatnonzero(self.kept)[index // self.copies])

    def error(self, index: int, problem: str) -> InputError:
        return self.table.error(self.place(index), problem)

    def take(self, array: NDArray[Any]) -> NDArray[Any]:
        kept = array if self.size == self.table.size else array[self.kept]
        return kept if self.copies == 1 else kept.repeat(self.copies)

    def cells(self, name: str) -> tuple[list[str], NDArray[Any]]:
        """The distinct cells of the kept rows, and each row's place among them."""
        texts, codes = self.table.columns[name].coded
        if self.size == self.table.size:
            return texts, self.take(codes)
        codes = self.take(codes)
        used = np.bincount(codes, minlength=len(texts)) > 0
        return list(compress(texts, used)), (used.cumsum() - 1)[codes]

    def ids(self, name: str) -> Coded:
        """As `cells`, but the spellings of one id are one."""
        texts, codes = self.cells(name)
        if (joined := "".join(texts)).isascii() and not re.search("[.,]0", joined):
            return texts, codes
        keys, places = encode(map(id_key, texts))
        return (keys, places[codes]) if len(keys) < len(texts) else (texts, codes)

    def labels(self, name: str, *, needs_both: bool = True) -> Labels:
        (texts, codes), column = self.cells(name), self.table.columns[name]
        counts = column.counts
        if self.size < self.table.size:
            counts = dict(zip(texts, np.bincount(codes).tolist(), strict=True))
        if len(classes := spellings(counts)) > 2:
            raise self._third_label(name, classes)
        pos_label = self.options.pos_label and column.meant(self.options.pos_label)
        positives = _positives(classes, name, pos_label)
        is_known = pos_label or any(class_key(texts[0]) in pair for pair in KNOWN_PAIRS)
        if len(positives) in (0, len(texts)) and (needs_both or not is_known):
            raise UndefinedError(
                f"the AUC is undefined with one class: every label in {quoted(name)} is "
                f"{quoted(texts[0])}"
            )
        return Labels(_among(texts, positives, codes), name, next(iter(positives), ""))

    def distinct(self, name: str, what: str) -> tuple[NDArray[Any], Any]:
        """The very numbers that the column stores or spells, and each row's place among them."""
        column = self.table.columns[name]
        if column.binary and column.numbers is not None:
            return self.take(column.numbers), slice(None)
        for index, cell in column.unusual:
            try:
                number(cell if self.kept[index] else "0", what, decimal=own_mark(cell))
            except InputError as error:
                raise self._no_number(index, error.problem, name, what) from None
        texts, codes = self.cells(name)
        # 1.200 is more likely to be a count of 1,200 than one of 1.2, whatever stands beside it.
        is_count = what == "count"
        may_group = self.table.grouping_points or is_count
        mark = self.options.decimal or decimal_marks(texts + ["1"] * is_count, may_group)
        if len(mark) > 1:
            code = next(at for at, text in enumerate(texts) if "," in text or "." in text)
            problem = f"the mark in {quoted(texts[code])} may be for decimals or for thousands"
            where = self.table.place(self.place(int((codes == code).argmax())))
            raise AmbiguousError(f"{where}: {problem}", [{"decimal": "."}, {"decimal": ","}])
        values, problems = np.empty(len(texts), dtype=object), {}
        for code, text in enumerate(texts):
            try:
                values[code] = number(text, what, decimal=mark)
            except InputError as error:
                problems[code] = error.problem
        if problems:
            index = int(np.isin(codes, list(problems)).argmax())
            raise self._no_number(self.place(index), problems[codes[index]], name, what)
        return values, codes

    def exact(self, name: str, what: str) -> NDArray[Any]:
        values, codes = self.distinct(name, what)
        exact: NDArray[Any] = values[codes]
        return exact

    @cached_property
    def groups(self) -> Groups:
        return Groups({name: self.ids(name) for name in self.by})

    @cached_property
    def clusters(self) -> NDArray[Any] | None:
        """A whole number for each row, the same for rows with the same id in `cluster`."""
        return self.ids(self.cluster)[1] if self.cluster else None

    def _third_label(self, name: str, classes: dict[Hashable, list[str]]) -> InputError:
        texts, codes = self.cells(name)
        pair = known_pair(classes) or tuple(classes)[:2]
        index = int(_among(texts, classes[pair[0]] + classes[pair[1]], codes).argmin())
        if texts[codes[index]] == name:
            return self.error(index, "the header comes again; keep only the first")
        return self.error(
            index,
            f"{quoted(texts[codes[index]])} is a third label in {quoted(name)}, beside "
            f"{listed([classes[key][0] for key in pair])}. A binary AUC needs two classes; "
            f"for more, see {option('multiclass')}",
        )

    def _no_number(self, place: int, problem: str, name: str, what: str) -> InputError:
        is_text = what == "score" and not any(map(is_number, self.table.columns[name].head))
        advice = f"; if it holds grades, list them with {option('order')}, lowest score first"
        return self.table.error(place, f"{problem} (column {quoted(name)}){advice * is_text}")

    def _without_id(self, name: str) -> NDArray[np.bool_]:
        return self._holding(name, list(filter(is_missing, self.table.columns[name].coded[0])))

    def _without_number(self, name: str) -> NDArray[np.bool_]:
        column = self.table.columns[name]
        named = list(filter(is_missing, self.options.grades or column.order))  # such as "none"
        return column.gaps & ~self._holding(name, named) if named else column.gaps

    def _holding(self, name: str, cells: Collection[str]) -> NDArray[np.bool_]:
        texts, codes = self.table.columns[name].coded
        return _among(texts, cells, codes)

    def _drop(self, gaps: dict[str, NDArray[np.bool_]]) -> None:
        incomplete = np.logical_or.reduce(list(gaps.values())) & self.kept
        if incomplete.any() and not self.options.drop_missing:
            index = int(incomplete.argmax())
            name = next(name for name, gap in gaps.items() if gap[index])
            raise missing_cell(self.table.place(index), name, int(incomplete.sum()))
        self.kept &= ~incomplete


def _positives(classes: dict[Hashable, list[str]], name: str, pos_label: str | None) -> list[str]:
    """The cells that mean positive, of at most two classes. The direction is never guessed."""
    found = sorted(cells[0] for cells in classes.values())
    if pos_label is None:
        known = [pair[1] for pair in KNOWN_PAIRS if classes.keys() <= set(pair)]
        if not known and len(found) == 2:
            problem = f"the labels in {quoted(name)} are {listed(found)}: say which is positive"
            raise AmbiguousError(problem, [{"pos_label": cell} for cell in found])
        return classes.get(known[0], []) if known else []
    cells = classes.get(class_key(pos_label), [])
    if not cells and len(found) == 2:
        said = f"{option('pos_label')} is {quoted(pos_label)}"
        raise InputError(f"{said}, but the labels are {listed(found)}")
    are_twins = len(pos_label) == 1 and sorted(cells) == [pos_label.upper(), pos_label.lower()]
    return [pos_label] if are_twins and len(found) == 1 else cells  # "A" and "a" may be two classes


def missing_cell(place: str, name: str, rows: int) -> GapError:
    return GapError(
        f"{place}: the cell in {quoted(name)} is missing (empty, NA or NaN); "
        f"{option('drop_missing', True)} leaves out the {counted(rows, 'row')} with such a cell"
    )


def _among(texts: list[str], cells: Collection[str], codes: NDArray[Any]) -> NDArray[np.bool_]:
    """True for the rows whose text is one of `cells`."""
    wanted = set(cells)
    places = [at for at, text in enumerate(texts) if text in wanted]
    rows: NDArray[np.bool_] = np.isin(codes, places, kind="sort")  # for a few, plain comparisons
    return rows
