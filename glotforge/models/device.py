"""The device that models run on, its memory, and the precision in which they compute there."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from glotforge.util.errors import ModelError


def best_device() -> torch.device:
    """The GPU if there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def gpu_memory() -> int:
    """In bytes, or 0 with no GPU. It is not what is free just now, so that a rerun forms the same batches."""
    return torch.cuda.get_device_properties().total_memory if torch.cuda.is_available() else 0


def is_out_of_memory(error: Exception) -> bool:
    """Only PyTorch's allocator has a class for it. cuBLAS and CTranslate2 say so in words."""
    return "out of memory" in str(error) or "ALLOC_FAILED" in str(error)


def too_large(what: str) -> ModelError:
    """For what no smaller batch would mend."""
    return ModelError(
        f"The GPU is out of memory for {what}. Free it, name a smaller model, "
        "or set CUDA_VISIBLE_DEVICES to nothing to use the CPU."
    )


@contextmanager
def must_fit(what: str) -> Iterator[None]:
    """Running out of the GPU's memory inside is an error of one line."""
    try:
        yield
    except RuntimeError as error:
        if is_out_of_memory(error):
            raise too_large(what) from None
        raise


def has_bfloat16() -> bool:
    """Whether the best device computes in bfloat16 natively."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def mixed_precision() -> torch.autocast:
    """bfloat16 where the hardware has it; full precision elsewhere, since emulating it is far slower."""
    return torch.autocast(best_device().type, dtype=torch.bfloat16, enabled=has_bfloat16())


def inference_dtype() -> torch.dtype:
    """bfloat16 on a GPU that has it. Never float16, in which T5 and DeBERTa overflow."""
    return torch.bfloat16 if torch.cuda.is_available() and has_bfloat16() else torch.float32


def precision_key(dtype: torch.dtype | None = None) -> list[str]:
    """What a cache adds to its keys, so that results of two precisions never mix. Empty for float32."""
    dtype = dtype or inference_dtype()
    return [] if dtype == torch.float32 else [str(dtype)]


def autocast_body(model: Any) -> None:
    """Run a float32 model's layers in `inference_dtype`. Its head, and so every score, stays in float32."""
    if model.dtype != torch.float32 or inference_dtype() == torch.float32:
        return
    autocast = torch.autocast(model.device.type, inference_dtype())

    def enter(*_: Any) -> None:
        autocast.__enter__()

    def leave(_module: Any, _arguments: Any, output: Any) -> None:
        autocast.__exit__(None, None, None)
        for name in ("last_hidden_state", "pooler_output"):
            if (states := getattr(output, name, None)) is not None:
                output[name] = states.float()

    # Wrapping `forward` would make a cycle of references, which keeps a dropped model on the GPU.
    model.base_model.register_forward_pre_hook(enter)
    model.base_model.register_forward_hook(leave, always_call=True)
