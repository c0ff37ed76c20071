"""Runs `aucref auc` on large Parquet files of known AUC, and prints a Markdown table.

    python tests/benchmarks/engines.py [ROWS]

Each file takes up to 9 bytes a row in the temporary folder, until the next is written. If pyspark
is installed, the Spark engine follows, on fewer rows.

Row k of 2m has the k-th lowest score, and is positive if k is odd. So the j-th positive beats j
negatives, and U = m(m+1)/2. Giving one score to a run of t of each class turns their t(t+1)/2
wins into t² ties, which takes t/2 from U. A weight for each class changes nothing.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

STRIDE = 2_654_435_761  # a prime, so stepping by it visits every row once
SPARK_ROWS = 10_000_000


def write(path, rows, shuffled, tied, weighted):
    """In another process, because a child's peak memory starts from its parent's."""
    k = f"(range::UBIGINT * {STRIDE}) % {rows}" if shuffled else "range"
    first = (rows // 2 - tied) // 2 * 2
    score = f"CASE WHEN k >= {first} AND k < {first + 2 * tied} THEN {first} ELSE k END / {rows}"
    weight = ", (0.1 + k % 2 * 0.2)::DOUBLE AS weight" if weighted else ""
    query = f"SELECT (k % 2)::INT AS label, {score} AS score {weight}"
    copy = f"COPY ({query} FROM (SELECT {k} AS k FROM range({rows}))) TO 'rows.parquet'"
    script = f"import duckdb; duckdb.execute({f'SET enable_progress_bar = false; {copy}'!r})"
    subprocess.run([sys.executable, "-c", script], cwd=path.parent, check=True)


def measure(*arguments):
    """The exact AUC that the command prints, its seconds, and its peak resident bytes."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "aucref_cli", "auc", *arguments, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    auc = Fraction(json.loads(output)["results"][0]["auc"]["exact"])
    return auc, time.perf_counter() - start, peak


def on_spark(pairs):
    """Seconds for distinct, shuffled scores in local mode, not counting Spark's start."""
    from pyspark.sql import SparkSession

    from aucref.engines.spark import spark_auc

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
    with SparkSession.builder.master("local[*]").config(map=settings).getOrCreate() as spark:
        steps = spark.range(2 * pairs).selectExpr(f"id * {STRIDE} % {2 * pairs} AS k")
        frame = steps.selectExpr("k % 2 AS label", f"k / {2 * pairs} AS score")
        start = time.perf_counter()
        if spark_auc(frame, label="label", score="score") != Fraction(pairs + 1, 2 * pairs):
            sys.exit("Spark: the AUC is wrong")
        return time.perf_counter() - start


def main(pairs):
    most = pairs * 9 // 10
    files = {
        "distinct, shuffled": (True, 0, False),
        "distinct, sorted": (False, 0, False),
        "90% on one score": (True, most, False),
        "90% on one score, with weights": (True, most, True),
    }
    print("| Rows | Scores | Time | Peak memory |\n|--:|---|--:|--:|")
    for name, (shuffled, tied, weighted) in files.items():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "rows.parquet"
            write(path, 2 * pairs, shuffled, tied, weighted)
            auc, seconds, peak = measure(path, *(["--weight", "weight"] if weighted else []))
        expected = Fraction(pairs * (pairs + 1) - tied, 2 * pairs**2)
        if auc != expected:
            sys.exit(f"{name}: the AUC is {expected}, but the command printed {auc}")
        print(f"| {2 * pairs:,} | {name} | {seconds:.0f} s | {peak / 1e9:.2f} GB |", flush=True)
    if find_spec("pyspark"):
        few = min(pairs, SPARK_ROWS // 2)
        print(f"| {2 * few:,} | distinct, shuffled, on Spark | {on_spark(few):.0f} s | |")


if __name__ == "__main__":
    main(int(float(sys.argv[1]) if sys.argv[1:] else 3e8) // 2)
