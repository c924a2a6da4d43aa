"""What can be counted in a sentence: its length, how rare and how long its words are, and its punctuation.

Stored models hold these features by position, so a change here needs a new architecture.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import regex

WORD_OR_NUMBER = regex.compile(r"[\p{L}\p{M}]+|\d+")
MARKS = [regex.compile(p) for p in ("[,،]", "[;:؛]", r"[(\[]", r"\p{Pd}", r"\p{P}", r"[\p{S}%]", r"\p{Mn}")]
RAREST_COUNTS = (1, 2, 4, 8)
ZIPF_STEPS = np.array([1, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6])
COARSE_ZIPF_STEPS = np.array([2, 3, 4, 5])
EVERYDAY_ZIPF = 5.5
LENGTH_STEPS = np.array([5, 7, 9, 11])


@cache
def has_frequencies(language: str) -> bool:
    """Whether there is a word list for this very language, and its words can be found without a segmenter."""
    # Left to itself, wordfreq would answer from the list of a related language.
    from wordfreq import available_languages
    from wordfreq.language_info import get_language_info

    return language in available_languages() and get_language_info(language)["tokenizer"] == "regex"


def zipf(word: str, language: str) -> float:
    """log10 of a word's uses in a billion words: about 7 for "the", 3 for "sinus", and 0 if unlisted."""
    from wordfreq import zipf_frequency

    return zipf_frequency(word, language) if has_frequencies(language) else 0.0


def lexical_features(sentences: Sequence[str], languages: Sequence[str]) -> np.ndarray:
    """One row a sentence."""
    return np.array([_features(*pair) for pair in zip(sentences, languages, strict=True)], dtype=np.float32)


def _features(sentence: str, language: str) -> list[float]:
    tokens = WORD_OR_NUMBER.findall(sentence) or [""]
    words = [token for token in tokens if not token.isdigit()] or [""]
    lengths = np.array([len(word) for word in words])
    zipfs = np.array([zipf(word, language) for word in words])
    # A name is rare without being hard, and a word is hard only the first time.
    uncapitalised = [words[0], *(word for word in words[1:] if not word[0].isupper())]
    vocabulary = np.sort([zipf(word, language) for word in {word.lower() for word in uncapitalised}])
    counts = [
        len(sentence),
        len(tokens),
        len(vocabulary),
        *(vocabulary[:, None] < ZIPF_STEPS).sum(axis=0),
        np.maximum(EVERYDAY_ZIPF - vocabulary, 0).sum(),
        lengths.max(),
        *(lengths[:, None] >= LENGTH_STEPS).sum(axis=0),
        len(words) - len(uncapitalised),
        sum(sum(map(str.isupper, word)) > 1 for word in words),
        len(tokens) - len(words) + 1,
        *(len(mark.findall(sentence)) for mark in MARKS),
    ]
    return [
        *np.log1p(counts),
        len(vocabulary) / len(tokens),
        lengths.mean(),
        zipfs.mean(),
        zipfs.std(),
        *(zipfs[:, None] < COARSE_ZIPF_STEPS).mean(axis=0),
        vocabulary.mean(),
        vocabulary[len(vocabulary) // 2],
        *(vocabulary[:count].mean() for count in RAREST_COUNTS),
    ]
