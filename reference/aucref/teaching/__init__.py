"""Worked solutions, figures and exercises."""

from aucref.teaching.exercises import Exercise, exercise
from aucref.teaching.figures import (
    plot_curve,
    plot_curves,
    plot_distributions,
    plot_pairs,
    save_curves,
)
from aucref.teaching.lesson import Lesson, explain

__all__ = [
    "Exercise",
    "Lesson",
    "exercise",
    "explain",
    "plot_curve",
    "plot_curves",
    "plot_distributions",
    "plot_pairs",
    "save_curves",
]
