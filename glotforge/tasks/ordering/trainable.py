"""What the fine-tuned models share: an encoder, a head, and training that selects on validation τ."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel

from glotforge.config.ordering import OrderingExperiment
from glotforge.models.device import best_device
from glotforge.models.loading import load_model, load_tokenizer
from glotforge.models.training import CurvePoint, fine_tune, load_untrained
from glotforge.tasks.ordering.metrics import ordering_scores
from glotforge.tasks.ordering.puzzles import Puzzle, order_blindly
from glotforge.tasks.ordering.trimming import Story, token_count
from glotforge.util.errors import ModelError
from glotforge.util.result_cache import ResultCache

HEAD_FILE = "head.safetensors"


class TrainableOrderer(torch.nn.Module, ABC):
    """Gives the probability that each sentence precedes each other, and searches for the best order."""

    def __init__(self, encoder: Any, tokenizer: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.tokenizer = tokenizer
        self.head = self.new_head(encoder.config.hidden_size).to(best_device())

    @abstractmethod
    def new_head(self, width: int) -> torch.nn.Module:
        """The part that is not pretrained."""

    @abstractmethod
    def judge(self, stories: list[list[str]]) -> list[np.ndarray]:
        """For each story, the probability at [i, j] that sentence i comes before sentence j."""

    @abstractmethod
    def examples(self, story: Sequence[str], experiment: OrderingExperiment, seed: int) -> list[Story]:
        """What a story gives to train on: runs of tokenised sentences, each in its true order."""

    @abstractmethod
    def loss(self, batch: list[Story]) -> torch.Tensor:
        """Any randomness is from torch's generator, which a checkpoint restores."""

    def store_states(self, stories: Sequence[Sequence[str]], cache: ResultCache, revision: str) -> None:
        """Before training with a wholly frozen encoder, keep what it makes of the stories, if that helps."""

    @classmethod
    def untrained(cls, folder: Path, experiment: OrderingExperiment, seed: int) -> Self:
        """A pretrained encoder with a new head."""
        encoder = load_untrained(AutoModel, folder, experiment, seed)
        if experiment.frozen_layers:
            _freeze(encoder, experiment.frozen_layers)
        return cls(encoder, load_tokenizer(folder))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A model that `save` wrote."""
        model = cls(load_model(AutoModel, folder), load_tokenizer(folder))
        model.head.load_state_dict(load_file(folder / HEAD_FILE))
        return model

    def save(self, folder: Path) -> None:
        """Write the encoder, the tokenizer and the head."""
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / HEAD_FILE)

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each story, the indexes of its sentences from first to last."""
        return order_blindly(lambda shown: [best_order(pairs) for pairs in self.judge(shown)], stories)

    def fit(
        self,
        stories: Sequence[Sequence[str]],
        validation: Sequence[Puzzle],
        experiment: OrderingExperiment,
        seed: int,
        checkpoint: Path | None = None,
    ) -> list[CurvePoint]:
        """Train on stories in their true order, and keep the weights with the best stratified τ."""

        def validate() -> float:
            predicted = self.order([puzzle.sentences for puzzle in validation])
            return ordering_scores([puzzle.order for puzzle in validation], predicted).tau

        return fine_tune(
            self,
            self.encoder,
            [example for story in stories for example in self.examples(story, experiment, seed)],
            length_of=token_count,
            loss_of=self.loss,
            validate=validate if validation else None,
            experiment=experiment,
            seed=seed,
            checkpoint=checkpoint,
        )


def best_order(precedes: np.ndarray) -> list[int]:
    """An order that agrees with as many pairs as local search can find, which maximises expected τ.

    `precedes[i, j]` is the probability that sentence i comes before sentence j.
    """
    margin = precedes - precedes.T
    order = [int(index) for index in np.argsort(-margin.sum(axis=1), kind="stable")]
    improved = True
    while improved:
        improved = False
        for sentence in list(order):
            here = order.index(sentence)
            rest = order[:here] + order[here + 1 :]
            # The worth of each place, relative to the front: every sentence passed now comes first.
            worth = np.concatenate([[0.0], np.cumsum(margin[rest, sentence], dtype=float)])
            there = int(worth.argmax())
            if worth[there] > worth[here] + 1e-6:
                order = [*rest[:there], sentence, *rest[there:]]
                improved = True
    return order


def pair_loss(precedes: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """Logistic loss on every pair, averaged within each story first, as τ is.

    `positions` are the true places of a batch's sentences, or -1 for padding.
    """
    losses = torch.nn.functional.softplus(-precedes.float())
    comes_first = (positions[:, :, None] < positions[:, None, :]) & (positions[:, :, None] >= 0)
    return ((losses * comes_first).sum(dim=(1, 2)) / comes_first.sum(dim=(1, 2)).clamp(min=1)).mean()


def neighbour_loss(is_next: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """Cross-entropy of picking each sentence's successor and predecessor, for stories in their true order."""
    is_sentence = positions >= 0
    itself = torch.eye(is_next.shape[1], dtype=torch.bool, device=is_next.device)
    logits = is_next.float().masked_fill(itself | ~(is_sentence[:, None] & is_sentence[:, :, None]), -1e4)
    losses = -(logits.log_softmax(dim=1) + logits.log_softmax(dim=2)).diagonal(1, 1, 2) / 2
    has_predecessor = is_sentence[:, 1:]
    return ((losses * has_predecessor).sum(dim=1) / has_predecessor.sum(dim=1).clamp(min=1)).mean()


def _freeze(encoder: Any, count: int) -> None:
    """Train only the layers above the first `count`. Nothing below them then needs a backward pass."""
    depth = encoder.config.num_hidden_layers
    stacks = (part for part in encoder.modules() if isinstance(part, torch.nn.ModuleList))
    layers = next((stack for stack in stacks if len(stack) == depth), None)
    if layers is None:
        raise ModelError(
            "This encoder's layers share their weights. Remove `frozen_layers` in glotforge.toml."
        )
    if count > depth:
        raise ModelError(
            f"The encoder has {depth} layers, not {count}. Lower `frozen_layers` in glotforge.toml."
        )
    encoder.requires_grad_(False)
    for layer in list(layers)[count:]:
        layer.requires_grad_(True)
