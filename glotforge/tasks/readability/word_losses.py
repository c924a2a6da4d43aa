"""How surprised a language model is by each word of a sentence."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM

from glotforge.models.batching import encoder_inputs, map_by_length
from glotforge.models.hub import Pretrained
from glotforge.models.loading import load_config, load_model, load_tokenizer, token_limit
from glotforge.text.words import Words
from glotforge.util.errors import ModelError


class Query(NamedTuple):
    """One pass of the model: its input, where to read its predictions, and the right answers."""

    ids: list[int]
    positions: list[int]
    answers: list[int]


def is_masked_model(files: Pretrained) -> bool:
    """Whether it fills in masks, rather than continuing a text. Refuses a model that does neither."""
    names = " ".join(load_config(files.folder).architectures or ())
    if "ForMaskedLM" in names or "ForPreTraining" in names:
        return True
    if "ForCausalLM" in names or "LMHeadModel" in names:
        return False
    raise ModelError(
        f"{files.name} has no head that predicts words, which RSRS needs. "
        "Name a masked or causal language model, such as FacebookAI/xlm-roberta-base."
    )


class WordLosses:
    """A masked model reads a sentence once for each word; a causal one reads it once in all."""

    def __init__(self, files: Pretrained) -> None:
        self.files = files
        self._is_masked = is_masked_model(files)
        self._model = load_model(
            AutoModelForMaskedLM if self._is_masked else AutoModelForCausalLM, files.folder
        )
        self._tokenizer = load_tokenizer(files.folder)

    def __call__(self, sentences: Sequence[str]) -> list[list[float | None]]:
        """Each word's negative log-likelihood, summed over its subwords. None for a word that it lacks."""
        encoded = [self._encode(sentence) for sentence in sentences]
        queries = [query for ids, words in encoded for query in self._queries(ids, words)]
        answered = map_by_length(self._losses, queries, lambda query: len(query.ids))
        losses = iter(loss for of_query in answered for loss in of_query)
        unknown = self._tokenizer.unk_token_id

        def loss_of(subwords: list[int]) -> float | None:
            total = sum(next(losses) for _ in subwords)
            return None if unknown in subwords else total

        return [[loss_of([ids[n] for n in word]) for word in words] for ids, words in encoded]

    def _encode(self, sentence: str) -> tuple[list[int], list[list[int]]]:
        """The ids, and the positions of each word's subwords. Punctuation is context only."""
        encoding = self._tokenizer(
            sentence,
            add_special_tokens=self._is_masked,
            return_offsets_mapping=True,
            truncation=True,
            max_length=token_limit(self._model),
        )
        ids, offsets = encoding["input_ids"], encoding["offset_mapping"]
        if not self._is_masked:
            opening = self._tokenizer.bos_token_id
            ids, offsets = (
                [self._tokenizer.eos_token_id if opening is None else opening, *ids],
                [(0, 0), *offsets],
            )
        read = sentence[: max(end for _, end in offsets)]
        word_at = {
            place: start
            for start, end in Words.of_text(read).bounds
            if any(map(str.isalnum, read[start:end]))
            for place in range(start, end)
        }
        words: dict[int, list[int]] = {}
        for position, (start, end) in enumerate(offsets):
            # A subword's first character may be the space before its word, so its last one decides.
            if end > start and end - 1 in word_at:
                words.setdefault(word_at[end - 1], []).append(position)
        return ids, list(words.values())

    def _queries(self, ids: list[int], words: list[list[int]]) -> list[Query]:
        if not self._is_masked:
            positions = [n for word in words for n in word]
            return [Query(ids, [n - 1 for n in positions], [ids[n] for n in positions])] if words else []
        mask = self._tokenizer.mask_token_id
        return [
            Query([mask if n in word else id_ for n, id_ in enumerate(ids)], word, [ids[n] for n in word])
            for word in words
        ]

    def _losses(self, batch: list[Query]) -> list[list[float]]:
        rows = [row for row, query in enumerate(batch) for _ in query.positions]
        columns = [position for query in batch for position in query.positions]

        def keep_asked_positions(_module: Any, _inputs: Any, output: Any) -> None:
            # Scoring a vocabulary of 250,000 at every position would cost more than the encoder does.
            output.last_hidden_state = output.last_hidden_state[rows, columns][None]

        with self._model.base_model.register_forward_hook(keep_asked_positions):
            inputs = encoder_inputs([query.ids for query in batch], self._tokenizer.pad_token_id or 0)
            logits = self._model(**inputs).logits[0]
        answers = torch.tensor([id_ for query in batch for id_ in query.answers], device=logits.device)
        losses = torch.nn.functional.cross_entropy(logits, answers, reduction="none")
        return [part.tolist() for part in losses.split([len(query.answers) for query in batch])]
