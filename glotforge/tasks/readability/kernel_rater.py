"""A multilingual rater: kernel ridge regression on frozen encoders and on word frequencies."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file

from glotforge.models.hub import Hub
from glotforge.tasks.readability.kernel import Points, fit_weights, predict
from glotforge.tasks.readability.layer_means import LayerMeans
from glotforge.tasks.readability.lexical import has_frequencies, lexical_features
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.ridge import SHARED_PENALTY, apply_head, ridge, ridge_scale
from glotforge.tasks.readability.scale import on_scale
from glotforge.util.errors import ModelError
from glotforge.util.result_cache import ResultCache

ARRAYS_FILE, CONFIG_FILE = "kernel.safetensors", "config.json"
MAX_EXAMPLES = 20_000  # Their kernel takes 1.6 GB.
# A feature that hardly varied in training must not make every later sentence that has it look foreign.
MIN_VECTOR_SPREAD, MIN_LEXICAL_SPREAD, MAX_DEVIATIONS = 1e-3, 0.05, 6


@dataclass(frozen=True)
class KernelRater:
    """`arrays` holds the training sentences' features and weights, and how features are standardised.

    It also holds a general head: plain ridge regression on the first encoder, which needs no word list.
    """

    encoders: Sequence[LayerMeans]
    languages: list[str]
    arrays: dict[str, np.ndarray]

    @classmethod
    def fit(cls, encoders: Sequence[LayerMeans], training: Sequence[RatedSentence]) -> Self:
        """One closed-form fit, for all languages at once."""
        if len(training) > MAX_EXAMPLES:
            raise ModelError(
                f"frozen-kernel takes at most {MAX_EXAMPLES:,} sentences, not {len(training):,}. "
                "Set max_examples, or choose the architecture fine-tuned."
            )
        texts, codes = [s.text for s in training], [s.language for s in training]
        ratings = np.array([sentence.rating for sentence in training])
        languages, groups = np.unique(codes, return_inverse=True)
        blocks = [*(encoder(texts) for encoder in encoders), lexical_features(texts, codes)]
        top = _top_layer(encoders[0], blocks[0]).astype(float)
        arrays = {
            "languages": groups,
            "mean_rating": ratings.mean(keepdims=True),
            "general_head": ridge(top, ratings, ridge_scale(top), SHARED_PENALTY),
        }
        floors = [*[MIN_VECTOR_SPREAD] * len(encoders), MIN_LEXICAL_SPREAD]
        for n, (block, floor) in enumerate(zip(blocks, floors, strict=True)):
            arrays[f"mean.{n}"] = block.mean(axis=0)
            arrays[f"spread.{n}"] = np.maximum(_spread_within(block, groups), floor)
        vectors, lexical = _standardised(blocks, arrays)
        arrays |= {"vectors": vectors.astype(np.float16), "lexical": lexical}
        rater = cls(encoders, languages.tolist(), arrays)
        arrays["weights"] = fit_weights(rater._training, ratings - ratings.mean())
        return rater

    @classmethod
    def load(cls, folder: Path, hub: Hub, cache: ResultCache | None = None) -> Self:
        """A rater that `save` wrote, on the very revisions of the encoders that it was fitted to."""
        config = json.loads((folder / CONFIG_FILE).read_text(encoding="utf-8"))
        encoders = [
            LayerMeans(hub.fetch_revision(entry["name"], entry["revision"]), entry["layers"], cache)
            for entry in config["encoders"]
        ]
        return cls(encoders, config["languages"], load_file(folder / ARRAYS_FILE))

    def save(self, folder: Path) -> None:
        """Write the arrays. The encoders are unchanged, so they are named, not copied."""
        encoders = [
            {"name": each.encoder.name, "revision": each.encoder.revision, "layers": each.layers}
            for each in self.encoders
        ]
        config = json.dumps({"encoders": encoders, "languages": self.languages}, indent=2)
        (folder / CONFIG_FILE).write_text(config, encoding="utf-8")
        save_file(self.arrays, folder / ARRAYS_FILE)

    def knows(self, language: str) -> bool:
        """Whether the language was in the training data."""
        return language in self.languages

    def rate(self, sentences: Sequence[str], language: str) -> list[float]:
        """A score for each sentence. A new language with no word frequencies gets the general head."""
        if not sentences:
            return []
        if not self.knows(language) and not has_frequencies(language):
            top = _top_layer(self.encoders[0], self.encoders[0](sentences))
            return on_scale(apply_head(self.arrays["general_head"], top))
        lexical = lexical_features(sentences, [language] * len(sentences))
        blocks = [*(encoder(sentences) for encoder in self.encoders), lexical]
        group = self.languages.index(language) if self.knows(language) else -1
        points = Points(*_standardised(blocks, self.arrays), np.full(len(sentences), group))
        return on_scale(self.arrays["mean_rating"] + predict(points, self._training, self.arrays["weights"]))

    @cached_property
    def _training(self) -> Points:
        arrays = self.arrays
        return Points(arrays["vectors"].astype(np.float32), arrays["lexical"], arrays["languages"])


def _top_layer(encoder: LayerMeans, vectors: np.ndarray) -> np.ndarray:
    return vectors[:, -encoder.width - 1 :]


def _spread_within(block: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each column's standard deviation about its language's own mean."""
    means = np.stack([block[groups == group].mean(axis=0) for group in range(groups.max() + 1)])
    return (block - means[groups]).std(axis=0)


def _standardised(
    blocks: Sequence[np.ndarray], arrays: dict[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The encoders' blocks, joined so that each weighs the same, and the lexical block."""
    *encoded, lexical = (
        ((block - arrays[f"mean.{n}"]) / arrays[f"spread.{n}"]).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)
        / block.shape[1] ** 0.5
        for n, block in enumerate(blocks)
    )
    return np.hstack(encoded) / len(encoded) ** 0.5, lexical
