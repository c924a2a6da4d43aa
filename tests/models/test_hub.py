import shutil

import huggingface_hub.constants
import pytest

from glotforge.checksums import Checksums
from glotforge.errors import ModelError
from glotforge.folders import replacing_folder
from glotforge.models.hub import Hub

COMMIT = "a" * 40


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    return Hub(tmp_path, Checksums(tmp_path / "sums"))


def test_a_cached_model_is_found_offline_once_its_weights_are_there(hub, tmp_path):
    repository = tmp_path / "hub" / "models--lab--tiny"
    snapshot = repository / "snapshots" / COMMIT
    snapshot.mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(COMMIT)
    (snapshot / "config.json").write_text("{}")
    assert hub.find("lab/tiny") is None

    (snapshot / "model.safetensors").touch()

    assert hub.fetch("lab/tiny").revision == hub.fetch_revision("lab/tiny", COMMIT).revision == COMMIT


@pytest.mark.parametrize(
    ("name", "message"),
    [("lab/absent", "lab/absent could not be downloaded"), ("./gone", "not a model's folder")],
)
def test_a_missing_model_is_named_on_one_line(hub, name, message):
    with pytest.raises(ModelError, match=message) as caught:
        hub.fetch(name)
    assert "\n" not in str(caught.value)


def test_a_folders_revision_follows_its_content(hub, tiny_models, tmp_path):
    shutil.copytree(tiny_models.bert, tmp_path / "mine")
    revision = hub.fetch("mine").revision
    assert hub.fetch(str(tiny_models.bert)).revision == revision

    (tmp_path / "mine" / "model.safetensors").write_bytes(b"other weights")

    with pytest.raises(ModelError, match="has changed since training"):
        hub.fetch_revision("mine", revision)


def test_a_failed_save_keeps_the_old_model(tmp_path):
    with replacing_folder(tmp_path / "model") as staged:
        (staged / "weights").write_text("old")

    with pytest.raises(OSError, match="disk full"), replacing_folder(tmp_path / "model") as staged:
        (staged / "weights").write_text("new")
        raise OSError("disk full")

    assert [path.read_text() for path in tmp_path.rglob("weights")] == ["old"]
