"""`aucref auc` against pandas with scikit-learn, as whole processes.

python tests/benchmarks/files.py [ROWS]
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

PEER = """
import sys, pandas, sklearn.metrics
rows = pandas.read_csv(sys.argv[1])
print(sklearn.metrics.roc_auc_score(rows.label, rows.score))
"""


def timed(*arguments):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout


def compare(name, labels, scores, path):
    pl.DataFrame({"label": labels, "score": scores}).write_csv(path)
    ours, theirs = [], []
    for _ in range(3):
        seconds, answer = timed("-m", "aucref_cli", "auc", path, "--json")
        peer_seconds, peer_answer = timed("-c", PEER, path)
        assert abs(json.loads(answer)["results"][0]["auc"]["float"] - float(peer_answer)) < 1e-9
        ours.append(seconds)
        theirs.append(peer_seconds)
    ours, theirs = median(ours), median(theirs)
    print(f"{len(labels):>12,} {name:<10}{ours:7.2f} s{theirs:7.2f} s{theirs / ours:6.1f}×")


def main(rows=10**7):
    random = np.random.default_rng(0)
    labels = random.integers(0, 2, int(rows))
    scores = 1 / (1 + np.exp(-random.normal(labels)))
    print(f"{'rows':>12} {'scores':<10}{'aucref':>9}{'peer':>9}{'ratio':>7}")
    with TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        compare("float64", labels[:300], scores[:300], path)
        compare("float64", labels, scores, path)
        compare("float32", labels, scores.astype(np.float32), path)
        compare("3 places", labels, scores.round(3), path)


if __name__ == "__main__":
    main(*sys.argv[1:])
