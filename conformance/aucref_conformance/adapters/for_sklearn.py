"""scikit-learn: roc_auc_score and roc_curve."""

from __future__ import annotations

import inspect
from typing import Any

import sklearn
from sklearn.metrics import roc_auc_score, roc_curve

OPTIONS = inspect.signature(roc_auc_score).parameters  # older releases offer fewer
RELEASE = tuple(int(part) for part in sklearn.__version__.replace("rc", ".").split(".")[:2])

DECLARATION = {
    "name": "scikit-learn",
    "version": sklearn.__version__,
    "operations": ["auc", "weights", "curve"]
    + ["partial"] * ("max_fpr" in OPTIONS)
    + ["multiclass"] * ("multi_class" in OPTIONS),
    "averages": ["ovr_macro", "ovr_weighted", "ovo_macro", "ovo_weighted"]
    + ["ovr_micro"] * (RELEASE >= (1, 2)),
}


def auc(y_true: Any, y_score: Any, sample_weight: Any = None) -> Any:
    return roc_auc_score(y_true, y_score, sample_weight=sample_weight)


def curve(y_true: Any, y_score: Any) -> Any:
    return roc_curve(y_true, y_score, drop_intermediate=False)[:2]


def partial(y_true: Any, y_score: Any, max_fpr: float) -> Any:
    return roc_auc_score(y_true, y_score, max_fpr=max_fpr)


def multiclass(y_true: Any, y_score: Any, average: str) -> Any:
    scheme, mean = average.split("_")
    return roc_auc_score(y_true, y_score, multi_class=scheme, average=mean)
