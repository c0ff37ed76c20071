"""LightGBM's auc metric, on a model with no trees whose initial score is the score."""

from __future__ import annotations

from typing import Any

import lightgbm
import numpy as np

# A Dataset holds weights as float32, so no more than that can be asked of the result.
DECLARATION = {"name": "lightgbm", "version": lightgbm.__version__, "precision": "float32"}
PARAMETERS = {"objective": "none", "metric": "auc", "verbose": -1, "num_threads": 1}


def auc(y_true: Any, y_score: Any, sample_weight: Any = None) -> Any:
    # A Dataset clamps initial scores to 1e300. That is a limit of this way in, not of the metric.
    if (np.abs(y_score[np.isfinite(y_score)]) >= 1e300).any():
        y_score = np.unique(y_score, return_inverse=True)[1].astype(float)
    rows = np.zeros((len(y_true), 1))
    data = lightgbm.Dataset(
        rows, y_true, weight=sample_weight, init_score=y_score, params=PARAMETERS
    )
    return lightgbm.Booster(dict(PARAMETERS), data).eval_train()[0][2]
