"""Orders shuffled sentences."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from glotforge.api.common import open_models
from glotforge.models.chunking import chunk_size
from glotforge.tasks.ordering.orderer import load_orderer
from glotforge.text.segmentation.loading import TEXTS_AT_ONCE
from glotforge.util.errors import InputError
from glotforge.util.progress import tracked

MAX_SENTENCES_TO_ORDER = 100


def order(
    stories: Iterable[Sequence[str]], *, model: str | Path | None = None, workspace: str | Path = "."
) -> list[list[int]]:
    """For each story, the indexes of its sentences from first to last. `model` is an experiment or folder."""
    stories = list(stories)
    for number, story in enumerate(stories, 1):
        check_story(story, f"Story {number}")
    # macOS saves an accent apart from its letter, and that must not change the order.
    stories = [[unicodedata.normalize("NFC", sentence) for sentence in story] for story in stories]
    orderer = load_orderer(open_models(workspace).chosen("ordering", model))
    return [
        found
        for chunk in tracked("ordering", stories, chunk_size(TEXTS_AT_ONCE))
        for found in orderer.order(chunk)
    ]


def check_story(story: Sequence[str], name: str) -> None:
    """Refuse a story that cannot be ordered. `name` starts the message."""
    if isinstance(story, str):
        raise InputError(f"{name} is one string. Give a list of its sentences.")
    if len(story) > MAX_SENTENCES_TO_ORDER:
        raise InputError(
            f"{name} has {len(story)} sentences, over the limit of {MAX_SENTENCES_TO_ORDER}. Split it."
        )
    if not all(isinstance(sentence, str) for sentence in story):
        raise InputError(f"{name} has a sentence that is not text. Give a list of strings.")
