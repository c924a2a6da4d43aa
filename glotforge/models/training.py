"""The fine-tuning loop that the tasks share."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypedDict, TypeVar

import torch
from transformers import get_linear_schedule_with_warmup

from glotforge.errors import ModelError
from glotforge.iteration import chunks
from glotforge.models.loading import mixed_precision
from glotforge.models.settings import Experiment
from glotforge.progress import progress

Example = TypeVar("Example")

HEAD_RATE_FACTOR = 10  # A new head starts from noise, so it must learn faster than the encoder.
WARMUP_SHARE = 0.06
BATCHES_SORTED_TOGETHER = 40


class CurvePoint(TypedDict):
    """Mean training loss since the last point, and the validation score where there is such data."""

    step: int
    loss: float
    validation: float | None


def fine_tune(
    model: torch.nn.Module,
    encoder: Any,
    examples: Sequence[Example],
    *,
    length_of: Callable[[Example], int],
    loss_of: Callable[[list[Example]], torch.Tensor],
    validate: Callable[[], float] | None,
    experiment: Experiment,
    seed: int,
    checkpoint: Path | None = None,
) -> list[CurvePoint]:
    """Train `model`, of which `encoder` is the pretrained part, and leave it at its best validation score."""
    # Most of a multilingual encoder is its embedding table. Freezing it saves time and memory,
    # and keeps the words of languages outside the training data where pretraining put them.
    encoder.get_input_embeddings().requires_grad_(False)
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer = _optimizer(list(trained.values()), encoder, experiment.learning_rate)
    steps = experiment.epochs * math.ceil(len(examples) / experiment.batch_size)
    schedule = get_linear_schedule_with_warmup(optimizer, int(steps * WARMUP_SHARE), steps)
    checkpoints = {math.ceil(steps * (n + 1) / experiment.validations) for n in range(experiment.validations)}

    curve: list[CurvePoint] = []
    losses: list[float] = []
    best_score, best_weights = -math.inf, {}
    with progress("training", steps) as advance:
        for step, batch in enumerate(_batches(examples, length_of, experiment, seed), start=1):
            model.train()
            with mixed_precision():
                loss = loss_of(batch)
            if not loss.isfinite():
                raise ModelError(f"Training diverged at step {step}. Lower the experiment's learning_rate.")
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            advance(1)
            if step in checkpoints:
                model.eval()
                score = validate() if validate else None
                curve.append({"step": step, "loss": sum(losses) / len(losses), "validation": score})
                losses.clear()
                if score is not None and score >= best_score:
                    best_score = score
                    best_weights = {name: weight.detach().clone() for name, weight in trained.items()}
    model.load_state_dict(best_weights, strict=False)
    return curve


def _optimizer(weights: list[torch.nn.Parameter], encoder: Any, rate: float) -> torch.optim.Optimizer:
    pretrained = set(encoder.parameters())
    groups = [
        {"params": [weight for weight in weights if weight in pretrained], "lr": rate},
        {"params": [weight for weight in weights if weight not in pretrained], "lr": rate * HEAD_RATE_FACTOR},
    ]
    return torch.optim.AdamW(groups, fused=True)


def _batches(
    examples: Sequence[Example], length_of: Callable[[Example], int], experiment: Experiment, seed: int
) -> Iterator[list[Example]]:
    generator = random.Random(seed)
    for _ in range(experiment.epochs):
        shuffled = generator.sample(examples, len(examples))
        batches = [
            batch
            for pool in chunks(shuffled, experiment.batch_size * BATCHES_SORTED_TOGETHER)
            for batch in chunks(sorted(pool, key=length_of), experiment.batch_size)
        ]
        yield from generator.sample(batches, len(batches))
