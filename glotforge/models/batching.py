"""Groups sequences of like length, since padding costs as much as text, in batches that fit the device."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch

from glotforge.models.device import best_device, gpu_memory, is_out_of_memory, too_large
from glotforge.util.errors import ModelError
from glotforge.util.iteration import chunks
from glotforge.util.progress import log

Item = TypeVar("Item")
Result = TypeVar("Result")

CPU_TOKENS = 768  # On a CPU, batches that fit its cache are the fastest.
GPU_BYTES_A_TOKEN = 2**20
MAX_PADDING = 8192  # A GPU reads about this many tokens in the time that starting another batch takes.


def batch_tokens(on_cpu: int = CPU_TOKENS) -> int:
    """The tokens of a batch, padding included: 1,024 for each GiB of a GPU."""
    return gpu_memory() // GPU_BYTES_A_TOKEN or on_cpu


class Halving:
    """Cuts batches into parts that fit the GPU. Once one has not fitted, later ones are cut at once."""

    def __init__(self) -> None:
        self._room = math.inf

    def attempt(
        self, run: Callable[[list[list[Item]]], Result], batch: Sequence[Item], length: int = 1
    ) -> Result:
        """Call `run` with the parts of a batch whose items are padded to `length`, until it succeeds."""
        length = max(length, 1)
        while True:
            size = max(1, int(min(len(batch), self._room / length)))
            try:
                return run(list(chunks(batch, size)))
            except (RuntimeError, ModelError) as error:  # `run` may have batches of its own.
                if not is_out_of_memory(error):
                    raise
            # Only out here has the traceback let go of the failed batch's tensors.
            torch.cuda.empty_cache()
            if size == 1:
                raise too_large("this model with even one example")
            self._room = math.ceil(size / 2) * length
            log.info("  a batch of %d does not fit the GPU, so it is halved", size)

    def map(
        self, run: Callable[[list[Item]], Sequence[Result]], batch: Sequence[Item], length: int = 1
    ) -> list[Result]:
        """One result for each item. A part that has succeeded is not run again."""
        results: list[Result] = []
        while rest := batch[len(results) :]:
            results += self.attempt(lambda parts: run(parts[0]), rest, length)
        return results


def map_by_length(
    run: Callable[[list[Item]], Sequence[Result]], items: Sequence[Item], length_of: Callable[[Item], int]
) -> list[Result]:
    """Apply `run` to batches of like length, without gradients. Results are in the order of `items`."""
    results: dict[int, Result] = {}
    lengths, halving = [length_of(item) for item in items], Halving()
    with torch.inference_mode():
        for batch in _batches(lengths):
            found = halving.map(run, [items[index] for index in batch], lengths[batch[-1]])
            results.update(zip(batch, found, strict=True))
    return [results[index] for index in range(len(items))]


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    max_tokens, text = batch_tokens(), 0
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > min(max_tokens, text + MAX_PADDING):
            yield batch
            batch, text = [], 0
        batch.append(index)
        text += lengths[index]
    if batch:
        yield batch


def on_device(array: np.ndarray) -> torch.Tensor:
    """A copy that does not wait for the work that the GPU has in hand."""
    return torch.from_numpy(array).to(best_device(), non_blocking=True)


def padded(sequences: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
    """One row a sequence, filled on the right."""
    rows = np.full((len(sequences), max(map(len, sequences))), filler, np.int64)
    for row, sequence in zip(rows, sequences, strict=True):
        row[: len(sequence)] = sequence
    return on_device(rows)


def encoder_inputs(sequences: Sequence[Sequence[int]], pad_id: int) -> dict[str, torch.Tensor]:
    """The arguments of a transformers encoder."""
    lengths = np.array([len(sequence) for sequence in sequences])
    mask = np.arange(lengths.max()) < lengths[:, None]
    return {"input_ids": padded(sequences, pad_id), "attention_mask": on_device(mask.astype(np.int64))}
