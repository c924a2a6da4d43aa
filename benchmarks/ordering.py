"""Sentence ordering on English stories: leaks, pairwise against one-pass at equal training time, and speed.

python benchmarks/ordering.py --data-dir DIR

Times are CPU seconds on one thread.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import torch

from glotforge.catalogue import open_workspace
from glotforge.config.ordering import OrderingExperiment
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.ordering.metrics import compare, ordering_scores, scores_from_taus, story_taus
from glotforge.tasks.ordering.orderer import trainable_class
from glotforge.tasks.ordering.puzzles import Puzzle, puzzle_of, sample_by_length
from glotforge.tasks.ordering.trainable import TrainableOrderer
from glotforge.tasks.ordering.trimming import token_count
from glotforge.util.iteration import chunks, stable_sample
from glotforge.workspace.creation import create_workspace
from pipelines.runner import run

SEED = 1
ARCHITECTURES = {
    "pairwise": {"batch_size": 16, "pairs_per_story": 4},
    "one-pass": {"batch_size": 4},
    "one-pass-linked": {"batch_size": 4},
}
LONG = 10  # Speed is measured on stories of at least this many sentences.
TRIAL_TOKENS = 15_000
RANDOM_HEADS = (1, 2, 3)
MAX_LEAK, MIN_SPEED_UP = 0.03, 8

Result = TypeVar("Result")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--data-dir", type=Path)
    source.add_argument("--workspace", type=Path, help="take the stories of a built workspace")
    parser.add_argument("--part", choices=["leaks", "models"], help="default: both")
    parser.add_argument("--seconds", type=float, default=180, help="of training, for each model")
    parser.add_argument("--layers", type=int, default=4, help="of the encoder; the lower half is frozen")
    options = parser.parse_args()
    torch.set_num_threads(1)

    with tempfile.TemporaryDirectory() as folder:
        if options.workspace:
            workspace = open_workspace(options.workspace)
        else:
            workspace = open_workspace(create_workspace(folder, "cpu", options.data_dir))
            run(workspace, languages=["en"], assets=["stories"])
        stories = workspace.lake.sorted_rows(PartitionId("stories", "en"))
        encoder = workspace.hub.fetch(workspace.settings.experiments["ordering"].encoder).folder
    training, test = ([row for row in stories if row["split"] == split] for split in ("train", "test"))
    if options.part != "models":
        print_leaks(encoder, [puzzle_of(row["story_id"], row["sentences"]) for row in test])
    if options.part != "leaks":
        print_models(encoder, training, test, options.seconds, options.layers)


def print_leaks(encoder: Path, puzzles: list[Puzzle]) -> None:
    """A leak would be in the shuffles or the search, which no depth changes, so one layer is enough."""

    def tau_of(name: str, random_head: int | None = None) -> float:
        model = trainable_class(name).untrained(encoder, experiment_of(name, 1), SEED)
        if random_head is not None:
            torch.manual_seed(random_head)
            for part in model.head.children():
                part.reset_parameters()
        return ordering_scores([p.order for p in puzzles], model.order([p.sentences for p in puzzles])).tau

    def print_row(name: str, tau: float) -> None:
        print(f"| {name} | {tau:.3f} | {'yes' if abs(tau) <= MAX_LEAK else 'NO'} |", flush=True)

    print(f"| Model | τ on {len(puzzles):,} test stories | Within {MAX_LEAK} of zero |\n|---|---:|---|")
    for name in ("one-pass", "one-pass-linked"):  # A new head gives every sentence the same score.
        print_row(f"untrained {name}", tau_of(name))
    # Each random head prefers some wording by chance. Only a leak would push them all the same way.
    taus = [tau_of("one-pass", seed) for seed in RANDOM_HEADS]
    print_row(f"one-pass, mean of random heads ({', '.join(f'{tau:.3f}' for tau in taus)})", fmean(taus))
    print()


def print_models(encoder: Path, training: list[Row], test: list[Row], seconds: float, layers: int) -> None:
    """Train each architecture for about as long on one stream of stories, and test them in turns."""
    pool = stable_sample(sample_by_length(training, "story_id", 6000, SEED), "story_id", None, SEED)
    stories = [row["sentences"] for row in pool]
    trained = {name: train(encoder, experiment_of(name, layers), stories, seconds) for name in ARCHITECTURES}

    puzzles = sample_of(test)
    taus: dict[str, list[float]] = defaultdict(list)
    on_long: dict[str, float] = defaultdict(float)
    for is_long in (False, True):
        for chunk in chunks((p for p in puzzles if (len(p.order) >= LONG) == is_long), 16):
            for name, (model, _, _) in trained.items():
                orders, spent = timed(model.order, [puzzle.sentences for puzzle in chunk])
                taus[name] += story_taus([puzzle.order for puzzle in chunk], orders)
                on_long[name] += spent * is_long

    lengths = [len(puzzle.order) for puzzle in puzzles]
    long_count = sum(length >= LONG for length in lengths)
    print(
        f"{layers} layers; {len(puzzles)} test stories, {long_count} of them of {LONG} sentences or more.\n"
    )
    print("| Model | Training s | Stories | τ | Gain over pairwise | p | ms a long story | Speed-up |")
    print("|---|" + "---:|" * 7)
    for name, (_, count, spent) in trained.items():
        found = compare(taus[name], taus["pairwise"], lengths).tau
        gain = "{:.3f} ({:.3f} to {:.3f}) | {:.4f}".format(found.gain, *found.interval, found.p)
        print(
            f"| {name} | {spent:.0f} | {count:,} | {scores_from_taus(taus[name], lengths).tau:.3f} "
            f"| {'|' if name == 'pairwise' else gain} | {1000 * on_long[name] / long_count:.0f} "
            f"| {on_long['pairwise'] / on_long[name]:.1f} |"
        )
    print(f"\nThe target is a speed-up of {MIN_SPEED_UP}.")


def experiment_of(architecture: str, layers: int) -> OrderingExperiment:
    """Settings that differ between architectures only where they must."""
    shared = {"task": "ordering", "encoder": "given", "data": ["en"], "epochs": 1, "learning_rate": 1e-4}
    depth = {"layers": layers, "frozen_layers": layers // 2, "dropout": 0.0}
    return OrderingExperiment.model_validate(
        {"architecture": architecture, **shared, **depth, **ARCHITECTURES[architecture]}
    )


def train(
    encoder: Path, experiment: OrderingExperiment, stories: list[list[str]], seconds: float
) -> tuple[TrainableOrderer, int, float]:
    """The model, the stories that it saw, and the time. A short trial finds how many fit in `seconds`."""
    kind = trainable_class(experiment.architecture)
    trial, model = (kind.untrained(encoder, experiment, SEED) for _ in range(2))

    def first(tokens: float) -> list[list[str]]:
        for count, story in enumerate(stories):
            if tokens <= 0:
                return stories[:count]
            tokens -= sum(map(token_count, model.examples(story, experiment, SEED)))
        return stories

    _, spent = timed(trial.fit, first(TRIAL_TOKENS), [], experiment, SEED)
    chosen = first(TRIAL_TOKENS * seconds / spent)
    return model, len(chosen), timed(model.fit, chosen, [], experiment, SEED)[1]


def sample_of(test: Sequence[Row]) -> list[Puzzle]:
    """Shortest first. Long stories are few: they cost pairwise the most, and their τ varies the least."""
    puzzles = []
    for length in sorted({len(row["sentences"]) for row in test}):
        rows = (row for row in test if len(row["sentences"]) == length)
        chosen = stable_sample(rows, "story_id", max(4, min(80, 800 // length**2)), SEED)
        puzzles += [puzzle_of(row["story_id"], row["sentences"]) for row in chosen]
    return puzzles


def timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """What the function returns, and the CPU seconds that it took."""
    started = time.process_time()
    return function(*arguments), time.process_time() - started


if __name__ == "__main__":
    main()
