"""Systems that learn nothing, to show what a score is worth."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np

from glotforge.tasks.ordering.puzzles import order_blindly
from glotforge.util.hashing import seeded_random

SEED_FILE = "seed.json"
GRAM = 3


class RandomOrderer:
    """Gives each story a random order, which depends only on its sentences and the seed."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A baseline that `save` wrote."""
        return cls(json.loads((folder / SEED_FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        """Write the seed."""
        (folder / SEED_FILE).write_text(json.dumps(self.seed), encoding="utf-8")

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each story, the indexes of its sentences from first to last."""
        return order_blindly(lambda shown: [self._draw(story) for story in shown], stories)

    def _draw(self, story: list[str]) -> list[int]:
        return seeded_random("random order", self.seed, story).sample(range(len(story)), len(story))


class SimilarityOrderer:
    """Chains sentences by the cosine of an encoder's mean vectors, or with none, of character trigrams."""

    def __init__(self, encoder: Path | None, layers: int | None = None) -> None:
        self.encoder = None
        if encoder is not None:
            from glotforge.tasks.ordering.sentence_encoder import SentenceEncoder

            self.encoder = SentenceEncoder.load(encoder, layers)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A baseline that `save` wrote."""
        return cls(folder if json.loads((folder / "experiment.json").read_bytes())["encoder"] else None)

    def save(self, folder: Path) -> None:
        """Write the encoder, if there is one."""
        if self.encoder:
            self.encoder.save(folder)

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each story, the indexes of its sentences from first to last."""
        return order_blindly(self._order, stories)

    def _order(self, stories: list[list[str]]) -> list[list[int]]:
        vectors = self.encoder.mean_vectors(stories) if self.encoder else map(_trigram_vectors, stories)
        return [chain(of_story) for of_story in vectors]


def chain(vectors: np.ndarray) -> list[int]:
    """Start with the sentence most like the others, and follow each with the nearest one left."""
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
    cosines = directions @ directions.T
    np.fill_diagonal(cosines, 0)
    order = [int(cosines.sum(axis=1).round(6).argmax())]
    while left := [n for n in range(len(vectors)) if n not in order]:
        order.append(left[int(cosines[order[-1], left].argmax())])
    return order


def _trigram_vectors(story: list[str]) -> np.ndarray:
    """TF-IDF, with the story's sentences as the documents."""
    texts = [f" {sentence.casefold()} " for sentence in story]
    counts = [Counter(text[n : n + GRAM] for n in range(len(text) - GRAM + 1)) for text in texts]
    holders = Counter(gram for of_sentence in counts for gram in of_sentence)
    columns = {gram: column for column, gram in enumerate(holders)}
    vectors = np.zeros((len(story), len(columns)))
    for vector, of_sentence in zip(vectors, counts, strict=True):
        for gram, count in of_sentence.items():
            vector[columns[gram]] = count * math.log(1 + len(story) / holders[gram])
    return vectors
