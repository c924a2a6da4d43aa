"""Word alignment from a multilingual encoder, after awesome-align (Dou and Neubig, 2021)."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import torch
from transformers import AutoModel

from glotforge.models.batching import encoder_inputs, map_by_length
from glotforge.models.hub import Pretrained
from glotforge.models.loading import load_config, load_model, load_tokenizer, token_limit
from glotforge.tasks.projection.links import Encoded, Links
from glotforge.tasks.projection.pairs import Pair
from glotforge.tasks.projection.spelling import prefix_apart
from glotforge.util.errors import ModelError

MAX_SUBWORDS_A_WORD = 16


class Aligner:
    """Reads sentences with the lower layers of an encoder. By default two thirds: 8 of mBERT's 12."""

    def __init__(self, files: Pretrained, layer: int | None) -> None:
        config = load_config(files.folder)
        if config.is_encoder_decoder:
            raise ModelError(f"{files.name} is not an encoder. Change projection.aligner in glotforge.toml.")
        depth = config.num_hidden_layers
        if layer is not None and layer > depth:
            raise ModelError(f"{files.name} has {depth} layers, not {layer}. Lower projection.aligner_layer.")
        self.files = files
        self.layer = layer or max(1, round(2 * depth / 3))

    def links(self, pairs: Sequence[Pair]) -> Iterator[Links]:
        """The links between each pair's words."""
        encoded = self.encode([side.tokens for pair in pairs for side in (pair.source, pair.target)])
        return map(Links.between, encoded[::2], encoded[1::2])

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]:
        """Every word gets at least one vector. A text too long for the encoder is read in even parts."""
        words = [self._subwords(sentence) for sentence in sentences]
        parts = [self._parts(list(chain(*sentence))) for sentence in words]
        states = iter(map_by_length(self._read, list(chain(*parts)), len))
        return [
            Encoded(np.concatenate([next(states) for _ in own]), np.cumsum([0, *map(len, sentence[:-1])]))
            for sentence, own in zip(words, parts, strict=True)
        ]

    def _subwords(self, sentence: Sequence[str]) -> list[list[int]]:
        found = self._tokenizer(list(map(prefix_apart, sentence)), add_special_tokens=False)["input_ids"]
        return [ids[:MAX_SUBWORDS_A_WORD] or [self._tokenizer.unk_token_id] for ids in found]

    def _parts(self, ids: list[int]) -> list[list[int]]:
        count = -(-len(ids) // (token_limit(self._model) - 2))
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        return [[first, *part.tolist(), last] for part in np.array_split(ids, count)]

    def _read(self, batch: list[list[int]]) -> list[np.ndarray]:
        states = self._model(**encoder_inputs(batch, self._tokenizer.pad_token_id)).last_hidden_state
        vectors = torch.nn.functional.normalize(states, dim=-1).cpu().numpy()
        return [row[1 : len(ids) - 1] for row, ids in zip(vectors, batch, strict=True)]

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self.files.folder)

    @cached_property
    def _model(self) -> Any:
        return load_model(AutoModel, self.files.folder, layers=self.layer)
