"""A one-pass model that encodes each sentence once, and then reads the story through its shared words."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from glotforge.config.ordering import OrderingExperiment
from glotforge.models.batching import Halving, map_by_length, padded
from glotforge.models.chunking import chunk_size
from glotforge.tasks.ordering.pair_network import PairNetwork
from glotforge.tasks.ordering.sentence_encoder import STORIES_AT_ONCE, SentenceEncoder
from glotforge.tasks.ordering.stored_states import StoredStates
from glotforge.tasks.ordering.trainable import TrainableOrderer, neighbour_loss, pair_loss
from glotforge.tasks.ordering.trimming import Story, token_count
from glotforge.tasks.ordering.word_links import Tokens
from glotforge.util.iteration import chunks
from glotforge.util.result_cache import ResultCache

NEIGHBOUR_WEIGHT = 0.3

Result = TypeVar("Result")
Encoded = tuple[Story, list[torch.Tensor]]  # A story, and the token vectors of each of its sentences.


class LinkedOrderer(TrainableOrderer):
    """It cannot see where a sentence was shown, so training needs no shuffles."""

    _stored: StoredStates | None = None

    @cached_property
    def _reader(self) -> SentenceEncoder:
        return SentenceEncoder(self.encoder, self.tokenizer)

    def new_head(self, width: int) -> torch.nn.Module:
        return PairNetwork(width)

    def judge(self, stories: list[list[str]]) -> list[np.ndarray]:
        return self.read(stories, lambda _story, precedes, *_: precedes.sigmoid().cpu().numpy())

    def store_states(self, stories: Sequence[Sequence[str]], cache: ResultCache, revision: str) -> None:
        self._stored = StoredStates(self._reader, cache, revision)
        self._stored.fill([self._reader.tokenise(story) for story in stories])

    def examples(self, story: Sequence[str], experiment: OrderingExperiment, seed: int) -> list[Story]:
        return [self._reader.tokenise(story)]

    def loss(self, batch: list[Story]) -> torch.Tensor:
        precedes, is_next, _ = self(self._encode(batch))
        positions = padded([range(len(story)) for story in batch], -1)
        return pair_loss(precedes, positions) + NEIGHBOUR_WEIGHT * neighbour_loss(is_next, positions)

    def forward(self, batch: list[Encoded]) -> tuple[torch.Tensor, ...]:
        stories = [story for story, _ in batch]
        ids = padded(
            [[id_ for part in story for id_ in part] for story in stories], self.tokenizer.pad_token_id
        )
        owners = padded([[n for n, part in enumerate(story) for _ in part] for story in stories], -1)
        states = pad_sequence([torch.cat(sentences) for _, sentences in batch], batch_first=True)
        return self.head(Tokens(states, self.encoder.get_input_embeddings()(ids), owners))

    def _encode(self, stories: list[Story]) -> list[Encoded]:
        return list(zip(stories, (self._stored or self._reader).states(stories), strict=True))

    def read(self, stories: list[list[str]], conclude: Callable[..., Result]) -> list[Result]:
        """Call `conclude` with each story's sentences, and then its part of each of the head's outputs."""

        def run(batch: list[tuple[list[str], Encoded]]) -> list[Result]:
            outputs = self([encoded for _, encoded in batch])
            return [
                conclude(story, *(output[n, : len(story), : len(story)] for output in outputs))
                for n, (story, _) in enumerate(batch)
            ]

        def read_part(part: list[list[str]]) -> list[Result]:
            encoded = self._encode([self._reader.tokenise(story) for story in part])
            return map_by_length(
                run, list(zip(part, encoded, strict=True)), lambda one: token_count(one[1][0])
            )

        halving = Halving()
        with torch.inference_mode():
            return [
                result
                for part in chunks(stories, chunk_size(STORIES_AT_ONCE))
                for result in halving.map(read_part, part)
            ]
