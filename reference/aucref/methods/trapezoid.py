"""The trapezoid sweep: AUC = Σ (FP − FP before) · (TP + TP before) / (2·P·N), over distinct scores.

Lower the threshold one score at a time. Each group of tied rows moves the curve right by its
negatives and up by its positives, in one straight line, and the area beneath is a trapezoid.

>>> area(Sample([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]))  # (0·1 + 1·4 + 1·6) / (2·3·2)
Fraction(5, 6)

Comments that start with #@ are proved by reference/proofs/prove.py: see docs/verification.md.
"""

from fractions import Fraction
from typing import Any

from aucref.sample import Sample


def area(sample: Sample) -> Fraction:
    scores, labels, weights = sample.rows()
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    return Fraction(*sweep(scores, labels, weights, order))


# The formatter would put a space into each annotation, and so hide it from the prover.
# fmt: off
def sweep(
    scores: list[Any], labels: list[int], weights: list[int], order: list[int]
) -> tuple[int, int]:
    """Twice the area under the curve of counts, and twice that of the P by N box around it."""
    #@ requires is_sample(scores, labels, weights) and highest_first(order, scores)
    #@ ensures result == auc(scores, labels, weights)
    doubled_area = 0
    true_positives = 0
    false_positives = 0
    start = 0
    while start < len(order):
        # The curve stands at a vertex, and the area so far counts the pairs among the rows passed.
        #@ invariant between_groups(scores, order, start)
        #@ invariant true_positives == positive_weight(labels, weights, order, start)
        #@ invariant false_positives == negative_weight(labels, weights, order, start)
        #@ invariant doubled_area == credit_among(scores, labels, weights, order, start)
        #@ variant len(order) - start
        left_edge = false_positives
        left_height = true_positives
        stop = start
        while stop < len(order) and scores[order[stop]] == scores[order[start]]:
            # Rows with one score cross the threshold together.
            #@ invariant start <= stop <= len(order) and tied(scores, order, start, stop)
            #@ invariant true_positives == positive_weight(labels, weights, order, stop)
            #@ invariant false_positives == negative_weight(labels, weights, order, stop)
            #@ variant len(order) - stop
            row = order[stop]
            if labels[row] == 1:
                true_positives += weights[row]
            else:
                false_positives += weights[row]
            stop += 1
        #@ call group_adds_trapezoid(scores, labels, weights, order, start, stop)
        doubled_area += (false_positives - left_edge) * (left_height + true_positives)
        start = stop
    #@ call all_pairs_counted(scores, labels, weights, order, order)
    return doubled_area, 2 * true_positives * false_positives
