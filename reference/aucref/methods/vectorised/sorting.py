"""Two sorts for a range's keys. They give the same array, and the processor decides which is used.

NumPy's usual sort is the faster on a Xeon, but five times slower on AMD's Zen 4, and NumPy does
not say which processor it is on. So the two are timed, once in a process, for some milliseconds.

>>> [sort(np.array([19, 16, 17, 2], "u4")).tolist() for sort in SORTS]
[[2, 16, 17, 19], [2, 16, 17, 19]]
"""

from collections.abc import Callable
from functools import cache
from time import perf_counter

import numpy as np

from aucref.methods.vectorised.keys import Keys, rough_order

Sort = Callable[[Keys], Keys]


def by_counting(keys: Keys) -> Keys:
    keys = keys.take(rough_order(keys))
    for start in (0, 32):  # most keys are now near their place, and short sorts are the fastest
        keys[start:][: (len(keys) - start) // 64 * 64].reshape(-1, 64).sort()
    keys.sort(kind="stable")
    return keys


SORTS: tuple[Sort, ...] = (np.sort, by_counting)


@cache
def fastest_sort() -> Sort:
    # Powers that wrap around are as good as random keys, and spare the import of np.random.
    scrambled = (np.arange(1, 2**16, 2, dtype=np.uint64) ** 31 >> 20).view(np.uint64)

    def seconds(sort: Sort) -> float:
        start = perf_counter()
        sort(scrambled)
        return perf_counter() - start

    return min(SORTS * 3, key=seconds)
