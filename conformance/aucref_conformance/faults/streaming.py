"""Batches that are not simply joined."""

from collections.abc import Callable

import numpy as np

from aucref_conformance.faults.fault import Rows, fault
from aucref_conformance.faults.pipeline import UnpredictableError
from aucref_conformance.faults.scores import sigmoid_outside_0_1

Area = Callable[[Rows], float]
BATCHED = ("batches",)


def _joined(batches: list[Rows]) -> Rows:
    if not batches:
        raise UnpredictableError
    return Rows(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))


@fault("streaming", "batches", operations=BATCHED)
def batches_averaged(batches: list[Rows], area: Area) -> float:
    """The batches' AUCs are averaged, which leaves out every pair that spans two batches."""
    return float(np.mean([area(batch) for batch in batches]))


@fault("streaming", "batches", operations=BATCHED)
def batches_averaged_by_size(batches: list[Rows], area: Area) -> float:
    """The batches' AUCs are averaged by size, which still leaves out the pairs between them."""
    sizes = [len(batch.labels) for batch in batches]
    return float(np.average([area(batch) for batch in batches], weights=sizes))


@fault("streaming", "batches", operations=BATCHED)
def one_class_batches_dropped(batches: list[Rows], area: Area) -> float:
    """A batch with only one class is thrown away."""
    return area(_joined([batch for batch in batches if 0 < batch.labels.mean() < 1]))


@fault("streaming", "batches", operations=BATCHED)
def last_batch_only(batches: list[Rows], area: Area) -> float:
    """Each batch replaces the one before."""
    return area(batches[-1])


@fault("streaming", "batches", operations=BATCHED, usual=(1000, 100, 5000))
def last_rows_only(batches: list[Rows], area: Area, kept: int) -> float:
    """Only the last {:,} rows are kept."""
    return area(_joined(batches).take(slice(-kept, None)))


@fault("streaming", "batches", operations=BATCHED, flag="--scores probabilities")
def sigmoid_by_batch(batches: list[Rows], area: Area) -> float:
    """A sigmoid is applied only to batches with a score outside [0, 1], which reorders rows."""
    return area(_joined([sigmoid_outside_0_1(batch, "float64") for batch in batches]))
