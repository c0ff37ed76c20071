"""Implementations as people write them, sharing no code with the catalogue of faults."""

import math

import numpy as np
from scipy.spatial import ConvexHull
from scipy.special import expit
from scipy.stats import rankdata

F32 = np.float32


def ranks(y, s, method="average"):
    p, n = int(y.sum()), int(len(y) - y.sum())
    return float(rankdata(s, method)[y == 1].astype(float).sum() - p * (p + 1) / 2) / (p * n)


def counts(y, s, w=None, dtype=float):
    w = np.ones(len(y), dtype) if w is None else w.astype(dtype)
    order = np.argsort(s)[::-1]
    y, s, w = y[order], s[order], w[order]
    last = np.append(np.flatnonzero(s[1:] != s[:-1]), len(s) - 1)
    return [np.insert(np.cumsum(w * (y == c), dtype=dtype)[last], 0, 0) for c in (0, 1)]


def rates(y, s, w=None, dtype=float):
    return [c / c[-1] for c in counts(y, s, w, dtype)]


def area(x, y):
    return np.trapezoid(y, x)


def sweep(y, s, w=None):
    return area(*rates(y, s, w))


def search(y, s, tie=0.5):
    negatives = np.sort(s[y == 0])
    low, high = (negatives.searchsorted(s[y == 1], side).sum() for side in ("left", "right"))
    return float(low + tie * (high - low)) / (len(negatives) * int(y.sum()))


def weighted_midranks(y, s, w=None):
    w = np.ones(len(y)) if w is None else w
    _, group = np.unique(s, return_inverse=True)
    mass = np.bincount(group, w)
    midranks = (np.cumsum(mass) - mass + (mass + 1) / 2)[group]
    p, n = w[y == 1].sum(), w[y == 0].sum()
    return ((w * midranks)[y == 1].sum() - p * (p + 1) / 2) / (p * n)


def by_row(y, order):
    y = y[order]
    return np.cumsum(y)[y == 0].sum() / (y.sum() * (1 - y).sum())


def unstable(y, s):
    return by_row(y, np.argsort(-s, kind="heapsort"))


def on_thresholds(y, s, thresholds, side="left"):
    x, t = (1 - np.sort(s[y == c]).searchsorted(thresholds, side) / (y == c).sum() for c in (0, 1))
    return -area(x, t)


def keras_like(y, s, count=200):
    if s.min() < 0 or s.max() > 1:
        raise ValueError("probabilities only")
    inner = np.arange(1, count - 1) / (count - 1)
    return on_thresholds(y, s, np.r_[-1e-7, inner, 1 + 1e-7].astype(F32), "right")


def chained(s, is_near):
    distinct, group = np.unique(s, return_inverse=True)
    return np.append(0, ~is_near(distinct[:-1], distinct[1:])).cumsum()[group]


def by_subtraction(y, s):
    order = np.argsort(-s, kind="stable")
    return ranks(y[order], -np.append(0, np.diff(s[order]) != 0).cumsum())


def resorted(y, s, kind):
    x, t = (rate[::-1] for rate in rates(y, s))
    order = np.argsort(x, kind=kind)
    return area(x[order], t[order])


def scrambled(y, s):
    x, t = rates(y, s)
    order = np.lexsort((np.sin(40 * t), x))
    return area(x[order], t[order])


def rectangles(y, s):
    x, t = rates(y, s)
    return np.diff(x) @ t[1:]


def in_integers(y, s, dtype, term):
    p, n = y.sum(), len(y) - y.sum()
    if term == "pairs":
        return ranks(y, s) * p * n / (dtype(p) * dtype(n))
    if term == "least":
        return (rankdata(s)[y == 1].sum() - dtype(p) * dtype(p + 1) / 2) / (p * n)
    return ranks(y, s) * 2 * p * n / (dtype(2) * dtype(p) * dtype(n))


def sequential_float32(y, s):
    x, t = rates(y, s, dtype=F32)
    return float(np.cumsum(np.diff(x) * (t[1:] + t[:-1]) / 2, dtype=F32)[-1])


def quantiles(s, count):
    return np.quantile(s, np.linspace(0, 1, count + 1), method="lower").searchsorted(s)


def tiles(s, count, method):
    return (rankdata(s, method) - 1) * count // len(s)


def in_int16(y, s):
    order = np.argsort(-s)
    last = np.r_[s[order][1:] != s[order][:-1], True]
    false, true = (np.r_[0, (y[order] == c).cumsum(dtype=np.int16)[last]] for c in (0, 1))
    return area(false / false[-1], true / true[-1])


def wins_in_int32(y, s):
    wins = np.searchsorted(np.sort(s[y == 0]), s[y == 1]).sum(dtype=np.int32)
    return wins / (y.sum() * (1 - y).sum())


def bfloat16(s):
    return (s.astype(F32).view(np.uint32) & np.uint32(0xFFFF0000)).view(F32)


def significant(s, digits):
    distinct, group = np.unique(s, return_inverse=True)
    return np.array([float(f"{value:.{digits}g}") for value in distinct])[group]


def outside(s):
    return ((s < 0) | (s > 1)).any()


def sampled(y, s, size):
    rows = np.random.RandomState(0).permutation(len(y))[:size]
    return ranks(y[rows], s[rows])


def at_least_half(a):
    return max(a, 1 - a)


def guarded(y, s):
    return 0.5 if y.min() == y.max() else ranks(y, np.nan_to_num(s, posinf=np.inf, neginf=-np.inf))


def after_a_float32_sigmoid(y, s):
    """It rounds every logit past 17 to 1, so those rows tie."""
    return search(y, 1 / (1 + np.exp(-s.astype(F32))))


def smaller_class_subtracted(y, s):
    p, n = int(y.sum()), int((1 - y).sum())
    return (rankdata(s)[y == 1].sum() - math.comb(min(p, n) + 1, 2)) / (p * n)


def hull(y, s):
    points = np.transpose(rates(y, s))
    return ConvexHull(np.vstack([points, (1, 0)])).volume


def at_first_rows(y, s, end=()):
    order = np.argsort(-s, kind="stable")
    _, first = np.unique(-s[order], return_index=True)
    x, t = (np.r_[0, np.cumsum(y[order] == c)[first] / (y == c).sum(), end] for c in (0, 1))
    return area(x, t)


def subtracted(y, s, w=None):
    """The rates, with the false positives found as all the weight so far less the true ones."""
    w = np.ones(len(y)) if w is None else w
    order = np.argsort(s, kind="mergesort")[::-1]
    last = np.r_[np.flatnonzero(s[order][1:] != s[order][:-1]), len(y) - 1]
    true = np.cumsum(y[order] * w[order])[last]
    false = np.cumsum(w[order])[last] - true
    return np.r_[0, false / false[-1]], np.r_[0, true / true[-1]]


def subtracted_and_resorted(y, s, w=None):
    x, t = subtracted(y, s, w)
    order = np.lexsort((t, x))
    return area(x[order], t[order])


def running_float32(y, s):
    """As XGBoost 1.5 did: the trapezoids of the counts, added to one float32."""
    x, t = counts(y, s, dtype=F32)
    return float(
        np.add.accumulate(np.abs(np.diff(x)) * (t[1:] + t[:-1]) * F32(0.5))[-1] / (x[-1] * t[-1])
    )


def by_placements(y, s, w=None, dtype=float):
    """The weighted mean of the share of negatives that each positive beats."""
    w = np.ones(len(y)) if w is None else w
    order = np.argsort(s[y == 0])
    negatives, below = s[y == 0][order], np.r_[0, np.cumsum(w[y == 0][order] / w[y == 0].sum())]
    shares = sum(below[negatives.searchsorted(s[y == 1], side)] for side in ("left", "right")) / 2
    return np.average(shares.astype(dtype), weights=w[y == 1].astype(dtype))


def one_at_a_time(y, s, w=None):
    """Every sum in sequence, on normalised weights, from the lowest score up."""
    x, t = rates(1 - y, -s, None if w is None else w / w.sum())
    return np.cumsum(np.diff(x) * t[:-1] + np.diff(x) * np.diff(t) / 2)[-1]


WEIGHTS = {"operations": ["auc", "weights"]}

CORRECT = {
    "ranks": (ranks, {}),
    "search": (search, {}),
    "sweep": (sweep, WEIGHTS),
    "weighted midranks": (weighted_midranks, WEIGHTS),
    "false positives by subtraction": (lambda y, s, w=None: area(*subtracted(y, s, w)), WEIGHTS),
    "placements": (by_placements, WEIGHTS),
    "one at a time": (one_at_a_time, WEIGHTS),
    "one less the area beside": (lambda y, s, w=None: 1 - area(*rates(y, s, w)[::-1]), WEIGHTS),
    "float32 placements": (
        lambda y, s, w=None: by_placements(y, s, w, F32),
        {"precision": "float32", **WEIGHTS},
    ),
    "a number for undefined input": (guarded, {}),
    "float32 throughout": (
        lambda y, s, w=None: area(*rates(y, s, w, F32)),
        {"dtype": "float32", **WEIGHTS},
    ),
    "float16 scores": (sweep, {"dtype": "float16", **WEIGHTS}),
    "float32 result": (lambda y, s: F32(ranks(y, s)), {"precision": "float32"}),
    "declared grid": (keras_like, {"bins": 200}),
    "declared coarse grid": (lambda y, s: keras_like(y, s, 10), {"bins": 10}),
    "declared probabilities": (lambda y, s: ranks(y, s.clip(0, 1)), {"scores": "probabilities"}),
}

# Each with the families, or the very faults, that must be named. After a colon come some words of
# the condition under which it fails.
FAULTY = {
    "ties lost": (lambda y, s: search(y, s, 0), "ties/counted-as-losses"),
    "rectangles": (rectangles, "ties/counted-as-wins"),
    "ties a quarter": (
        lambda y, s: search(y, s, 0.25),
        "ties/unidentified: a tie between a positive and a negative",
    ),
    "ordinal ranks": (lambda y, s: ranks(y, s, "ordinal"), "ties/row-order"),
    "min ranks": (lambda y, s: ranks(y, s, "min"), "ties/rank-for-midrank"),
    "unstable sort": (unstable, "ties/any-order"),
    "random ties": (lambda y, s: by_row(y, np.lexsort((np.random.rand(len(y)), -s))), "ties"),
    "whole midranks": (
        lambda y, s: (
            (np.floor(rankdata(s))[y == 1].sum() - math.comb(y.sum() + 1, 2))
            / (y.sum() * (1 - y).sum())
        ),
        "ties/unidentified",
    ),
    "ties at size": (lambda y, s: ranks(y, s, "ordinal" if len(y) > 5000 else "average"), "ties"),
    "odd ties at size": (
        lambda y, s: search(y, s, 0.4 if len(y) > 50_000 else 0.5),
        ": at least 50,001 and there is a tie",
    ),
    "resorted": (lambda y, s: resorted(y, s, "stable"), "ordering/sorted-by-fpr-alone"),
    "scrambled": (scrambled, ": on most inputs"),
    "no origin": (lambda y, s: area(*(r[1:] for r in rates(y, s))), "endpoints/no-origin"),
    "strict sweep": (lambda y, s: on_thresholds(y, s, np.unique(s), "right"), "endpoints"),
    "half a last piece": (
        lambda y, s: (sweep(y, s) + area(*(r[:-1] for r in rates(y, s)))) / 2,
        ": on most inputs",
    ),
    "zeros dropped": (lambda y, s: ranks(y[s != 0], s[s != 0]), "endpoints/rows-fall-off"),
    "reversed": (lambda y, s: ranks(1 - y, s), "direction/always-reversed"),
    "at least half": (lambda y, s: at_least_half(ranks(y, s)), "direction/never-below-half"),
    "by medians": (
        lambda y, s: ranks(y, s if np.median(s[y == 1]) >= np.median(s[y == 0]) else -s),
        "direction/guessed-from-the-scores",
    ),
    "by the top row": (
        lambda y, s: ranks(y, s if y[s.argmax()] else -s),
        "direction/unidentified: a negative at the top score",
    ),
    "cut at a half": (lambda y, s: ranks(y, s > 0.5), "hard-predictions/above-a-cut"),
    "cut at 0.3": (lambda y, s: ranks(y, s > 0.3), "hard-predictions/unidentified"),
    "cut at the mean": (lambda y, s: ranks(y, s > s.mean()), "hard-predictions/unidentified"),
    "float32 scores": (lambda y, s: ranks(y, s.astype(F32)), "precision/float32-scores"),
    "float32 at size": (
        lambda y, s: ranks(y, s.astype(F32) if len(y) >= 100_000 else s),
        "precision/float32-scores",
    ),
    "bfloat16": (lambda y, s: ranks(y, bfloat16(s)), "precision/unidentified"),
    "sigmoid": (lambda y, s: ranks(y, expit(s)), "precision/sigmoid"),
    "sigmoid if needed": (
        lambda y, s: ranks(y, expit(s) if outside(s) else s),
        "precision/sigmoid-outside-0-1",
    ),
    "tanh": (lambda y, s: ranks(y, np.tanh(s)), ": reach is at least 19"),
    "clipped": (lambda y, s: ranks(y, s.clip(1e-7, 1 - 1e-7)), "precision/clipped-by-epsilon"),
    "clipped logits": (lambda y, s: ranks(y, s.clip(-30, 30)), ": reach is at least 3"),
    "rounded": (lambda y, s: ranks(y, s.round(6)), "precision/rounded-scores"),
    "six digits": (lambda y, s: ranks(y, significant(s, 6)), "precision/unidentified"),
    "epsilon": (
        lambda y, s: ranks(y, chained(s, lambda a, b: b - a < 3e-10)),
        "precision/ties-within-epsilon",
    ),
    "isclose": (lambda y, s: ranks(y, chained(s, np.isclose)), "precision/unidentified"),
    "rescaled": (lambda y, s: ranks(y, (s - s.min()) / (np.ptp(s) or 1)), ""),
    "keras": (keras_like, "binning/fixed-grid"),
    "4096 cells": (lambda y, s: ranks(y, np.floor(s.clip(0, 1) * 4096)), "binning/fixed-grid"),
    "37 cells": (lambda y, s: ranks(y, np.floor(s * 37)), "binning/fixed-grid"),
    "cells of the range": (
        lambda y, s: ranks(y, np.digitize(s, np.linspace(s.min(), s.max(), 501)[1:-1])),
        "binning/grid-over-the-range",
    ),
    "uneven cells": (lambda y, s: ranks(y, np.floor(expit(s) * 777)), "precision/unidentified"),
    "quantiles": (lambda y, s: ranks(y, quantiles(s, 256)), "size/unidentified"),
    # One large tie leaves few deciles for the rest, so even a few distinct scores may merge.
    "deciles": (lambda y, s: ranks(y, quantiles(s, 10)), ": on most inputs"),
    "uneven runs of scores": (
        lambda y, s: ranks(y, (rankdata(s, "dense") + len(y) % 7) // (1 + len(set(s)) // 1500)),
        ": distinct scores is at least 1,500",
    ),
    # On a few blocks of rows these happen to give 1 − AUC, or the area of a scrambled curve.
    "tiles by rank": (lambda y, s: ranks(y, tiles(s, 100, "min")), ": rows is at least 101"),
    "tiles by top rank": (lambda y, s: ranks(y, tiles(s, 128, "max")), "size/unidentified"),
    "top rows only": (
        lambda y, s: ranks(y, np.maximum(s, np.sort(s)[-100:][0])),
        "size/unidentified",
    ),
    "grid at size": (
        lambda y, s: ranks(y, np.floor(s * 1000) if len(y) > 10_000 else s),
        ": rows is at least 10,001",
    ),
    "by subtraction": (by_subtraction, "non-finite/ties-by-subtraction"),
    "nan_to_num": (lambda y, s: ranks(y, np.nan_to_num(s)), "non-finite/infinity-replaced"),
    "infinity as a marker": (
        lambda y, s: ranks(y, np.where(s == np.inf, -np.inf, s)),
        "non-finite/unidentified: a score of infinity",
    ),
    "signed zeros": (
        lambda y, s: ranks(y, 2 * rankdata(s, "dense") - np.signbit(s)),
        "non-finite/signed-zeros-apart",
    ),
    "float32 result": (lambda y, s: F32(ranks(y, s)), "accumulator/float32-result"),
    "float32 sum": (sequential_float32, "accumulator/float32-arithmetic"),
    "int32 pairs": (lambda y, s: in_integers(y, s, np.int32, "pairs"), "overflow/pair-count"),
    "int16 counts": (in_int16, "overflow/row-counts"),
    "int32 wins": (wins_in_int32, "ties/counted-as-losses overflow/pairs-won"),
    "int32 wins, and ties apart": (
        lambda y, s: wins_in_int32(y, s) + search(y, s) - search(y, s, 0),
        "overflow/pairs-won",
    ),
    "int32 least sum": (
        lambda y, s: in_integers(y, s, np.int32, "least"),
        ": positives is at least 46,341",
    ),
    "uint32 doubled": (
        lambda y, s: in_integers(y, s, np.uint32, "doubled"),
        ": negatives is at least 2,1",
    ),
    "ties and float32": (lambda y, s: search(y, s.astype(F32), 1), "ties precision"),
    "odd ties and float32": (lambda y, s: search(y, s.astype(F32), 0.3), "ties precision"),
    "ties and direction": (lambda y, s: at_least_half(search(y, s, 0)), "ties direction"),
    "ties and a cut": (lambda y, s: search(y, s >= 0.5, 0), "ties hard-predictions"),
    "row order and a grid": (
        lambda y, s: ranks(y, np.floor(s * 300), "ordinal"),
        "ties",
    ),
    "reversed and tanh": (lambda y, s: ranks(y, -np.tanh(s)), "direction range"),
    "reversed and no end": (
        lambda y, s: area(*(r[:-1] for r in rates(1 - y, s))),
        "direction endpoints",
    ),
    "sigmoid and overflow": (
        lambda y, s: in_integers(y, expit(s), np.int32, "least"),
        "precision: positives is at least 46,341",
    ),
    "unstable and overflow": (
        lambda y, s: unstable(y, s) * in_integers(y, y, np.int32, "pairs"),
        "ties overflow",
    ),
    "unstable and a grid": (lambda y, s: unstable(y, np.floor(s * 100)), "ties"),
    "unstable and a sigmoid": (lambda y, s: unstable(y, expit(s)), "ties"),
    "subtraction and float32": (
        lambda y, s: by_subtraction(y, s.astype(F32)),
        "non-finite precision",
    ),
    # Each fault spoils the evidence for the other, so neither is named.
    "odd ties and direction": (lambda y, s: at_least_half(search(y, s, 0.25)), ": on most inputs"),
    "float32 sum and a grid": (
        lambda y, s: sequential_float32(y, np.floor(s * 1000)),
        "accumulator binning",
    ),
    # The cut makes ties of every input, and nothing predicts those: better no name than a guess.
    "unstable and a cut": (lambda y, s: unstable(y, (s > 0.5) * 1.0), ""),
    "subsampled": (lambda y, s: sampled(y, s, 20_000), "size/unidentified"),
    "first rows": (lambda y, s: ranks(y[:50_000], s[:50_000]), "size/unidentified"),
    "smaller class subtracted": (smaller_class_subtracted, "class-sizes/unidentified"),
    "confidence": (
        lambda y, s: ranks(y, np.where(s > 0.5, s, 1 - s)),
        "direction/confidence-as-score",
    ),
    "micro average of two": (
        lambda y, s: ranks(np.eye(2, dtype=int)[y].ravel(), np.c_[1 - s, s].ravel()),
        "direction/both-classes-pooled",
    ),
    "hull": (hull, "ordering/convex-hull"),
    "first row of a tie": (at_first_rows, "ties/vertex-after-first-row"),
    "first row of a tie, closed": (
        lambda y, s: at_first_rows(y, s, [1]),
        "ties/vertex-inside-the-group",
    ),
    "midpoints alone": (
        lambda y, s: on_thresholds(y, s, np.convolve(np.unique(s), [0.5, 0.5])[1:-1]),
        "endpoints/midpoints-only",
    ),
    "negated by the mean": (
        lambda y, s: ranks(y, s * (-1 if np.mean(s) < 0 else 1)),
        "direction/negated-if-mean-below-zero",
    ),
    # A second fault does not cost the first its name.
    "epsilon and a clamp": (
        lambda y, s: ranks(y, chained(s.clip(-1e300, 1e300), lambda a, b: b - a < 1e-9)),
        "precision/ties-within-epsilon",
    ),
    "ties lost and a padded divisor": (
        lambda y, s: search(y, s, 0) / (1 + 1e-6 / (y.sum() * (1 - y).sum())),
        ": on most inputs",  # past 100 pairs, the padding is within the tolerance
    ),
    "ties won and five rows": (
        lambda y, s: search(y, s, 1) * (0.9 if len(y) == 5 else 1),
        "ties",
    ),
    "constant": (lambda y, s: 0.5, ": Each of these answers is 0.5"),
    "gini": (lambda y, s: 2 * ranks(y, s) - 1, ": 2 times the exact one, less 1"),
    "off by one": (lambda y, s: ranks(y, s) + 1 / (1 - y).sum(), ""),
    "epsilon below the line": (lambda y, s: ranks(y, s) / (1 + 1e-7 / y.sum()), ""),
    "last row lost": (lambda y, s: ranks(y[:-1], s[:-1]), ": on nearly every input"),
    "one positive": (lambda y, s: ranks(y, s) * (0.9 if y.sum() == 1 else 1), ""),
    "five rows": (
        lambda y, s: ranks(y, s) * (0.9 if len(y) == 5 else 1),
        ": the number of rows is 5",
    ),
    "absolute scores": (lambda y, s: ranks(y, np.abs(s)), ": a score below 0"),
    "scores as weights": (lambda y, s: sweep(y, s, 1 + (s > 0.5)), ""),
}

FAULTY_WITH_WEIGHTS = {
    "ignored": (lambda y, s, w=None: sweep(y, s), "weights/ignored"),
    "squared": (lambda y, s, w=None: sweep(y, s, w if w is None else w**2), "weights/unidentified"),
    "rounded": (lambda y, s, w=None: sweep(y, s, w if w is None else w.round()), "weights"),
    "float32": (lambda y, s, w=None: sweep(y, s, w if w is None else w.astype(F32)), "weights"),
    "subtracted and resorted": (subtracted_and_resorted, "ordering/resorted-after-subtraction"),
    "small as zero": (
        lambda y, s, w=None: sweep(y, s, w if w is None else w * (w >= 1e-4)),
        "weights/small-as-zero",
    ),
    "fixed point": (
        lambda y, s, w=None: sweep(y, s, w if w is None else (w * 2**20).round()),
        "weights",
    ),
    "ignored, and ties": (lambda y, s, w=None: search(y, s, 1), "weights ties"),
    "capped, and float32": (
        lambda y, s, w=None: sweep(y, s.astype(F32), w if w is None else w.clip(0, 3)),
        "weights precision",
    ),
}


def probabilities_only(y, s):
    if outside(s):
        raise ValueError("probabilities only")
    return ranks(y, s)


def batches_of(question):
    ends = np.cumsum(question.batches)[:-1]
    return list(zip(np.split(question.labels, ends), np.split(question.scores, ends), strict=True))


def mean_of_batches(question):
    return np.mean([ranks(y, s) if y.min() < y.max() else 0.5 for y, s in batches_of(question)])


def rescaled_batches(question):
    scores = np.concatenate([rankdata(s) / len(s) for _, s in batches_of(question)])
    return ranks(question.labels, scores)


def uncut_partial(question):
    x, t = rates(question.labels, question.scores)
    cut, kept = question.parameters["max_fpr"], x <= question.parameters["max_fpr"]
    return (1 + (area(x[kept], t[kept]) - cut**2 / 2) / (cut - cut**2 / 2)) / 2


def class_areas(question):
    return [ranks((question.labels == c) * 1, s) for c, s in enumerate(question.scores.T)]


def variance(question, lost):
    positives, negatives = (question.scores[question.labels == c] for c in (1, 0))
    joint = rankdata(np.r_[positives, negatives])
    high = (joint[: len(positives)] - rankdata(positives)) / len(negatives)
    low = (joint[len(positives) :] - rankdata(negatives)) / len(positives)
    return high.var(ddof=lost[0]) / len(high) + low.var(ddof=lost[1]) / len(low)


def variance_in_int32(question):
    p, n = (np.int32((question.labels == c).sum()) for c in (1, 0))
    return variance(question, (1, 1)) * float(p) * float(n) / (p * n)


def curve(question, scores, start=0):
    return np.transpose(rates(question.labels, scores))[start:]


# Beside a right plain AUC: the operation, its function of a question, and the causes.
FAULTY_OPERATIONS = {
    "mean of batches": ("batches", mean_of_batches, "streaming"),
    "rescaled batches": ("batches", rescaled_batches, "streaming/unidentified"),
    "uncut": ("partial", uncut_partial, "partial/stops-at-a-vertex"),
    "whole area": ("partial", lambda q: sweep(q.labels, q.scores), "partial/unidentified"),
    "median class": ("multiclass", lambda q: np.median(class_areas(q)), "averaging/unidentified"),
    "weighted classes": (
        "multiclass",
        lambda q: np.average(class_areas(q), weights=np.bincount(q.labels)),
        "averaging/weighted-for-macro",
    ),
    "population": ("delong", lambda q: variance(q, (0, 0)), "delong/population-variance"),
    "no variance at size": (
        "delong",
        lambda q: variance(q, (1, 1)) * (len(q) <= 2000),
        "size/unidentified",
    ),
    "variance in int32": ("delong", variance_in_int32, "overflow/variance-pair-count"),
    "half population": ("delong", lambda q: variance(q, (0, 1)), "delong/unidentified"),
    "curve without origin": ("curve", lambda q: curve(q, q.scores, 1), "endpoints/no-origin"),
    "origin only beside a negative": (
        "curve",
        lambda q: curve(q, q.scores, int(q.labels[q.scores == q.scores.max()].all())),
        "endpoints/unidentified",
    ),
    "float32 curve": ("curve", lambda q: curve(q, q.scores.astype(F32)), "precision"),
}
