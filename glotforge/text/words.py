"""Words with their places in a text, from running text or from tokens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import regex

from glotforge.languages import Language, Segmentation
from glotforge.languages.schema import Tokenisation

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[\w--[{UNSPACED}]]"
_JOINS_LEFT = regex.compile(r"[.,;:!?%)\]}…]+|['’](?:s|re|ve|ll|d|m)?|n['’]t", regex.IGNORECASE)
_JOINS_RIGHT = regex.compile(r"[(\[{¿¡]|\p{L}{1,2}['’]")
_UNSPACED_EDGE = regex.compile(rf"[{UNSPACED}\u3000-\u303f\uff00-\uffefー]")
# For a text whose language is not known: the clitics that most often touch a name.
ANY_LANGUAGE = Language(
    code="und",
    name="Undetermined",
    tokenisation=Tokenisation(
        proclitics=("l'", "d'", "qu'", "all'", "dall'", "dell'", "nell'", "sull'"), enclitics=("'s",)
    ),
)


@dataclass(frozen=True)
class Words:
    """A text, and the start and end of each of its words."""

    text: str
    bounds: tuple[tuple[int, int], ...]

    @classmethod
    def of_text(cls, text: str, language: Language = ANY_LANGUAGE) -> Self:
        """Find words and punctuation. In scripts without spaces each character counts as a word."""
        word = _word_pattern(language.tokenisation, language.segmentation)
        return cls(text, tuple(match.span() for match in word.finditer(text)))

    @classmethod
    def of_tokens(cls, tokens: Sequence[str], language: Language = ANY_LANGUAGE) -> Self:
        """Join tokens as they would be written, since translators were trained on such text."""
        text, bounds = "", []
        for previous, token in zip(["", *tokens], tokens, strict=False):
            if previous and not _are_joined(previous, token, language.tokenisation):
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


@cache
def _word_pattern(rules: Tokenisation, stops: Segmentation) -> regex.Pattern:
    """No cut depends on the case of the next word: a cut made only before names would give them away."""
    enclitic = rf"(?<=[\w.)])(?i:{_any_of(rules.enclitics)})(?!-?{_LETTER})"
    joiner = "['’]" if rules.split_hyphens else "[-'’]"
    inner = rf"(?<={_LETTER}){joiner}(?={_LETTER})|(?<=\d)[.,:](?=\d)"
    abbreviations = _any_of([*stops.abbreviations, *stops.prefixes, *stops.number_prefixes])
    shortened = rf"\p{{Lu}}|(?i:{abbreviations})" + (r"|\d\d?" if stops.ordinal_stop else "")
    kinds = [
        rf"(?i:{_any_of(rules.proclitics)})",
        enclitic,
        r"(?:\p{Lu}\.){2,}",
        *([rf"(?:{shortened})\.(?=,?\s+\S)"] if rules.keep_stops else []),
        rf"(?:(?!{enclitic})(?:(?i:{_any_of(rules.unbroken)})|{_LETTER}|{inner}))+",
        r"(?!\s)\X",
    ]
    return regex.compile("|".join(kinds), regex.V1)


def _any_of(words: Iterable[str]) -> str:
    escaped = (regex.escape(word.replace("’", "'")) for word in sorted(words, key=len, reverse=True))
    return "|".join(escaped).replace("'", "['’]") or "(?!)"


def _are_joined(left: str, right: str, rules: Tokenisation) -> bool:
    return bool(
        left.lower().replace("’", "'") in rules.proclitics
        or right.lower().replace("’", "'") in rules.enclitics
        or (rules.split_hyphens and "-" in (left, right))
        or _JOINS_LEFT.fullmatch(right)
        or _JOINS_RIGHT.fullmatch(left)
        or _UNSPACED_EDGE.match(left[-1:])
        or _UNSPACED_EDGE.match(right)
    )
