"""Notices text that is empty, far too long or short, or has nothing to do with its source."""

import regex

from glotforge.text.faithfulness.pair import WORDS, Pair

_MAX_GROWTH = 2.0
_MAX_SHRINKING = 2.0
_MAX_SHRINKING_REWRITTEN = 6.0
_SLACK_LETTERS = 10
_MIN_SHARE_FROM_SOURCE = 0.2

# How many Latin letters a character is worth, where that is not one.
_EXTRA_LETTERS = {regex.compile(r"\p{Han}"): 2.0, regex.compile(r"\p{Hangul}"): 1.2}


def is_empty(pair: Pair) -> bool:
    """Whether words became nothing."""
    return bool(WORDS.search(pair.original)) and not any(map(str.isalnum, pair.generated))


def has_wrong_length(pair: Pair) -> bool:
    """A rewriting may shorten more than a translation."""
    before, after = _length(pair.original), _length(pair.generated)
    shrinking = _MAX_SHRINKING_REWRITTEN if pair.is_rewriting else _MAX_SHRINKING
    return after > _MAX_GROWTH * before + _SLACK_LETTERS or before > shrinking * after + _SLACK_LETTERS


def is_unrelated(pair: Pair) -> bool:
    """Whether words were made of a text that has none, or a rewriting shares almost nothing with it."""
    if not WORDS.search(pair.original):
        return pair.target.spaces and bool(WORDS.search(pair.generated))
    if not pair.is_rewriting:
        return False
    size = 3 if pair.source.spaces else 1
    before, after = _ngrams(pair.original, size), _ngrams(pair.generated, size)
    return len(before & after) < _MIN_SHARE_FROM_SOURCE * len(after)


def _length(text: str) -> float:
    extra = sum(weight * len(script.findall(text)) for script, weight in _EXTRA_LETTERS.items())
    return len(regex.findall(r"\w", text)) + extra


def _ngrams(text: str, size: int) -> set[str]:
    return {
        word[n : n + size] for word in WORDS.findall(text.casefold()) for n in range(len(word) - size + 1)
    }
