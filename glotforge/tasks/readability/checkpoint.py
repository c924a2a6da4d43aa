"""Raters that are sequence classifiers: published checkpoints, and encoders that are fine-tuned here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

from glotforge.config.experiment import Experiment
from glotforge.models.batching import encoder_inputs, map_by_length
from glotforge.models.hub import Hub, Pretrained
from glotforge.models.loading import load_config, load_model, load_tokenizer, token_limit
from glotforge.models.training import CurvePoint, fine_tune, load_untrained
from glotforge.tasks.readability.metrics import pearson
from glotforge.tasks.readability.rated import RatedSentence
from glotforge.tasks.readability.scale import CEFR_LEVELS, on_scale
from glotforge.util.errors import ModelError

RATER_FILE = "rater.json"
LEVEL_NAMINGS = (CEFR_LEVELS, [f"LABEL_{n}" for n in range(6)], list("123456"), list("012345"))


def levels_of(checkpoint: Pretrained) -> list[int] | None:
    """The level that each output stands for, or None for a regression. Refuses any other model."""
    config = load_config(checkpoint.folder)
    # transformers would give a bare encoder a random head, and that would rate without complaint.
    if any(name.endswith("ForSequenceClassification") for name in config.architectures or ()):
        labels = [str(config.id2label[n]).upper() for n in range(config.num_labels)]
        if len(labels) == 1:
            return None
        for naming in LEVEL_NAMINGS:
            if sorted(labels) == sorted(naming):
                return [naming.index(label) + 1 for label in labels]
    raise ModelError(
        f"{checkpoint.name} is not a readability rater. "
        "Name a sequence classifier with one output from 1 to 6, or with the six levels as its labels."
    )


@dataclass
class CheckpointRater:
    """`published` is set where the weights are someone else's. `languages` is None where they are unknown."""

    model: Any
    tokenizer: Any
    languages: Sequence[str] | None
    levels: list[int] | None = None
    published: Pretrained | None = None

    @classmethod
    def of_published(cls, checkpoint: Pretrained, languages: Sequence[str] | None) -> Self:
        """A checkpoint as it is."""
        levels = levels_of(checkpoint)
        model = load_model(AutoModelForSequenceClassification, checkpoint.folder)
        return cls(model, load_tokenizer(checkpoint.folder), languages, levels, checkpoint)

    @classmethod
    def untrained(cls, encoder: Pretrained, experiment: Experiment, seed: int) -> Self:
        """A pretrained encoder with a new regression head."""
        kind = AutoModelForSequenceClassification
        model = load_untrained(kind, encoder.folder, experiment, seed, labels=["readability"])
        return cls(model, load_tokenizer(encoder.folder), [])

    @classmethod
    def load(cls, folder: Path, hub: Hub) -> Self:
        """A rater that `save` wrote."""
        config = json.loads((folder / RATER_FILE).read_text(encoding="utf-8"))
        if "name" in config:
            published = hub.fetch_revision(config["name"], config["revision"])
            return cls.of_published(published, config["languages"])
        model = load_model(AutoModelForSequenceClassification, folder)
        return cls(model, load_tokenizer(folder), config["languages"])

    def save(self, folder: Path) -> None:
        """Write a fine-tuned model as transformers does. A published one is named, not copied."""
        config: dict[str, Any] = {"languages": self.languages}
        if self.published:
            config |= {"name": self.published.name, "revision": self.published.revision}
        else:
            self.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
        (folder / RATER_FILE).write_text(json.dumps(config, indent=2), encoding="utf-8")

    def fit(
        self,
        training: Sequence[RatedSentence],
        validation: Sequence[RatedSentence],
        experiment: Experiment,
        seed: int,
        checkpoint: Path | None = None,
    ) -> list[CurvePoint]:
        """Minimise squared error, selecting on Pearson's correlation."""
        self.languages = sorted({sentence.language for sentence in training})
        ratings = [sentence.rating for sentence in training]
        output = [module for module in self.model.modules() if isinstance(module, torch.nn.Linear)][-1]
        if output.bias is not None:  # Or else the first steps would bend the encoder just to reach the mean.
            torch.nn.init.constant_(output.bias, float(np.mean(ratings)))

        def loss_of(batch: list[tuple[list[int], float]]) -> torch.Tensor:
            scores = self._scores([ids for ids, _ in batch])
            return torch.nn.functional.mse_loss(scores, scores.new_tensor([rating for _, rating in batch]))

        def validate() -> float:
            scores = self.unclipped([sentence.text for sentence in validation])
            return pearson([sentence.rating for sentence in validation], scores) or 0.0

        return fine_tune(
            self.model,
            self.model.base_model,
            list(zip(self._ids([sentence.text for sentence in training]), ratings, strict=True)),
            length_of=lambda example: len(example[0]),
            loss_of=loss_of,
            validate=validate if validation else None,
            experiment=experiment,
            seed=seed,
            checkpoint=checkpoint,
        )

    def knows(self, language: str) -> bool:
        """False only where the language is known not to have been in the training data."""
        return self.languages is None or language in self.languages

    def rate(self, sentences: Sequence[str], language: str) -> list[float]:
        """A score for each sentence. A classifier's is its expected level."""
        return on_scale(self.unclipped(sentences)) if sentences else []

    def unclipped(self, sentences: Sequence[str]) -> list[float]:
        """As the model gives them, on or off the scale."""
        return map_by_length(lambda batch: self._scores(batch).tolist(), self._ids(sentences), len)

    def _ids(self, sentences: Sequence[str]) -> list[list[int]]:
        return self.tokenizer(list(sentences), truncation=True, max_length=token_limit(self.model)).input_ids

    def _scores(self, batch: list[list[int]]) -> torch.Tensor:
        logits = self.model(**encoder_inputs(batch, self.tokenizer.pad_token_id)).logits.float()
        return logits[:, 0] if self.levels is None else logits.softmax(dim=1) @ logits.new_tensor(self.levels)
