"""Mann–Whitney: U = (sum of the positives' midranks) − P·(P+1)/2, and AUC = U / (P·N).

>>> area(Sample([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]))  # U = (5 + 3 + 3) − 6
Fraction(5, 6)
"""

from fractions import Fraction

from aucref.sample import Sample


def area(sample: Sample) -> Fraction:
    rows = sorted(zip(*sample.rows(), strict=True), key=lambda row: row[0])
    scores, labels, weights = (list(values) for values in zip(*rows, strict=True))
    totals = [0, 0]
    for _, label, weight in rows:
        totals[label] += weight
    return Fraction(doubled_u(scores, labels, weights), 2 * totals[0] * totals[1])


def doubled_u(scores: list[int], labels: list[int], weights: list[int]) -> int:
    doubled_ranks = 0
    positives = 0
    last_rank = 0
    start = 0
    while start < len(scores):
        first_rank = last_rank + 1
        tied_positives = 0
        end = start
        while end < len(scores) and scores[end] == scores[start]:
            last_rank += weights[end]
            if labels[end] == 1:
                tied_positives += weights[end]
            end += 1
        doubled_ranks += tied_positives * (first_rank + last_rank)
        positives += tied_positives
        start = end
    return doubled_ranks - positives * (positives + 1)
