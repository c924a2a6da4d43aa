"""Aligned books, and their code-switched forms."""

from collections.abc import Callable, Iterator
from functools import partial

from glotforge.build import BuildContext, DoesNotApply, Inputs, stage
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.lake.schema import Row
from glotforge.languages import Language
from glotforge.tasks.corpus.books.passages import Book
from glotforge.tasks.corpus.books.sources import downloads_of, files_of, languages_of, read_collection
from glotforge.tasks.corpus.books.variants import Drawn, draw_passages, to_translate, variant_rows
from glotforge.tasks.corpus.stages.translation import translator_inputs
from glotforge.text.faithfulness import skipped_checks
from glotforge.text.segmentation import prepare_splitter, splitter_revision
from glotforge.translation.given import ByFile
from glotforge.translation.protocol import AnyTranslator
from glotforge.util.drops import Drops
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.translators import translator_for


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


def _translators(models: ModelCache, name: str) -> dict[str, AnyTranslator]:
    others = languages_of(models.workspace, name)
    english = models.workspace.language(SOURCE_LANGUAGE)
    return {
        code: translator_for(models, english, one) for code, one in others.items() if code != SOURCE_LANGUAGE
    }


def _covered(context: BuildContext, name: str) -> list[str]:
    translators = _translators(context.models, name)
    covered = [code for code, translator in translators.items() if not translator.reason_unsupported]
    if lacking := [code for code in translators if code not in covered]:
        outcome = (
            f"human and machine switching are compared on {', '.join([SOURCE_LANGUAGE, *covered])}"
            if covered
            else "there is no machine-switched form"
        )
        context.note(f"{name}: the translator lacks {', '.join(lacking)}, so {outcome}.")
    for note in skipped_checks(*(translators[code].target for code in covered)):
        context.note(note)
    return covered


def _drawn(
    workspace: Workspace, name: str, covered: list[str], note: Callable[[str], None], drops: Drops
) -> list[Drawn]:
    seed, languages = workspace.settings.seed, languages_of(workspace, name)
    collection = workspace.settings.books.collections[name]
    passages = [
        passage
        for text in read_collection(workspace, name, note)
        for passage in Book(text, languages, collection.aligned_by).passages(seed, drops)
    ]
    if not passages:
        note(f"{name} has no passages.")
    return draw_passages(name, passages, list(languages), covered, collection.max_passages, seed, drops)


def sentences_to_translate(models: ModelCache, target: str) -> Iterator[str]:
    """What the machine variants will need in `target`, once every file of translations has come."""
    for name in models.workspace.settings.books.collections:
        if target in languages_of(models.workspace, name):
            covered = [
                code
                for code, one in _translators(models, name).items()
                if code == target or isinstance(one, ByFile) or not one.reason_unsupported
            ]
            for passage in _drawn(models.workspace, name, covered, notice, Drops()):
                yield from (text for text, code in to_translate(passage) if code == target)


def _collection_rows(context: BuildContext, name: str, drops: Drops) -> Iterator[Row]:
    translators = _translators(context.models, name)
    drawn = _drawn(context.workspace, name, _covered(context, name), context.note, drops)

    def translate(sentences: list[str], code: str) -> list[tuple[str, str | None]]:
        return [(found.text, found.problem) for found in translators[code].translate(sentences)]

    for row in variant_rows(name, drawn, translate, drops):
        origins = [translators[code].origin if code in translators else "" for code in row["languages"]]
        yield row | {"translators": origins if row["variant"] == "machine" else None}


@stage(_inputs, version=2, check=_prepare_splitters, occupies="device")
def book_passages(context: BuildContext) -> Iterator[Row]:
    """Passages of aligned books: in English, switched with human translations, and with machine ones."""
    if not context.settings.books.collections:
        raise DoesNotApply("There are no aligned texts. Add a [books.collections.NAME] table to use some.")
    for name in context.settings.books.collections:
        yield from _collection_rows(context, name, context.drops.under(name))
