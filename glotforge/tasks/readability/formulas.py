"""Sentence length and the classic readability formulas, as formulas.toml defines them."""

import math
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import regex

from glotforge.tasks.readability.scale import Anchors
from glotforge.text.normalising import visible_line
from glotforge.util.errors import InputError

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_WORD = regex.compile(r"\w+(?:['’\-]\w+|(?<=\d)[.,]\d+)*")
ANY_LANGUAGE = "any"
LONG_WORD_LETTERS, HARD_WORD_SYLLABLES = 7, 3


def syllables(word: str, language: str) -> int:
    """An estimate from the word's spelling. Every word has at least one."""
    return max(1, len(regex.findall(_DATA["syllables"][language], word.lower())))


class _Counts:
    def __init__(self, sentence: str, language: str) -> None:
        self.sentence = visible_line(sentence)
        self.language = language
        self.words = _WORD.findall(self.sentence) or [""]
        self.letters = [sum(map(str.isalnum, word)) for word in self.words]

    @cached_property
    def syllables(self) -> list[int]:
        return [syllables(word, self.language) for word in self.words]


_TERMS: dict[str, Callable[[_Counts], float]] = {
    "constant": lambda _: 1,
    "log_characters": lambda c: math.log1p(len(c.sentence)),
    "letters": lambda c: sum(c.letters),
    "words": lambda c: len(c.words),
    "sentences_per_word": lambda c: 1 / len(c.words),
    "letters_per_word": lambda c: sum(c.letters) / len(c.words),
    "syllables_per_word": lambda c: sum(c.syllables) / len(c.words),
    "long_word_share": lambda c: sum(n >= LONG_WORD_LETTERS for n in c.letters) / len(c.words),
    "hard_word_share": lambda c: sum(n >= HARD_WORD_SYLLABLES for n in c.syllables) / len(c.words),
}


@dataclass(frozen=True)
class Formula:
    """A weighted sum of counts. It needs no model and no training."""

    name: str
    weights: dict[str, dict[str, float]]
    anchors: dict[str, list[float]]

    def is_defined(self, language: str) -> bool:
        """Whether it has a version for the language."""
        return language in self.weights or ANY_LANGUAGE in self.weights

    def knows(self, language: str) -> bool:
        """Whether its scale was set on rated sentences of the language."""
        return language in self.anchors

    def index(self, sentence: str, language: str) -> float:
        """The formula's own value, such as a school grade."""
        if not self.is_defined(language):
            raise InputError(
                f"The formula {self.name} is not defined for {language}, only for {', '.join(self.weights)}. "
                "Choose another rater, such as length."
            )
        counts = _Counts(sentence, language)
        weights = self.weights.get(language) or self.weights[ANY_LANGUAGE]
        return sum(weight * _TERMS[term](counts) for term, weight in weights.items())

    def rate(self, sentences: Sequence[str], language: str) -> list[float]:
        """A score for each sentence."""
        indices = [self.index(sentence, language) for sentence in sentences]
        return Anchors(*(self.anchors.get(language) or self.anchors["en"])).scores(indices) if indices else []


FORMULAS = {name: Formula(name, **table) for name, table in _DATA["formulas"].items()}
