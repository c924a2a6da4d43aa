import json
import shutil

import huggingface_hub.constants
import pytest

from glotforge.models.hub import Hub
from glotforge.models.pins import Pins
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ConfigError, ModelError
from glotforge.util.folders import replacing_folder
from tests.support.hub_server import HubServer

COMMIT, LATER = "a" * 40, "b" * 40
TOKENIZER = {"vocab.txt": b"[UNK]", "tokenizer_config.json": b"{ }"}
MODEL = {"config.json": b"{}", "model.safetensors": b"weights", **TOKENIZER}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    return Hub(tmp_path, Checksums(tmp_path / "sums"), Pins(tmp_path / "pins.json"))


@pytest.fixture
def mirror(hub, monkeypatch):
    with HubServer() as server:
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_TELEMETRY", True)
        server.push(COMMIT, MODEL)
        yield server


def files_of(model):
    return {path.name: path.read_bytes() for path in model.folder.iterdir()}


def test_a_model_comes_from_a_mirror_that_lists_no_files(hub, mirror):
    model = hub.fetch("lab/tiny")

    assert (model.revision, files_of(model)) == (COMMIT, MODEL)


def test_a_large_download_is_announced_before_it_starts(hub, mirror, monkeypatch, tmp_path):
    index = json.dumps({"weight_map": {"a": "one.bin", "b": "two.bin"}}).encode()
    shards = {"pytorch_model.bin.index.json": index, "one.bin": b"1" * 9, "two.bin": b"2" * 6}
    said = []
    monkeypatch.setattr("glotforge.models.hub.GIGABYTE", 10)
    monkeypatch.setattr("glotforge.models.hub.notice", lambda m: said.append((m, [*tmp_path.rglob("*.bin")])))

    hub.fetch("lab/small")  # Its weights are 7 bytes.
    mirror.push(LATER, {"config.json": b"{}", **shards})
    hub.fetch("lab/large")
    hub.fetch("lab/large")

    assert said == [("lab/large is a download of 1.5 GB, which starts now. Ctrl-C stops it.", [])]


def test_every_shard_is_fetched(hub, mirror):
    index = json.dumps({"weight_map": {"a": "one.bin", "b": "two.bin"}}).encode()
    files = {"config.json": b"{}", "pytorch_model.bin.index.json": index, "one.bin": b"1", "two.bin": b"2"}
    mirror.push(LATER, files)

    assert files_of(hub.fetch("lab/tiny")) == files


def test_a_tokenizer_is_added_to_weights_that_another_tool_cached(hub, mirror):
    for name in ("config.json", "model.safetensors"):
        huggingface_hub.hf_hub_download("lab/tiny", name)

    assert files_of(hub.fetch("lab/tiny")) == MODEL


def test_the_first_commit_stays_when_another_tool_moves_the_cache_and_when_it_is_emptied(
    hub, mirror, tmp_path
):
    hub.fetch("lab/tiny")
    mirror.push(LATER, MODEL | {"model.safetensors": b"other weights"})
    for name in MODEL:
        huggingface_hub.hf_hub_download("lab/tiny", name)

    assert Hub(tmp_path, hub.checksums).revision("lab/tiny") == LATER
    assert hub.revision("lab/tiny") == hub.fetch("lab/tiny").revision == COMMIT

    shutil.rmtree(tmp_path / "hub")

    assert hub.revision("lab/tiny") == COMMIT
    assert files_of(hub.fetch("lab/tiny")) == MODEL


def test_the_commits_in_tables_stand_until_there_is_a_file_and_then_go_into_it(hub, mirror, tmp_path):
    mirror.push(LATER, MODEL)
    hub = Hub(tmp_path, hub.checksums, Pins(tmp_path / "pins.json", lambda: {"lab/tiny": COMMIT}))

    assert [hub.fetch(name).revision for name in ("lab/tiny", "lab/new")] == [COMMIT, LATER]
    assert json.loads((tmp_path / "pins.json").read_text()) == {"lab/tiny": COMMIT, "lab/new": LATER}


def test_a_broken_file_of_pins_is_named(hub, tmp_path):
    (tmp_path / "pins.json").write_text('{"lab/tiny": ')

    with pytest.raises(ConfigError, match=r"pins\.json: Invalid JSON.* at line "):
        hub.fetch("lab/tiny")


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
    with replacing_folder(tmp_path / "model") as draft:
        (draft / "weights").write_text("old")

    with pytest.raises(OSError, match="disk full"), replacing_folder(tmp_path / "model") as draft:
        (draft / "weights").write_text("new")
        raise OSError("disk full")

    assert [path.read_text() for path in tmp_path.rglob("weights")] == ["old"]
