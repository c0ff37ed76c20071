"""Spark's BinaryClassificationEvaluator on two partitions: numBins=0, or with --default, 1000."""

from __future__ import annotations

import os
import sys
from typing import Any

import pyspark
from pyspark.ml.evaluation import BinaryClassificationEvaluator
from pyspark.sql import SparkSession

OPTIONS: dict[str, Any] = {} if "--default" in sys.argv else {"numBins": 0}
DECLARATION = {
    "name": "Spark (numBins=0)" if OPTIONS else "Spark (default)",
    "version": pyspark.__version__,
    "quick": True,
}

os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.ui.showConsoleProgress", "false")
    .getOrCreate()
)


def auc(y_true: Any, y_score: Any, sample_weight: Any = None) -> Any:
    columns = {"label": y_true.astype(float), "rawPrediction": y_score}
    options = dict(OPTIONS)
    if sample_weight is not None:
        columns["weight"], options["weightCol"] = sample_weight, "weight"
    rows = list(zip(*(column.tolist() for column in columns.values())))  # noqa: B905 (Python 3.9)
    data = spark.createDataFrame(rows, ", ".join(f"{name} double" for name in columns))
    return BinaryClassificationEvaluator(**options).evaluate(data)
