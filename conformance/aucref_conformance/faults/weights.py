"""Weights that are lost or changed on the way."""

import numpy as np

from aucref_conformance.faults.fault import Rows, fault

WEIGHTED = ("weights",)


@fault("weights", "weights", operations=WEIGHTED)
def ignored(rows: Rows) -> Rows:
    """Weights are accepted, and then ignored."""
    return rows._replace(weights=np.ones(len(rows.weights)))


@fault("weights", "weights", operations=WEIGHTED, usual=("positive", "negative"))
def one_class_only(rows: Rows, which: str) -> Rows:
    """Only the {} rows are weighted."""
    return rows._replace(weights=np.where(rows.labels == (which == "positive"), rows.weights, 1))


def _too_large(rows: Rows) -> bool:
    return bool(rows.weights.max() >= 2**31)


@fault("weights", "weights", operations=WEIGHTED, varies=_too_large)
def truncated(rows: Rows) -> Rows:
    """Weights are cut to whole numbers."""
    return rows._replace(weights=np.trunc(rows.weights))


@fault("weights", "weights", operations=WEIGHTED, varies=_too_large, flag="--precision float32")
def float32_weights(rows: Rows) -> Rows:
    """Weights are cast to float32, which moves the AUC in its 8th digit."""
    return rows._replace(weights=rows.weights.astype(np.float32).astype(np.float64))


@fault("weights", "weights", operations=WEIGHTED)
def zero_counts_as_one(rows: Rows) -> Rows:
    """A weight of zero is taken as no weight given, and so as 1."""
    return rows._replace(weights=np.where(rows.weights == 0, 1, rows.weights))


def _has_ties(rows: Rows, order: str) -> bool:
    return len(np.unique(rows.scores)) < len(rows.scores)


@fault("weights", "weights", operations=WEIGHTED, usual=("down", "up"), varies=_has_ties)
def left_unsorted(rows: Rows, order: str) -> Rows:
    """Labels and scores are sorted ({}wards), but the weights stay where they were."""
    indexes = np.argsort(-rows.scores if order == "down" else rows.scores, kind="stable")
    return rows.take(indexes)._replace(weights=rows.weights)
