"""River's RollingROCAUC, which documents an exact value, with a window that holds every row."""

from __future__ import annotations

from typing import Any

import river
from river.metrics import RollingROCAUC

DECLARATION = {"name": "river", "version": river.__version__}


def auc(y_true: Any, y_score: Any) -> Any:
    metric = RollingROCAUC(window_size=len(y_true))
    for label, score in zip(y_true.tolist(), y_score.tolist()):  # noqa: B905 (Python 3.8)
        metric.update(label, score)
    return metric.get()
