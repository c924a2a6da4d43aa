"""What every method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glotforge.languages import Language
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import ENTITY_TYPES
from glotforge.text.words import ANY_LANGUAGE, Words

TokenRange = tuple[int, int]
"""Words from the first up to but not including the second."""


@dataclass(frozen=True)
class Pair:
    """A sentence, the distinct ranges that its spans cover, and the text to project them onto.

    `names` are the ranges that are labelled as a person, an organisation or a place.
    """

    source: Words
    ranges: tuple[TokenRange, ...]
    target: Words
    names: frozenset[TokenRange] = frozenset()

    @classmethod
    def of(
        cls,
        sentence: LabelledSentence,
        target: Sequence[str],
        languages: tuple[Language, Language] = (ANY_LANGUAGE, ANY_LANGUAGE),
    ) -> "Pair":
        """A labelled sentence and the target's tokens."""
        return cls(
            Words.of_tokens(sentence.tokens, languages[0]),
            tuple(sorted({(span.start, span.end) for span in sentence.spans})),
            Words.of_tokens(target, languages[1]),
            frozenset((span.start, span.end) for span in sentence.spans if span.label in ENTITY_TYPES),
        )


class Option(NamedTuple):
    """A place in the target for one source range. Scores add up, as log-probabilities do."""

    range: TokenRange
    score: float


@dataclass(frozen=True)
class Placement:
    """Where each source range went in `target`, or None. `confidences` is empty or runs beside them."""

    target: Words
    ranges: tuple[TokenRange | None, ...]
    problem: str | None = None
    confidences: tuple[float, ...] = ()


def overlap(first: TokenRange, second: TokenRange) -> bool:
    """Whether they share a word."""
    return first[0] < second[1] and second[0] < first[1]


def contains(outer: TokenRange, inner: TokenRange) -> bool:
    """Whether every word of `inner` is in `outer`."""
    return outer[0] <= inner[0] and inner[1] <= outer[1]
