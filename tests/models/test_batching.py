"""No GPU is needed: its memory is a number, and running out of it is an exception."""

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.models import batching
from glotforge.models.batching import encoder_inputs, map_by_length
from glotforge.util.errors import ModelError


def shapes_of(lengths):
    shapes = []
    map_by_length(lambda batch: shapes.append((len(batch), max(batch))) or batch, lengths, int)
    return shapes


@pytest.mark.parametrize(("gibibytes", "rows"), [(0, 6), (16, 128), (80, 640)])
def test_batches_grow_with_the_gpus_memory(monkeypatch, gibibytes, rows):
    monkeypatch.setattr(batching, "gpu_memory", lambda: gibibytes * 2**30)

    assert shapes_of([128] * 1000)[0] == (rows, 128)


def test_one_long_text_does_not_pad_a_large_batch(monkeypatch):
    monkeypatch.setattr(batching, "gpu_memory", lambda: 80 * 2**30)

    assert shapes_of([500] + [10] * 100) == [(100, 10), (1, 500)]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(0, 40), max_size=60), st.integers(40, 400))
def test_each_item_is_run_once_whatever_fits(lengths, room):
    done = []

    def run(batch):
        if len(batch) * max(lengths[n] for n in batch) > room:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        done.extend(batch)
        return [-n for n in batch]

    numbers = range(len(lengths))
    assert map_by_length(run, numbers, lengths.__getitem__) == [-n for n in numbers]
    assert sorted(done) == list(numbers)


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("CUDA failed with error out of memory", ModelError),
        ("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`", ModelError),
        ("shapes cannot be multiplied", RuntimeError),
    ],
)
def test_only_a_lack_of_memory_is_tried_again(message, kind):
    sizes = []

    def run(batch):
        sizes.append(len(batch))
        raise RuntimeError(message)

    with pytest.raises(kind):
        map_by_length(run, [1] * 5, int)
    assert sizes == ([5, 3, 2, 1] if kind is ModelError else [5])


def test_inputs_are_padded_on_the_right():
    inputs = encoder_inputs([[7], [8, 9]], 1)

    assert {name: rows.tolist() for name, rows in inputs.items()} == {
        "input_ids": [[7, 1], [8, 9]],
        "attention_mask": [[1, 0], [1, 1]],
    }
