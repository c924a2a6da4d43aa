"""Aligned books, and their code-switched forms."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.lake.schema import Row
from glotforge.languages import Language
from glotforge.tasks.corpus.books.passages import Book
from glotforge.tasks.corpus.books.sources import downloads_of, files_of, languages_of, read_collection
from glotforge.tasks.corpus.books.variants import draw_passages, variant_rows
from glotforge.tasks.corpus.stages.translation import translator_inputs
from glotforge.text.faithfulness import skipped_checks
from glotforge.text.segmentation import prepare_splitter, splitter_revision
from glotforge.translation.directions import TranslationModel
from glotforge.util.drops import Drops
from glotforge.workspace.folder import Workspace


def _languages(workspace: Workspace) -> dict[str, Language]:
    collections = workspace.settings.books.collections
    return {code: one for name in collections for code, one in languages_of(workspace, name).items()}


def _inputs(workspace: Workspace, _key: str) -> Inputs:
    names, languages = workspace.settings.books.collections, _languages(workspace)
    inputs = Inputs(
        settings=["books"],
        datasets=[file for name in names for file in downloads_of(workspace, name)],
        files=[path for name in names for path in files_of(workspace, name)],
        values={f"splitter of {code}": partial(splitter_revision, one) for code, one in languages.items()},
    )
    return inputs | translator_inputs(workspace, languages) if names else inputs


def _prepare_splitters(workspace: Workspace, _key: str) -> None:
    for language in _languages(workspace).values():
        prepare_splitter(language)


def _covered(context: BuildContext, name: str, languages: Mapping[str, Language]) -> list[str]:
    files = TranslationModel.fetch(context.workspace.hub, context.settings.translation)
    targets = [code for code in languages if code != SOURCE_LANGUAGE]
    covered = [code for code in targets if files.covers(languages[SOURCE_LANGUAGE], languages[code])]
    if lacking := [code for code in targets if code not in covered]:
        outcome = (
            f"human and machine switching are compared on {', '.join([SOURCE_LANGUAGE, *covered])}"
            if covered
            else "there is no machine-switched form"
        )
        context.note(f"{name}: the translator lacks {', '.join(lacking)}, so {outcome}.")
    for note in skipped_checks(*(languages[code] for code in covered)):
        context.note(note)
    return covered


def _collection_rows(context: BuildContext, name: str, drops: Drops) -> Iterator[Row]:
    settings, languages = context.settings, languages_of(context.workspace, name)
    collection = settings.books.collections[name]
    passages = [
        passage
        for text in read_collection(context.workspace, name, context.note)
        for passage in Book(text, languages, collection.aligned_by).passages(settings.seed, drops)
    ]
    if not passages:
        context.note(f"{name} has no passages.")
        return
    covered = _covered(context, name, languages)
    drawn = draw_passages(
        name, passages, list(languages), covered, collection.max_passages, settings.seed, drops
    )

    def translate(sentences: list[str], code: str) -> list[Any]:
        translator = context.models.translator
        return translator.translate(
            sentences, translator.files.direction(languages[SOURCE_LANGUAGE], languages[code])
        )

    yield from variant_rows(name, drawn, translate, drops)


@stage(_inputs, version=2, check=_prepare_splitters, occupies="device")
def book_passages(context: BuildContext) -> Iterator[Row]:
    """Passages of aligned books: in English, switched with human translations, and with machine ones."""
    if not context.settings.books.collections:
        raise DoesNotApply("There are no aligned texts. Add a [books.collections.NAME] table to use some.")
    for name in context.settings.books.collections:
        yield from _collection_rows(context, name, context.drops.under(name))
