"""What every method is given, and what it gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from glotforge.words import Words

Stretch = tuple[int, int]
"""Words from the first up to but not including the second."""


@dataclass(frozen=True)
class Pair:
    """A sentence, the distinct stretches that its spans cover, and the text to carry them onto."""

    source: Words
    stretches: tuple[Stretch, ...]
    target: Words


class Option(NamedTuple):
    """A place in the target for one source stretch. Scores add up, as log-probabilities do."""

    stretch: Stretch
    score: float


@dataclass(frozen=True)
class Placement:
    """Where each source stretch went in `target`, or None. `confidences` is empty or runs beside them."""

    target: Words
    stretches: tuple[Stretch | None, ...]
    problem: str | None = None
    confidences: tuple[float, ...] = ()


def overlap(first: Stretch, second: Stretch) -> bool:
    """Whether they share a word."""
    return first[0] < second[1] and second[0] < first[1]


def contains(outer: Stretch, inner: Stretch) -> bool:
    """Whether every word of `inner` is in `outer`."""
    return outer[0] <= inner[0] and inner[1] <= outer[1]
