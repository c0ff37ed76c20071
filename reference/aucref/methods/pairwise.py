"""Pair counting: AUC = (wins + ties/2) / (P·N), over every positive–negative pair.

A pair weighs the product of its two rows' weights. This is the definition, taken literally.

>>> area(Sample([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]))  # 4 wins and 2 ties in 6 pairs
Fraction(5, 6)

Comments that start with #@ are proved by reference/proofs/prove.py: see docs/verification.md.
"""

from fractions import Fraction
from typing import Any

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
    return Fraction(*count_pairs(*sample.rows()))


# The formatter would put a space into each annotation, and so hide it from the prover.
# fmt: off
def rows_labelled(labels: list[int], wanted: int) -> list[int]:
    """Listed once, so that the work is P·N, however unequal the classes."""
    #@ ensures lists_class(result, labels, wanted, len(labels))
    rows = []
    for row in range(len(labels)):
        #@ invariant lists_class(rows, labels, wanted, row)
        if labels[row] == wanted:
            rows.append(row)
            #@ assert rows[len(rows) - 1] == row
    return rows


def total_weight(labels: list[int], weights: list[int], wanted: int) -> int:
    #@ requires len(labels) == len(weights)
    #@ ensures result == class_weight(labels, weights, wanted, len(labels))
    total = 0
    for row in range(len(labels)):
        #@ invariant total == class_weight(labels, weights, wanted, row)
        if labels[row] == wanted:
            total += weights[row]
    return total


def count_pairs(scores: list[Any], labels: list[int], weights: list[int]) -> tuple[int, int]:
    """2·wins + ties, and 2·P·N."""
    #@ requires is_sample(scores, labels, weights)
    #@ ensures result == auc(scores, labels, weights)
    positives = rows_labelled(labels, 1)
    negatives = rows_labelled(labels, 0)
    doubled = 0
    for i in range(len(positives)):
        # The first i positives have met every negative.
        #@ invariant doubled == credit_of(scores, labels, weights, positives, i, negatives)
        positive = positives[i]
        wins = 0
        ties = 0
        for j in range(len(negatives)):
            # This one has met the first j, and each counts by its weight.
            #@ invariant 2 * wins + ties == earned(scores, labels, weights, positive, negatives, j)
            negative = negatives[j]
            if scores[positive] > scores[negative]:
                wins += weights[negative]
            elif scores[positive] == scores[negative]:
                ties += weights[negative]
        doubled += weights[positive] * (2 * wins + ties)
    #@ call all_pairs_counted(scores, labels, weights, positives, negatives)
    return doubled, 2 * total_weight(labels, weights, 1) * total_weight(labels, weights, 0)
