"""The fine-tuning loop that the tasks share."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, TypedDict, TypeVar

import torch
from transformers import get_linear_schedule_with_warmup

from glotforge.config.experiment import Experiment
from glotforge.models.batching import Halving
from glotforge.models.checkpoints import Checkpoint
from glotforge.models.device import mixed_precision, must_fit
from glotforge.models.loading import load_model
from glotforge.util.errors import ModelError
from glotforge.util.iteration import chunks
from glotforge.util.progress import log, progress

Example = TypeVar("Example")

HEAD_RATE_FACTOR = 10  # A new head starts from noise, so it must learn faster than the encoder.
WARMUP_SHARE = 0.06
BATCHES_SORTED_TOGETHER = 40
STEPS_BETWEEN_CHECKS = 50  # Reading a loss waits for the GPU.


class Schedule(Protocol):
    """The settings that training reads. Every experiment has them."""

    @property
    def epochs(self) -> int: ...
    @property
    def batch_size(self) -> int: ...
    @property
    def learning_rate(self) -> float: ...
    @property
    def validations(self) -> int: ...


class CurvePoint(TypedDict):
    """Mean training loss since the last point, and the validation score where there is such data."""

    step: int
    loss: float
    validation: float | None


@dataclass
class _Run:
    """How far training has come."""

    step: int = 0
    losses: list[float] = field(default_factory=list)
    curve: list[CurvePoint] = field(default_factory=list)
    best_score: float = -math.inf
    best_weights: dict[str, torch.Tensor] = field(default_factory=dict)

    def check(self, latest: list[torch.Tensor]) -> None:
        """Take in the loss and the gradient's norm of each of the latest steps. All must be finite."""
        for step, (loss, norm) in enumerate(torch.stack(latest).tolist(), self.step - len(latest) + 1):
            if not math.isfinite(loss + norm):
                raise ModelError(f"Training diverged at step {step}. Lower the experiment's learning_rate.")
            self.losses.append(loss)
        latest.clear()

    def record(self, score: float | None, weights: Mapping[str, torch.Tensor]) -> None:
        """Add a point to the curve, and keep the weights if they are the best so far."""
        self.curve.append(
            {"step": self.step, "loss": sum(self.losses) / len(self.losses), "validation": score}
        )
        self.losses.clear()
        if score is not None and score >= self.best_score:
            self.best_score = score
            self.best_weights = {name: one.detach().to("cpu", copy=True) for name, one in weights.items()}


def load_untrained(auto_class: Any, folder: Path, experiment: Experiment, seed: int, **options: Any) -> Any:
    """A pretrained model, cut as the experiment says. The seed settles any new head that is made next."""
    torch.manual_seed(seed)
    return load_model(auto_class, folder, layers=experiment.layers, dropout=experiment.dropout, **options)


def fine_tune(
    model: torch.nn.Module,
    encoder: Any,
    examples: Sequence[Example],
    *,
    length_of: Callable[[Example], int],
    loss_of: Callable[[list[Example]], torch.Tensor],
    validate: Callable[[], float] | None,
    experiment: Schedule,
    seed: int,
    checkpoint: Path | None = None,
    weight_of: Callable[[Example], int] = lambda _: 1,
) -> list[CurvePoint]:
    """Train `model`, of which `encoder` is the pretrained part, and leave it at its best validation score.

    A run that resumes from `checkpoint` ends as an undisturbed one would, provided that `loss_of` draws only
    on PyTorch's own random generator.

    `loss_of` is a mean, to which each example gives `weight_of` terms, such as its tokens. With that, a batch
    that does not fit the GPU has the same gradient in parts.
    """
    # Most of a multilingual encoder is its embedding table. Freezing it saves time and memory,
    # and keeps the words of languages outside the training data where pretraining put them.
    encoder.get_input_embeddings().requires_grad_(False)
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer = _optimizer(list(trained.values()), encoder, experiment.learning_rate)
    steps = experiment.epochs * math.ceil(len(examples) / experiment.batch_size)
    schedule = get_linear_schedule_with_warmup(optimizer, int(steps * WARMUP_SHARE), steps)
    validated = {math.ceil(steps * (n + 1) / experiment.validations) for n in range(experiment.validations)}

    model.train()
    run, saves = _Run(), Checkpoint(checkpoint)
    if state := saves.load():
        model.load_state_dict(state["weights"], strict=False)
        with must_fit("this model's gradients and their moments"):
            optimizer.load_state_dict(state["optimizer"])
        schedule.load_state_dict(state["schedule"])
        run = _Run(**state["run"])
        log.info("  resuming training after step %d of %d", run.step, steps)

    def backward(parts: list[list[Example]], random_state: torch.Tensor) -> torch.Tensor:
        """Starts afresh, since memory can run out halfway through a backward pass."""
        optimizer.zero_grad()
        torch.set_rng_state(random_state)
        weights, losses = [sum(map(weight_of, part)) for part in parts], []
        for part, weight in zip(parts, weights, strict=True):
            with mixed_precision():
                loss = loss_of(part) * (weight / sum(weights))
            loss.backward()
            losses.append(loss.detach())
        return torch.stack(losses).sum()

    halving, unchecked = Halving(), []
    with progress("training", steps - run.step) as advance:
        for batch in islice(_batches(examples, length_of, experiment, seed), run.step, None):
            run.step += 1
            if not model.training:
                model.train()
            attempt = partial(backward, random_state=torch.get_rng_state())
            loss = halving.attempt(attempt, batch, max(map(length_of, batch)))
            with must_fit("this model's gradients and their moments"):
                norm = torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
                optimizer.step()
            optimizer.zero_grad()
            unchecked.append(torch.stack([loss, norm]))
            schedule.step()
            advance(1)
            must_save = run.step in validated or saves.is_due
            if must_save or len(unchecked) == STEPS_BETWEEN_CHECKS:
                run.check(unchecked)
            if run.step in validated:
                model.eval()
                run.record(validate() if validate else None, trained)
            if must_save and run.step < steps:
                parts = {"optimizer": optimizer.state_dict(), "schedule": schedule.state_dict()}
                saves.save({"weights": trained, "run": vars(run), **parts})
    model.load_state_dict(run.best_weights, strict=False)
    saves.remove()
    return run.curve


def _optimizer(weights: list[torch.nn.Parameter], encoder: Any, rate: float) -> torch.optim.Optimizer:
    pretrained = set(encoder.parameters())
    groups = [
        {"params": [weight for weight in weights if weight in pretrained], "lr": rate},
        {"params": [weight for weight in weights if weight not in pretrained], "lr": rate * HEAD_RATE_FACTOR},
    ]
    return torch.optim.AdamW(groups, fused=True)


def _batches(
    examples: Sequence[Example], length_of: Callable[[Example], int], experiment: Schedule, seed: int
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
