"""Dealing rows into ranges of scores, until each range is small enough to count by itself.

The rows are copied once, in pieces. Dealing puts each piece in order of range, in place, so a
range is a short stretch of every piece. A range that is still too large is dealt in its turn.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aucref.methods.vectorised.keys import keys_of
from aucref.methods.vectorised.ranges import Tally, joined
from aucref.methods.vectorised.threads import each, thread_count

Rows = list[NDArray[Any]]  # keys, labels and perhaps weights
Count = Callable[..., Tally]

MAX_RANGES = 256  # so that a range's number is one byte, which NumPy sorts by counting
MAX_CELL_BITS = 20


def by_ranges(count: Count, scores: NDArray[Any], others: Rows, piece: int) -> Tally:
    """Joins `count(offsets, *others)` of ranges that have at most `piece` rows each.

    The offsets stand for the scores: they start at 0, and leave their top bit free.
    """
    if scores.dtype == object or scores.itemsize > 8:
        scores = np.unique(scores, return_inverse=True)[1]  # their ranks
    key_type = keys_of(scores[:1]).dtype
    copies = [np.empty(len(scores), key_type), *(np.empty_like(column) for column in others)]

    def copied(start: int) -> Rows:
        rows = slice(start, start + piece)
        columns = [keys_of(scores[rows]), *(column[rows] for column in others)]
        for copy, values in zip(copies, columns, strict=True):
            copy[rows] = values
        return [copy[rows] for copy in copies]

    pieces = each(copied, range(0, len(scores), piece), thread_count(len(scores)))
    return _tally(count, pieces, piece)


def _tally(count: Count, pieces: list[Rows], piece: int) -> Tally:
    size = sum(len(rows[0]) for rows in pieces)
    threads = thread_count(size)
    if len(pieces) > 1 and size <= max(piece, len(pieces) * piece // 16):
        # Scraps are slow to work on. They are a small share of the rows, so cheap to copy.
        whole = [np.concatenate(column) for column in zip(*pieces, strict=True)]
        pieces = [[column[at : at + piece] for column in whole] for at in range(0, size, piece)]
    ends = each(lambda rows: (int(rows[0].min()), int(rows[0].max())), pieces, threads)
    lowest, highest = min(low for low, _ in ends), max(high for _, high in ends)

    def counted(rows: Rows) -> Tally:
        return count(rows[0] - lowest, *rows[1:])

    if size <= piece and highest - lowest <= np.iinfo(pieces[0][0].dtype).max:
        return counted(pieces[0])
    if lowest == highest:
        return joined(each(counted, pieces, threads)).as_tie()

    # A key's leading bits are its cell, and a table gives each cell's range.
    shift = max((highest - lowest).bit_length() - min(size.bit_length(), MAX_CELL_BITS), 0)
    first = lowest >> shift
    wanted = min(2 * size // piece + 2, MAX_RANGES - 1)
    step = size // (64 * wanted) + 1
    drawn = (np.concatenate([rows[0][::step] for rows in pieces]) >> shift) - first
    table = _table(np.sort(drawn), wanted, cells=(highest >> shift) - first + 1)

    def deal(rows: Rows) -> list[int]:
        cells = rows[0] >> shift
        cells -= first
        numbers = table.take(cells)
        order = numbers.argsort(kind="stable")
        for column in rows:
            column[:] = column.take(order)
        firsts = numbers.searchsorted(np.arange(wanted + 1, dtype=np.uint8), sorter=order)
        return [*firsts.tolist(), len(order)]

    starts = each(deal, pieces, threads)

    def of_range(number: int) -> Tally:
        stretches = [
            [column[at[number] : at[number + 1]] for column in rows]
            for rows, at in zip(pieces, starts, strict=True)
            if at[number] < at[number + 1]
        ]
        return _tally(count, stretches, piece) if stretches else Tally(0, 0, 0)

    return joined(each(of_range, range(wanted + 1), threads))


def _table(drawn: NDArray[Any], wanted: int, cells: int) -> NDArray[np.uint8]:
    """The range of each cell, cutting at the quantiles of a sorted sample of the rows' cells."""
    cuts = drawn[np.arange(1, wanted) * len(drawn) // wanted]
    cuts[1:] += cuts[1:] == cuts[:-1]  # a crowded cell is a range by itself
    # One more cut, in the middle, makes every range narrower however unlucky the sample.
    edges = np.sort([0, *cuts.tolist(), cells // 2, cells])
    return np.arange(wanted + 1, dtype=np.uint8).repeat(np.diff(edges))
