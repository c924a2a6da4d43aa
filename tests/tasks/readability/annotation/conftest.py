import json
import threading
from contextlib import contextmanager

import pytest

from glotforge.tasks.readability.annotation.batches import Batches
from glotforge.tasks.readability.annotation.guard import Guard
from glotforge.tasks.readability.annotation.sentences import read_sentences
from glotforge.tasks.readability.annotation.server import address_of, create_server, listen
from glotforge.tasks.readability.annotation.store import RatingStore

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
    """Serves the rows on loopback in batches of three, and gives the page's address."""

    @contextmanager
    def serve(port=0):
        sentences, guard = read_sentences(sentences_file, "en"), Guard()
        store.prepare(sentences, sentences_file)
        server = create_server(Batches(sentences, 3, store), guard)
        with listen(port) as listener:
            address = address_of(listener, guard)
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield address
            finally:
                server.should_exit = True
                thread.join()

    return serve
