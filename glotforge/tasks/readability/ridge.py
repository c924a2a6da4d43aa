"""A multilingual rater: ridge regression on a frozen encoder, corrected for each language it knows."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file

from glotforge.models.chunking import chunk_size
from glotforge.models.hub import Hub, Pretrained
from glotforge.tasks.readability.layer_means import SENTENCES_AT_ONCE, LayerMeans
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.scale import on_scale
from glotforge.util.progress import tracked

WEIGHTS_FILE, CONFIG_FILE = "heads.safetensors", "config.json"
SHARED = "*"
SHARED_PENALTY = 3000.0
LANGUAGE_PENALTIES = (1000.0, 100.0, 300.0, 3000.0)  # The first is used where there is no validation data.
LENGTH_EMPHASIS = 10.0  # Length is one feature among hundreds, and the penalty should hardly touch it.


@dataclass(frozen=True)
class RidgeRater:
    """`heads` holds the weights, then the intercept, of the shared head and of each language's correction."""

    features: LayerMeans
    layers: int | None
    heads: dict[str, np.ndarray]

    @classmethod
    def fit(
        cls,
        encoder: Pretrained,
        layers: int | None,
        training: Sequence[RatedSentence],
        validation: Sequence[RatedSentence],
    ) -> Self:
        """Fit the shared head, then each language's residuals, with the penalty that validates best."""
        features = LayerMeans(encoder, layers, count=1)
        rated = [*training, *validation]
        batches = tracked("encoding", [sentence.text for sentence in rated], chunk_size(SENTENCES_AT_ONCE))
        vectors = np.concatenate(list(map(features.exact, batches)))
        ratings = np.array([sentence.rating for sentence in rated])
        languages = np.array([sentence.language for sentence in rated])
        is_training = np.arange(len(rated)) < len(training)
        scale = ridge_scale(vectors[is_training])

        heads = {SHARED: ridge(vectors[is_training], ratings[is_training], scale, SHARED_PENALTY)}
        residuals = ratings - apply_head(heads[SHARED], vectors)
        for language in sorted({sentence.language for sentence in training}):
            fitted, held_out = (languages == language) & is_training, (languages == language) & ~is_training
            options = [
                ridge(vectors[fitted], residuals[fitted], scale, penalty) for penalty in LANGUAGE_PENALTIES
            ]
            errors = [
                np.square(apply_head(head, vectors[held_out]) - residuals[held_out]).sum() for head in options
            ]
            heads[language] = options[int(np.argmin(errors))]
        return cls(features, layers, heads)

    @classmethod
    def load(cls, folder: Path, hub: Hub) -> Self:
        """A rater that `save` wrote, on the very revision of the encoder that it was fitted to."""
        config = json.loads((folder / CONFIG_FILE).read_text(encoding="utf-8"))
        encoder = hub.fetch_revision(config["encoder"], config["revision"])
        features = LayerMeans(encoder, config["layers"], count=1)
        return cls(features, config["layers"], load_file(folder / WEIGHTS_FILE))

    def save(self, folder: Path) -> None:
        """Write the heads. The encoder is unchanged, so it is named, not copied."""
        encoder = self.features.encoder
        config = {"encoder": encoder.name, "revision": encoder.revision, "layers": self.layers}
        (folder / CONFIG_FILE).write_text(json.dumps(config, indent=2), encoding="utf-8")
        save_file(self.heads, folder / WEIGHTS_FILE)

    def knows(self, language: str) -> bool:
        """Whether the language was in the training data."""
        return language in self.heads

    def rate(self, sentences: Sequence[str], language: str) -> list[float]:
        """A score from 1 to 6 for each sentence. An unknown language gets the shared head alone."""
        if not sentences:
            return []
        head = self.heads[SHARED] + self.heads.get(language, 0)
        return on_scale(apply_head(head, self.features.exact(sentences)))


def ridge_scale(vectors: np.ndarray) -> np.ndarray:
    """What to divide features by, where the last of them is the length."""
    scale = np.maximum(vectors.std(axis=0), 1e-6)
    scale[-1] /= LENGTH_EMPHASIS
    return scale


def ridge(vectors: np.ndarray, targets: np.ndarray, scale: np.ndarray, penalty: float) -> np.ndarray:
    """Weights, then an unpenalised intercept. The penalty applies to features divided by `scale`."""
    mean = vectors.mean(axis=0)
    scaled = (vectors - mean) / scale
    weights = np.linalg.solve(scaled.T @ scaled + penalty * np.eye(len(mean)), scaled.T @ targets) / scale
    return np.append(weights, targets.mean() - mean @ weights)


def apply_head(head: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """What a head from `ridge` predicts."""
    return vectors @ head[:-1] + head[-1]
