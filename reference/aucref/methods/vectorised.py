"""In NumPy: sort each class, then find each positive's place among the negatives.

2U = Σ (negatives below it) + (negatives not above it), over the positives.

>>> area(Sample([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]))  # (2+2) + (1+2) + (1+2) = 10
Fraction(5, 6)
"""

from fractions import Fraction

import numpy as np

from aucref.sample import Sample

PIECE = 8_192


def area(sample: Sample) -> Fraction:
    positives, negatives = sample.scores[sample.labels], sample.scores[~sample.labels]
    if sample.weights is None:
        positives.sort()
        negatives.sort()
        doubled = sum(
            int(negatives.searchsorted(positives[start : start + PIECE], side).sum())
            for start in range(0, len(positives), PIECE)
            for side in ("left", "right")
        )
        return Fraction(doubled, 2 * len(positives) * len(negatives))
    weights = np.array(sample.whole_weights()[0], dtype=object)
    order = negatives.argsort()
    negatives = negatives[order]
    below = np.concatenate([[0], weights[~sample.labels][order].cumsum()])
    beaten = (
        below[negatives.searchsorted(positives)] + below[negatives.searchsorted(positives, "right")]
    )
    return Fraction(weights[sample.labels] @ beaten, 2 * weights[sample.labels].sum() * below[-1])
