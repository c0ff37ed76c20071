"""Counting the pairs of unweighted rows.

Sorted by score, with the negatives of each tie before its positives and positions counted from 0,

    2U = 2 · (Σ positions of the positives − P(P−1)/2) − Σ over the ties of P_tie · N_tie

>>> of_range(np.array([8, 7, 7, 7, 0]), np.array([1, 0, 1, 1, 0]) == 1)  # 2 · (2+3+4 − 3) − 2·1
Tally(positives=3, negatives=2, doubled_wins=10)
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aucref.methods.vectorised.keys import Keys, rough_order
from aucref.methods.vectorised.ranges import Tally


def of_few(scores: NDArray[Any], labels: NDArray[np.bool_]) -> Tally:
    positives, negatives = scores[labels], scores[~labels]
    if scores.dtype.char == "e":  # half floats have no arithmetic of their own on most processors
        positives, negatives = positives.astype(np.float32), negatives.astype(np.float32)
    positives.sort()
    negatives.sort()
    beaten = negatives.searchsorted(positives) + negatives.searchsorted(positives, "right")
    return Tally(len(positives), len(negatives), int(beaten.sum()))


def of_range(offsets: Keys, labels: NDArray[np.bool_]) -> Tally:
    positives = int(np.count_nonzero(labels))
    negatives = len(labels) - positives
    if not (positives and negatives and offsets.any()):
        return Tally(positives, negatives, positives * negatives)
    # With the label as its last bit, one integer is the whole row.
    rows = offsets.view(f"u{offsets.itemsize}") << 1
    rows |= labels
    rows = rows.take(rough_order(offsets, labels))
    for start in (0, 32):  # most rows are now near their place, and short sorts are the fastest
        rows[start:][: (len(rows) - start) // 64 * 64].reshape(-1, 64).sort()
    rows.sort(kind="stable")
    positions = (rows.astype(np.uint8) & 1).view(np.bool_).nonzero()[0]
    doubled = 2 * int(positions.sum()) - positives * (positives - 1)
    changes = rows[1:] ^ rows[:-1]
    if (changes == 1).any():  # only the label changes: negatives, then positives tied with them
        ends = (changes != 0).nonzero()[0]
        runs = np.diff(ends, prepend=-1, append=len(changes))
        ties = (changes[ends] == 1).nonzero()[0]
        doubled -= int(runs[ties] @ runs[ties + 1])
    return Tally(positives, negatives, doubled)
