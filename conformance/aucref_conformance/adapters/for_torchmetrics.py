"""TorchMetrics. It takes probabilities or logits, and returns float32."""

from __future__ import annotations

import functools
from typing import Any

import torch
import torchmetrics

try:
    from torchmetrics.classification import BinaryAUROC
    from torchmetrics.functional.classification import binary_auroc, binary_roc, multiclass_auroc
except ImportError:  # before 0.10, one function served every task
    BinaryAUROC = functools.partial(torchmetrics.AUROC, pos_label=1)
    binary_auroc = functools.partial(torchmetrics.functional.auroc, pos_label=1)
    binary_roc = functools.partial(torchmetrics.functional.roc, pos_label=1)
    multiclass_auroc = torchmetrics.functional.auroc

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
