"""Rates texts."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from glotforge.progress import notice
from glotforge.readability import cefr_of
from glotforge.stages.common import TEXTS_AT_ONCE, open_shelf, sentences_of, tracked

if TYPE_CHECKING:
    pass


class Rating(NamedTuple):
    """A score from 1 to 6 and its CEFR level. Both are None for a blank text."""

    readability: float | None
    cefr: str | None


def rate(
    texts: Iterable[str], language: str, *, model: str | None = None, workspace: str | Path = "."
) -> list[Rating]:
    """Each text's readability: the mean of its sentences'. `model` names an experiment."""
    shelf = open_shelf(workspace)
    known = shelf.workspace.language(language)
    rater = shelf.rater(model)
    if not rater.knows(known.code):
        notice(f"The rater was neither trained nor tested on {known.name}, so its levels are uncalibrated.")
    return [
        Rating(mean, None if mean is None else cefr_of(mean))
        for chunk in tracked("rating", sentences_of(texts, known), TEXTS_AT_ONCE)
        for mean, _ in rater.rate_texts(chunk, known.code)
    ]
