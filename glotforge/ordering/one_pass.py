"""A model that reads a whole shuffled story once and judges every pair of its sentences."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel

from glotforge.metrics.ordering import ordering_scores
from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.loading import best_device, load_model, load_tokenizer, token_limit
from glotforge.models.settings import Experiment
from glotforge.models.training import CurvePoint, fine_tune
from glotforge.ordering.search import best_order
from glotforge.ordering.shuffles import Puzzle

HEAD_FILE = "head.safetensors"
PAIR_WIDTH = 64

Story = list[list[int]]  # The token ids of each sentence.


class PairHead(torch.nn.Module):
    """The logit that one sentence precedes another: how early each is, plus how the two relate."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.earliness = torch.nn.Linear(width, 1)
        self.roles = torch.nn.Linear(width, 2 * PAIR_WIDTH)

    def forward(self, sentences: torch.Tensor) -> torch.Tensor:
        earlier, later = self.roles(sentences).chunk(2, dim=-1)
        logits = self.earliness(sentences) + earlier @ later.mT / PAIR_WIDTH
        return logits - logits.mT


class OnePassOrderer(torch.nn.Module):
    """An encoder over the sentences joined by separators, and a head over their mean vectors."""

    def __init__(self, encoder: Any, tokenizer: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.tokenizer = tokenizer
        self.head = PairHead(encoder.config.hidden_size).to(best_device())

    @classmethod
    def untrained(cls, folder: Path, experiment: Experiment, seed: int) -> Self:
        """A pretrained encoder with a new head."""
        torch.manual_seed(seed)
        encoder = load_model(AutoModel, folder, layers=experiment.layers, dropout=experiment.dropout)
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

        def judge(batch: list[Story]) -> list[np.ndarray]:
            precedes = self(batch).sigmoid().cpu().numpy()
            return [pairs[: len(story), : len(story)] for pairs, story in zip(precedes, batch, strict=True)]

        judged = iter(map_by_length(judge, [self._tokenise(story) for story in stories if story], _length))
        return [best_order(next(judged)) if story else [] for story in stories]

    def fit(
        self,
        stories: Sequence[Sequence[str]],
        validation: Sequence[Puzzle],
        experiment: Experiment,
        seed: int,
    ) -> list[CurvePoint]:
        """Train on stories in their true order, shuffled afresh each time. Select on stratified τ."""
        generator = random.Random(seed)

        def loss_of(batch: list[Story]) -> torch.Tensor:
            shown = [generator.sample(range(len(story)), len(story)) for story in batch]
            logits = self([[story[n] for n in order] for story, order in zip(batch, shown, strict=True)])
            position = padded(shown, -1)
            comes_first = (position[:, :, None] < position[:, None, :]) & (position[:, :, None] >= 0)
            losses = torch.nn.functional.softplus(-logits.float()) * comes_first
            return (losses.sum(dim=(1, 2)) / comes_first.sum(dim=(1, 2)).clamp(min=1)).mean()

        def validate() -> float:
            predicted = self.order([puzzle.sentences for puzzle in validation])
            return ordering_scores([puzzle.order for puzzle in validation], predicted).tau

        return fine_tune(
            self,
            self.encoder,
            [self._tokenise(sentences) for sentences in stories],
            length_of=_length,
            loss_of=loss_of,
            validate=validate if validation else None,
            experiment=experiment,
            seed=seed,
        )

    def forward(self, stories: list[Story]) -> torch.Tensor:
        ids = [[self.tokenizer.cls_token_id, *(id_ for part in story for id_ in part)] for story in stories]
        states = self.encoder(**encoder_inputs(ids, self.tokenizer.pad_token_id)).last_hidden_state
        owners = padded([[-1, *(n for n, part in enumerate(story) for _ in part)] for story in stories], -1)
        numbers = torch.arange(max(map(len, stories)), device=owners.device)
        members = (owners[:, None, :] == numbers[None, :, None]).to(states.dtype)
        return self.head(members @ states / members.sum(dim=-1, keepdim=True).clamp(min=1))

    def _tokenise(self, sentences: Sequence[str]) -> Story:
        """Token ids with a separator after each sentence. The longest are cut until the story fits."""
        parts = self.tokenizer(list(sentences), add_special_tokens=False)["input_ids"]
        room = token_limit(self.encoder) - 1 - len(parts)
        longest = min(max(map(len, parts)), room)
        while longest > 0 and sum(min(len(part), longest) for part in parts) > room:
            longest -= 1
        return [[*part[:longest], self.tokenizer.sep_token_id] for part in parts]


def _length(story: Story) -> int:
    return 1 + sum(map(len, story))
