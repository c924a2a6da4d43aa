"""A small study of ratings, its server, and clients of it."""

import json
import re
import subprocess
import threading
from contextlib import contextmanager

import httpx
import pytest

from glotforge.tasks.readability.annotation.batches import Batches
from glotforge.tasks.readability.annotation.guard import Guard
from glotforge.tasks.readability.annotation.sentences import read_sentences
from glotforge.tasks.readability.annotation.server import address_of, create_server, listen
from glotforge.tasks.readability.annotation.store import RatingStore
from pipelines.cli import app
from tests.support.workspaces import COMMAND

MALAY = ["Saya tinggal di rumah ini.", "Mereka makan nasi dengan ikan.", "Dia membaca buku itu setiap hari."]
ROWS = [
    {"text": "The cat sleeps.", "context": "It is <b>noon</b>. The cat sleeps. Nobody stirs."},
    {"text": "<img src=x onerror=\"document.title='taken'\"> '); DROP TABLE judgements; --"},
    {"text": "NASA أطلقت صاروخًا جديدًا إلى الفضاء.", "language": "ar"},
    {"text": "Rain falls."},
    {"text": "Notwithstanding the precipitation, the proceedings continued unabated."},
]


@pytest.fixture
def sentences_file(tmp_path):
    path = tmp_path / "sentences.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return path


@pytest.fixture
def store(tmp_path):
    return RatingStore(tmp_path)


@pytest.fixture
def serving(sentences_file, store):
    """Serves the rows on loopback in batches of three, and gives the pages' addresses."""

    @contextmanager
    def serve(port=0):
        sentences, guard = read_sentences(sentences_file, "en"), Guard()
        store.prepare(sentences, sentences_file)
        server = create_server(Batches(sentences, 3, store), guard)
        with listen(port) as listener:
            addresses = [address_of(listener, guard, role) for role in ("raters", "organiser")]
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield addresses
            finally:
                server.should_exit = True
                thread.join()

    return serve


@contextmanager
def connected(address):
    origin, token = re.split(r"/\w*\?token=", address)
    headers = {"X-Glotforge-Token": token}
    with httpx.Client(base_url=origin, headers=headers, trust_env=False, verify=False, timeout=60) as client:
        yield client


@contextmanager
def started(*command):
    """The real command, which is killed at the end, and a client that has its printed address."""
    with subprocess.Popen([COMMAND, *command, "--port", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
            with connected(address) as client:
                yield process, client
        finally:
            process.kill()


def submission(client, rater, labels, number=1):
    """Labels go to the batch's sentences in the order of their texts."""
    batch = client.post("/api/batch", json={"rater": rater, "number": number}).json()
    ids = [sentence["id"] for sentence in sorted(batch["sentences"], key=lambda sentence: sentence["text"])]
    ratings = list(zip(ids, labels, strict=True))
    return {"rater": rater, "number": number, "ratings": ratings, "revision": batch["revision"]}


def submit(client, *arguments):
    return client.post("/api/submit", json=submission(client, *arguments)).raise_for_status().json()


def saved(path, *rows):
    rows = [row if isinstance(row, dict) else {"text": row} for row in rows]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def rate(store, path, **ratings):
    store.prepare(sentences := read_sentences(path, "en"), path)
    for rater, given in ratings.items():
        store.submit(rater, list(zip(sentences, given, strict=True)))


def exported(store, path, *options):
    output = store.root / "export.jsonl"
    app(
        ["annotate", *map(str, [path, "-w", store.root, "--export", output, *options])], standalone_mode=False
    )
    return list(map(json.loads, output.read_text().splitlines()))
