"""Fine-tunes a sequence-to-sequence model on pairs, and tunes how it decodes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers

from glotforge.config.simplification import SimplificationExperiment
from glotforge.models.batching import encoder_inputs, map_by_length, padded
from glotforge.models.loading import load_config, load_model, load_tokenizer
from glotforge.models.training import CurvePoint, fine_tune
from glotforge.tasks.simplification.metrics import sari
from glotforge.tasks.simplification.references import most_typical
from glotforge.tasks.simplification.simplifier import MAX_TOKENS, PROMPT, Simplifier, best_of
from glotforge.util.errors import ModelError

MODEL_TYPES = ("t5", "mt5")
COPY_PENALTIES = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0)
IGNORED = -100

Pairs = Sequence[Mapping[str, Any]]


class Example(NamedTuple):
    """The token ids of a complex sentence and of one reference."""

    source: list[int]
    target: list[int]

    def length(self) -> int:
        """What padding is measured by."""
        return len(self.source) + len(self.target)


def check_seq2seq(name: str, folder: Path) -> None:
    """Refuse a model of another kind."""
    if load_config(folder).model_type not in MODEL_TYPES:
        raise ModelError(f"{name} is not a T5 or an mT5. Change `encoder` in glotforge.toml.")


def train_into(
    folder: Path,
    pretrained: Path,
    training: Pairs,
    validation: Pairs,
    experiment: SimplificationExperiment,
    *,
    seed: int,
    drops: Counter[str],
    checkpoint: Path | None = None,
) -> list[CurvePoint]:
    """Train, and write the model to `folder`. The validation score is the negative of the loss."""
    torch.manual_seed(seed)
    tokenizer = load_tokenizer(pretrained)
    model = _load(pretrained, experiment.dropout)
    examples = _examples(tokenizer, training, experiment.max_references, drops)
    if not examples:
        raise ModelError(f"Every training pair is over {MAX_TOKENS} tokens. Align the corpus by sentence.")
    held_out = _examples(tokenizer, validation, 1, drops)

    def loss_of(batch: list[Example]) -> torch.Tensor:
        inputs = encoder_inputs([example.source for example in batch], tokenizer.pad_token_id)
        return model(
            **inputs, labels=padded([example.target for example in batch], IGNORED), use_cache=False
        ).loss

    def validate() -> float:
        losses = map_by_length(lambda batch: [loss_of(batch).item()] * len(batch), held_out, Example.length)
        weights = [len(example.target) for example in held_out]
        return -sum(loss * weight for loss, weight in zip(losses, weights, strict=True)) / sum(weights)

    curve = fine_tune(
        model,
        model,
        examples,
        length_of=Example.length,
        loss_of=loss_of,
        weight_of=lambda example: len(example.target),
        validate=validate if held_out else None,
        experiment=experiment,
        seed=seed,
        checkpoint=checkpoint,
    )
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return curve


def tune_copy_penalties(simplifier: Simplifier, validation: Pairs) -> None:
    """Give each language the penalty with the best SARI on its validation pairs."""
    for code in sorted({pair["language"] for pair in validation}):
        pairs = [pair for pair in validation if pair["language"] == code]
        sources, references = [pair["complex"] for pair in pairs], [pair["simple"] for pair in pairs]
        beams = simplifier.candidates(sources)
        scores = {
            penalty: sari(
                sources,
                [best_of(beam, penalty) or source for source, beam in zip(sources, beams, strict=True)],
                references,
            )
            for penalty in COPY_PENALTIES
        }
        simplifier.copy_penalties[code] = max(scores, key=scores.__getitem__)


def _load(folder: Path, dropout: float | None) -> Any:
    model = load_model(transformers.AutoModelForSeq2SeqLM, folder)
    if dropout is not None:
        for module in model.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = dropout
            elif isinstance(getattr(module, "dropout", None), float):  # Attention keeps a plain number.
                module.dropout = dropout
    return model


def _examples(tokenizer: Any, pairs: Pairs, references: int | None, drops: Counter[str]) -> list[Example]:
    examples = []
    for pair in pairs:
        source = tokenizer.encode(PROMPT + pair["complex"])
        for text in most_typical(pair["complex"], pair["simple"], references):
            example = Example(source, tokenizer.encode(text))
            if max(map(len, example)) > MAX_TOKENS:
                drops[f"{pair['corpus']}: too_long"] += 1
            else:
                examples.append(example)
    return examples
