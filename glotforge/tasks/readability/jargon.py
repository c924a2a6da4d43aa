"""Finds jargon in a text: with a trained tagger, or else by word frequency and abbreviations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import regex

from glotforge.config.readability import JARGON_TAGGER
from glotforge.lake.commits import PartitionId
from glotforge.spans import LabelledSentence, Span
from glotforge.tasks.readability.corpora import readability_experiments
from glotforge.tasks.readability.jargon_file import CATEGORIES
from glotforge.tasks.readability.lexical import has_frequencies, zipf
from glotforge.tasks.readability.rated import MEDREADME_LANGUAGE
from glotforge.text.normalising import visible_with_bounds
from glotforge.text.words import Words
from glotforge.util.errors import InputError
from glotforge.workspace.model_cache import ModelCache

DETECTOR = "word-frequency detector"
RARE_WORD, ABBREVIATION = "rare-word", "abbreviation"
RARE_BELOW_ZIPF = 3.3
EVERYDAY_FROM_ZIPF = 5
MIN_LETTERS = 4
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_CAPITALS = regex.compile(r"\p{Lu}\p{Ll}?\.?\p{Lu}|\p{Lu}\p{Ll}{0,2}\d")


class JargonSpan(NamedTuple):
    """Characters `start` up to but not including `end` of a text."""

    start: int
    end: int
    text: str
    label: str


class Labeller(Protocol):
    """Marks spans in tokenised sentences."""

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[LabelledSentence]: ...


@dataclass(frozen=True)
class FrequencyDetector:
    """Marks abbreviations and runs of rare words. Knowing nothing of medicine, it marks rare names too."""

    language: str

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[LabelledSentence]:
        """Label each sentence's tokens."""
        return [LabelledSentence(tuple(tokens), self._spans(tokens)) for tokens in sentences]

    def _spans(self, tokens: Sequence[str]) -> tuple[Span, ...]:
        is_all_capitals = len(tokens) > 3 and "".join(tokens).isupper()
        spans: list[Span] = []
        for position, token in enumerate(tokens):
            label = self._label(token.lower() if is_all_capitals else token)
            if label == RARE_WORD and spans and (spans[-1].end, spans[-1].label) == (position, label):
                spans[-1] = Span(spans[-1].start, position + 1, label)
            elif label:
                spans.append(Span(position, position + 1, label))
        return tuple(spans)

    def _label(self, token: str) -> str | None:
        if _CAPITALS.search(token):
            return ABBREVIATION if zipf(token, self.language) < EVERYDAY_FROM_ZIPF else None
        parts = (part for part in _LETTERS.findall(token) if len(part) >= MIN_LETTERS)
        return RARE_WORD if any(zipf(part, self.language) < RARE_BELOW_ZIPF for part in parts) else None


@dataclass(frozen=True)
class JargonFinder:
    """`name` goes wherever its spans are shown, so that nobody takes the detector for the tagger."""

    name: str
    labeller: Labeller

    def find(self, texts: Sequence[str]) -> list[list[JargonSpan]]:
        """Each text's spans, from left to right."""
        seen = [visible_with_bounds(text) for text in texts]
        split = [Words.of_text(text) for text, _ in seen]
        tagged = self.labeller.tag([words.tokens for words in split])
        found: list[list[JargonSpan]] = []
        for text, (_, bounds), words, sentence in zip(texts, seen, split, tagged, strict=True):
            found.append([])
            for span in sentence.spans:
                first, last = words.bounds[span.start][0], words.bounds[span.end - 1][1] - 1
                start, end = bounds[first][0], bounds[last][1]
                found[-1].append(JargonSpan(start, end, text[start:end], span.label))
        return found


def jargon_finders(models: ModelCache) -> list[JargonFinder]:
    """For English: the workspace's trained taggers, then the detector."""
    finders = []
    for name, experiment in readability_experiments(models.workspace).items():
        if experiment.architecture == JARGON_TAGGER:
            commit = models.workspace.lake.commit(PartitionId("readability_model", name))
            if commit and commit.rows:
                from glotforge.tasks.ner.tagger import Tagger

                tagger = Tagger.load(models.trained("readability", name), labels=CATEGORIES)
                finders.append(JargonFinder(f"tagger {name}", tagger))
    return [*finders, JargonFinder(DETECTOR, FrequencyDetector(MEDREADME_LANGUAGE))]


def open_jargon_finder(models: ModelCache, language: str) -> JargonFinder:
    """The best that the workspace has. Taggers learn from MedReadMe, so they serve English alone."""
    if language == MEDREADME_LANGUAGE:
        return jargon_finders(models)[0]
    if not has_frequencies(language):
        raise InputError(
            f"Jargon cannot be found in {language}: there are no word frequencies for it, or its words "
            "are not set apart by spaces. Rate it without --explain."
        )
    return JargonFinder(DETECTOR, FrequencyDetector(language))
