"""How alike phrases are spelt, whatever their letter case, accents and script."""

from collections.abc import Iterable, Sequence

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel

from glotforge.tasks.projection.pairs import TokenRange
from glotforge.text.words import Words

CLOSE_SPELLING = 0.9
RELATED_SPELLING = 0.5


def folded(text: str) -> str:
    """Romanised, in lower case and without spaces, so that Sri Lanka and Шри Ланка differ by one letter."""
    return "".join(anyascii(text).lower().split()) or text


def similarity(first: str, second: str) -> float:
    """From 0 to 1: twice the longest common subsequence, over the sum of the lengths."""
    return Indel.normalized_similarity(folded(first), folded(second))


def similarities(phrases: Iterable[str], words: Words, ranges: Sequence[TokenRange]) -> np.ndarray:
    """For each range, its similarity to the closest of `phrases`."""
    tokens = [folded(token) for token in words.tokens]
    wanted = {folded(phrase) for phrase in phrases}
    texts = ("".join(tokens[start:end]) for start, end in ranges)
    return np.array([max(Indel.normalized_similarity(phrase, text) for phrase in wanted) for text in texts])
