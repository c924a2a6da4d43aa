"""Converts a transformers model for CTranslate2, once, and opens it."""

import shutil
from pathlib import Path
from typing import Any

import ctranslate2
import torch
from filelock import FileLock

from glotforge.errors import ModelError
from glotforge.folders import replacing_folder
from glotforge.models.loading import best_device, load_config, load_tokenizer
from glotforge.progress import log, notice

QUANTISATION = "int8"
MAX_WORKERS = 8


def open_engine(model: Path, tokenizer: Path, converted: Path) -> Any:
    """The model in the folder `model`, kept in `converted`. A damaged copy there is made again."""
    converted.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(converted.with_suffix(".lock")):
        if converted.is_dir():
            try:
                return _load(model, converted)
            except (RuntimeError, ValueError, IndexError, MemoryError) as error:
                notice(f"{converted} cannot be loaded ({_cause(error)}), so the model is converted again.")
                shutil.rmtree(converted)
        log.info("  converting the model for CTranslate2")
        try:
            with replacing_folder(converted) as staged:
                _Converter(model, tokenizer).convert(str(staged), quantization=QUANTISATION, force=True)
            return _load(model, converted)
        except Exception as error:  # Each weight format raises errors of its own.
            raise ModelError(
                f"The model in {model} cannot be run by CTranslate2 ({_cause(error)}). Check the free memory "
                "and disk space, delete that folder to get it afresh, or name another model."
            ) from error


def _load(model: Path, converted: Path) -> Any:
    # A decoding step is too small to share between cores, so each core takes batches of its own.
    device, threads = best_device().type, torch.get_num_threads()
    workers = min(threads, MAX_WORKERS) if device == "cpu" else 1
    # On a GPU, "auto" means float16, in which T5's activations overflow.
    precision = "int8_float32" if device == "cuda" and "t5" in load_config(model).model_type else "auto"
    try:
        return ctranslate2.Translator(
            str(converted),
            device,
            compute_type=precision,
            inter_threads=workers,
            intra_threads=threads // workers,
        )
    finally:
        # CTranslate2 gives the caller a worker's share of OpenMP's threads, and PyTorch would keep to it.
        torch.set_num_threads(threads)


def _cause(error: BaseException) -> str:
    return "".join(filter(str.isprintable, str(error).strip().partition("\n")[0][:160])).rstrip(".")


class _Converter(ctranslate2.converters.TransformersConverter):
    """Lets the tokenizer come from another folder than the model."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        super().__init__(str(model))
        self._tokenizer_folder = tokenizer

    def load_tokenizer(self, *_arguments: Any, **_options: Any) -> Any:
        return load_tokenizer(self._tokenizer_folder)
