"""Notices translations that are empty, repeat themselves, copy their source or are in the wrong script."""

from collections import Counter
from collections.abc import Sequence

import regex

from glotforge.languages import Language
from glotforge.languages.schema import letters_of

_MIN_LOOP_WORDS = 3
_PHRASE_WORDS = 4
_MIN_SHARE_COPIED = 0.8
_MIN_LETTERS_COPIED = 4
_MIN_SHARE_OF_SCRIPT = 0.5

_WORDS = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_WORDS_AND_NUMBERS = regex.compile(r"[\p{L}\p{M}]+|\p{N}+(?:[\s.,:/-]\p{N}+)*")
_CHARACTERS = regex.compile(r"[\p{Latin}\p{N}]+|\p{L}\p{M}*")
_ADDRESSES = regex.compile(r"(?<!\S)\S*?(?:://|www\.|[@#]\w|\w\.(?:com|org|net)\b)\S*")
_QUOTED = regex.compile(r'"[^"]*"|“[^“”]*”|«[^«»]*»|„[^„“”]*[“”]')
# Names keep these in lower case, in whatever language they are mentioned.
_NAME_PARTICLES = frozenset(
    [
        "al",
        "and",
        "ben",
        "bin",
        "d",
        "da",
        "das",
        "de",
        "del",
        "della",
        "den",
        "der",
        "des",
        "di",
        "do",
        "dos",
        "du",
        "el",
        "ibn",
        "l",
        "la",
        "le",
        "of",
        "s",
        "the",
        "van",
        "von",
        "y",
        "zu",
    ]
)


def find_fault(original: str, translation: str, source: Language, target: Language) -> str | None:
    """'empty', 'repeats', 'copies_source', 'wrong_script', or None."""
    if _WORDS.search(original) and not any(map(str.isalnum, translation)):
        return "empty"
    if _repeats(original, translation, source, target):
        return "repeats"
    ordinary = _ordinary_words(original, source)
    if _copies(original, translation, ordinary):
        return "copies_source"
    if _is_in_another_script(original, translation, ordinary, target):
        return "wrong_script"
    return None


def _repeats(original: str, translation: str, source: Language, target: Language) -> bool:
    """Repetition is a fault only where the original has much less of it."""
    loop_before, phrases_before, _ = _repetition(original, source)
    loop, phrases, words = _repetition(translation, target)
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


def _ordinary_words(text: str, language: Language) -> list[str]:
    """The words that a translation should change: not names, addresses, quoted titles or foreign letters."""
    text = _ADDRESSES.sub(" ", text)
    if text.isupper() and "," not in text and len(text.split()) >= 4:
        text = text.lower()
    own = regex.compile(letters_of(language.script))

    def ordinary(part: str) -> list[str]:
        words = _WORDS.findall(part)
        return [w.casefold() for w in words if w == w.lower() and w not in _NAME_PARTICLES and own.match(w)]

    return ordinary(_QUOTED.sub(" ", text)) or ordinary(text)


def _copies(original: str, translation: str, ordinary: list[str]) -> bool:
    before, after = set(_WORDS.findall(original.casefold())), _WORDS.findall(translation.casefold())
    kept = [word for word in ordinary if word in after]
    return (
        sum(map(len, kept)) >= _MIN_LETTERS_COPIED
        and len(kept) >= _MIN_SHARE_COPIED * len(ordinary)
        and sum(word in before for word in after) >= _MIN_SHARE_COPIED * len(after)
    )


def _is_in_another_script(original: str, translation: str, ordinary: list[str], target: Language) -> bool:
    own = regex.compile(letters_of(target.script))
    names = set(_WORDS.findall(original.casefold())) - set(ordinary)
    others = [word for word in _WORDS.findall(own.sub(" ", translation).casefold()) if word not in names]
    # Bytes, not letters: a Chinese character says about as much as three Latin letters.
    right = len("".join(filter(str.isalpha, own.findall(translation))).encode())
    return right < _MIN_SHARE_OF_SCRIPT * (right + len("".join(others).encode()))
