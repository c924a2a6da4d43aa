"""Tells a paragraph that narrates from one that comments on the work: its making, form or sources."""

from collections import Counter
from functools import reduce
from operator import or_

import regex

from glotforge.languages import Language, Wikipedia
from glotforge.wikipedia.plots.paragraphs import width

_SENTENCE_BREAK = regex.compile(r"(?<=\w\w[.!?؟])\s|(?<=[。！？])")
_JUDGED_CHARACTERS = 600
_COMMENTARY_WEIGHT = 2
# Added to every length, since a few words say little about a short paragraph.
_SMOOTHING = 150
# The most weight for 100 characters. Chosen on the tuning pages of benchmarks/stories.py.
_LIMIT = 0.9
_PREAMBLE_LIMIT = 0.55
_LATER_LIMIT = 0.25


class CommentaryCheck:
    """Weighs the words of one language that speak of a work from outside."""

    def __init__(self, language: Language, wikipedia: Wikipedia) -> None:
        self._work = _any_of(wikipedia.work_words, language.spaces)
        self._commentary = _any_of(wikipedia.commentary_words, language.spaces)
        self._telling = _any_of(wikipedia.telling_words, language.spaces)

    def tells_story(self, text: str, is_preamble: bool, follows_commentary: bool) -> bool:
        """Text above subsections or a list, or after commentary, is more often commentary itself."""
        opening = text[:_JUDGED_CHARACTERS].lower().replace("’", "'")
        sentences = list(map(self._weights, _SENTENCE_BREAK.split(opening)))
        # Each word counts once, since a story about making a film says "film" again and again.
        weight = reduce(or_, sentences).total()
        density = 100 * weight / (width(opening) + _SMOOTHING)
        if follows_commentary:
            return density < _LATER_LIMIT
        limit = _PREAMBLE_LIMIT if is_preamble or text.endswith((":", "：")) else _LIMIT
        # Commentary shows in more than one word, and mostly in its first sentence.
        return weight <= _COMMENTARY_WEIGHT or density < (limit if sentences[0].total() else 2 * limit)

    def _weights(self, sentence: str) -> Counter[str]:
        found = dict.fromkeys(self._work.findall(sentence), 1)
        found |= dict.fromkeys(self._commentary.findall(sentence), _COMMENTARY_WEIGHT)
        discount = 1 if found and self._telling.search(sentence) else 0  # "The film opens in Paris" narrates.
        return Counter({word: weight - discount for word, weight in found.items()})


def _any_of(patterns: tuple[str, ...], whole_words: bool) -> regex.Pattern[str]:
    edge = r"\b" if whole_words else ""
    return regex.compile(f"{edge}(?:{'|'.join(patterns) or '(?!)'}){edge}")
