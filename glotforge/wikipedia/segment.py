"""Adds sentences to a stream of rows, in this process or on an engine's workers."""

import pickle
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

from glotforge.executors import Engine
from glotforge.languages import Language
from glotforge.text.segmentation import load_splitter
from glotforge.util.iteration import chunks

ROWS_IN_A_BATCH = 1_000


def segment_rows(
    rows: Iterable[dict[str, Any]], language: Language, splitter_name: str | None, engine: Engine | None
) -> Iterator[dict[str, Any]]:
    """Yield each row with the `sentences` of its `text`, in order."""
    waiting: deque[list[dict[str, Any]]] = deque()

    def texts() -> Iterator[list[str]]:  # Only the texts travel to the workers.
        for batch in chunks(rows, ROWS_IN_A_BATCH):
            waiting.append(batch)
            yield [row["text"] for row in batch]

    if engine is None:
        results: Iterator[list[list[str]]] = map(load_splitter(language, splitter_name).split, texts())
    else:
        results = engine.map(partial(_split, pickle.dumps(language), splitter_name), texts())
    for batch_sentences in results:
        for row, sentences in zip(waiting.popleft(), batch_sentences, strict=True):
            yield row | {"sentences": sentences}


def _split(pickled_language: bytes, splitter_name: str | None, texts: list[str]) -> list[list[str]]:
    return list(_splitter(pickled_language, splitter_name).split(texts))


@lru_cache(maxsize=1)
def _splitter(pickled_language: bytes, splitter_name: str | None) -> Any:
    """A worker loads a model once, not once a batch. A Language is not hashable, but its pickle is."""
    return load_splitter(pickle.loads(pickled_language), splitter_name)
