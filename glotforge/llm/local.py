"""Greedy generation with a transformers model on this machine, causal or sequence-to-sequence."""

import re
from collections.abc import Generator, Mapping, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import Any

import torch
import transformers

from glotforge.llm.replies import CUT_OFF, REASONING_MARK, ROOM_TO_REASON, TOO_LONG, Reply
from glotforge.models.batching import Halving
from glotforge.models.device import best_device, has_bfloat16, inference_dtype
from glotforge.models.hub import Pretrained
from glotforge.models.loading import load_config, load_model, load_tokenizer
from glotforge.util.errors import ModelError
from glotforge.util.iteration import chunks

_PLACEHOLDER = "GLOTFORGEPROMPT"


class LocalModel:
    """A prompt is one user message if the tokenizer has a chat template, or else plain text."""

    is_shared = False

    def __init__(self, files: Pretrained, batch_size: int, switches: Mapping[str, Any] | None = None) -> None:
        self._files = files
        self._batch_size = batch_size
        self._switches = switches or {}
        self._halving = Halving()

    @property
    def dtype(self) -> torch.dtype:
        """On a GPU without bfloat16, a large model must stay in the precision that it was published in."""
        if best_device().type == "cuda" and not has_bfloat16():
            return self._config.dtype or torch.float32
        return inference_dtype()

    @property
    def rooms(self) -> Sequence[int]:
        """A small model that loops would take hours to fill the room that reasoning needs."""
        marks = f"{self._tokenizer.chat_template} {' '.join(self._tokenizer.get_added_vocab())}"
        return ROOM_TO_REASON if REASONING_MARK.search(marks) else (0, 256)

    def answer(self, prompts: Sequence[str], max_tokens: int, room: int) -> Generator[dict[str, Reply]]:
        """Answers a batch at a time. The order is total, so a resumed run makes the same batches."""
        encoded = {prompt: self.encode(prompt) for prompt in prompts}
        ordered = sorted(encoded, key=lambda prompt: (len(encoded[prompt]), prompt))
        for limit, group in groupby(ordered, lambda text: self._limit(len(encoded[text]), max_tokens + room)):
            for batch in chunks(group, self._batch_size):
                if limit > 0:
                    inputs, generate = [encoded[p] for p in batch], partial(self._generate, max_tokens=limit)
                    replies = self._halving.map(generate, inputs, len(inputs[-1]) + limit)
                    yield dict(zip(batch, replies, strict=True))
                else:
                    yield dict.fromkeys(batch, Reply(None, TOO_LONG))

    def encode(self, prompt: str) -> list[int]:
        """The model's input. A control token that a prompt spells out stays text."""
        tokenizer = self._tokenizer
        if not tokenizer.chat_template:
            return tokenizer(prompt)["input_ids"]
        before, _, after = tokenizer.apply_chat_template(
            [{"role": "user", "content": _PLACEHOLDER}],
            tokenize=False,
            add_generation_prompt=True,
            **self._switches,
        ).partition(_PLACEHOLDER)
        if any(
            token.special and token.content in prompt for token in tokenizer.added_tokens_decoder.values()
        ):
            pieces = [(before, False), (prompt, True), (after, False)]
        else:
            pieces = [(before + prompt + after, False)]
        return [
            token
            for text, is_text in pieces
            for token in tokenizer(text, add_special_tokens=False, split_special_tokens=is_text)["input_ids"]
        ]

    def _limit(self, prompt_tokens: int, wanted: int) -> int:
        """The tokens that the context leaves for the reply."""
        context = getattr(self._config.get_text_config(), "max_position_embeddings", None)
        if not context:
            return wanted
        if self._config.is_encoder_decoder:
            return min(wanted, context - 1) if prompt_tokens <= context else 0
        return min(wanted, context - prompt_tokens)

    def _generate(self, inputs: list[list[int]], max_tokens: int) -> list[Reply]:
        tokenizer, is_causal = self._tokenizer, not self._config.is_encoder_decoder
        pad = next(n for n in (tokenizer.pad_token_id, tokenizer.eos_token_id, 0) if n is not None)

        def padded(rows: list[list[int]], filler: int) -> torch.Tensor:
            side = "left" if is_causal else "right"
            tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
            return torch.nn.utils.rnn.pad_sequence(tensors, True, filler, side).to(best_device())

        ids = padded(inputs, pad)
        with torch.inference_mode():
            outputs = self._model.generate(
                input_ids=ids,
                attention_mask=padded([[1] * len(row) for row in inputs], 0),
                max_new_tokens=max_tokens + 1,  # Some models are made to end on their last token.
                do_sample=False,
                num_beams=1,
                pad_token_id=pad,
            )
        start = ids.shape[1] if is_causal else 1
        return [self._reply(written) for written in outputs[:, start : start + max_tokens].tolist()]

    def _reply(self, written: list[int]) -> Reply:
        tokenizer, ends = self._tokenizer, self._model.generation_config.eos_token_id
        ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        length = next((n for n, token in enumerate(written) if token in ends), None)
        if length is None:
            return Reply(None, CUT_OFF)
        # Marks of reasoning can be control tokens too, and only the others may go.
        controls = (re.escape(t.content) for t in tokenizer.added_tokens_decoder.values() if t.special)
        text = tokenizer.decode(written[:length])
        return Reply(re.sub(f"(?i:({REASONING_MARK.pattern}))|{'|'.join(controls)}", r"\1", text))

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self._files.folder)

    @cached_property
    def _config(self) -> Any:
        return load_config(self._files.folder)

    @cached_property
    def _model(self) -> Any:
        is_causal = not self._config.is_encoder_decoder
        kind = transformers.AutoModelForCausalLM if is_causal else transformers.AutoModelForSeq2SeqLM
        if is_causal and type(self._config) in transformers.MODEL_FOR_MASKED_LM_MAPPING:
            raise ModelError(
                f"{self._files.name} was not trained to write text. "
                "Name a causal or sequence-to-sequence model in llm.models."
            )
        return load_model(kind, self._files.folder, dtype=self.dtype)
