"""Spreadsheets. A number means the shortest decimal that gives it, which is what was typed."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from aucref.errors import InputError, quoted
from aucref.files.header import TOP_ROWS, Record, is_value, table_from
from aucref.files.options import AmbiguousError, Options, listed
from aucref.files.table import Table

MAX_CELLS = 100_000_000  # the reader holds a sheet's whole rectangle, empty cells included


def read_workbook(path: Path, options: Options, *, most_bytes: int) -> Table:
    try:
        _check_size(path, most_bytes)
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheet = _sheet(book, options.sheet)
        table = table_from(_records(sheet), options.header, "row")
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"the file is no workbook that can be read ({error}); if it is a zip archive, unpack it"
        ) from None
    if len(book.sheet_names) == 1:
        return table
    return replace(table, notes=(f"Read the sheet {quoted(sheet.name)}.", *table.notes))


def _check_size(path: Path, most_bytes: int) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > most_bytes:
            raise InputError(f"the workbook expands past the limit of {most_bytes:,} bytes")
        for name in filter(re.compile(r"xl/worksheets/[^/]+").fullmatch, archive.namelist()):
            with archive.open(name) as sheet:
                corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', sheet.read(4_000))
            if corner:
                width = sum(26**at * (letter - 64) for at, letter in enumerate(corner[1][::-1]))
                if width * int(corner[2]) > MAX_CELLS:
                    raise InputError(
                        f"a sheet reaches cell {(corner[1] + corner[2]).decode()}, past the limit "
                        f"of {MAX_CELLS:,} cells"
                    )


def _sheet(book: CalamineWorkbook, asked: str | None) -> CalamineSheet:
    """The sheet asked for, or the only one that holds numbers."""
    names = book.sheet_names
    if asked is not None:
        numbers = {str(at): name for at, name in enumerate(names, 1)}
        known = numbers | {name.casefold(): name for name in names}
        if asked.casefold() not in known:
            raise InputError(f"--sheet {quoted(asked)} is no sheet; they are {listed(names)}")
        return book.get_sheet_by_name(known[asked.casefold()])
    sheets = [book.get_sheet_by_name(name) for name in names]
    if not sheets:
        raise InputError("the workbook has no sheets")
    filled = [sheet for sheet in sheets if _holds_data(sheet)]
    if len(filled) > 1:
        problem = f"the sheets {listed([sheet.name for sheet in filled])} each hold data"
        raise AmbiguousError(problem, [["--sheet", sheet.name] for sheet in filled])
    return (filled or sheets)[0]


def _holds_data(sheet: CalamineSheet) -> bool:
    rows = (row for _, row in _records(sheet, TOP_ROWS))
    return any(sum(map(bool, row)) > 1 and any(map(is_value, row)) for row in rows)


def _records(sheet: CalamineSheet, most: int | None = None) -> Iterator[Record]:
    top, left = sheet.start or (0, 0)
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(nrows=most)]
    # A merged cell holds for each row that it spans, as pandas saves an index. It is not spread
    # sideways or into empty rows, where it would turn a title into a header or repeat a row.
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        spanned, at = rows[first - top : last - top + 1], column - left
        if first >= top and spanned and 0 <= at < len(spanned[0]):
            for row in filter(any, spanned[1:]):
                row[at] = spanned[0][at]
    return ((line, row) for line, row in enumerate(rows, top + 1) if any(row))


def _text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()
