"""The exact ROC AUC, and the rest of ROC analysis.

>>> auc([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1])
Fraction(5, 6)
"""

from importlib import import_module
from typing import Any

from aucref.area import auc
from aucref.comparison import compare, compare_unpaired
from aucref.curve import Curve, roc_curve
from aucref.delong import delong_covariance, delong_interval, delong_variance
from aucref.errors import InputError, UndefinedError
from aucref.hanley_mcneil import hanley_mcneil_error
from aucref.multiclass import multiclass_auc, multilabel_auc
from aucref.partial import partial_auc
from aucref.permutation import permutation_test
from aucref.point import roc_point
from aucref.summaries import average_precision, gini, kolmogorov_smirnov
from aucref.thresholds import best_thresholds, confusion_matrix, sensitivity_at_specificity

__version__ = "0.1.0"
__all__ = [
    "Curve",
    "InputError",
    "UndefinedError",
    "auc",
    "average_precision",
    "best_thresholds",
    "compare",
    "compare_unpaired",
    "confusion_matrix",
    "delong_covariance",
    "delong_interval",
    "delong_variance",
    "explain",
    "gini",
    "hanley_mcneil_error",
    "kolmogorov_smirnov",
    "multiclass_auc",
    "multilabel_auc",
    "partial_auc",
    "permutation_test",
    "roc_curve",
    "roc_point",
    "sensitivity_at_specificity",
]


def __getattr__(name: str) -> Any:
    """`explain` is loaded when first asked for, since the mathematics never imports teaching."""
    if name == "explain":
        return import_module("aucref.teaching").explain
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
