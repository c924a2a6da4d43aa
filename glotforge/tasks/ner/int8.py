"""Runs a tagger's encoder in 8-bit integers through CTranslate2, which is faster on a processor."""

import copy
import tempfile
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import ctranslate2
import numpy as np
import torch
from ctranslate2.converters.transformers import BertLoader


class Int8Encoder:
    """Each token's vector has its own scale. PyTorch's one scale a batch costs several points of F1."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        parts = dict(copy.deepcopy(model.base_model).named_children())  # Converting alters them.
        # The converter wants a pooler, which a tagger neither has nor reads.
        pooler = SimpleNamespace(dense=torch.nn.Linear(model.config.hidden_size, 1))
        encoder = SimpleNamespace(config=model.config, pooler=pooler, **parts)
        with torch.no_grad(), tempfile.TemporaryDirectory() as folder:
            spec = BertLoader()(encoder, tokenizer)
            spec.validate()
            spec.optimize(quantization="int8")
            spec.save(folder)
            self._engine = ctranslate2.Encoder(
                folder, compute_type="int8", intra_threads=torch.get_num_threads()
            )

    def __call__(self, batch: Sequence[list[int]]) -> torch.Tensor:
        """The last layer, padded on the right."""
        return torch.from_numpy(np.array(self._engine.forward_batch(list(batch)).last_hidden_state))
