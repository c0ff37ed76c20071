"""Times `aucref.auc`, validation included, beside other libraries, and prints a Markdown table.

    python tests/benchmarks/speed.py [ROWS]...

It needs the `peers` extra. The contestants take turns, and each time is the best of its turns.
"""

import sys
import time
import tracemalloc

import numpy as np
import polars as pl
import polars_ds
import rapidstats
from sklearn.metrics import roc_auc_score

import aucref

PEERS = ["scikit-learn", "rapidstats", "polars-ds"]
MAX_TURNS, SECONDS_EACH = 50, 1.5


def inputs(rows):
    """Labels, scores and weights, by name. Positives score somewhat higher."""
    random = np.random.default_rng(0)

    def drawn(share):
        labels = (random.random(rows) < share).astype(np.int64)
        return labels, 1 / (1 + np.exp(0.5 - labels - random.normal(size=rows)))

    labels, scores = drawn(0.5)
    yield "distinct", (labels, scores, None)
    yield "3 places", (labels, scores.round(3), None)
    yield "1% positives", (*drawn(0.01), None)
    yield "float32", (labels, scores.astype(np.float32), None)
    yield "weights in (0, 1)", (labels, scores, random.random(rows))
    yield "weights within 10^±30", (labels, scores, 10 ** random.uniform(-30, 30, rows))


def contestants(labels, scores, weights):
    calls = {
        "aucref": lambda: aucref.auc(labels, scores, sample_weight=weights),
        "scikit-learn": lambda: roc_auc_score(labels, scores, sample_weight=weights),
        "rapidstats": lambda: rapidstats.metrics.roc_auc(labels, scores, weights),
    }
    if weights is None:
        frame = pl.DataFrame({"y": labels, "s": scores})
        calls["polars-ds"] = lambda: frame.select(polars_ds.query_roc_auc("y", "s")).item()
        calls["np.sort"] = lambda: np.sort(scores)
    return calls


def best_times(calls):
    times, answers = {name: [] for name in calls}, {}
    for _ in range(MAX_TURNS):
        for name, call in calls.items():
            if sum(times[name]) < SECONDS_EACH:
                start = time.perf_counter()
                answers[name] = call()
                times[name].append(time.perf_counter() - start)
    for name in PEERS:
        if name in answers and not abs(answers[name] - answers["aucref"]) < 1e-6:
            sys.exit(f"{name} gave {answers[name]}, but aucref gave {float(answers['aucref'])}")
    return {name: min(found) for name, found in times.items()}


def extra_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(sizes):
    print("| Rows | Input | aucref |", " | ".join([*PEERS, "`np.sort`"]), "| Extra memory |")
    print("|--:|---|--:|--:|--:|--:|--:|--:|")
    for rows in sizes:
        for name, columns in inputs(rows):
            calls = contestants(*columns)
            times = best_times(calls)
            own = times["aucref"]
            ratios = [f"{times[n] / own:.1f}×" if n in times else "" for n in [*PEERS, "np.sort"]]
            memory = extra_memory(calls["aucref"]) / columns[1].nbytes
            shown = f"{own * 1e3:,.{2 if own < 0.01 else 0}f} ms"
            cells = [f"{rows:,}", name, shown, *ratios, f"{memory:.2f}×"]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main([int(float(rows)) for rows in sys.argv[1:]] or [10**3, 10**6, 10**7])
