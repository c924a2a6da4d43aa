"""What each part of the check is given."""

from functools import cache
from typing import NamedTuple

import regex

from glotforge.languages import Language

WORDS = regex.compile(r"\p{L}[\p{L}\p{M}]*")
ADDRESSES = regex.compile(r"(?<!\S)\S*?(?:://|www\.|[@#]\w|\w\.(?:com|org|net)\b)\S*")


class Pair(NamedTuple):
    """A text and what was made of it, with the language that each should be in."""

    original: str
    generated: str
    source: Language
    target: Language

    @property
    def is_rewriting(self) -> bool:
        """Whether it stays in one language, as a simplification does."""
        return self.source.code == self.target.code


@cache
def any_of(patterns: tuple[str, ...], spaces: bool) -> regex.Pattern[str]:
    """Matches a language file's patterns: as whole words, where the language has spaces."""
    choice = "|".join(patterns) or "(?!)"
    return regex.compile(rf"(?<!\w)(?:{choice})(?!\w)" if spaces else choice)


def lower(text: str) -> str:
    """Lower case with the same offsets."""
    return text.replace("İ", "i").lower()
