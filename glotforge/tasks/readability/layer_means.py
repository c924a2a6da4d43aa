"""Sentence vectors from several layers of a frozen encoder."""

import base64
import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from transformers import AutoModel

from glotforge.models.batching import encoder_inputs, map_by_length
from glotforge.models.hub import Pretrained
from glotforge.models.loading import load_config, load_model, load_tokenizer, token_limit
from glotforge.util.hashing import digest
from glotforge.util.iteration import chunks
from glotforge.util.progress import progress
from glotforge.util.result_cache import ResultCache

POOLED_LAYERS = 4
SENTENCES_AT_ONCE = 1024


class LayerMeans:
    """The means of four evenly spaced layers, lowest first, then the logarithm of the number of subwords."""

    def __init__(self, encoder: Pretrained, layers: int | None, cache: ResultCache | None = None) -> None:
        config = load_config(encoder.folder)
        self.encoder = encoder
        self.layers = layers or config.num_hidden_layers
        self.width = config.hidden_size
        self.pooled = sorted({math.ceil(self.layers * (n + 1) / POOLED_LAYERS) for n in range(POOLED_LAYERS)})
        self._cache = cache

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        """One row a sentence. The encoder reads the start of an overlong one; its length counts in full."""
        vectors = self._cached(sentences, self._cache) if self._cache else self._encode(sentences)
        return np.stack(vectors).astype(np.float32)

    def _cached(self, sentences: Sequence[str], cache: ResultCache) -> list[np.ndarray]:
        keys = {sentence: digest([self.encoder.revision, self.pooled, sentence]) for sentence in sentences}
        known = cache.get(keys.values())
        misses = sorted((sentence for sentence, key in keys.items() if key not in known), key=len)
        with progress("encoding", len(misses)) as advance:
            for chunk in chunks(misses, SENTENCES_AT_ONCE):
                found = {
                    keys[sentence]: (base64.b64encode(vector.tobytes()).decode(), None)
                    for sentence, vector in zip(chunk, self._encode(chunk), strict=True)
                }
                cache.put(found)
                known.update(found)
                advance(len(chunk))
        return [np.frombuffer(base64.b64decode(known[keys[text]][0]), np.float16) for text in sentences]

    def _encode(self, sentences: Sequence[str]) -> list[np.ndarray]:
        ids = self._tokenizer(list(sentences))["input_ids"]
        limit = token_limit(self._model)
        means = map_by_length(self._means, [sentence[:limit] for sentence in ids], len)
        # In half precision even with no cache, so that a cache cannot change a score.
        return list(np.column_stack([means, np.log([len(sentence) for sentence in ids])]).astype(np.float16))

    def _means(self, batch: list[list[int]]) -> list[np.ndarray]:
        inputs = encoder_inputs(batch, self._tokenizer.pad_token_id)
        mask = inputs["attention_mask"][:, :, None]
        states = self._model(**inputs, output_hidden_states=True).hidden_states
        sums = torch.cat([(states[layer] * mask).sum(dim=1) for layer in self.pooled], dim=1)
        return list((sums / mask.sum(dim=1)).cpu().numpy())

    @cached_property
    def _model(self) -> Any:
        return load_model(AutoModel, self.encoder.folder, layers=self.layers)

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self.encoder.folder)
