"""Rates texts, and finds the jargon in them."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from glotforge.api.common import open_models
from glotforge.models.chunking import chunk_size
from glotforge.tasks.readability.jargon import JargonSpan, open_jargon_finder
from glotforge.tasks.readability.layout import blocks_of
from glotforge.tasks.readability.raters import open_rater, rate_texts
from glotforge.tasks.readability.scale import cefr_of
from glotforge.text.segmentation.loading import TEXTS_AT_ONCE, list_of_texts, sentences_of
from glotforge.util.progress import notice, tracked


class Rating(NamedTuple):
    """A score from 1 to 6 and its CEFR level. Both are None for a blank text, or if an LLM gave no rating."""

    readability: float | None
    cefr: str | None


class Jargon(NamedTuple):
    """A text's spans, and what found them: a trained tagger, or the word-frequency detector."""

    spans: list[JargonSpan]
    finder: str


def rate(
    texts: Iterable[str], language: str, *, model: str | Path | None = None, workspace: str | Path = "."
) -> list[Rating]:
    """Each text's readability: the mean of its sentences'.

    `model` names an experiment, a formula, a workspace's language model, a folder or a hub checkpoint.
    """
    texts, models = list_of_texts(texts), open_models(workspace)
    known = models.workspace.language(language)
    rater = open_rater(models, model)
    blocks = [blocks_of(text) for text in texts]
    by_block = iter(sentences_of(chain(*blocks), known))
    split = [[sentence for _ in of_text for sentence in next(by_block)] for of_text in blocks]
    means = [
        mean
        for chunk in tracked("rating", split, chunk_size(TEXTS_AT_ONCE))
        for mean, _ in rate_texts(rater, chunk, known.code)
    ]
    if not rater.knows(known.code):
        notice(f"The rater was not trained on {known.name}, so its levels are uncalibrated.")
    if unrated := sum(mean is None and bool(sentences) for mean, sentences in zip(means, split, strict=True)):
        notice(f"{model} gave no rating for {unrated:,} of the texts, so they have none.")
    return [Rating(mean, None if mean is None else cefr_of(mean)) for mean in means]


def find_jargon(texts: Iterable[str], language: str, *, workspace: str | Path = ".") -> list[Jargon]:
    """Each text's jargon, by the workspace's tagger if it has one for the language."""
    texts, models = list_of_texts(texts), open_models(workspace)
    finder = open_jargon_finder(models, models.workspace.language(language).code)
    return [
        Jargon(spans, finder.name)
        for chunk in tracked("finding jargon", texts, TEXTS_AT_ONCE)
        for spans in finder.find(chunk)
    ]
