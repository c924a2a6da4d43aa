"""What a wiki's pages show of its script and its keywords."""

import re
from collections import Counter
from dataclasses import dataclass, field

import regex

from glotforge.languages.codes import wikipedias
from glotforge.languages.schema import letters_of
from glotforge.wikipedia.drafting.opening import Page

_SCRIPTS = """
Latin Cyrillic Greek Armenian Georgian Arabic Hebrew Syriac Thaana Nko Tifinagh Ethiopic Devanagari Bengali
Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Meetei_Mayek Ol_Chiki Syloti_Nagri Thai Lao
Khmer Myanmar Tibetan Tai_Le Han Hiragana Katakana Hangul Yi Buginese Cherokee Canadian_Aboriginal Gothic
"""
_SAMPLE_CHARACTERS = 50_000
_CHARACTERS_OF_A_PAGE = 500
# Every wiki quotes names in Latin letters, so Latin needs a larger share to count as its own.
_LEAST_SHARE, _LEAST_SHARE_OF_LATIN = 0.05, 0.35
_LEAST_SHARE_OF_SPACES = 0.08
_MOST_NAMES = 4
_MOST_COUNTED = 1_000
_RARE = 0.002

_REDIRECT = re.compile(r"\s*+([#＃][^\s:\[\]]{2,30}+)[\s:]*+\[\[")
_PICTURE = re.compile(
    r"\[\[ ?([^\[\]|:\n]{2,30}):[^\[\]|\n]{1,200}?\.(?:jpe?g|png|svg|gif) ?[|\]]", re.IGNORECASE
)
_LINK_ON_A_LINE = re.compile(r"^\[\[([^\[\]|:\n]{2,30}+):[^\[\].\n]{1,200}+\]\]$", re.MULTILINE)
_ENDS_OF_A_PAGE = 5_000


@dataclass
class Habits:
    """Counts of keywords, and a sample of prose."""

    redirects: Counter[str] = field(default_factory=Counter)
    picture_prefixes: Counter[str] = field(default_factory=Counter)
    closing_prefixes: Counter[str] = field(default_factory=Counter)
    """Of links on lines of their own at a page's end, which is where categories are."""
    sample: str = ""

    def add_redirect(self, page: Page) -> bool:
        """Count the page's keyword, and say whether it is a redirect. Old dumps do not mark them."""
        if keyword := _REDIRECT.match(page.text):
            _count(self.redirects, [keyword[1].upper()])
        return page.is_redirect or keyword is not None

    def add_article(self, page: Page, prose: str) -> None:
        """Count the prefixes of an article's links, and keep a little of its prose."""
        _count(self.picture_prefixes, _PICTURE.findall(page.text[:_ENDS_OF_A_PAGE]))
        closing = _LINK_ON_A_LINE.findall(page.text[-_ENDS_OF_A_PAGE:])
        _count(self.closing_prefixes, [prefix for prefix in closing if prefix not in wikipedias()])
        if len(self.sample) < _SAMPLE_CHARACTERS:
            self.sample += prose[:_CHARACTERS_OF_A_PAGE]

    @property
    def script(self) -> str:
        """The scripts of the prose, joined by +."""
        letters = {name: len(regex.findall(letters_of(name), self._letters)) for name in _SCRIPTS.split()}
        used = [
            name
            for name, count in letters.items()
            if count > len(self._letters) * (_LEAST_SHARE_OF_LATIN if name == "Latin" else _LEAST_SHARE)
        ]
        return "+".join(used) or "Latin"

    @property
    def spaces(self) -> bool:
        """Whether words are separated by spaces."""
        own = letters_of(self.script)
        breaks = len(regex.findall(rf"{own} ", self.sample))
        return breaks >= _LEAST_SHARE_OF_SPACES * len(regex.findall(own, self._letters))

    @property
    def has_capitals(self) -> bool:
        """Whether the script has them, as Punkt needs."""
        return 2 * len(regex.findall(r"[\p{Lu}\p{Ll}]", self._letters)) >= len(self._letters)

    @property
    def _letters(self) -> str:
        return regex.sub(r"[^\p{L}\p{M}]+", "", self.sample)


def commonest(counts: Counter[str]) -> list[str]:
    """The first few names, without those so rare that they are probably slips."""
    return [name for name, count in counts.most_common(_MOST_NAMES) if count >= _RARE * counts.total()]


def _count(counts: Counter[str], names: list[str]) -> None:
    counts.update(
        name for name in dict.fromkeys(map(str.strip, names)) if name in counts or len(counts) < _MOST_COUNTED
    )
