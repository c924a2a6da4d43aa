"""Readability on the six levels of the CEFR."""

from typing import NamedTuple

CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")


class JargonSpan(NamedTuple):
    """Characters `start` up to but not including `end` of a text."""

    start: int
    end: int
    text: str
    label: str


def cefr_of(score: float) -> str:
    """The level nearest to a score from 1 to 6. A half rounds up."""
    return CEFR_LEVELS[min(max(int(score + 0.5), 1), 6) - 1]
