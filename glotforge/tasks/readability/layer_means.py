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
from glotforge.models.device import precision_key
from glotforge.models.hub import Pretrained
from glotforge.models.loading import load_config, load_model, load_tokenizer, token_limit
from glotforge.util.hashing import digest
from glotforge.util.progress import tracked
from glotforge.util.result_cache import ResultCache

SENTENCES_AT_ONCE = 1024


class LayerMeans:
    """The means of `count` evenly spaced layers, lowest first, then the log of the number of subwords."""

    def __init__(
        self, encoder: Pretrained, layers: int | None, cache: ResultCache | None = None, count: int = 4
    ) -> None:
        config = load_config(encoder.folder)
        self.encoder = encoder
        self.layers = layers or config.num_hidden_layers
        self.width = config.hidden_size
        self.pooled = sorted({math.ceil(self.layers * (n + 1) / count) for n in range(count)})
        self._cache = cache

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        """`exact`, rounded to the cache's half precision even where there is none."""
        vectors = self._cached(sentences, self._cache) if self._cache else self.exact(sentences)
        return np.asarray(vectors, np.float16).astype(np.float32)

    def exact(self, sentences: Sequence[str]) -> np.ndarray:
        """One row a sentence. The encoder reads the start of an overlong one; its length counts in full."""
        ids = self._tokenizer(list(sentences))["input_ids"]
        limit = token_limit(self._model)
        means = map_by_length(self._means, [sentence[:limit] for sentence in ids], len)
        return np.column_stack([means, np.log([len(sentence) for sentence in ids])])

    def _cached(self, sentences: Sequence[str], cache: ResultCache) -> list[np.ndarray]:
        context = [self.encoder.revision, self.pooled, *precision_key()]
        keys = {sentence: digest([*context, sentence]) for sentence in sentences}
        known = cache.get(keys.values())
        misses = [sentence for sentence, key in keys.items() if key not in known]
        for chunk in tracked("encoding", misses, SENTENCES_AT_ONCE):
            # One by one: a batch changes the rounding, and partitions fill this cache in any order.
            vectors = {keys[sentence]: self.exact([sentence]).astype(np.float16) for sentence in chunk}
            found = {key: (base64.b64encode(one.tobytes()).decode(), None) for key, one in vectors.items()}
            cache.put(found)
            known.update(found)
        return [np.frombuffer(base64.b64decode(known[keys[text]][0]), np.float16) for text in sentences]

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
