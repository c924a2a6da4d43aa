"""From dumps to stories, and the statistics of the result."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from glotforge.build import WIKIS, BuildContext, DoesNotApply, Inputs, each, keys_under, stage
from glotforge.config.download import check_download_settings
from glotforge.config.names import DOCUMENTS
from glotforge.lake.audit import content_hash, row_hash
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.tasks.corpus.documents import describe_documents, read_documents
from glotforge.tasks.corpus.excluding import excluded_stories, is_excluded, unmatched_lines
from glotforge.tasks.corpus.exported_stories import read_exported_stories
from glotforge.tasks.corpus.leaks import flag_unseen
from glotforge.tasks.corpus.statistics import describe_narratives, describe_stories
from glotforge.tasks.corpus.stories import select_stories
from glotforge.tasks.corpus.works import join_works
from glotforge.text.segmentation import prepare_splitter, splitter_revision
from glotforge.util.errors import ConfigError, InputError, TableError
from glotforge.wikipedia.segment import segment_rows
from glotforge.wikipedia.sources import in_page_order
from glotforge.workspace.exclusions import EXCLUDED, Exclusions, exclusion_files
from glotforge.workspace.folder import Workspace

WORKS = PartitionId("works")
# No stage reads this column, so no model is trained again when it alone changes.
_UNREAD = {"trainable_elsewhere": None}


def _dumps_inputs(workspace: Workspace, code: str) -> Inputs:
    if code in workspace.settings.corpora and not workspace.exported_stories(code):
        documents = {DOCUMENTS: lambda: describe_documents(workspace, code)["sha256"]}
        return Inputs(settings=[f"corpora.{code}.path"], values=documents)
    return Inputs(files=[file.path for file in workspace.wiki_files(code)])


def _check_wiki(workspace: Workspace, code: str) -> None:
    if workspace.exported_stories(code):
        return
    if code in workspace.settings.corpora:
        describe_documents(workspace, code)
        return
    if workspace.language(code).wikipedia is None:
        raise ConfigError(
            f"The language file of {code} has no [wikipedia] table. Add one, or take it out of wikis."
        )
    if not workspace.wiki_files(code) and workspace.downloads_wiki(code):
        check_download_settings(workspace.settings.download)


def _download_wiki(workspace: Workspace, code: str) -> None:
    if workspace.downloads_wiki(code) and not workspace.wiki_files(code):
        from glotforge.wikipedia.download.wikis import fetch_wiki  # `status` does not need httpx.

        fetch_wiki(code, workspace.settings.download, workspace.data_folder)


@stage(
    _dumps_inputs, version=1, partitions=WIKIS, check=_check_wiki, prepare=_download_wiki, occupies="download"
)
def dumps(context: BuildContext) -> Iterator[Row]:
    """A wiki's input files and their checksums. They are downloaded first where the settings ask for it."""
    if DOCUMENTS in context.inputs.values:
        yield describe_documents(context.workspace, context.key)
        return
    for file in context.workspace.wiki_files(context.key):
        yield {
            "path": context.workspace.data_path(file.path),
            "language": context.key,
            "kind": file.kind,
            "bytes": file.path.stat().st_size,
            "sha256": context.workspace.checksums.of(file.path),
            "date": file.date,
            "url": file.url,
        }


def _narratives_inputs(workspace: Workspace, code: str) -> Inputs:
    is_own = code in workspace.settings.corpora
    return Inputs(
        needs=[PartitionId("dumps", code)],
        settings=[f"corpora.{code}.path" if is_own else "download.page_limit"],
        languages=[code],
        language_keys=("spaces",) if is_own else ("script", "spaces", "wikipedia"),
    )


@stage(_narratives_inputs, version=2, partitions=WIKIS, deps=["dumps"], occupies="spark")
def narratives(context: BuildContext) -> Iterator[Row]:
    """The first paragraph of each creative work's plot, or each of a document's. Spark reads the dumps."""
    from glotforge.wikipedia.ingest import read_narratives  # `status` does not need the wikitext parser.

    workspace = context.workspace
    inputs, page_props = [], None
    for file in sorted(context.rows("dumps", context.key), key=lambda file: in_page_order(file["path"])):
        if file["kind"] == "stories":
            raise DoesNotApply(f"The stories of {context.key} come from an export, so no page was read.")
        path = workspace.data_folder / file["path"]
        is_own = file["kind"] == DOCUMENTS
        now = describe_documents(workspace, context.key)["sha256"] if is_own else workspace.checksums.of(path)
        if now != file["sha256"]:
            raise InputError(f"{path} has changed since `dumps` listed it. Materialise `dumps` first.")
        if is_own:
            return read_documents(path, context.key, workspace.language(context.key), context.drops)
        if file["kind"] == "page_props":
            page_props = path
        else:
            inputs.append(path)
    return read_narratives(
        inputs,
        workspace.language(context.key),
        context.spark.get(),
        context.drops,
        page_props=page_props,
        page_limit=workspace.settings.download.page_limit,
    )


def _segmented_inputs(workspace: Workspace, code: str) -> Inputs:
    language = workspace.language(code)
    name = workspace.settings.segmentation.splitter_for(language.code)
    return Inputs(
        needs=[PartitionId("narratives", code)],
        languages=[code],
        language_keys=("script", "spaces", "segmentation"),
        values={
            "segmentation.splitter": name or language.segmentation.splitter,
            "segmentation.revision": lambda: splitter_revision(language, name, workspace.checksums),
        },
    )


def _prepare_splitter(workspace: Workspace, code: str) -> None:
    language = workspace.language(code)
    prepare_splitter(
        language, workspace.settings.segmentation.splitter_for(language.code), workspace.checksums
    )


@stage(_segmented_inputs, version=1, partitions=WIKIS, deps=["narratives"], check=_prepare_splitter)
def segmented_narratives(context: BuildContext) -> Iterator[Row]:
    """Narratives with their sentences, from each language's own splitter."""
    return segment_rows(
        context.rows("narratives", context.key),
        context.workspace.language(context.key),
        context.value("segmentation.splitter"),
        context.spark.get() if context.settings.spark.master else None,
    )


def _stories_inputs(workspace: Workspace, code: str) -> Inputs:
    limits = workspace.settings.stories
    return Inputs(
        needs=[PartitionId("segmented_narratives", code)],
        settings=keys_under("stories", limits, but=["zero_shot"]),
        languages=[code],
        language_keys=("script", "spaces", "identified_as"),
        files=[*exclusion_files(workspace.root), *filter(None, [workspace.exported_stories(code)])],
        values={"stories.zero_shot": code in limits.zero_shot},
    )


@stage(_stories_inputs, version=3, partitions=WIKIS, deps=["segmented_narratives"])
def stories(context: BuildContext) -> Iterator[Row]:
    """Narratives of a usable length, without duplicates, split into train, validation and test."""
    language, exported = (
        context.workspace.language(context.key),
        context.workspace.exported_stories(context.key),
    )
    exclusions = Exclusions(path for path in context.inputs.files if path != exported)
    zero_shot = (language.code,) if context.value("stories.zero_shot") else ()
    total, excluded = 0, 0
    selected = select_stories(
        lambda: context.rows("segmented_narratives", context.key),
        language,
        context.settings.stories.model_copy(update={"zero_shot": zero_shot}),
        context.drops,
    )
    for row in read_exported_stories(exported, context.drops) if exported else selected:
        if is_excluded(row, exclusions, context.drops):
            excluded += _excluded_hash(row)
        else:
            total += row_hash(row | _UNREAD)
            yield row
    if excluded:  # Samples are drawn from the excluded stories too, so readers depend on which they are.
        context.statistics.stands_for = content_hash(total + excluded)
        context.note(
            f"Excluded from {context.key}: {context.drops[EXCLUDED]:,}. None is replaced in its split, "
            "but each model's capped samples and unseen works are found among the rest."
        )
    if commit := context.lake.commit(context.partition):
        with suppress(TableError):  # Rebuilding is the remedy for a partition that cannot be read.
            before = sum(row_hash(row | _UNREAD) for row in context.lake.rows(context.partition))
            if (
                before + sum(map(_excluded_hash, excluded_stories(context.lake, context.key)))
                == total + excluded
            ):
                context.statistics.stands_for = commit.stands_for or commit.content_hash


def _excluded_hash(story: Row) -> int:
    return row_hash({column: story[column] for column in ("story_id", "title", "split", "sentences")})


def _works_inputs(workspace: Workspace, _key: str) -> Inputs:
    return Inputs(gathers=each("stories", workspace.wikis))


@stage(_works_inputs, version=1, deps=["stories"])
def works(context: BuildContext) -> Iterator[Row]:
    """The work that each story tells of, joined across wikis by Wikidata id, title, names and numbers."""
    yield from flag_unseen(
        join_works(row for code in context.workspace.wikis for row in context.rows("stories", code))
    )


def _statistics_inputs(workspace: Workspace, _key: str) -> Inputs:
    return Inputs(
        gathers=[*each("narratives", workspace.wikis), *each("stories", workspace.wikis), WORKS],
        languages=workspace.wikis,
        language_keys=("spaces",),
        files=exclusion_files(workspace.root),
        reads_statistics=True,
    )


@stage(_statistics_inputs, version=2, deps=["narratives", "stories", "works"])
def corpus_statistics(context: BuildContext) -> Iterator[Row]:
    """For each wiki: what was read, what was dropped and why, the size of each split, and leaks."""
    unseen = Counter(
        (row["language"], row["unseen_work"]) for row in context.lake.rows(WORKS) if row["split"] == "test"
    )
    if lines := unmatched_lines(context.lake, context.workspace.wikis, Exclusions(context.inputs.files)):
        named = "; ".join(f"{line.place} ({line.name[:80]!r})" for line in lines)
        context.note(f"These exclude no story: {named}. See `glotforge show --page NAME`.")
    for code in context.workspace.wikis:
        read, chosen = (context.lake.commit(PartitionId(asset, code)) for asset in ("narratives", "stories"))
        if chosen is None:
            continue
        yield {
            "language": code,
            "pages": read.rows + sum(read.drops.values()) if read else 0,
            **describe_narratives(context.rows("narratives", code)),
            **describe_stories(context.rows("stories", code), context.workspace.language(code)),
            "drops": [
                {"asset": asset, "reason": reason, "count": count}
                for asset, commit in (("narratives", read), ("stories", chosen))
                for reason, count in (commit.drops if commit else {}).items()
            ],
            "test_leaked": unseen[code, False],
            "test_leak_unknown": unseen[code, None],
        }
