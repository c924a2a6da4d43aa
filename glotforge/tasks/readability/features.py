"""Sentence vectors from a frozen encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from transformers import AutoModel

from glotforge.models.batching import encoder_inputs, map_by_length
from glotforge.models.loading import load_model, load_tokenizer, token_limit


class SentenceFeatures:
    """The mean of an encoder's last kept layer, and the logarithm of the number of subwords."""

    def __init__(self, folder: Path, layers: int | None) -> None:
        self.encoder = load_model(AutoModel, folder, layers=layers)
        self.tokenizer = load_tokenizer(folder)

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        """One row a sentence. The encoder reads the start of an overlong one; its length counts in full."""
        ids = self.tokenizer(list(sentences))["input_ids"]
        limit = token_limit(self.encoder)
        means = map_by_length(self._means, [sentence[:limit] for sentence in ids], len)
        return np.column_stack([np.stack(means), np.log([len(sentence) for sentence in ids])])

    def _means(self, batch: list[list[int]]) -> list[np.ndarray]:
        inputs = encoder_inputs(batch, self.tokenizer.pad_token_id)
        mask = inputs["attention_mask"][:, :, None]
        states = self.encoder(**inputs).last_hidden_state
        return list(((states * mask).sum(dim=1) / mask.sum(dim=1)).cpu().numpy())
