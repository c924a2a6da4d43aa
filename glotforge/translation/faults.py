"""The check has moved."""

from glotforge.faithfulness import find_fault

__all__ = ["find_fault"]
