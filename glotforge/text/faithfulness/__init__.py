"""Checks a translation or a rewriting against its source. docs/reference/faithfulness.md has the reasons."""

from glotforge.text.faithfulness.check import FAULTS, changes_number, find_fault, skipped_checks

__all__ = ["FAULTS", "changes_number", "find_fault", "skipped_checks"]
