"""Scores as integers in the same order, and with the same ties.

>>> keys_of(np.array([-1e-323, -0.0, 0.0, 5e-324])).tolist()
[-2, 0, 0, 1]
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.integer[Any]]


def keys_of(scores: NDArray[Any]) -> Keys:
    """A new array of int32 or int64, for scores of any NumPy dtype up to 64 bits."""
    kind, size = scores.dtype.kind, max(scores.itemsize, 4)
    keys: Keys = scores.astype(f"{kind}{size}").view(f"i{size}")
    top_bit = -(2 ** (8 * size - 1))
    if kind == "u":
        keys ^= top_bit
    elif kind == "f" and keys.min() < 0:
        # A float is a sign and a magnitude, and the magnitude's bits are in order as they are.
        signs = keys >> (8 * size - 1)  # −1 or 0
        keys &= ~top_bit
        keys ^= signs
        keys -= signs
    return keys


def rough_order(offsets: Keys, labels: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The order by leading bits and then by label, of keys less the lowest of them.

    NumPy sorts 16-bit integers by counting, and what that leaves is so nearly in order that its
    stable sort is quick to finish. The two are about as fast as its usual sort at its best, and
    five times faster on AMD's Zen 4.
    """
    shift = max(int(offsets.max()).bit_length() - 15, 0)
    leading = (offsets >> shift).astype(np.uint16)
    leading <<= 1
    leading |= labels
    return leading.argsort(kind="stable")
