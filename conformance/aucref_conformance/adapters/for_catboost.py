"""CatBoost's eval_metric. For many classes it gives one AUC a class, and no average."""

from __future__ import annotations

from typing import Any

import catboost
from catboost.utils import eval_metric

# It holds weights as float32, so no more than that can be asked of the result.
DECLARATION = {"name": "catboost", "version": catboost.__version__, "precision": "float32"}


def auc(y_true: Any, y_score: Any, sample_weight: Any = None) -> Any:
    return eval_metric(y_true, y_score, "AUC", weight=sample_weight, thread_count=1)[0]
