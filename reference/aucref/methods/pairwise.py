"""Pair counting: AUC = (wins + ties/2) / (P·N), over every positive–negative pair.

>>> area(Sample([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]))  # 4 wins and 2 ties in 6 pairs
Fraction(5, 6)
"""

from fractions import Fraction

from aucref.errors import InputError
from aucref.sample import Sample

MAX_PAIRS = 25_000_000


def area(sample: Sample) -> Fraction:
    pairs = int(sample.labels.sum()) * int((~sample.labels).sum())
    if pairs > MAX_PAIRS:
        raise InputError(
            f"pairwise would compare {pairs:,} pairs, past its limit of {MAX_PAIRS:,}; "
            "the methods trapezoid, ranks and vectorised give the same fraction at any size"
        )
    scores, labels, weights = sample.rows()
    positives = sum(weight * label for weight, label in zip(weights, labels, strict=True))
    negatives = sum(weights) - positives
    return Fraction(doubled_wins(scores, labels, weights), 2 * positives * negatives)


def doubled_wins(scores: list[int], labels: list[int], weights: list[int]) -> int:
    total = 0
    for i in range(0, len(scores)):
        if labels[i] == 1:
            for j in range(0, len(scores)):
                if labels[j] != 1:
                    if scores[i] > scores[j]:
                        total += 2 * weights[i] * weights[j]
                    elif scores[i] == scores[j]:
                        total += weights[i] * weights[j]
    return total
