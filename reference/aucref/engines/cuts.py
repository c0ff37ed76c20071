"""Where to cut the scores into ranges of bounded size, judging by a random sample of them.

No cut can split a tie, so a crowded score is marked, to be counted apart: it needs only P and N.

>>> [(cut.score, cut.crowded) for cut in cuts([1, 2, 3, 4, 5, 5, 5, 5, 6], per_range=3)]
[(4, False), (5, True)]

The cuts decide only how the work is shared. The result is the same wherever they fall.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Cut:
    """A range begins at `score`. If that is crowded, its rows are over and above the bound."""

    score: Any
    crowded: bool


def cuts(drawn: Iterable[Any], per_range: int) -> list[Cut]:
    """Ascending cuts that leave at most `per_range` of the drawn Python numbers in a range."""
    found, size = [], 0
    for score, count in sorted(Counter(drawn).items()):
        crowded = count > max(per_range // 2, 1)
        if crowded or size + count > per_range:
            found.append(Cut(score, crowded))
            size = 0
        size += 0 if crowded else count
    return found
