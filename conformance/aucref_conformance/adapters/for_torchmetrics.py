"""TorchMetrics 0.10 or later. It takes probabilities or logits, and returns float32."""

from __future__ import annotations

from typing import Any

import torch
import torchmetrics
from torchmetrics.classification import BinaryAUROC
from torchmetrics.functional.classification import binary_auroc, binary_roc, multiclass_auroc

DECLARATION = {
    "name": "torchmetrics",
    "version": torchmetrics.__version__,
    "precision": "float32",
    "averages": ["ovr_macro", "ovr_weighted"],
}


def auc(y_true: Any, y_score: Any) -> Any:
    return binary_auroc(torch.from_numpy(y_score), torch.from_numpy(y_true))


def batches(batches: Any) -> Any:
    metric = BinaryAUROC()
    for y_true, y_score in batches:
        metric.update(torch.from_numpy(y_score), torch.from_numpy(y_true))
    return metric.compute()


def curve(y_true: Any, y_score: Any) -> Any:
    fpr, tpr, _ = binary_roc(torch.from_numpy(y_score), torch.from_numpy(y_true))
    return fpr.tolist(), tpr.tolist()


def partial(y_true: Any, y_score: Any, max_fpr: float) -> Any:
    return binary_auroc(torch.from_numpy(y_score), torch.from_numpy(y_true), max_fpr=max_fpr)


def multiclass(y_true: Any, y_score: Any, average: str) -> Any:
    scores, labels = torch.from_numpy(y_score), torch.from_numpy(y_true)
    return multiclass_auroc(scores, labels, y_score.shape[1], average=average.split("_")[1])
