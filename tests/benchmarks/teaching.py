"""What a lesson and a figure cost on a million vertices, beside making the curve itself."""

import tempfile
import time
from pathlib import Path

import numpy as np

from aucref import explain, roc_curve
from aucref.teaching import save_curves


def seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def main():
    random = np.random.default_rng(0)
    labels = random.integers(0, 2, 10**6)
    scores = random.normal(labels)
    base = seconds(lambda: roc_curve(labels, scores))
    curve = roc_curve(labels, scores)
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            "roc_curve": lambda: roc_curve(labels, scores),
            "save_curves, SVG": lambda: save_curves({"model": curve}, Path(folder, "a.svg")),
            "explain, as text": lambda: explain(labels, scores).text(),
            "explain, as HTML": lambda: explain(labels, scores).html(),
        }
        for name, job in jobs.items():
            taken = seconds(job)
            print(f"{name:<18}{taken:5.1f} s of CPU  {taken / base:5.1f} times roc_curve")


if __name__ == "__main__":
    main()
