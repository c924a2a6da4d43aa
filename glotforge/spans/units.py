"""Works out what a file's offsets count: characters, UTF-16 units, UTF-8 bytes or tokens."""

import reprlib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import regex

from glotforge.text.words import Words
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
_LETTER = rf"[\p{{L}}--[{_UNSPACED}]]"
_INSIDE_A_WORD = regex.compile(rf"(?<={_LETTER}\p{{M}}*)(?:{_LETTER}|\p{{M}})", regex.V1)
_ENCODINGS = {"utf16": ("utf-16-le", 2), "bytes": ("utf-8", 1)}
# Labelling by hand leaves a few spans that cut words by any count.
MENDED_FOR_EACH_BROKEN = 10


class Range(NamedTuple):
    """A span's offsets as written. `phrase` is its own copy of its text, where it has one."""

    start: int
    end: int
    phrase: str | None
    text: str
    words: Words | None
    has_text: bool
    place: str

    def at(self, unit: str) -> tuple[int, int] | None:
        """Its characters, if its offsets count this unit."""
        return in_characters(self.start, self.end, unit, self.text, self.words)

    def is_clean(self, unit: str) -> bool:
        """Whether by this count it is its own phrase, or else is whole words."""
        if not (found := self.at(unit)):
            return False
        piece = self.text[slice(*found)]
        if self.phrase is not None:
            return squeezed(piece) == squeezed(self.phrase)
        return unit == "tokens" or not (piece != piece.strip() or self.cuts_a_word(unit))

    def cuts_a_word(self, unit: str) -> bool:
        """Whether it starts or ends between two letters, other than at the edge of a given token."""
        edges = {edge for word in self.words.bounds for edge in word} if self.words else ()
        return any(_INSIDE_A_WORD.match(self.text, at) and at not in edges for at in self.at(unit) or ())


def in_characters(start: int, end: int, unit: str, text: str, words: Words | None) -> tuple[int, int] | None:
    """The same offsets in characters, unless they do not fit the text."""
    if not 0 <= start < end:
        return None
    if unit == "tokens":
        return (
            (words.bounds[start][0], words.bounds[end - 1][1]) if words and end <= len(words.bounds) else None
        )
    if unit == "characters" or text.isascii():
        return (start, end) if end <= len(text) else None
    positions = _positions(text, unit)
    return (positions[start], positions[end]) if start in positions and end in positions else None


def squeezed(text: str) -> str:
    """The text without white space, and with one spelling of each accent."""
    return unicodedata.normalize("NFC", "".join(text.split()))


def find_unit(ranges: Sequence[Range]) -> str:
    """Characters, unless the spans show otherwise. Any doubt is announced or refused."""
    if _count_tokens(ranges):
        return "tokens"
    for unit in _ENCODINGS:
        moved = [each for each in ranges if each.at(unit) != each.at("characters")]
        gains = [each.is_clean(unit) - each.is_clean("characters") for each in moved]
        if gains.count(1) > MENDED_FOR_EACH_BROKEN * gains.count(-1):
            notice(
                f"{moved[gains.index(1)].place}: the offsets were read as {unit}, since they fit the words "
                "better so. `convert --offsets characters` reads them as they are."
            )
            return unit
        if moved and all(each.is_clean(unit) for each in moved):
            notice(
                f"{moved[0].place}: the offsets were read as characters, but fit {unit} too. "
                f"`convert --offsets {unit}` reads them so."
            )
    return "characters"


def warn_of_cut_words(ranges: Sequence[Range], unit: str) -> None:
    """A few such spans are meant. Many show offsets that were counted in some other way."""
    if cutting := [each for each in ranges if each.cuts_a_word(unit)]:
        first = cutting[0]
        phrase = reprlib.repr(first.text[slice(*first.at(unit) or (0, 0))].strip())
        notice(
            f"{first.place}: the span {phrase} cuts a word ({len(cutting):,} in all). If that is not meant, "
            "check that each end is just past its span, or say what is counted with `convert --offsets`."
        )


def _count_tokens(ranges: Sequence[Range]) -> bool:
    if not ranges or not all(each.words for each in ranges):
        return False
    fit_tokens = all(each.is_clean("tokens") for each in ranges)
    unclean = [each for each in ranges if not each.is_clean("characters")]
    fit_characters, has_text = 2 * len(unclean) <= len(ranges), any(each.has_text for each in ranges)
    if fit_characters + has_text + (not fit_tokens) >= 2:
        return False
    is_plain = not has_text or all(each.phrase for each in ranges)
    if fit_tokens and is_plain and (unclean or all(r.at("tokens") == r.at("characters") for r in ranges)):
        return True
    raise InputError(
        f"{(unclean or ranges)[0].place}: it is unclear whether the offsets count tokens or characters. "
        "Say which with `convert --offsets tokens` or `--offsets characters`; an end is just past its span."
    )


@lru_cache(maxsize=8)
def _positions(text: str, unit: str) -> dict[int, int]:
    encoding, width = _ENCODINGS[unit]
    sizes = (len(character.encode(encoding)) // width for character in text)
    return {offset: position for position, offset in enumerate(accumulate(sizes, initial=0))}
