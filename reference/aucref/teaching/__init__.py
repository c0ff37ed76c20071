"""Worked solutions, figures and exercises."""
