"""SciPy: the Mann-Whitney U of the positives, over the number of pairs."""

from __future__ import annotations

from typing import Any

import scipy
from scipy.stats import mannwhitneyu

DECLARATION = {"name": "scipy", "version": scipy.__version__}


def auc(y_true: Any, y_score: Any) -> Any:
    positives, negatives = y_score[y_true == 1], y_score[y_true == 0]
    # Before 1.7, leaving out the alternative gave the smaller of the two U statistics.
    result = mannwhitneyu(positives, negatives, alternative="two-sided")
    return float(result.statistic) / (len(positives) * len(negatives))
