"""XGBoost's auc metric, on a model with no trees whose base margin is the score.

Its multiclass AUC is left out: it is reached only through a softmax, which changes the scores.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import xgboost

DECLARATION = {
    "name": "xgboost",
    "version": xgboost.__version__,
    "dtype": "float32",  # as a DMatrix holds them
    "scores": "probabilities",  # as its docs ask; logitraw hands them on unchanged
}


def auc(y_true: Any, y_score: Any, sample_weight: Any = None) -> float:
    rows = np.zeros((len(y_true), 1))
    data = xgboost.DMatrix(rows, label=y_true, weight=sample_weight, nthread=1)
    data.set_base_margin(y_score)
    parameters = {"objective": "binary:logitraw", "eval_metric": "auc", "nthread": 1}
    return float(xgboost.Booster(parameters, [data]).eval(data).rpartition(":")[2])
