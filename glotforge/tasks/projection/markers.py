"""Writes markers round spans, and reads them back from a translation."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

import regex

from glotforge.config.projection import MarkerKind
from glotforge.languages import Language
from glotforge.tasks.projection.pairs import TokenRange
from glotforge.text.words import Words


@dataclass(frozen=True)
class _Kind:
    """`written` finds markers as translators write them. `hidden` swaps away look-alikes in the source."""

    opening: str
    closing: str
    written: regex.Pattern
    hidden: dict[int, int]


_QUOTES = '"„“”«»「」＂'
# Each swap keeps every character's place.
_KINDS: dict[MarkerKind, _Kind] = {
    "brackets": _Kind(
        "[",
        "]",
        regex.compile(r"(?P<opens>[\[［【])\s*|\s*(?P<closes>[\]］】])"),
        str.maketrans("[]［］【】", "()()()"),
    ),
    "xml": _Kind(
        "<{}>",
        "</{}>",
        regex.compile(
            r"(?P<opens><)\s*(?P<name>[a-z]\d*)\s*>\s*|\s*(?P<closes><\s*/)\s*(?P<name>[a-z]\d*)\s*>", regex.I
        ),
        str.maketrans("<>", "()"),
    ),
    # One language's closing quote is another's opening one, so quotes simply take turns.
    "quotes": _Kind('"', '"', regex.compile(f"[{_QUOTES}]"), str.maketrans(_QUOTES, "'" * len(_QUOTES))),
}


class Marked(NamedTuple):
    """Words that came back between markers. `name` is that of their XML tag, or empty."""

    range: TokenRange
    name: str


def tag_name(number: int) -> str:
    """a to z, then a1, b1 and so on. Labels would be translated."""
    lap, letter = divmod(number, len(ascii_lowercase))
    return f"{ascii_lowercase[letter]}{lap or ''}"


def mark(words: Words, ranges: Sequence[TokenRange], kind: MarkerKind = "brackets") -> str:
    """The text with markers round ranges that are apart and in order, and with no other markers."""
    markers = _KINDS[kind]
    text = words.text.translate(markers.hidden)
    for number, (start, end) in reversed(list(enumerate(ranges))):
        first, last = words.bounds[start][0], words.bounds[end - 1][1]
        opening, closing = (marker.format(tag_name(number)) for marker in (markers.opening, markers.closing))
        text = f"{text[:first]}{opening}{text[first:last]}{closing}{text[last:]}"
    return text


def unmark(text: str, kind: MarkerKind, language: Language) -> tuple[Words, list[Marked]]:
    """The text without markers, and what whole pairs of them held. One inside a word takes in that word."""
    clean, cursor = "", 0
    opened: tuple[int, str] | None = None
    found: list[tuple[int, int, str]] = []
    for match in _KINDS[kind].written.finditer(text):
        groups = match.groupdict()
        name = (groups.get("name") or "").lower()
        closes = bool(groups["closes"]) if groups else opened is not None
        between = text[cursor : match.start()]
        if opened and closes and not groups:
            between = between.strip()
        clean, cursor = clean + between, match.end()
        if closes and opened and opened[1] == name:
            found.append((opened[0], len(clean), name))
        opened = None if closes else (len(clean), name)
        # A space that went with the marker may have been the only one between two words.
        if match[0] != match[0].strip() and clean[-1:].isalnum() and text[cursor : cursor + 1].isalnum():
            clean += " "
    words = Words.of_text(clean + text[cursor:], language)
    inside = [
        ([n for n, (start, end) in enumerate(words.bounds) if max(start, first) < min(end, last)], name)
        for first, last, name in found
    ]
    return words, [Marked((held[0], held[-1] + 1), name) for held, name in inside if held]
