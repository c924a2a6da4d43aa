"""Splits and translates texts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from glotforge.api.common import open_models
from glotforge.config import language_folder
from glotforge.languages import get_language
from glotforge.models.chunking import chunk_size
from glotforge.text.segmentation.loading import TEXTS_AT_ONCE, sentences_of
from glotforge.util.errors import ModelError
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

    `model` is an NLLB or T5, one of `[translators]` or `file.py:function`. The default is the workspace's.
    With `keep_faulty`, a translation is kept although it fails the check against its source.
    """
    from glotforge.text.faithfulness import skipped_checks
    from glotforge.workspace.translators import translator_for

    models = open_models(workspace, model)
    translator = translator_for(models, models.workspace.language(source), models.workspace.language(target))
    if reason := translator.reason_unsupported:
        raise ModelError(reason)
    for note in () if keep_faulty else skipped_checks(translator.source, translator.target):
        notice(note)
    split = sentences_of(texts, translator.source)
    joiner = " " if translator.target.spaces else ""
    translations: list[str | None] = []
    faults = []
    for chunk in tracked("translating", split, chunk_size(TEXTS_AT_ONCE)):
        results = iter(translator.translate(list(chain(*chunk)), check=not keep_faulty))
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
