"""Spark's BinaryClassificationEvaluator on two partitions: numBins=0, or with --default, 1000.

With --pr it gives only its precision–recall area, on few rows, since every call is slow.
"""

from __future__ import annotations

import os
import sys
from typing import Any

import pyspark
from pyspark.ml.evaluation import BinaryClassificationEvaluator
from pyspark.sql import SparkSession
from pyspark.sql.functions import col, lit, split

OPTIONS: dict[str, Any] = {} if "--default" in sys.argv else {"numBins": 0}
DECLARATION: dict[str, Any] = {
    "name": "Spark (numBins=0)" if OPTIONS else "Spark (default)",
    "version": pyspark.__version__,
    "operations": ["auc", "weights"],
    "quick": True,
    "pr": "trapezoid",
    # It sees only columns of doubles, which are made here.
    "skip_types": [
        *["bool-labels", "float-labels", "signed-labels", "integer-scores", "large-integer-scores"],
        *["float32-scores", "lists", "strided", "read-only", "series"],
    ],
}
if "--pr" in sys.argv:
    DECLARATION.update(name="Spark (areaUnderPR)", operations=["pr_area"], most_rows=40)

os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.ui.showConsoleProgress", "false")
    # On so few rows, compiling would take most of the time.
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    .config("spark.sql.codegen.wholeStage", "false")
    .getOrCreate()
)


def _column(values: Any) -> Any:
    """Built inside the JVM: createDataFrame would start Python workers on every call."""
    text = ",".join(map(repr, values.tolist()))
    return split(lit(text), ",").cast("array<double>")[col("id").cast("int")]


def _evaluated(metric: str, y_true: Any, y_score: Any, sample_weight: Any) -> Any:
    columns = [_column(y_true).alias("label"), _column(y_score).alias("rawPrediction")]
    evaluator = BinaryClassificationEvaluator(metricName=metric, **OPTIONS)
    if sample_weight is not None:
        columns.append(_column(sample_weight).alias("weight"))
        evaluator.setWeightCol("weight")
    return evaluator.evaluate(spark.range(len(y_true), numPartitions=2).select(columns))


def auc(y_true: Any, y_score: Any, sample_weight: Any = None) -> Any:
    return _evaluated("areaUnderROC", y_true, y_score, sample_weight)


def pr_area(y_true: Any, y_score: Any, sample_weight: Any = None) -> Any:
    return _evaluated("areaUnderPR", y_true, y_score, sample_weight)
