"""Splits and translates texts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from glotforge.api.common import open_models
from glotforge.config import language_folder
from glotforge.languages import get_language
from glotforge.text.segmentation.loading import TEXTS_AT_ONCE, sentences_of
from glotforge.util.progress import notice, tracked

FAULTS_NAMED = 10


def segment(texts: Iterable[str], language: str, *, workspace: str | Path = ".") -> list[list[str]]:
    """Each text's sentences, as exact substrings. A workspace, if there is one, lends its language files."""
    return sentences_of(texts, get_language(language, language_folder(workspace)))


def translate(
    texts: Iterable[str],
    source: str,
    target: str,
    *,
    model: str | Path | None = None,
    workspace: str | Path = ".",
    keep_faulty: bool = False,
) -> list[str | None]:
    """Translate each text sentence by sentence. A text with a sentence that fails gets None, and a notice.

    `model` is an NLLB or T5, on the hub or in a folder. The default is `translation.model`.
    With `keep_faulty`, a translation is kept although it fails the check against its source.
    """
    from glotforge.tasks.projection.language_pair import LanguagePair
    from glotforge.text.faithfulness import skipped_checks

    models = open_models(workspace, model)
    # From the small files, so that a wrong request costs no download of the weights.
    direction = LanguagePair.of(models, target, source).direction
    for note in () if keep_faulty else skipped_checks(direction.source, direction.target):
        notice(note)
    split = sentences_of(texts, direction.source)
    joiner = " " if direction.target.spaces else ""
    translations: list[str | None] = []
    faults = []
    for chunk in tracked("translating", split, TEXTS_AT_ONCE):
        results = iter(models.translator.translate(list(chain(*chunk)), direction, check=not keep_faulty))
        for sentences in chunk:
            parts = [next(results) for _ in sentences]
            problem = next((part.problem for part in parts if part.problem), None)
            translations.append(None if problem else joiner.join(part.text for part in parts))
            if problem:
                faults.append((len(translations), problem))
    total = f"of {len(translations):,} texts have no translation"
    announce_faults(faults, "has no translation, because of a sentence", total)
    return translations


def announce_faults(faults: Sequence[tuple[int, str]], of_one: str, of_all: str) -> None:
    """Name the first few by their text's number and their reason, and count them all."""
    for number, reason in faults[:FAULTS_NAMED]:
        notice(f"Text {number} {of_one} marked {reason}.")
    if len(faults) > 1:
        counts = Counter(reason for _, reason in faults).most_common()
        notice(f"{len(faults):,} {of_all}: {', '.join(f'{reason} {n:,}' for reason, n in counts)}.")
