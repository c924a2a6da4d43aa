"""Simplifies sentences with anyone's fine-tuned sequence-to-sequence model, as it is."""

from collections.abc import Sequence
from pathlib import Path

from transformers import AutoModelForSeq2SeqLM

from glotforge.models.batching import encoder_inputs, map_by_length
from glotforge.models.loading import load_model, load_tokenizer
from glotforge.tasks.simplification.simplifier import MAX_TOKENS


class CheckpointSimplifier:
    """Beam search with the checkpoint's own generation settings. `prompt` goes before each sentence."""

    def __init__(self, folder: Path, prompt: str, beam_size: int) -> None:
        self.model, self.tokenizer = load_model(AutoModelForSeq2SeqLM, folder), load_tokenizer(folder)
        self.prompt, self.beam_size = prompt, beam_size

    def simplify(self, sentences: Sequence[str], code: str) -> list[str | None]:
        """None where it writes nothing."""
        prompts = [self.prompt + sentence for sentence in sentences]
        ids = self.tokenizer(prompts, truncation=True, max_length=MAX_TOKENS).input_ids
        return map_by_length(self._generate, ids, lambda source: len(source) * self.beam_size)

    def _generate(self, batch: list[list[int]]) -> list[str | None]:
        outputs = self.model.generate(
            **encoder_inputs(batch, self.tokenizer.pad_token_id),
            num_beams=self.beam_size,
            num_return_sequences=1,
            do_sample=False,
            max_new_tokens=2 * max(map(len, batch)) + 10,
        )
        return [
            text.strip() or None for text in self.tokenizer.batch_decode(outputs, skip_special_tokens=True)
        ]
