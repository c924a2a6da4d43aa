"""What can be counted in a sentence: its length, how rare and how long its words are, and its punctuation.

Stored models hold these features by position, so a change here needs a new architecture.
"""

from collections.abc import Sequence

import numpy as np
import regex

from glotforge.tasks.readability.frequency import zipf

WORD_OR_NUMBER = regex.compile(r"[\p{L}\p{M}]+|\d+")
MARKS = [regex.compile(p) for p in ("[,،]", "[;:؛]", r"[(\[]", r"\p{Pd}", r"\p{P}", r"[\p{S}%]", r"\p{Mn}")]
RAREST_COUNTS = (1, 2, 4, 8)
ZIPF_STEPS = np.array([1, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6])
COARSE_ZIPF_STEPS = np.array([2, 3, 4, 5])
EVERYDAY_ZIPF = 5.5
LENGTH_STEPS = np.array([5, 7, 9, 11])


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
