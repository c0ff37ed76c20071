"""Mann–Whitney: U = (sum of the positives' midranks) − P·(P+1)/2, and AUC = U / (P·N).

Rank the rows from the lowest score, a row of weight w taking w ranks. Tied rows share the mean of
their first and last rank. The positives would hold 1 + 2 + … + P if they beat no negative, so what
they hold beyond that counts their wins.

>>> area(Sample([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]))  # U = (5 + 3 + 3) − 6
Fraction(5, 6)

Comments that start with #@ are proved by reference/proofs/prove.py: see docs/verification.md.
"""

from fractions import Fraction
from typing import Any

from aucref.sample import Sample


def area(sample: Sample) -> Fraction:
    scores, labels, weights = sample.rows()
    order = sorted(range(len(scores)), key=scores.__getitem__)
    return Fraction(*rank_sum(scores, labels, weights, order))


# The formatter would put a space into each annotation, and so hide it from the prover.
# fmt: off
def rank_sum(
    scores: list[Any], labels: list[int], weights: list[int], order: list[int]
) -> tuple[int, int]:
    """2·U and 2·P·N: doubled, since a midrank may end in a half."""
    #@ requires is_sample(scores, labels, weights) and lowest_first(order, scores)
    #@ ensures result == auc(scores, labels, weights)
    doubled_ranks = 0
    positives = 0
    last_rank = 0
    start = 0
    while start < len(order):
        # Later rows rank higher, so the formula already holds for the rows ranked so far.
        #@ invariant between_groups(scores, order, start)
        #@ invariant positives == positive_weight(labels, weights, order, start)
        #@ invariant last_rank == positives + negative_weight(labels, weights, order, start)
        #@ invariant doubled_ranks - positives * (positives + 1) \
        #@     == credit_among(scores, labels, weights, order, start)
        #@ variant len(order) - start
        first_rank = last_rank + 1
        positives_below = positives
        stop = start
        while stop < len(order) and scores[order[stop]] == scores[order[start]]:
            # Rows with one score take the next ranks between them.
            #@ invariant start <= stop <= len(order) and tied(scores, order, start, stop)
            #@ invariant positives == positive_weight(labels, weights, order, stop)
            #@ invariant last_rank == positives + negative_weight(labels, weights, order, stop)
            #@ variant len(order) - stop
            row = order[stop]
            last_rank += weights[row]
            if labels[row] == 1:
                positives += weights[row]
            stop += 1
        #@ call group_adds_midranks(scores, labels, weights, order, start, stop)
        doubled_ranks += (positives - positives_below) * (first_rank + last_rank)
        start = stop
    #@ call all_pairs_counted(scores, labels, weights, order, order)
    negatives = last_rank - positives
    return doubled_ranks - positives * (positives + 1), 2 * positives * negatives
