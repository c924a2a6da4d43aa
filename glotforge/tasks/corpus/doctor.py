"""What `glotforge doctor` tries of the corpus: wikis, splitters, translators and users' files."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from glotforge.build import DoesNotApply
from glotforge.build.doctor import SENTENCES, Check
from glotforge.config.download import check_download_settings
from glotforge.config.names import SOURCE_LANGUAGE, language_of
from glotforge.download.client import Client
from glotforge.executors.pool import PoolEngine
from glotforge.tasks.corpus.books.sources import read_collection
from glotforge.tasks.corpus.documents import read_documents
from glotforge.tasks.corpus.exported_stories import read_exported_stories
from glotforge.tasks.corpus.review_verdicts import read_verdicts, verdict_files
from glotforge.tasks.corpus.stages.review import REVIEW_FOLDER
from glotforge.tasks.corpus.stages.translation import translator_inputs
from glotforge.text.segmentation import load_splitter
from glotforge.translation.given import ByFile
from glotforge.util.drops import Drops
from glotforge.util.errors import ModelError
from glotforge.wikipedia.download.snapshots import find_snapshot
from glotforge.wikipedia.dump import check_ending, open_dump
from glotforge.wikipedia.ingest import read_narratives
from glotforge.wikipedia.page_props import read_wikidata_ids
from glotforge.wikipedia.sources import wiki_name
from glotforge.workspace.exclusions import Exclusions, exclusion_files
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache
from glotforge.workspace.translators import translator_for

PAGES = 20


def checks(workspace: Workspace) -> Iterator[Check]:
    """A dump's start and end are read, and not all of it."""
    settings = workspace.settings
    for code in workspace.wikis:
        yield Check(
            f"wiki {code}", partial(_try_wiki, code), "download" if workspace.downloads_wiki(code) else "core"
        )
    yield from (Check(f"books {name}", partial(_read_books, name)) for name in settings.books.collections)
    yield Check("reviews and exclusions", _read_reviews)
    everywhere = [SOURCE_LANGUAGE, *settings.targets] if settings.targets else []
    transferred = settings.ner.transfer.languages if settings.ner.transfer.translate_train else ()
    directions = [
        *((SOURCE_LANGUAGE, code) for code in (*settings.targets, *transferred)),
        *((language_of(corpus), code) for corpus in settings.corpora for code in everywhere),
        *(way for one in settings.translators.values() for way in product(one.sources, one.targets)),
    ]
    for source, target in dict.fromkeys(way for way in directions if way[0] != way[1]):
        inputs = translator_inputs(workspace, [target], source)
        attempt = partial(_try_translator, source, target)
        yield Check(
            f"translator {source} to {target}", attempt, "device", [*inputs.models, *inputs.tokenizers]
        )


def _try_wiki(code: str, workspace: Workspace) -> str:
    settings, language = workspace.settings, workspace.language(code)
    if exported := workspace.exported_stories(code):
        return f"{sum(1 for _ in read_exported_stories(exported, Drops())):,} stories from an export"
    splitter = load_splitter(language, settings.segmentation.splitter_for(language.code))
    splitter.split([" ".join(SENTENCES)])
    if code in settings.corpora:
        paragraphs = read_documents(workspace.corpus_path(code), code, language, Drops())
        return f"{sum(1 for _ in paragraphs):,} paragraphs"
    if not (files := workspace.wiki_files(code)):
        check_download_settings(settings.download)
        with Client(settings.download) as client:
            return (
                f"the mirror has the dump of {find_snapshot(client, wiki_name(code), settings.download).date}"
            )
    for file in files:
        if file.kind == "page_props":
            next(read_wikidata_ids(file.path), None)
        elif file.kind == "dump" and settings.download.page_limit is None:
            check_ending(open_dump(file.path))
    pages = [file.path for file in files if file.kind != "page_props"]
    with PoolEngine(1) as engine:
        plots = [row["text"] for row in read_narratives(pages, language, engine, Drops(), page_limit=PAGES)]
    return f"its first plots have {sum(map(len, splitter.split(plots[:PAGES])))} sentences"


def _read_books(name: str, workspace: Workspace) -> str:
    notes: list[str] = []
    if count := sum(1 for _ in read_collection(workspace, name, notes.append)):
        return f"aligned texts: {count:,}"
    raise DoesNotApply(" ".join(notes) or "It has no texts.")


def _read_reviews(workspace: Workspace) -> str:
    verdicts = [one for path in verdict_files(workspace.root / REVIEW_FOLDER) for one in read_verdicts(path)]
    Exclusions(files := exclusion_files(workspace.root))
    return f"{len(verdicts):,} verdicts, and {len(files)} lists of exclusions"


def _try_translator(source: str, target: str, workspace: Workspace) -> str:
    translator = translator_for(ModelCache(workspace), workspace.language(source), workspace.language(target))
    if reason := translator.reason_unsupported:
        raise ModelError(reason)
    results = translator.translate(SENTENCES, check=False)
    if isinstance(translator, ByFile):
        return f"read the {translator.origin}"
    for sentence, result in zip(SENTENCES, results, strict=True):
        if not result.problem:
            return f"the {translator.origin} gives {result.text[:80]!r} for {sentence!r}"
    raise ModelError(f"The {translator.origin} translated no example ({results[0].problem}). Name another.")
