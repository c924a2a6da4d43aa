"""MultiSO's baseline, after Shen and Baldwin (2021): an encoder reads each pair of sentences."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import torch

from glotforge.config.ordering import OrderingExperiment
from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.loading import token_limit
from glotforge.tasks.ordering.trainable import TrainableOrderer
from glotforge.tasks.ordering.trimming import Story, token_count
from glotforge.util.hashing import seeded_random

MAX_SENTENCE_TOKENS = 128


class PairwiseOrderer(TrainableOrderer):
    """A classifier of `[CLS] one [SEP] other [SEP]`: whether the two are in their true order."""

    def new_head(self, width: int) -> torch.nn.Module:
        head = torch.nn.Linear(width, 1)
        torch.nn.init.zeros_(head.weight)
        torch.nn.init.zeros_(head.bias)
        return head

    def judge(self, stories: list[list[str]]) -> list[np.ndarray]:
        pairs = [list(pair) for story in stories for pair in combinations(self._tokenise(story), 2)]
        found = iter(map_by_length(lambda batch: self(batch).sigmoid().tolist(), pairs, token_count))
        judged = []
        for story in stories:
            precedes = np.full((len(story), len(story)), 0.5)
            for one, other in combinations(range(len(story)), 2):
                precedes[one, other] = next(found)
                precedes[other, one] = 1 - precedes[one, other]
            judged.append(precedes)
        return judged

    def examples(self, story: Sequence[str], experiment: OrderingExperiment, seed: int) -> list[Story]:
        pairs = [list(pair) for pair in combinations(self._tokenise(story), 2)]
        count = min(len(pairs), experiment.pairs_per_story or len(pairs))
        return seeded_random("pairs", seed, list(story)).sample(pairs, count)

    def loss(self, batch: list[Story]) -> torch.Tensor:
        is_kept = torch.rand(len(batch)) < 0.5
        shown = [pair if kept else pair[::-1] for pair, kept in zip(batch, is_kept, strict=True)]
        logits = self(shown).float()
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, is_kept.to(logits))

    def forward(self, pairs: list[Story]) -> torch.Tensor:
        ids = [[self.tokenizer.cls_token_id, *one, *other] for one, other in pairs]
        inputs = encoder_inputs(ids, self.tokenizer.pad_token_id)
        if getattr(self.encoder.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = padded([[0] * (1 + len(a)) + [1] * len(b) for a, b in pairs], 0)
        return self.head(self.encoder(**inputs).last_hidden_state[:, 0]).squeeze(-1)

    def _tokenise(self, sentences: Sequence[str]) -> Story:
        parts = self.tokenizer(list(sentences), add_special_tokens=False)["input_ids"]
        limit = min(MAX_SENTENCE_TOKENS, (token_limit(self.encoder) - 3) // 2)
        return [[*part[:limit], self.tokenizer.sep_token_id] for part in parts]
