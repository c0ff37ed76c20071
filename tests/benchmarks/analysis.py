"""DeLong against pROC on 10⁶ rows, and each method's time on ten times the rows.

Run `python tests/benchmarks/analysis.py`. It exits with 1 if pROC is faster, or a ratio is past 15.
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import aucref

ROWS, REPEATS, MOST_GROWTH = 10**6, 5, 15

PROC = """
suppressMessages(library(pROC))
data <- matrix(readBin(commandArgs(TRUE)[1], "double", 3e6), ncol = 3)
curve <- function(k) roc(data[, 1], data[, k], levels = c(0, 1), direction = "<")
timed <- function(f) median(replicate(3, sum(system.time(f())[1:2])))
cat(timed(function() ci.auc(curve(2), method = "delong")),
    timed(function() roc.test(curve(2), curve(3), method = "delong", paired = TRUE)))
"""


def calls(size):
    random = np.random.default_rng(0)
    labels = (random.random(size) < 0.3).astype(np.int64)
    first, second = labels + random.normal(size=(2, size))
    rows, classes = (labels, first), (random.integers(0, 3, size), random.random((size, 3)))
    return {
        "delong_interval": partial(aucref.delong_interval, *rows),
        "compare": partial(aucref.compare, *rows, second),
        "compare_unpaired": partial(aucref.compare_unpaired, *rows, labels, second),
        "hanley_mcneil_error": partial(aucref.hanley_mcneil_error, *rows),
        "roc_curve": partial(aucref.roc_curve, *rows),
        "best_thresholds": partial(aucref.best_thresholds, *rows, metric="f1"),
        "partial_auc": partial(aucref.partial_auc, *rows, max_fpr="0.5"),
        "kolmogorov_smirnov": partial(aucref.kolmogorov_smirnov, *rows),
        "average_precision, 30 digits": partial(aucref.average_precision, *rows, digits=30),
        "multiclass_auc, ovr": partial(aucref.multiclass_auc, *classes),
        "multiclass_auc, ovo": partial(aucref.multiclass_auc, *classes, multi_class="ovo"),
    }


def seconds(call, times):
    start = time.process_time()
    for _ in range(times):
        call()
    return (time.process_time() - start) / times


def main():
    small, large = calls(ROWS // 10), calls(ROWS)
    times, passed = {}, True
    print(f"{'CPU seconds':30}{'1e5 rows':>10}{'1e6 rows':>10}{'ratio':>8}")
    for name in large:
        # In turns, and for about as long each, so that other load falls on both sizes alike.
        turns = [(seconds(small[name], 10), seconds(large[name], 1)) for _ in range(REPEATS)]
        before, after = np.median(turns, axis=0)
        times[name], passed = after, passed and after <= MOST_GROWTH * before
        print(f"{name:30}{before:10.3f}{after:10.3f}{after / before:8.1f}")
    with tempfile.TemporaryDirectory() as folder:
        data, script = Path(folder, "data"), Path(folder, "proc.R")
        np.array(large["compare"].args, dtype=np.float64).tofile(data)
        script.write_text(PROC)
        theirs = subprocess.check_output(["Rscript", script, data], text=True).split()
    for name, proc in zip(("delong_interval", "compare"), map(float, theirs), strict=True):
        passed = passed and times[name] <= proc
        print(f"{name}: pROC takes {proc:.2f} s, {proc / times[name]:.1f} times as long")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
