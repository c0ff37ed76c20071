"""Where the data begin, in rows that may have a title above the header, or no header at all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from aucref.errors import InputError, quoted
from aucref.files.cells import is_missing, is_number
from aucref.files.names import curve_column, role
from aucref.files.options import AmbiguousError, counted
from aucref.files.table import Table, TextColumn, column_names

Record = tuple[int, list[str]]  # a row's line, and its trimmed cells, of which some are not empty

TOP_ROWS = 200
CLASS_WORDS = frozenset(["true", "false", "yes", "no", "positive", "negative"])


@dataclass(frozen=True)
class Header:
    names: list[str]
    start: int  # how many records come before the data
    notes: tuple[str, ...]


def table_from(records: Iterable[Record], has_header: bool | None, unit: str = "line") -> Table:
    records = iter(records)
    top = list(islice(records, TOP_ROWS))
    header = find_header(top, has_header, unit)
    width = len(header.names)
    lines, cells = [], []
    for line, row in chain(top[header.start :], records):
        if len(row) < width or any(row[width:]):
            raise InputError(
                f"{unit} {line} has {counted(len(row), 'cell')}, but the table has "
                f"{counted(width, 'column')}: {quoted(' | '.join(row))}"
            )
        lines.append(line)
        cells += row[:width]
    columns = {name: TextColumn(cells[at::width]) for at, name in enumerate(header.names)}
    return Table({**columns}, len(lines), lambda index: f"{unit} {lines[index]}", header.notes)


def find_header(top: Sequence[Record], has_header: bool | None, unit: str = "line") -> Header:
    """The header is the likeliest of the rows above the first that looks like data."""
    if not top:
        raise InputError("there are no rows")
    rows = [row for _, row in top]
    body = rows[len(rows) // 2 :]
    length = Counter(map(len, body)).most_common(1)[0][0]
    body = [row for row in body if len(row) == length]
    valued = [at for at in range(length) if _holds_values([row[at] for row in body])]
    first = next((at for at, row in enumerate(rows) if _is_data(row, valued)), len(rows))
    if has_header is None and first == 0 and _counts_up(rows[0]):
        if rows[0][0]:
            raise _unclear(top[0], unit)
        has_header = True  # pandas' index, and its numbers for columns without names
    # A title fills fewer cells than a header, which may leave out only the index.
    width = max(map(_filled, body))
    least = min(sum(map(bool, row)) for row in body)
    above = [at for at in range(first) if sum(map(bool, rows[at])) >= max(least - 1, min(2, least))]
    if has_header is False or not (above or has_header):
        start = min([first, *above])
        names = [f"column{at + 1}" for at in range(width)]
        note = "There is no header, so the columns are named by their position."
        return Header(names, start, (*_skipped(top[:start], unit), note))
    at = max(above, key=lambda at: (_known_names(rows[at]), at), default=first % len(rows))
    if not (has_header or _known_names(rows[at])) and any(map(is_value, rows[at])):
        raise _unclear(top[at], unit)
    names = column_names(_aligned(rows[at], rows[at + 1 :]))
    return Header(names, at + 1, _skipped(top[:at], unit))


def _aligned(header: list[str], body: list[list[str]]) -> list[str]:
    """One header cell for each column of the body."""
    width = Counter(map(_filled, body)).most_common(1)[0][0] if body else 0
    if header[0] == "#" and _filled(header) > width:  # as NumPy's savetxt writes it
        header = header[1:]
    header = [header[0].removeprefix("# "), *header[1:]]
    firsts = [row[0] for row in body]
    if len(header) == width - 1 and len(set(firsts)) == len(firsts):  # R's row names
        scores = any(is_number(cell) and not cell.isdigit() for cell in firsts)
        return header if scores else ["", *header]
    return header[: max(_filled(header), *map(_filled, body), 0)]


def _filled(row: list[str]) -> int:
    """The row's length, less the empty cells that trailing delimiters make."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1]), 0)


def is_value(cell: str) -> bool:
    return is_number(cell) or cell.lower() in CLASS_WORDS


def _holds_values(cells: list[str]) -> bool:
    return 2 * sum(map(is_value, cells)) > sum(not is_missing(cell) for cell in cells)


def _is_data(row: list[str], valued: list[int]) -> bool:
    cells = [row[at] for at in valued if at < len(row) and not is_missing(row[at])]
    return bool(cells) and all(map(is_value, cells))


def _counts_up(row: list[str]) -> bool:
    cells = row if row[0] else row[1:]
    return len(cells) > 1 and cells == [str(at) for at in range(len(cells))]


def _known_names(row: list[str]) -> int:
    """How many cells are names that we know. A sentence that holds one does not count."""
    return sum(bool(role(cell) or curve_column(cell)) for cell in row if cell.count(" ") < 3)


def _skipped(records: Sequence[Record], unit: str) -> tuple[str, ...]:
    if not records:
        return ()
    (first, cells), (last, _) = records[0], records[-1]
    span = f"{unit} {first}" if first == last else f"{unit}s {first} to {last}"
    return (f"Skipped {span} as a title: {quoted(' '.join(filter(None, cells)))}.",)


def _unclear(record: Record, unit: str) -> AmbiguousError:
    line, row = record
    problem = f"{unit} {line}, {quoted(' | '.join(row))}, could be a header or a row of data"
    return AmbiguousError(problem, [["--header"], ["--no-header"]])
