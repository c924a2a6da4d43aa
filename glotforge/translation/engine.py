"""Converts a transformers model for CTranslate2, once, and opens it."""

from pathlib import Path
from typing import Any

import ctranslate2
import torch
from filelock import FileLock

from glotforge.models.device import gpu_memory
from glotforge.models.loading import load_config, load_model, load_tokenizer
from glotforge.translation.device import engine_device
from glotforge.util.errors import ModelError
from glotforge.util.folders import replacing_folder
from glotforge.util.progress import log, notice

QUANTISATION = "int8"
MAX_WORKERS = 8
GPU_WORKERS = 2
GPU_BYTES_A_TOKEN = 8 * 2**20  # For each worker, with a beam of 4 over NLLB-1.3B.
_LOADING_ERRORS = (RuntimeError, ValueError, IndexError, MemoryError)


def open_engine(model: Path, tokenizer: Path, converted: Path) -> Any:
    """The model in the folder `model`, kept in `converted`. A damaged copy there is made again."""
    converted.parent.mkdir(parents=True, exist_ok=True)
    device = engine_device()
    with FileLock(converted.with_suffix(".lock")):
        # Only the CPU can tell damage: a GPU also refuses a sound copy, for want of memory or a driver.
        engine = _open_on_cpu(model, tokenizer, converted)
        if device == "cpu":
            return engine
        del engine
        try:
            return _load(model, converted, device)
        except _LOADING_ERRORS as error:
            raise ModelError(
                f"CTranslate2 cannot run the model in {model} on the GPU ({_cause(error)}). "
                "Free the GPU's memory, or set CUDA_VISIBLE_DEVICES to nothing to use the CPU."
            ) from error


def gpu_precision(model: Path) -> str | None:
    """What the model in this folder computes in on the GPU, or None on the CPU."""
    if engine_device() == "cpu":
        return None
    half = "bfloat16" if "t5" in load_config(model).model_type else "float16"  # T5 overflows in float16.
    return half if half in ctranslate2.get_supported_compute_types("cuda") else "float32"


def source_tokens_a_batch(on_cpu: int) -> int:
    """On a GPU, in step with its memory."""
    return on_cpu if engine_device() == "cpu" else max(on_cpu, gpu_memory() // GPU_BYTES_A_TOKEN)


def _open_on_cpu(model: Path, tokenizer: Path, converted: Path) -> Any:
    if converted.is_dir():
        try:
            return _load(model, converted, "cpu")
        except _LOADING_ERRORS as error:
            notice(f"{converted} cannot be loaded ({_cause(error)}), so the model is converted again.")
    log.info("  converting the model for CTranslate2")
    try:
        with replacing_folder(converted) as draft:
            _Converter(model, tokenizer).convert(str(draft), quantization=QUANTISATION, force=True)
        return _load(model, converted, "cpu")
    except ModelError:
        raise
    except Exception as error:  # Each architecture raises errors of its own.
        raise ModelError(
            f"The model in {model} cannot be run by CTranslate2 ({_cause(error)}). "
            "Check the free memory and disk space, or name another model."
        ) from error


def _load(model: Path, converted: Path, device: str) -> Any:
    # A decoding step is too small to share between cores, or to fill a GPU, so workers take a batch each.
    threads = torch.get_num_threads()
    workers = min(threads, MAX_WORKERS if device == "cpu" else GPU_WORKERS)
    try:
        return ctranslate2.Translator(
            str(converted),
            device,
            compute_type="auto" if device == "cpu" else gpu_precision(model),
            inter_threads=workers,
            intra_threads=threads // workers,
        )
    finally:
        # CTranslate2 gives the caller a worker's share of OpenMP's threads, and PyTorch would keep to it.
        torch.set_num_threads(threads)


def _cause(error: BaseException) -> str:
    return "".join(filter(str.isprintable, str(error).strip().partition("\n")[0][:160])).rstrip(".")


class _Converter(ctranslate2.converters.TransformersConverter):
    """Lets the tokenizer come from another folder than the model, and refuses missing weights."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        super().__init__(str(model))
        self._tokenizer_folder = tokenizer

    def load_model(self, model_class: Any, folder: str, **_options: Any) -> Any:
        return load_model(model_class, Path(folder), dtype="auto", device="cpu")

    def load_tokenizer(self, *_arguments: Any, **_options: Any) -> Any:
        return load_tokenizer(self._tokenizer_folder)
