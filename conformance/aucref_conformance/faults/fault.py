"""A fault: one wrong step in an otherwise right computation of the AUC."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aucref_conformance.exchange.question import Floats


class Observed(NamedTuple):
    """Rows, as a float implementation holds them."""

    labels: NDArray[np.bool_]
    scores: Floats
    weights: Floats
    columns: Mapping[str, NDArray[Any]] = {}  # the operation's further ones

    def scored(self, scores: NDArray[Any]) -> "Observed":
        return self._replace(scores=scores.astype(np.float64))

    def take(self, indexes: Any) -> "Observed":
        columns = {name: values[indexes] for name, values in self.columns.items()}
        return Observed(self.labels[indexes], self.scores[indexes], self.weights[indexes], columns)


class Steps(NamedTuple):
    """A curve in counts: its vertices, and the totals that turn them into rates."""

    false_positives: Floats
    true_positives: Floats
    negatives: float
    positives: float

    def take(self, indexes: Any) -> "Steps":
        return Steps(self.false_positives[indexes], self.true_positives[indexes], *self[2:])


@dataclass(frozen=True)
class Fault:
    id: str  # family/name
    stage: str  # where in the pipeline it acts; a stage holds one fault at most
    step: Callable[..., Any]  # its docstring is the text in reports and in the gallery
    # Traits of a question: its operation's name and traits, and its modifier.
    needs: frozenset[str] = frozenset()  # it acts only where all of these hold
    unless: frozenset[str] = frozenset()  # and none of these
    usual: tuple[Any, ...] = ()  # the values of its parameter that are met in practice
    parameter: Any = None
    flag: str = ""  # the declaration under which it would be no fault
    # True on rows where real implementations of this fault differ among themselves.
    varies: Callable[..., bool] | None = field(default=None, compare=False)
    on_undefined: bool = False  # it gives a number where none exists
    from_size: int = 0  # it acts only on inputs of at least this many rows

    def __hash__(self) -> int:
        return hash((self.id, self.parameter, self.from_size))

    def suits(self, traits: frozenset[str]) -> bool:
        return self.needs <= traits and not self.unless & traits

    @property
    def family(self) -> str:
        return self.id.split("/")[0]

    @property
    def description(self) -> str:
        value = self.parameter
        value = " or ".join(map(str, value)) if isinstance(value, tuple) else value
        text = " ".join((inspect.getdoc(self.step) or "").split()).format(value)
        return f"From {self.from_size:,} rows: {text}" if self.from_size else text

    def variants(self) -> list["Fault"]:
        """Itself with each usual value of its parameter."""
        return [replace(self, parameter=value) for value in self.usual] or [self]

    def __call__(self, *arguments: Any) -> Any:
        return self.step(*arguments, *([self.parameter] if self.usual else []))


CATALOGUE: list[Fault] = []


def fault(
    family: str,
    stage: str,
    *,
    needs: str = "",
    unless: str = "",
    usual: tuple[Any, ...] = (),
    flag: str = "",
    varies: Callable[..., bool] | None = None,
    on_undefined: bool = False,
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Enters a function in the catalogue under its own name, which is therefore permanent."""

    def enter(step: Callable[..., Any]) -> Callable[..., Any]:
        name = f"{family}/{step.__name__.replace('_', '-')}"
        parameter = usual[0] if usual else None
        traits = frozenset(needs.split()), frozenset(unless.split())
        CATALOGUE.append(
            Fault(name, stage, step, *traits, usual, parameter, flag, varies, on_undefined)
        )
        return step

    return enter
