"""Keeps a frozen encoder's token vectors on disk, so that it reads each training sentence only once."""

from base64 import b64decode, b64encode
from collections.abc import Sequence

import numpy as np
import torch

from glotforge.models.batching import Halving, on_device
from glotforge.models.chunking import chunk_size
from glotforge.models.device import precision_key
from glotforge.tasks.ordering.sentence_encoder import STORIES_AT_ONCE, SentenceEncoder
from glotforge.tasks.ordering.trimming import Story
from glotforge.util.hashing import digest
from glotforge.util.progress import tracked
from glotforge.util.result_cache import ResultCache


class StoredStates:
    """`revision` names the encoder's weights. Vectors are rounded to float16, whether stored or new."""

    def __init__(self, reader: SentenceEncoder, cache: ResultCache, revision: str) -> None:
        self._reader, self._cache = reader, cache
        self._encoder = [revision, reader.encoder.config.num_hidden_layers, *precision_key()]

    def fill(self, stories: Sequence[Story]) -> None:
        """Encode many stories at once, which takes less padding than a training batch does."""
        halving = Halving()
        for chunk in tracked("encoding", stories, chunk_size(STORIES_AT_ONCE)):
            halving.map(self.states, chunk)

    def states(self, stories: Sequence[Story]) -> list[list[torch.Tensor]]:
        """For each sentence of each story, a vector for each token."""
        keys = [[digest([self._encoder, sentence]) for sentence in story] for story in stories]
        sentences = {
            key: sentence
            for of_story, story in zip(keys, stories, strict=True)
            for key, sentence in zip(of_story, story, strict=True)
        }
        found = self._cache.get(sentences)
        if missing := [key for key in sentences if key not in found]:
            self._reader.encoder.eval()
            (encoded,) = self._reader.states([[sentences[key] for key in missing]])
            texts = (b64encode(states.half().cpu().numpy().tobytes()).decode() for states in encoded)
            new = {key: (text, None) for key, text in zip(missing, texts, strict=True)}
            self._cache.put(new)
            found.update(new)

        def decoded(key: str) -> torch.Tensor:
            numbers = np.frombuffer(bytearray(b64decode(found[key][0])), np.float16)
            return on_device(numbers.reshape(len(sentences[key]), -1)).float()

        return [[decoded(key) for key in of_story] for of_story in keys]
