"""The input that laws and strategies pass around."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Rows(NamedTuple):
    """Labels (1 or 0, both present), scores, and weights if there are any."""

    labels: list[int]
    scores: list[Any]
    weights: list[Any] | None = None

    def of_class(self, label: int) -> list[int]:
        """The indexes of one class's rows."""
        return [index for index, own in enumerate(self.labels) if own == label]

    def take(self, indexes: Iterable[int]) -> "Rows":
        """These rows, in this order. An index may repeat."""
        chosen = list(indexes)
        return Rows(
            [self.labels[index] for index in chosen],
            [self.scores[index] for index in chosen],
            None if self.weights is None else [self.weights[index] for index in chosen],
        )
