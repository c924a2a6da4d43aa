"""Named entities: their types, and what a tagger returns."""

from collections.abc import Collection
from dataclasses import dataclass

from glotforge.spans import LabelledSentence

# The types that the English training data and every test set have in common.
ENTITY_TYPES = ("LOC", "ORG", "PER")


@dataclass(frozen=True)
class Tagged:
    """A sentence's predicted spans. `confidences` run beside them, where the tagger gives any.

    With a `problem`, the tagger could not finish, and spans may be missing.
    """

    sentence: LabelledSentence
    confidences: tuple[float, ...] = ()
    problem: str | None = None


def only_entity_types(sentence: LabelledSentence, labels: Collection[str] = ENTITY_TYPES) -> LabelledSentence:
    """The sentence without spans of other types, such as MISC and DATE."""
    return LabelledSentence(sentence.tokens, tuple(s for s in sentence.spans if s.label in labels))
