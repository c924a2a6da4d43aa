"""Encodes sentences one by one, so that the cost grows with their number and no story is too long."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from transformers import AutoModel

from glotforge.models.batching import Halving, batch_tokens, encoder_inputs
from glotforge.models.chunking import chunk_size
from glotforge.models.loading import load_model, load_tokenizer, token_limit
from glotforge.tasks.ordering.trimming import Story, trimmed
from glotforge.util.iteration import chunks

MAX_SENTENCE_TOKENS = 128
MAX_STORY_TOKENS = 2560  # Every token is compared with every other, so memory grows with the square of this.
STORIES_AT_ONCE = 64


class SentenceEncoder:
    """A pretrained encoder and its tokenizer."""

    def __init__(self, encoder: Any, tokenizer: Any) -> None:
        self.encoder = encoder
        self.tokenizer = tokenizer

    @classmethod
    def load(cls, folder: Path, layers: int | None = None) -> Self:
        """The model in a folder, optionally cut to its first `layers`."""
        return cls(load_model(AutoModel, folder, layers=layers), load_tokenizer(folder))

    def save(self, folder: Path) -> None:
        """Write the encoder and the tokenizer."""
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def tokenise(self, sentences: Sequence[str]) -> Story:
        """Token ids, with no special ones. A blank sentence is one unknown token."""
        limit = min(MAX_SENTENCE_TOKENS, token_limit(self.encoder) - 2)
        parts = self.tokenizer(list(sentences), add_special_tokens=False)["input_ids"]
        story = trimmed([part[:limit] for part in parts], MAX_STORY_TOKENS)
        return [part or [self.tokenizer.unk_token_id] for part in story]

    def states(self, stories: Sequence[Story]) -> list[list[torch.Tensor]]:
        """For each sentence of each story, a vector for each token."""
        tokenizer, sentences = self.tokenizer, [sentence for story in stories for sentence in story]
        found: dict[int, torch.Tensor] = {}
        for group in _groups([len(sentence) + 2 for sentence in sentences]):
            ids = [[tokenizer.cls_token_id, *sentences[n], tokenizer.sep_token_id] for n in group]
            output = self.encoder(**encoder_inputs(ids, tokenizer.pad_token_id)).last_hidden_state
            for n, states in zip(group, output.unbind(), strict=True):
                found[n] = states[1 : 1 + len(sentences[n])]
        in_order = (found[n] for n in range(len(sentences)))
        return [[next(in_order) for _ in story] for story in stories]

    def mean_vectors(self, stories: Sequence[Sequence[str]]) -> Iterator[np.ndarray]:
        """For each story, a row for each sentence."""

        @torch.inference_mode()
        def means(part: list[Story]) -> list[np.ndarray]:
            rows = ([states.mean(dim=0) for states in story] for story in self.states(part))
            return [torch.stack(of_story).cpu().numpy() for of_story in rows]

        halving = Halving()
        for chunk in chunks(map(self.tokenise, stories), chunk_size(STORIES_AT_ONCE)):
            yield from halving.map(means, chunk)


def _groups(lengths: list[int]) -> Iterator[list[int]]:
    """Indexes of like length. On a CPU the groups are small, since padding costs as much as text."""
    room = batch_tokens(on_cpu=320)
    left = sorted(range(len(lengths)), key=lengths.__getitem__)
    while left:
        size = max(1, room // lengths[left[-1]])
        yield left[-size:]
        del left[-size:]
