"""No GPU is needed: CUDA's libraries and CTranslate2's loader are mocked."""

from importlib import metadata
from types import SimpleNamespace

import pytest

from glotforge.translation import device, engine
from glotforge.util.errors import ModelError

FROM_PIP = "/site-packages/nvidia/cublas/lib/libcublas.so.12"


@pytest.mark.parametrize(
    ("gpus", "hip", "library", "expected", "announced"),
    [
        (0, None, FROM_PIP, "cpu", "cannot use the GPU"),
        (0, "7.0", None, "cpu", "cannot use the GPU"),
        (1, "7.0", None, "cuda", ""),
        (1, None, None, "cpu", "pip install nvidia-cublas-cu12"),
        (1, None, FROM_PIP, "cuda", ""),
        (1, None, "libcublas.so.12", "cuda", ""),
    ],
)
def test_the_device_is_one_that_ctranslate2_can_use(
    monkeypatch, caplog, gpus, hip, library, expected, announced
):
    def files(package):
        if library != FROM_PIP:
            raise metadata.PackageNotFoundError(package)
        return [SimpleNamespace(name="libcublas.so.12", locate=lambda: FROM_PIP)]

    def load(path, mode):
        if path != library:
            raise OSError(path)

    monkeypatch.setattr(device.sys, "platform", "linux")
    monkeypatch.setattr(device.torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(device.torch.version, "hip", hip)
    monkeypatch.setattr(device.ctranslate2, "get_cuda_device_count", lambda: gpus)
    monkeypatch.setattr(device.metadata, "files", files)
    monkeypatch.setattr(device.ctypes, "CDLL", load)

    assert device.engine_device.__wrapped__() == expected
    assert announced in caplog.text if announced else not caplog.text


def test_a_device_error_leaves_the_conversion_alone(monkeypatch, tmp_path):
    def load(_model, _converted, name):
        if name == "cuda":
            raise RuntimeError("CUDA failed with error out of memory")

    monkeypatch.setattr(engine, "engine_device", lambda: "cuda")
    monkeypatch.setattr(engine, "_load", load)
    weights = tmp_path / "converted" / "model.bin"
    weights.parent.mkdir()
    weights.write_text("sound")

    with pytest.raises(ModelError, match=r"on the GPU \(CUDA failed with error out of memory\)"):
        engine.open_engine(tmp_path, tmp_path, weights.parent)
    assert weights.read_text() == "sound"


@pytest.mark.parametrize(
    ("kind", "supported", "expected"),
    [
        ("m2m_100", {"float16", "bfloat16"}, "float16"),
        ("mt5", {"float16", "bfloat16"}, "bfloat16"),
        ("t5", {"float16"}, "float32"),
        ("m2m_100", set(), "float32"),
    ],
)
def test_half_precision_is_used_where_it_is_safe(monkeypatch, tmp_path, kind, supported, expected):
    monkeypatch.setattr(engine, "engine_device", lambda: "cuda")
    monkeypatch.setattr(engine, "load_config", lambda _: SimpleNamespace(model_type=kind))
    monkeypatch.setattr(engine.ctranslate2, "get_supported_compute_types", lambda _: {"float32", *supported})

    assert engine.gpu_precision(tmp_path) == expected
