"""Splits and translates texts."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from glotforge.languages import get_language
from glotforge.progress import notice
from glotforge.stages.common import TEXTS_AT_ONCE, open_shelf, sentences_of, tracked
from glotforge.workspace import language_folder

if TYPE_CHECKING:
    pass


def segment(texts: Iterable[str], language: str, *, workspace: str | Path = ".") -> list[list[str]]:
    """Each text's sentences, as exact substrings. A workspace, if there is one, lends its language files."""
    return sentences_of(texts, get_language(language, language_folder(workspace)))


def translate(
    texts: Iterable[str], source: str, target: str, *, workspace: str | Path = "."
) -> list[str | None]:
    """Translate each text sentence by sentence. A text with a sentence that fails gets None, and a notice."""
    shelf = open_shelf(workspace)
    direction = shelf.translator.files.direction(*map(shelf.workspace.language, (source, target)))
    split = sentences_of(texts, direction.source)
    joiner = " " if direction.target.spaces else ""
    translations: list[str | None] = []
    for chunk in tracked("translating", split, TEXTS_AT_ONCE):
        results = iter(shelf.translator.translate(list(chain(*chunk)), direction))
        for sentences in chunk:
            parts = [next(results) for _ in sentences]
            problem = next((part.problem for part in parts if part.problem), None)
            translations.append(None if problem else joiner.join(part.text for part in parts))
            if problem:
                notice(
                    f"Text {len(translations)} has no translation, because of a sentence marked {problem}."
                )
    return translations
