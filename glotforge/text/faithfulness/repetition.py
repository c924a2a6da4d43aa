"""Notices a model that repeats itself."""

from collections import Counter
from collections.abc import Sequence

import regex

from glotforge.languages import Language
from glotforge.text.faithfulness.pair import Pair

_MIN_LOOP_WORDS = 3
_PHRASE_WORDS = 4

_WORDS_AND_NUMBERS = regex.compile(r"[\p{L}\p{M}]+|\p{N}+(?:[\s.,:/-]\p{N}+)*")
_CHARACTERS = regex.compile(r"[\p{Latin}\p{N}]+|\p{L}\p{M}*")


def repeats(pair: Pair) -> bool:
    """Repetition is a fault only where the original has much less of it."""
    loop_before, phrases_before, _ = _repetition(pair.original, pair.source)
    loop, phrases, words = _repetition(pair.generated, pair.target)
    is_all_loop = loop >= 2 and 2 * loop >= words and not loop_before
    return is_all_loop or loop >= _MIN_LOOP_WORDS + 3 * loop_before or phrases > 2 * phrases_before + 1


def _repetition(text: str, language: Language) -> tuple[float, int, float]:
    """The words that merely repeat those just before them, the commonest phrase's count, and all words."""
    tokens = (_WORDS_AND_NUMBERS if language.spaces else _CHARACTERS).findall(text.casefold())
    a_word = 1 if language.spaces else 2
    size = _PHRASE_WORDS * a_word
    phrases = Counter(tuple(tokens[n : n + size]) for n in range(len(tokens) - size + 1))
    return _longest_loop(tokens) / a_word, max(phrases.values(), default=1), len(tokens) / a_word


def _longest_loop(tokens: Sequence[str]) -> int:
    longest = 0
    for period in range(1, len(tokens) // 2 + 1):
        run = 0
        for earlier, later in zip(tokens, tokens[period:], strict=False):
            run = run + 1 if earlier == later else 0
            if run >= period:
                longest = max(longest, run)
    return longest
