"""The trapezoid sweep: AUC = Σ (FP − FP before) · (TP + TP before) / (2·P·N), over distinct scores.

>>> area(Sample([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1]))  # 1/3 + 1/2
Fraction(5, 6)
"""

from fractions import Fraction

from aucref.sample import Sample


def area(sample: Sample) -> Fraction:
    rows = sorted(zip(*sample.rows(), strict=True), key=lambda row: row[0], reverse=True)
    scores, labels, weights = (list(values) for values in zip(*rows, strict=True))
    height = sum(weight for _, label, weight in rows if label == 1)
    width = sum(weight for _, label, weight in rows if label == 0)
    return Fraction(doubled_area(scores, labels, weights), 2 * height * width)


def doubled_area(scores: list[int], labels: list[int], weights: list[int]) -> int:
    total = 0
    true_positives = 0
    false_positives = 0
    start = 0
    while start < len(scores):
        left = false_positives
        left_height = true_positives
        end = start
        while end < len(scores) and scores[end] == scores[start]:
            if labels[end] == 1:
                true_positives += weights[end]
            else:
                false_positives += weights[end]
            end += 1
        total += (false_positives - left) * (left_height + true_positives)
        start = end
    return total
