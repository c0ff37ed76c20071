"""TorchEval. It takes probabilities or logits, and counts in PyTorch's default float32."""

from __future__ import annotations

from typing import Any

import torch
import torcheval
from torcheval.metrics import BinaryAUROC
from torcheval.metrics.functional import binary_auroc, multiclass_auroc

DECLARATION = {"name": "torcheval", "version": torcheval.__version__, "precision": "float32"}


def auc(y_true: Any, y_score: Any, sample_weight: Any = None) -> Any:
    options = {} if sample_weight is None else {"weight": torch.from_numpy(sample_weight)}
    return binary_auroc(torch.from_numpy(y_score), torch.from_numpy(y_true), **options)


def batches(batches: Any) -> Any:
    metric = BinaryAUROC()
    for y_true, y_score in batches:
        metric.update(torch.from_numpy(y_score), torch.from_numpy(y_true))
    return metric.compute()


def multiclass(y_true: Any, y_score: Any, average: str) -> Any:
    scores, labels = torch.from_numpy(y_score), torch.from_numpy(y_true)
    return multiclass_auroc(scores, labels, num_classes=y_score.shape[1], average="macro")
