"""Golden cases: inputs with exact answers, stored as JSON so that any language can read them."""

from aucref_golden.loader import (
    CASES_DIRECTORY,
    SCHEMA_PATH,
    Case,
    cases_hash,
    load_case,
    load_cases,
)

__all__ = ["CASES_DIRECTORY", "SCHEMA_PATH", "Case", "cases_hash", "load_case", "load_cases"]
