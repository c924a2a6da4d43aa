"""Teacher-forced log-probabilities from a translation model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM

from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.loading import load_model
from glotforge.projection.search import Reply, Request
from glotforge.translation.directions import Direction
from glotforge.translation.translator import Translator


class TranslationScorer:
    """Runs the translator in PyTorch, because CTranslate2 scores only the tokens that it is given."""

    def __init__(self, translator: Translator) -> None:
        self.translator = translator

    def encode(self, sources: Sequence[str], direction: Direction) -> list[torch.Tensor]:
        """The encoder's states for each source, to be reused by every pass over it."""
        tokenizer = self.translator.tokenizer

        def run(batch: list[list[int]]) -> list[torch.Tensor]:
            states = self._model.get_encoder()(
                **encoder_inputs(batch, tokenizer.pad_token_id)
            ).last_hidden_state
            return [row[: len(ids)] for row, ids in zip(states, batch, strict=True)]

        tokens = [self.translator.source_tokens(source, direction) for source in sources]
        return map_by_length(run, [tokenizer.convert_tokens_to_ids(source) for source in tokens], len)

    def target_ids(self, texts: Sequence[str], direction: Direction) -> list[tuple[list[int], list[int]]]:
        """For each text, the ids that the decoder would produce, and the character at which each ends."""
        tokenizer = self.translator.tokenizer
        start = tokenizer.convert_tokens_to_ids(list(direction.target_tokens))
        encoded = tokenizer(list(texts), add_special_tokens=False, return_offsets_mapping=True)
        return [
            (
                [*start, *ids, tokenizer.eos_token_id],
                [*[0] * len(start), *(end for _, end in places), len(text) + 1],
            )
            for text, ids, places in zip(texts, encoded["input_ids"], encoded["offset_mapping"], strict=True)
        ]

    def score(self, requests: list[Request]) -> list[Reply]:
        """Answer each request with one pass of the decoder."""
        return map_by_length(self._score_batch, requests, lambda request: len(request.ids))

    def _score_batch(self, batch: list[Request]) -> list[Reply]:
        config = self._model.config
        logits = self._model(
            encoder_outputs=(pad_sequence([request.source for request in batch], batch_first=True),),
            attention_mask=padded([[1] * len(request.source) for request in batch], 0),
            decoder_input_ids=padded(
                [[config.decoder_start_token_id, *request.ids[:-1]] for request in batch], config.pad_token_id
            ),
            use_cache=False,
        ).logits
        replies = []
        for rows, request in zip(logits, batch, strict=True):
            length = len(request.ids)
            positions, tokens = map(list, zip(*enumerate(request.ids), *request.probes, strict=True))
            picked = (rows[positions, tokens] - rows[:length].logsumexp(dim=-1)[positions]).cpu().numpy()
            replies.append(Reply(picked[:length], picked[length:]))
        return replies

    @cached_property
    def _model(self) -> Any:
        return load_model(AutoModelForSeq2SeqLM, self.translator.files.model.folder)
