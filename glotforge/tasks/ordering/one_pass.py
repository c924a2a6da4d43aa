"""A model whose encoder reads a whole shuffled story as one text, and judges every pair of its sentences."""

from collections.abc import Sequence

import numpy as np
import torch

from glotforge.config.ordering import OrderingExperiment
from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.loading import token_limit
from glotforge.tasks.ordering.trainable import TrainableOrderer, best_order, pair_loss
from glotforge.tasks.ordering.trimming import Story, token_count, trimmed

PAIR_WIDTH = 64


class PairHead(torch.nn.Module):
    """The logit that one sentence precedes another: how early each is, plus how the two relate."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.earliness = torch.nn.Linear(width, 1)
        self.roles = torch.nn.Linear(width, 2 * PAIR_WIDTH)
        # It starts with no opinion. Random weights would give a small, arbitrary preference.
        for weight in (self.earliness.weight, self.roles.weight[PAIR_WIDTH:], self.roles.bias[PAIR_WIDTH:]):
            torch.nn.init.zeros_(weight)

    def forward(self, sentences: torch.Tensor) -> torch.Tensor:
        earlier, later = self.roles(sentences).chunk(2, dim=-1)
        logits = self.earliness(sentences) + earlier @ later.mT / PAIR_WIDTH
        return logits - logits.mT


class OnePassOrderer(TrainableOrderer):
    """An encoder over the sentences joined by separators, and a head over their mean vectors."""

    def new_head(self, width: int) -> torch.nn.Module:
        return PairHead(width)

    def order(self, stories: Sequence[Sequence[str]]) -> list[list[int]]:
        """Sentences are read as they come: rearranging them would change the answers of stored models."""
        judged = iter(self.judge([list(story) for story in stories if story]))
        return [best_order(next(judged)) if story else [] for story in stories]

    def judge(self, stories: list[list[str]]) -> list[np.ndarray]:
        def run(batch: list[Story]) -> list[np.ndarray]:
            precedes = self(batch).sigmoid().cpu().numpy()
            return [pairs[: len(story), : len(story)] for pairs, story in zip(precedes, batch, strict=True)]

        return map_by_length(run, [self._tokenise(story) for story in stories], lambda s: 1 + token_count(s))

    def examples(self, story: Sequence[str], experiment: OrderingExperiment, seed: int) -> list[Story]:
        return [self._tokenise(story)]

    def loss(self, batch: list[Story]) -> torch.Tensor:
        shown = [torch.randperm(len(story)).tolist() for story in batch]
        logits = self([[story[n] for n in order] for story, order in zip(batch, shown, strict=True)])
        return pair_loss(logits, padded(shown, -1))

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
        return [[*part, self.tokenizer.sep_token_id] for part in trimmed(parts, room)]
