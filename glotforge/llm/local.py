"""Greedy generation with a transformers model on this machine, causal or sequence-to-sequence."""

from collections.abc import Generator, Sequence
from functools import cached_property
from typing import Any

import torch
import transformers

from glotforge.errors import ModelError
from glotforge.iteration import chunks
from glotforge.models.hub import Pretrained
from glotforge.models.loading import best_device, load_config, load_tokenizer

_PLACEHOLDER = "GLOTFORGEPROMPT"


class LocalModel:
    """A prompt is one user message if the tokenizer has a chat template, or else plain text."""

    def __init__(self, files: Pretrained, batch_size: int) -> None:
        self._files = files
        self._batch_size = batch_size

    def answer(self, prompts: Sequence[str], max_tokens: int) -> Generator[dict[str, str]]:
        """Answers a batch at a time. The order is total, so a resumed run makes the same batches."""
        encoded = {prompt: self.encode(prompt) for prompt in prompts}
        ordered = sorted(encoded, key=lambda prompt: (len(encoded[prompt]), prompt))
        if ordered:
            self._check_room(len(encoded[ordered[-1]]), max_tokens)
        for batch in chunks(ordered, self._batch_size):
            yield dict(zip(batch, self._generate([encoded[text] for text in batch], max_tokens), strict=True))

    def encode(self, prompt: str) -> list[int]:
        """The model's input. A control token that a prompt spells out stays text."""
        tokenizer = self._tokenizer
        if not tokenizer.chat_template:
            return tokenizer(prompt)["input_ids"]
        before, _, after = tokenizer.apply_chat_template(
            [{"role": "user", "content": _PLACEHOLDER}], tokenize=False, add_generation_prompt=True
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

    def _check_room(self, longest: int, max_tokens: int) -> None:
        config = self._config
        needed = max(longest, max_tokens) if config.is_encoder_decoder else longest + max_tokens
        limit = getattr(config.get_text_config(), "max_position_embeddings", None)
        if limit and needed > limit:
            raise ModelError(
                f"{self._files.name} has room for {limit:,} tokens, and a prompt with its answer needs "
                f"{needed:,}. Name a model with a longer context in llm.models."
            )

    def _generate(self, inputs: list[list[int]], max_tokens: int) -> list[str]:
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
                max_new_tokens=max_tokens,
                do_sample=False,
                num_beams=1,
                pad_token_id=pad,
            )
        written = outputs[:, ids.shape[1] :] if is_causal else outputs
        return [text.strip() for text in tokenizer.batch_decode(written, skip_special_tokens=True)]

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
        try:
            # On a GPU, a large model must stay in the half precision that it was published in.
            model, loading = kind.from_pretrained(
                self._files.folder,
                local_files_only=True,
                dtype="auto" if best_device().type == "cuda" else torch.float32,
                output_loading_info=True,
            )
        except Exception as error:  # Each weight format raises errors of its own.
            cause = str(error).strip().partition("\n")[0].rstrip(".")[:200]
            raise self._unusable(cause) from error
        is_encoder = is_causal and type(model.config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        if is_encoder or loading["missing_keys"]:
            raise self._unusable("it was not trained to write text")
        return model.to(best_device()).eval()

    def _unusable(self, cause: str) -> ModelError:
        return ModelError(
            f"{self._files.name} cannot be loaded as a language model ({cause}). "
            "Name a causal or sequence-to-sequence model in llm.models."
        )
