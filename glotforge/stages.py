"""Single stages on a user's own data. These are the functions behind the commands of the same names."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from glotforge.errors import ConfigError, InputError
from glotforge.iteration import chunks
from glotforge.languages import Language, get_language
from glotforge.progress import notice, progress
from glotforge.readability import cefr_of
from glotforge.segmentation import load_splitter, prepare_splitter
from glotforge.spans import LabelledSentence, Projection
from glotforge.workspace import language_folder

if TYPE_CHECKING:
    from glotforge.models.shelf import Shelf

TEXTS_AT_ONCE = 256
PROJECTED_AT_ONCE = 64
MAX_SENTENCES_TO_ORDER = 100
METHODS = ("codec",)


class Rating(NamedTuple):
    """A score from 1 to 6 and its CEFR level. Both are None for a blank text."""

    readability: float | None
    cefr: str | None


def segment(texts: Iterable[str], language: str, *, workspace: str | Path = ".") -> list[list[str]]:
    """Each text's sentences, as exact substrings. A workspace, if there is one, lends its language files."""
    return _sentences_of(texts, get_language(language, language_folder(workspace)))


def translate(
    texts: Iterable[str], source: str, target: str, *, workspace: str | Path = "."
) -> list[str | None]:
    """Translate each text sentence by sentence. A text with a sentence that fails gets None, and a notice."""
    shelf = _shelf(workspace)
    direction = shelf.translator.files.direction(*map(shelf.workspace.language, (source, target)))
    split = _sentences_of(texts, direction.source)
    joiner = " " if direction.target.spaces else ""
    translations: list[str | None] = []
    for chunk in _tracked("translating", split, TEXTS_AT_ONCE):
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


def project(
    sentences: Iterable[LabelledSentence],
    source: str,
    target: str,
    method: str = "codec",
    *,
    onto: Iterable[Sequence[str]] | None = None,
    workspace: str | Path = ".",
) -> list[Projection]:
    """Carry each sentence's spans onto its machine translation, or onto the matching tokens of `onto`."""
    if method.lower() not in METHODS:
        raise ConfigError(
            f"There is no projection method called {method!r}. Choose from {', '.join(METHODS)}."
        )
    sentences, templates = list(sentences), None if onto is None else list(onto)
    if templates is not None and len(templates) != len(sentences):
        raise InputError(
            f"The source has {len(sentences)} sentences and the target {len(templates)}. Give one for each."
        )
    shelf = _shelf(workspace)
    direction = shelf.translator.files.direction(*map(shelf.workspace.language, (source, target)))
    projections: list[Projection] = []
    for chunk in _tracked("projecting", sentences, PROJECTED_AT_ONCE):
        given = None if templates is None else templates[len(projections) : len(projections) + len(chunk)]
        projections += shelf.projector.project(chunk, direction, given)
    return projections


def rate(
    texts: Iterable[str], language: str, *, model: str | None = None, workspace: str | Path = "."
) -> list[Rating]:
    """Each text's readability: the mean of its sentences'. `model` names an experiment."""
    shelf = _shelf(workspace)
    known = shelf.workspace.language(language)
    rater = shelf.rater(model)
    if not rater.knows(known.code):
        notice(f"The rater was neither trained nor tested on {known.name}, so its levels are uncalibrated.")
    return [
        Rating(mean, None if mean is None else cefr_of(mean))
        for chunk in _tracked("rating", _sentences_of(texts, known), TEXTS_AT_ONCE)
        for mean, _ in rater.rate_texts(chunk, known.code)
    ]


def order(
    stories: Iterable[Sequence[str]], *, model: str | None = None, workspace: str | Path = "."
) -> list[list[int]]:
    """For each story, the indexes of its sentences from first to last. `model` names an experiment."""
    stories = list(stories)
    for number, story in enumerate(stories, 1):
        if isinstance(story, str):
            raise InputError(f"Story {number} is one string. Give a list of its sentences.")
        if len(story) > MAX_SENTENCES_TO_ORDER:
            raise InputError(
                f"Story {number} has {len(story)} sentences, over the limit of {MAX_SENTENCES_TO_ORDER}."
                " Split it."
            )
    orderer = _shelf(workspace).orderer(model)
    return [found for chunk in _tracked("ordering", stories, TEXTS_AT_ONCE) for found in orderer.order(chunk)]


def _shelf(workspace: str | Path) -> "Shelf":
    # Imported here, so that `segment` does not wait for the lake and the models.
    from glotforge.models.shelf import Shelf
    from glotforge.workspace.folder import Workspace

    return Shelf(Workspace.open(workspace))


def _sentences_of(texts: Iterable[str], language: Language) -> list[list[str]]:
    if isinstance(texts, str):
        raise InputError("`texts` is one string. Give a list of texts.")
    prepare_splitter(language)
    splitter = load_splitter(language)
    return [
        found
        for chunk in _tracked("segmenting", list(texts), TEXTS_AT_ONCE)
        for found in splitter.split(chunk)
    ]


def _tracked(description: str, items: list, size: int) -> Iterator[list]:
    with progress(description, len(items)) as advance:
        for chunk in chunks(items, size):
            yield chunk
            advance(len(chunk))
