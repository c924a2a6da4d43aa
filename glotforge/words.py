"""Words with their places in a text, from running text or from tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import regex

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[\w--[{_UNSPACED}]]+"
# Hyphens, and apostrophes before a small letter, stay inside a word. An article elided before a
# name (l'Italie) and a possessive 's stand apart, so that a span can leave them out.
_WORD = regex.compile(
    rf"""(?V1x)
      \p{{L}}{{1,2}}['’](?=\p{{Lu}})
    | (?<=\w)['’]s\b
    | (?:\p{{Lu}}\.){{2,}}
    | {_LETTERS}(?:(?:-|(?<=\d)[.,:](?=\d)|['’](?=\p{{Ll}})(?!s\b)){_LETTERS})*
    | (?!\s)\X
    """
)
_JOINS_LEFT = regex.compile(r"[.,;:!?%)\]}…]+|['’](?:s|re|ve|ll|d|m)?|n['’]t", regex.IGNORECASE)
_JOINS_RIGHT = regex.compile(r"[(\[{¿¡]|\p{L}{1,2}['’]")
_UNSPACED_EDGE = regex.compile(rf"[{_UNSPACED}\u3000-\u303f\uff00-\uffefー]")


@dataclass(frozen=True)
class Words:
    """A text, and the start and end of each of its words."""

    text: str
    bounds: tuple[tuple[int, int], ...]

    @classmethod
    def of_text(cls, text: str) -> Self:
        """Find words and punctuation. In scripts without spaces each character counts as a word."""
        return cls(text, tuple(match.span() for match in _WORD.finditer(text)))

    @classmethod
    def of_tokens(cls, tokens: Sequence[str]) -> Self:
        """Join tokens as they would be written, since translators were trained on such text."""
        text, bounds = "", []
        for previous, token in zip(["", *tokens], tokens, strict=False):
            if previous and not _are_joined(previous, token):
                text += " "
            bounds.append((len(text), len(text) + len(token)))
            text += token
        return cls(text, tuple(bounds))

    @property
    def tokens(self) -> tuple[str, ...]:
        """The words themselves."""
        return tuple(self.text[start:end] for start, end in self.bounds)

    def phrase(self, start: int, end: int) -> str:
        """The text of words `start` up to but not including `end`."""
        return self.text[self.bounds[start][0] : self.bounds[end - 1][1]]


def _are_joined(left: str, right: str) -> bool:
    return bool(
        _JOINS_LEFT.fullmatch(right)
        or _JOINS_RIGHT.fullmatch(left)
        or _UNSPACED_EDGE.match(left[-1:])
        or _UNSPACED_EDGE.match(right)
    )
