"""The exact ROC AUC.

>>> auc([1, 0, 1, 1, 0], [0.9, 0.8, 0.8, 0.8, 0.1])
Fraction(5, 6)
"""

from aucref.area import auc
from aucref.curve import Curve, roc_curve
from aucref.errors import InputError, UndefinedError

__version__ = "0.1.0"
__all__ = ["Curve", "InputError", "UndefinedError", "auc", "roc_curve"]
