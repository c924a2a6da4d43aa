"""Groups sequences of like length, since padding costs as much as text."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import torch

from glotforge.models.loading import best_device

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_by_length(
    run: Callable[[list[Item]], Sequence[Result]], items: Sequence[Item], length_of: Callable[[Item], int]
) -> list[Result]:
    """Apply `run` to batches of like length, without gradients. Results are in the order of `items`."""
    results: dict[int, Result] = {}
    with torch.inference_mode():
        for batch in _batches([length_of(item) for item in items]):
            results.update(zip(batch, run([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    # On a CPU, batches that fit its cache are the fastest.
    max_tokens = 8192 if best_device().type == "cuda" else 768
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > max_tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def padded(sequences: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
    """One row a sequence, filled on the right."""
    width = max(map(len, sequences))
    rows = [[*sequence, *[filler] * (width - len(sequence))] for sequence in sequences]
    return torch.tensor(rows, device=best_device())


def encoder_inputs(sequences: Sequence[Sequence[int]], pad_id: int) -> dict[str, torch.Tensor]:
    """The arguments of a transformers encoder."""
    return {
        "input_ids": padded(sequences, pad_id),
        "attention_mask": padded([[1] * len(sequence) for sequence in sequences], 0),
    }
