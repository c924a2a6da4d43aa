"""Named-entity tagging."""

from glotforge.spans import LabelledSentence

# The types that the English training data and every test set have in common.
ENTITY_TYPES = ("LOC", "ORG", "PER")


def only_entity_types(sentence: LabelledSentence) -> LabelledSentence:
    """The sentence without spans of other types, such as MISC and DATE."""
    return LabelledSentence(sentence.tokens, tuple(s for s in sentence.spans if s.label in ENTITY_TYPES))
