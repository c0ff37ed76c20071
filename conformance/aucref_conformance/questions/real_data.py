"""Rows as people really score them: full-precision outputs, decimal weights, rare classes.

On tidy rows most sums are exact in floating point, so the rounding that breaks real code never
happens. Each sample here is a recipe, seeded by its id, such as `real/seed0-17`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from aucref_conformance.exchange.declaration import Declaration
from aucref_conformance.exchange.forms import FLOAT32, forms_for
from aucref_conformance.exchange.noise import Noise
from aucref_conformance.exchange.question import PLAIN, Question, offer_name
from aucref_conformance.exchange.recipes import bell, built, exponential, seeded, within
from aucref_conformance.operations import BATCHES, OPERATIONS, WEIGHTS
from aucref_conformance.questions.probe import Depth, Probe

# From the logits z, and the probabilities p that a model makes of them.
SCORES = {
    "probabilities": "s = p",
    "one decimal": "s = np.round(p, 1)",
    "two decimals": "s = np.round(p, 2)",
    "three decimals": "s = np.round(p, 3)",
    "a mass at 0": "s = p * (p > 0.3)",
    "a mass at 0 and 1": "s = np.clip(1.4 * p - 0.2, 0, 1)",
    "logits": "s = z",
    "grades": "s = np.floor(7 * p).clip(0, 6) + 1",
}
NOT_PROBABILITIES = ("logits", "grades")
# As a network gives them, in single or in half precision. Some are so large that a sigmoid is 1.
NETWORK_SCORES = {
    "float32 logits": 's = z.astype("float32").astype(float)',
    "tied float32 logits": "s = np.round(8 * z) / 8",
}
WEIGHT_KINDS = {
    "decimal": "w = np.round(0.1 + 3 * random.rand(n), 1)",
    "equal": "w = np.full(n, 0.3)",
    "normalised": "w = 0.05 + random.rand(n); w /= w.cumsum()[-1]",
    "tiny": "w = (0.1 + random.rand(n)) * 3e-5 / np.bincount(y).min()",
    "some tiny": "w = (0.1 + random.rand(n)) / np.array([1e2, 1e3, 1e4, 1e5])[np.arange(n) % 4]",
    "class-balancing": "w = n / (2 * np.bincount(y)[y])",
    "heavy-tailed": "w = 1 / (0.001 + random.rand(n) * random.rand(n))",
    "counts": "w = np.ceil(9 * random.rand(n))",
}
# What the rows are sorted by. Labels and scores are drawn already shuffled.
ORDERS = {"shuffled": "", "rising": "s", "falling": "-s", "by class": "-y"}
ORDERS["partly sorted"] = "np.where(np.arange(n) < 0.8 * n, s, np.inf)"
SHARES = (0.5, 0.5, 0.3, 0.1, 0.01, 0.001, 0.7, 0.9, 0.99)  # of positives
GAPS = (0, 0.5, 1, 1.5, 1.5, 2.5, 2.5, 7, -1)  # between the classes' logits; at 7 none overlap


class Shape(NamedTuple):
    rows: int
    share: float
    gap: float
    scores: str
    order: str
    weights: str  # or none
    is_for_all: bool = True  # every operation is asked, and not only the plain one
    confidence: float = 0  # the scale of the logits; 0 to draw one
    bias: float = 0  # how far below 0 the negatives' logits lie, before scaling; likewise


# A large sample costs as much as a thousand small ones, so these are chosen, not drawn.
LARGE_SHAPES = (
    Shape(20_011, 0.9, 1, "grades", "by class", "class-balancing"),
    Shape(32_769, 0.01, 2.5, "a mass at 0", "shuffled", "heavy-tailed"),
    Shape(65_537, 0.3, 1.5, "logits", "partly sorted", "tiny", is_for_all=False),
    Shape(100_000, 0.5, 1, "three decimals", "shuffled", "decimal"),
    Shape(101_023, 0.0101, 7, "probabilities", "falling", "equal", is_for_all=False),
    Shape(333_333, 0.999, 1.5, "probabilities", "rising", "counts", is_for_all=False),
    Shape(1_000_000, 0.01, 2, "probabilities", "shuffled", "normalised", is_for_all=False),
    Shape(1_048_583, 0.4, 1, "probabilities", "shuffled", ""),
)
NETWORK_SHAPES = (
    Shape(200, 0.5, 2.5, "float32 logits", "shuffled", "", confidence=8),
    Shape(2_000, 0.1, 2.5, "tied float32 logits", "shuffled", "", confidence=8),
    # Overconfident: a float32 sigmoid ties so many rows of both classes that the AUC shows it.
    Shape(10_000, 0.3, 1.5, "float32 logits", "shuffled", "", confidence=16, bias=0.5),
)
# Each order of magnitude in turn, the small ones more often.
SIZE_RANGES = ((3, 6), (7, 12), (4, 9), (13, 40), (41, 150), (5, 16), (151, 999), (1_001, 12_000))


def real_probes(
    declaration: Declaration, depth: Depth, seed: int, is_wanted: Callable[[str], bool]
) -> Iterator[Probe]:
    names: dict[str, Shape | int] = {
        f"real/seed{seed}-{number}": number for number in range(1, depth.real_samples + 1)
    }
    for shape in LARGE_SHAPES:
        if shape.rows <= depth.real_rows:
            names[f"real/seed{seed}-rows{shape.rows}"] = shape
    for shape in NETWORK_SHAPES[: 1 if depth.real_rows == 0 else None]:
        names[f"real/seed{seed}-logits{shape.rows}"] = shape
    for name, given in names.items():
        if not is_wanted(name):
            continue
        shape = given if isinstance(given, Shape) else drawn_shape(name, given)
        for probe in of_shape(name, shape, declaration):
            yield probe
            is_narrow = shape.scores in NETWORK_SCORES and probe.question.scores.ndim == 1
            if is_narrow and FLOAT32 in forms_for(declaration) and not probe.question.batches:
                yield Probe(f"{probe.id}@float32", replace(probe.question, form=FLOAT32))


def drawn_shape(name: str, number: int) -> Shape:
    noise = Noise(f"{name} shape")
    size = noise.whole(*SIZE_RANGES[number % len(SIZE_RANGES)])
    size = noise.choice([size, size, int(float(f"{size:.0e}"))])  # one in three is round
    scores = noise.choice([*SCORES, "probabilities", "probabilities"])
    order = noise.choice([*ORDERS, "shuffled", "shuffled"])
    weights = noise.choice([*WEIGHT_KINDS, "decimal"])
    return Shape(size, noise.choice(SHARES), noise.choice(GAPS), scores, order, weights)


def of_shape(name: str, shape: Shape, declaration: Declaration) -> Iterator[Probe]:
    """One sample, put to each operation that the target offers: alone, weighted and in batches."""
    rows = real_rows(name, shape, declaration)
    for operation in OPERATIONS.values() if shape.is_for_all else [OPERATIONS[PLAIN]]:
        for modifier in ("", WEIGHTS.name, BATCHES.name):
            offer = offer_name(operation.name, modifier)
            if offer not in declaration.offers or (modifier == WEIGHTS.name and not shape.weights):
                continue
            noise, given = Noise(f"{name}@{offer}"), rows
            if modifier == WEIGHTS.name:
                given = built([seeded(noise), "n = len(y)", WEIGHT_KINDS[shape.weights]], rows)
            for suffix, question in operation.on_real(given, declaration, noise):
                if modifier == BATCHES.name:
                    count = noise.choice([2, 5, 40, 300, 700])
                    question = replace(question, batches=noise.uneven_parts(len(question), count))
                suffix = offer_name(suffix, modifier)
                yield Probe(name if suffix == PLAIN else f"{name}@{suffix}", question)


def real_rows(name: str, shape: Shape, declaration: Declaration) -> Question:
    noise, size, kind = Noise(name), shape.rows, shape.scores
    if kind in NOT_PROBABILITIES and (declaration.scores != "real" or declaration.bins):
        kind = "probabilities"
    least = min(size // 2, noise.choice([1, 2, 2, 3]))
    positives = min(max(round(shape.share * size), least), size - least)
    confidence = noise.choice([0.7, 1, 1, 2, 4]) if size < 20_000 else 1
    confidence = shape.confidence or confidence
    are_logits = kind == "logits" or kind in NETWORK_SCORES
    seeding, bias = seeded(noise), noise.choice([0.5, 1, 2])
    lines = [
        seeding,
        f"n = {size}",
        f"y = (random.permutation(n) < {positives}).astype(int)",
        f"z = {confidence} * ({bell('n')} + {shape.gap} * y - {shape.bias or bias})",
        *([] if are_logits else [*exponential("z"), "p = odds / (1 + odds)"]),
        (SCORES | NETWORK_SCORES)[kind],
        *within(declaration),
    ]
    if key := ORDERS[shape.order]:
        lines += [f'order = np.argsort({key}, kind="stable")', "y, s = y[order], s[order]"]
    return built(lines)
