"""What the single stages share."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.errors import InputError
from glotforge.iteration import chunks
from glotforge.languages import Language
from glotforge.progress import progress
from glotforge.segmentation import load_splitter, prepare_splitter

if TYPE_CHECKING:
    from glotforge.models.shelf import Shelf

TEXTS_AT_ONCE = 256


def open_shelf(workspace: str | Path) -> "Shelf":
    # Imported here, so that `segment` does not wait for the lake and the models.
    from glotforge.models.shelf import Shelf
    from glotforge.workspace.folder import Workspace

    return Shelf(Workspace.open(workspace))


def sentences_of(texts: Iterable[str], language: Language) -> list[list[str]]:
    if isinstance(texts, str):
        raise InputError("`texts` is one string. Give a list of texts.")
    prepare_splitter(language)
    splitter = load_splitter(language)
    return [
        found
        for chunk in tracked("segmenting", list(texts), TEXTS_AT_ONCE)
        for found in splitter.split(chunk)
    ]


def tracked(description: str, items: list, size: int) -> Iterator[list]:
    with progress(description, len(items)) as advance:
        for chunk in chunks(items, size):
            yield chunk
            advance(len(chunk))
