"""Implementations under test: a bundled adapter, a function, an adapter file or any program."""

from aucref_conformance.targets.bundled import BUNDLED
from aucref_conformance.targets.opening import MissingLibrary, open_target

__all__ = ["BUNDLED", "MissingLibrary", "open_target"]
