"""`aucref auc` against pandas with scikit-learn, as whole processes.

python tests/benchmarks/files.py [ROWS] [RUNS]
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

PEER = """
import sys, pandas, sklearn.metrics
rows = pandas.read_csv(sys.argv[1])
print(sklearn.metrics.roc_auc_score(rows.label, rows.score))
"""


def timed(*arguments):
    """The seconds on the clock and on the processors, and what was printed."""
    start = os.times()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    _, _, user, system, elapsed = np.subtract(os.times(), start)
    return [elapsed, user + system], done.stdout


def compare(name, labels, scores, path, runs):
    pl.DataFrame({"label": labels, "score": scores}).write_csv(path)
    times = []
    for _ in range(runs):
        ours, answer = timed("-m", "aucref_cli", "auc", path, "--json")
        theirs, peer_answer = timed("-c", PEER, path)
        assert abs(json.loads(answer)["results"][0]["auc"]["float"] - float(peer_answer)) < 1e-9
        times.append([ours, theirs])
    (clock, cpu), (peer_clock, peer_cpu) = np.median(times, axis=0)
    figures = [clock, peer_clock, peer_clock / clock, cpu, peer_cpu]
    print(f"{len(labels):>12,} {name:<10}" + "".join(f"{figure:11.2f}" for figure in figures))


def main(rows=10**7, runs=3):
    random = np.random.default_rng(0)
    labels = random.integers(0, 2, rows)
    scores = 1 / (1 + np.exp(-random.normal(labels)))
    titles = ["aucref s", "peer s", "ratio", "aucref CPU", "peer CPU"]
    print(f"{'rows':>12} {'scores':<10}" + "".join(f"{title:>11}" for title in titles))
    with TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        compare("float64", labels[:300], scores[:300], path, runs)
        compare("float64", labels, scores, path, runs)
        compare("float32", labels, scores.astype(np.float32), path, runs)
        compare("3 places", labels, scores.round(3), path, runs)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
