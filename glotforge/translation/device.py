"""Chooses CTranslate2's device by what CTranslate2 can do, which is not always what PyTorch can."""

import ctypes
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata

import ctranslate2
import torch

from glotforge.util.progress import notice

_CUBLAS = "libcublas.so.12"
_CUBLAS_PACKAGE = "nvidia-cublas-cu12"


@cache
def engine_device() -> str:
    """'cuda' or 'cpu'. A GPU that goes unused is announced."""
    if not ctranslate2.get_cuda_device_count():
        if torch.cuda.is_available():
            notice("This CTranslate2 cannot use the GPU, so it runs on the CPU. See docs/how-to/scale.md.")
        return "cpu"
    if sys.platform == "linux" and not torch.version.hip and not _load_cublas():
        notice(
            f"CTranslate2 runs on the CPU, because it needs {_CUBLAS} for the GPU. "
            f"Run `pip install {_CUBLAS_PACKAGE}`."
        )
        return "cpu"
    return "cuda"


def _load_cublas() -> bool:
    """CTranslate2 opens it only at the first batch, and pip's copy is not on the linker's path."""
    paths = []
    with suppress(metadata.PackageNotFoundError):
        paths = [str(file.locate()) for file in metadata.files(_CUBLAS_PACKAGE) or () if file.name == _CUBLAS]
    for path in [*paths, _CUBLAS]:
        with suppress(OSError):
            ctypes.CDLL(path, mode=ctypes.RTLD_GLOBAL)
            return True
    return False
