"""Cuts an aligned text into passages, and finds each English sentence's human translations."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.languages import Language
from glotforge.tasks.corpus.books.sentence_alignment import SentenceAligner
from glotforge.tasks.corpus.books.texts import AlignedText
from glotforge.text.segmentation import load_splitter
from glotforge.text.segmentation.splitter import Splitter
from glotforge.util.drops import Drops
from glotforge.util.hashing import unit_hash

MIN_SENTENCES, MAX_SENTENCES = 2, 20
MAX_PARAGRAPH_SENTENCES = 100
# With this, passages' lengths have about the mean and spread of MultiSO's Books.
_CHANCE_TO_GO_ON = 0.83
_SENTENCES_A_PARAGRAPH = 1.2

Place = tuple[int, int]
"""A row, and a sentence's position within it."""


@dataclass(frozen=True)
class Passage:
    """Consecutive English sentences."""

    book: "Book"
    places: list[Place]

    @property
    def name(self) -> str:
        """The text, and where the passage starts in it."""
        row, position = self.places[0]
        return f"{self.book.text.name}/{row + 1}.{position + 1}"

    def sentences(self) -> list[dict[str, str]]:
        """Each sentence in English, and in those languages where its translation is clear."""
        rows = {row: self.book.sentences_of(row) for row in {row for row, _ in self.places}}
        return [rows[row][position] for row, position in self.places]

    def reject(self, reason: str, drops: Drops) -> None:
        """Hand it over, in English."""
        sentences = list(map(self.book.english_at, self.places))
        drops.reject(reason, self.name, title=self.book.text.name, sentences=sentences, split="test")


class Book:
    """A text with the means to split and align it. Rows are aligned only when a passage needs them."""

    def __init__(self, text: AlignedText, languages: Mapping[str, Language], aligned_by: str | None) -> None:
        self.text = text
        self._languages = languages
        self._aligned_by = aligned_by
        self._aligners: dict[str, SentenceAligner] = {}

    def passages(self, seed: int, drops: Drops) -> Iterator[Passage]:
        """Runs of whole rows, of sampled lengths."""
        for pieces in self._unbroken_parts(drops):
            for places in self._cut(pieces, seed):
                if len(places) < MIN_SENTENCES:
                    Passage(self, places).reject("single_sentence", drops)
                else:
                    yield Passage(self, places)

    def english_at(self, place: Place) -> str:
        """One English sentence. It takes no aligning."""
        row, position = place
        return self._english[row][position] if self._has_paragraphs else self.text.rows[row][SOURCE_LANGUAGE]

    def sentences_of(self, number: int) -> list[dict[str, str]]:
        """A row's sentences, by language."""
        row = self.text.rows[number]
        if not self._has_paragraphs:
            return [row]
        sentences = [{SOURCE_LANGUAGE: sentence} for sentence in self._english[number]]
        for code in row.keys() - {SOURCE_LANGUAGE}:
            (translated,) = self._splitters[code].split([row[code]])
            if len(translated) > 2 * MAX_PARAGRAPH_SENTENCES:
                continue
            if code not in self._aligners:
                self._aligners[code] = SentenceAligner(self.text.pairs(code))
            found = self._aligners[code].align(self._english[number], translated)
            for sentence, parts in zip(sentences, found, strict=True):
                if parts:
                    sentence[code] = (" " if self._languages[code].spaces else "").join(parts)
        return sentences

    def _unbroken_parts(self, drops: Drops) -> Iterator[list[list[Place]]]:
        """Unbroken text, as pieces that stay together: rows, or the parts of one too long for a passage."""
        pieces: list[list[Place]] = []
        for row in range(len(self.text.rows)):
            count = len(self._english.get(row, ())) if self._has_paragraphs else int(row in self._english)
            if count > MAX_PARAGRAPH_SENTENCES:
                Passage(self, [(row, n) for n in range(count)]).reject("paragraph_too_long", drops)
            if not 0 < count <= MAX_PARAGRAPH_SENTENCES:
                yield pieces
                pieces = []
                continue
            parts = math.ceil(count / MAX_SENTENCES)
            for start, end in pairwise(n * count // parts for n in range(parts + 1)):
                pieces.append([(row, position) for position in range(start, end)])
        yield pieces

    def _cut(self, pieces: list[list[Place]], seed: int) -> Iterator[list[Place]]:
        run: list[Place] = []
        left = sum(map(len, pieces))
        for piece, following in pairwise([*pieces, []]):
            run += piece
            left -= len(piece)
            may_end = unit_hash("cut", seed, self.text.name, piece[0]) > _CHANCE_TO_GO_ON ** len(piece)
            must_end = not following or len(run) + len(following) > MAX_SENTENCES
            if must_end or (may_end and min(len(run), left) >= MIN_SENTENCES):
                yield run
                run = []

    @cached_property
    def _splitters(self) -> dict[str, Splitter]:
        return {code: load_splitter(language) for code, language in self._languages.items()}

    @cached_property
    def _english(self) -> dict[int, list[str]]:
        texts = {
            number: row[SOURCE_LANGUAGE]
            for number, row in enumerate(self.text.rows)
            if SOURCE_LANGUAGE in row
        }
        return dict(zip(texts, self._splitters[SOURCE_LANGUAGE].split(list(texts.values())), strict=True))

    @cached_property
    def _has_paragraphs(self) -> bool:
        if self._aligned_by:
            return self._aligned_by == "paragraph"
        return sum(map(len, self._english.values())) >= _SENTENCES_A_PARAGRAPH * len(self._english)
