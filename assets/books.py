"""Aligned books, and their code-switched forms."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from assets import review
from assets.stage import DoesNotApply, Recipe, Work, stage
from glotforge.books.passages import Book
from glotforge.books.settings import ENGLISH
from glotforge.books.sources import downloads_of, files_of, languages_of, read_collection
from glotforge.books.variants import draw_passages, variant_rows
from glotforge.faithfulness import LANGUAGE_KEYS, skipped_checks
from glotforge.hashing import digest
from glotforge.lake.schemas import Row
from glotforge.languages import Language
from glotforge.segmentation import prepare_splitter, splitter_revision
from glotforge.translation.directions import TranslationModel
from glotforge.workspace.folder import Workspace

_READ_IN_LANGUAGE_FILES = {"nllb", "segmentation", *LANGUAGE_KEYS}


def _languages(workspace: Workspace) -> dict[str, Language]:
    collections = workspace.settings.books.collections
    return {code: one for name in collections for code, one in languages_of(workspace, name).items()}


def _recipe(workspace: Workspace, _key: str) -> Recipe:
    settings, names = workspace.settings, workspace.settings.books.collections
    if not names:
        return Recipe()
    languages: dict[str, Any] = {
        f"languages/{code}": {
            "file": digest(language.model_dump(include=_READ_IN_LANGUAGE_FILES)),
            "splitter revision": splitter_revision(language),
        }
        for code, language in _languages(workspace).items()
    }
    translation = settings.translation
    return Recipe(
        settings={
            "seed": settings.seed,
            "books": settings.books,
            "translation.beam_size": translation.beam_size,
            **languages,
        },
        models=[translation.model],
        tokenizers=[translation.tokenizer] if translation.tokenizer else [],
        datasets=[file for name in names for file in downloads_of(workspace, name)],
        files=[path for name in names for path in files_of(workspace, name)],
    )


def _prepare_splitters(workspace: Workspace, _key: str) -> None:
    for language in _languages(workspace).values():
        prepare_splitter(language)


def _covered(work: Work, name: str, languages: Mapping[str, Language]) -> list[str]:
    files = TranslationModel.fetch(work.workspace.hub, work.workspace.settings.translation)
    targets = [code for code in languages if code != ENGLISH]
    covered = [code for code in targets if files.covers(languages[ENGLISH], languages[code])]
    if lacking := [code for code in targets if code not in covered]:
        outcome = (
            f"human and machine switching are compared on {', '.join([ENGLISH, *covered])}"
            if covered
            else "there is no machine-switched form"
        )
        work.note(f"{name}: the translator lacks {', '.join(lacking)}, so {outcome}.")
    for note in skipped_checks(*(languages[code] for code in covered)):
        work.note(note)
    return covered


def _collection_rows(work: Work, name: str, drops: Counter[str]) -> Iterator[Row]:
    settings, languages = work.workspace.settings, languages_of(work.workspace, name)
    collection = settings.books.collections[name]
    passages = [
        passage
        for text in read_collection(work.workspace, name, work.note)
        for passage in Book(text, languages, collection.aligned_by).passages(settings.seed, drops)
    ]
    if not passages:
        work.note(f"{name} has no passages.")
        return
    covered = _covered(work, name, languages)
    drawn = draw_passages(
        name, passages, list(languages), covered, collection.max_passages, settings.seed, drops
    )

    def translate(sentences: list[str], code: str) -> list[Any]:
        translator = work.models.translator
        return translator.translate(
            sentences, translator.files.direction(languages[ENGLISH], languages[code])
        )

    yield from variant_rows(name, drawn, translate, drops)


@stage(_recipe, group="translation", version=2, check=_prepare_splitters)
def book_passages(work: Work) -> Iterator[Row]:
    """Passages of aligned books: in English, switched with human translations, and with machine ones."""
    if not work.workspace.settings.books.collections:
        raise DoesNotApply("There are no aligned texts. Add a [books.collections.NAME] table to use some.")
    for name in work.workspace.settings.books.collections:
        drops: Counter[str] = Counter()
        yield from _collection_rows(work, name, drops)
        work.account.drops.update({f"{name}: {reason}": count for reason, count in drops.items()})


STAGES = (book_passages, *review.STAGES)
