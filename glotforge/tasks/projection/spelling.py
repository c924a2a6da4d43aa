"""How alike phrases are spelt, whatever their letter case, accents and script."""

from collections.abc import Iterable, Sequence

import numpy as np
import regex
from anyascii import anyascii
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from glotforge.tasks.projection.pairs import TokenRange
from glotforge.text.words import Words

CLOSE_SPELLING = 0.9
RELATED_SPELLING = 0.5
# A shorter word is often found inside another by chance.
SHORTEST_STEM = 4
AFFIX_DOUBT = 0.9

_PREFIX = regex.compile(r"^(?:\p{Lu}?[\p{Ll}\p{M}]+(?=\p{Lu})|\p{Lu}(?=\p{Lu}\p{Ll}))")
# Consonants that borrowing swaps for each other. Vowels and glides come and go.
_SOUNDS = str.maketrans("bfvdcgqjxzl", "ppptkkksssr", "aeiouyhw-'.")


def prefix_apart(word: str) -> str:
    """With a space before a capital inside it, so that eLondon and ULondon show their London."""
    return _PREFIX.sub(r"\g<0> ", word)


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


def word_similarities(source: Sequence[str], target: Sequence[str]) -> np.ndarray:
    """A row for each source word and a column for each target word, whatever affixes the latter has.

    Letters and consonants count alike, so that Faransa is close to France.
    """
    words, forms = [folded(word) for word in source], [folded(word) for word in target]
    stems = [folded(prefix_apart(word).rpartition(" ")[2]) for word in target]
    letters = np.maximum(_alike(words, forms), _alike(words, stems))
    sizes = np.array(list(map(len, words)))[:, None]
    may_hold = (sizes >= SHORTEST_STEM) & (sizes < np.array(list(map(len, forms))))
    held = may_hold * AFFIX_DOUBT * cdist(words, forms, scorer=fuzz.partial_ratio, score_cutoff=75) / 100
    sounds = _alike(list(map(_consonants, words)), list(map(_consonants, stems)))
    return np.max([letters, held, (letters + sounds) / 2], axis=0)


def sound_similarities(names: Sequence[str], texts: Sequence[str]) -> np.ndarray:
    """A row for each name and a column for each text. Romanisers keep consonants better than vowels."""
    sides = [[folded(text).replace("'", "") for text in side] for side in (names, texts)]
    sounds = [list(map(_syllables, side)) for side in sides]
    return (_alike(*sides) + 2 * _alike(*sounds)) / 3


def _alike(first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    return cdist(first, second, scorer=Indel.normalized_similarity)


def _consonants(word: str) -> str:
    return regex.sub(r"(.)\1+", r"\1", word.translate(_SOUNDS)) or word


def _syllables(word: str) -> str:
    """Its consonants, and a first vowel, so that no syllable of Toyota or Obama goes unmatched."""
    return "a" * word.startswith(tuple("aeiou")) + regex.sub(r"(.)\1+", r"\1", word).translate(_SOUNDS)
