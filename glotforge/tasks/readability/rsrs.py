"""The ranked sentence readability score of Martinc, Pollak and Robnik-Šikonja (2021)."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from glotforge.models.chunking import chunk_size
from glotforge.models.hub import Hub, Pretrained
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.scale import Anchors
from glotforge.tasks.readability.word_losses import WordLosses
from glotforge.util.errors import ModelError
from glotforge.util.progress import tracked

CONFIG_FILE = "config.json"
ANY_LANGUAGE = "*"
UNKNOWN_WORD_WEIGHT = 2
SENTENCES_AT_ONCE = 64


def rsrs(losses: Sequence[float | None]) -> float:
    """The mean of the words' losses, each weighted by the square root of its rank from the lowest.

    A model predicts its own mark for unknown words all too well. So such a word (None) ranks last,
    takes the sentence's highest loss, and weighs double.
    """
    known = sorted(loss for loss in losses if loss is not None)
    ranked = [*known, *[UNKNOWN_WORD_WEIGHT * max(known, default=0)] * (len(losses) - len(known))]
    return sum(math.sqrt(rank) * loss for rank, loss in enumerate(ranked, 1)) / max(len(ranked), 1)


@dataclass(frozen=True)
class RsrsRater:
    """Ratings only place the index on the scale. They do not change the order of a language's sentences."""

    losses: WordLosses
    anchors: dict[str, Anchors]

    @classmethod
    def fit(cls, model: Pretrained, training: Sequence[RatedSentence]) -> Self:
        """Anchor the index for each language, and for all together."""
        losses = WordLosses(model)
        indices = np.array(_indices(losses, [sentence.text for sentence in training]))
        ratings = np.array([sentence.rating for sentence in training])
        codes = np.array([sentence.language for sentence in training])
        anchors = {ANY_LANGUAGE: Anchors.fit(indices, ratings)}
        if anchors[ANY_LANGUAGE] is None:
            raise ModelError(
                "RSRS needs sentences of at least two levels to find its scale. Give it more data."
            )
        anchors |= {
            c: Anchors.fit(indices[codes == c], ratings[codes == c]) for c in np.unique(codes).tolist()
        }
        return cls(losses, {code: found for code, found in anchors.items() if found})

    @classmethod
    def load(cls, folder: Path, hub: Hub) -> Self:
        """A rater that `save` wrote."""
        config = json.loads((folder / CONFIG_FILE).read_text(encoding="utf-8"))
        losses = WordLosses(hub.fetch_revision(config["name"], config["revision"]))
        return cls(losses, {code: Anchors(*pair) for code, pair in config["anchors"].items()})

    def save(self, folder: Path) -> None:
        """Write the anchors, and the language model's name."""
        model = self.losses.files
        config = {"name": model.name, "revision": model.revision, "anchors": self.anchors}
        (folder / CONFIG_FILE).write_text(json.dumps(config, indent=2), encoding="utf-8")

    def knows(self, language: str) -> bool:
        """Whether the index was anchored on this language."""
        return language in self.anchors

    def rate(self, sentences: Sequence[str], language: str) -> list[float]:
        """A score for each sentence."""
        return self.anchors.get(language, self.anchors[ANY_LANGUAGE]).scores(_indices(self.losses, sentences))


def _indices(losses: WordLosses, sentences: Sequence[str]) -> list[float]:
    batches = tracked("RSRS", list(sentences), chunk_size(SENTENCES_AT_ONCE))
    return [rsrs(of_sentence) for batch in batches for of_sentence in losses(batch)]
