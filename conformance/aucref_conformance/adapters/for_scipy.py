"""SciPy: the Mann-Whitney U of the positives, over the number of pairs."""

from __future__ import annotations

import inspect
from typing import Any

import scipy
from scipy.stats import mannwhitneyu

DECLARATION = {"name": "scipy", "version": scipy.__version__}

# Before 1.7, leaving out the alternative gave the smaller of the two U statistics.
OPTIONS = {"alternative": "two-sided"}
if "method" in inspect.signature(mannwhitneyu).parameters:
    OPTIONS["method"] = "asymptotic"  # U is the same, and an exact p-value can take minutes


def auc(y_true: Any, y_score: Any) -> Any:
    positives, negatives = y_score[y_true == 1], y_score[y_true == 0]
    result = mannwhitneyu(positives, negatives, **OPTIONS)
    return float(result.statistic) / (len(positives) * len(negatives))
