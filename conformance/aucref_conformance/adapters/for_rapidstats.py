"""rapidstats: metrics.roc_auc, with weights from release 0.2."""

from __future__ import annotations

from importlib.metadata import version

from rapidstats import metrics

DECLARATION = {"name": "rapidstats", "version": version("rapidstats")}

auc = metrics.roc_auc
