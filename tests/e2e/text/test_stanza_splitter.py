"""Runs Stanza's own download and pipeline, on a tokenizer trained here and served on loopback."""

import hashlib
import json
import random
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
import stanza
import torch
from stanza.models import tokenizer

from glotforge.languages import get_language
from glotforge.text.segmentation import load_splitter, prepare_splitter, splitter_revision
from glotforge.text.segmentation.stanza_splitter import StanzaModel
from glotforge.util.checksums import Checksums
from glotforge.util.errors import ModelError

ENGLISH = get_language("en")
WORDS = ["ann", "bo", "runs", "hides", "far"]


def train_tokenizer(folder):
    """Here a semicolon ends a sentence, which no other splitter would believe."""
    draw = random.Random(0)
    paragraphs = [[draw.choices(WORDS, k=draw.randint(1, 3)) for _ in range(4)] for _ in range(40)]
    # Stanza's labels: 1 ends a token and 2 ends a sentence.
    text = "\n\n".join(" ".join(" ".join(words) + ";" for words in p) for p in paragraphs)
    labels = "\n\n".join(
        "0".join("0".join("1".rjust(len(word), "0") for word in words) + "2" for words in p)
        for p in paragraphs
    )
    for name, content in {"text": text, "labels": labels, "mwt.json": "[]"}.items():
        (folder / name).write_text(content)
    tokenizer.main(
        [
            *(f"--{part}txt_file={folder / 'text'}" for part in ("", "dev_")),
            *(f"--{part}label_file={folder / 'labels'}" for part in ("", "dev_")),
            f"--mwt_json_file={folder / 'mwt.json'}",
            f"--save_dir={folder / 'tokenize'}",
            *("--save_name=tiny.pt", "--lang=en", "--shorthand=en_tiny", "--cpu", "--steps=60", "--lr0=0.02"),
            *("--emb_dim=8", "--hidden_dim=16", "--batch_size=8", "--dropout=0", "--unit_dropout=0"),
        ]
    )
    return folder / "tokenize" / "tiny.pt"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # a model this small trains far slower on several
    checksum = hashlib.md5(train_tokenizer(folder).read_bytes()).hexdigest()
    torch.set_num_threads(threads)
    english = {"tokenize": {"tiny": {"md5": checksum}}, "packages": {"default": {"tokenize": "tiny"}}}
    (folder / "resources_0.json").write_text(json.dumps({"en": english}))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


@pytest.fixture
def download_from(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    real = stanza.download

    def point_at(url):
        local = partial(real, resources_url=url, resources_version="0", model_url=url + "/{filename}")
        monkeypatch.setattr(stanza, "download", local)

    return point_at


def test_downloads_once_and_then_splits_offline(server, download_from):
    download_from(server)
    assert splitter_revision(ENGLISH, "stanza") is None

    revision = prepare_splitter(ENGLISH, "stanza")
    download_from(server + "/gone")

    assert prepare_splitter(ENGLISH, "stanza") == splitter_revision(ENGLISH, "stanza") == revision
    assert load_splitter(ENGLISH, "stanza").split(["ann  runs; bo hides far;", " ", "bo runs;"]) == [
        ["ann  runs;", "bo hides far;"],
        [],
        ["bo runs;"],
    ]


def test_a_worker_leaves_the_gpu_alone(server, download_from, monkeypatch):
    download_from(server)
    prepare_splitter(ENGLISH, "stanza")
    monkeypatch.setattr("stanza.pipeline.core.default_device", lambda: "cuda")

    assert load_splitter(ENGLISH, "stanza")._pipeline.device == "cpu"


def test_a_missing_model_is_never_replaced_by_another_splitter(server, download_from):
    download_from(server + "/gone")

    with pytest.raises(ModelError, match=r"could not be downloaded.*punkt"):
        prepare_splitter(ENGLISH, "stanza")
    with pytest.raises(ModelError, match="is not in"):
        load_splitter(ENGLISH, "stanza")


def test_a_language_that_stanza_lacks_names_the_setting(server, download_from):
    download_from(server)

    with pytest.raises(ModelError, match=r"segmentation\.stanza"):
        prepare_splitter(get_language("de"), "stanza")


def test_a_damaged_model_says_what_to_delete(server, download_from, tmp_path):
    download_from(server)
    prepare_splitter(ENGLISH, "stanza")
    (tmp_path / "en" / "tokenize" / "tiny.pt").write_bytes(b"cut")

    with pytest.raises(ModelError, match="Delete"):
        load_splitter(ENGLISH, "stanza")


def test_a_remembered_revision_needs_no_stanza_and_follows_the_files(
    server, download_from, tmp_path, monkeypatch
):
    download_from(server)
    checksums = Checksums(tmp_path / "sums")
    revision = prepare_splitter(ENGLISH, "stanza", checksums)
    assert splitter_revision(ENGLISH, "stanza", checksums) == revision

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "stanza.resources", None)
        assert splitter_revision(ENGLISH, "stanza", checksums) == revision
    (tmp_path / "en" / "tokenize" / "tiny.pt").write_bytes(b"another")

    assert splitter_revision(ENGLISH, "stanza", checksums) not in (revision, None)


def test_the_default_folder_is_stanzas_own(monkeypatch):
    monkeypatch.delenv("STANZA_RESOURCES_DIR", raising=False)

    assert StanzaModel(ENGLISH).folder == Path(stanza.resources.common.USER_CACHE_DIR, "resources")
