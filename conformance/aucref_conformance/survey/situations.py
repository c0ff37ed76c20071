"""The survey's columns: the kinds of data that a user has. Every library gets the same rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from aucref_conformance.exchange.declaration import Declaration
from aucref_conformance.exchange.forms import FLOAT32, forms_for
from aucref_conformance.exchange.question import offer_name
from aucref_conformance.operations import BATCHES, OPERATIONS, WEIGHTS
from aucref_conformance.questions.probe import Probe
from aucref_conformance.questions.real_data import NETWORK_SCORES, Shape, of_shape, real_rows

PREFIX = "situations/"
FEWEST_ROWS = 200  # even the slowest library is asked so many


@dataclass(frozen=True)
class Situation:
    heading: str
    meaning: str
    shapes: tuple[Shape, ...]
    modifier: str = ""
    # Some operations draw scores of their own, as for several classes. Those are no logits.
    needs_its_scores: bool = False


def _shapes(*kinds: str, weights: tuple[str, ...] = ("",), scale: float = 1) -> tuple[Shape, ...]:
    """One positive over 30%, so that no recall lies on COCO's grid, where a figure is moot."""
    return tuple(
        Shape(rows, 0.3 + 1 / rows, 1.5, kind, "shuffled", weight, confidence=scale)
        for rows in (FEWEST_ROWS, 10_000)
        for kind in kinds
        for weight in weights
    )


SITUATIONS = {
    "probabilities": Situation(
        "probabilities", "Probabilities at full precision.", _shapes("probabilities")
    ),
    "rounded": Situation(
        "rounded scores",
        "Probabilities to one or two decimals, so that most rows tie.",
        _shapes("one decimal", "two decimals"),
        needs_its_scores=True,
    ),
    "float32-logits": Situation(
        "float32 logits",
        "An overconfident network's logits, some past ±40: all distinct, and tied in steps of 1/8.",
        _shapes(*NETWORK_SCORES, scale=16),
        needs_its_scores=True,
    ),
    "rare-class": Situation(
        "a rare class",
        "Probabilities, with 4 positives in 200 rows, or 12 in 10,000.",
        tuple(
            Shape(rows, positives / rows, 1.5, "probabilities", "shuffled", "", confidence=1)
            for rows, positives in ((FEWEST_ROWS, 4), (10_000, 12))
        ),
        needs_its_scores=True,
    ),
    "weights": Situation(
        "weights",
        "Probabilities, with weights to one decimal or with a heavy tail.",
        _shapes("probabilities", weights=("decimal", "heavy-tailed")),
        WEIGHTS.name,
    ),
    "million-rows": Situation(
        "a million rows",
        "A million probabilities, of which one in twenty is positive.",
        (Shape(1_000_000, 0.050_001, 1.5, "probabilities", "shuffled", "", confidence=1),),
    ),
    "batches": Situation(
        "batches",
        "Probabilities, fed in batches of uneven size.",
        _shapes("probabilities"),
        BATCHES.name,
    ),
}


def widened(declaration: Declaration) -> Declaration:
    """A user's scores are not fitted to a library's grid or range, so nor are these."""
    rows = declaration.most_rows and max(declaration.most_rows, FEWEST_ROWS)
    types = (*declaration.types, FLOAT32)
    return replace(declaration, bins=None, scores="real", types=types, most_rows=rows)


def situation_probes(declaration: Declaration) -> Iterator[Probe]:
    """Each id is `situations/`, the situation, and then the sample."""
    wide, is_typed = widened(declaration), FLOAT32 in forms_for(declaration)
    for key, situation in SITUATIONS.items():
        wanted = {offer_name(name, situation.modifier) for name in OPERATIONS}
        offers = tuple(offer for offer in declaration.offers if offer in wanted)
        for number, shape in enumerate(situation.shapes, 1):
            if shape.rows <= (wide.most_rows or shape.rows):
                form = FLOAT32 * (is_typed and shape.scores in NETWORK_SCORES)
                for probe in _drawn(f"{PREFIX}{key}/{number}", shape, situation, offers, wide):
                    yield Probe(probe.id, replace(probe.question, form=form))


def _drawn(
    name: str, shape: Shape, situation: Situation, offers: tuple[str, ...], wide: Declaration
) -> Iterator[Probe]:
    """An operation that draws scores of its own draws again if it has rounded them."""
    for draw in (name + letter for letter in "abcdefghijkl"):
        if not offers:
            return
        scores, again = real_rows(draw, shape, wide).scores, set()
        alone = replace(wide, operations=offers, weighted=(), batched=())
        for probe in of_shape(draw, shape, alone):
            own = probe.question.scores
            if np.array_equal(own, scores):
                yield probe
            elif not situation.needs_its_scores:
                is_rounded = len(np.unique(own)) < len(own) * 0.6
                again |= {probe.question.needs} if is_rounded else set()
                yield from () if is_rounded else [probe]
        offers = tuple(offer for offer in offers if offer in again)


def situation_of(name: str) -> str:
    """Of a question's id; empty for one of the suite's own."""
    return name.split("/")[1] if name.startswith(PREFIX) else ""
