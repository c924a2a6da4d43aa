"""From dumps to stories, and the statistics of the result."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from assets.stage import Recipe, Work, each, stage
from glotforge.corpus.leaks import flag_unseen
from glotforge.corpus.statistics import describe_narratives, describe_stories
from glotforge.corpus.stories import select_stories
from glotforge.corpus.works import join_works
from glotforge.download.settings import check_download_settings
from glotforge.download.wikis import fetch_wiki
from glotforge.errors import ConfigError, InputError, TableError
from glotforge.hashing import digest
from glotforge.lake.audit import Audit
from glotforge.lake.commits import Address
from glotforge.lake.schemas import TABLES, Row
from glotforge.segmentation import prepare_splitter, splitter_revision
from glotforge.wikipedia.ingest import read_narratives
from glotforge.wikipedia.segment import segment_rows
from glotforge.wikipedia.sources import in_page_order
from glotforge.workspace.folder import Workspace

WORKS = Address("works")
# No stage reads this column, so no model is trained again when it alone changes.
_UNREAD = {"trainable_elsewhere": None}


def _dumps_recipe(workspace: Workspace, code: str) -> Recipe:
    return Recipe(files=[file.path for file in workspace.wiki_files(code)])


def _check_wiki(workspace: Workspace, code: str) -> None:
    if workspace.language(code).wikipedia is None:
        raise ConfigError(
            f"The language file of {code} has no [wikipedia] table. Add one, or take it out of wikis."
        )
    if not workspace.wiki_files(code) and workspace.downloads_wiki(code):
        check_download_settings(workspace.settings.download)


def _download_wiki(workspace: Workspace, code: str) -> None:
    if workspace.downloads_wiki(code) and not workspace.wiki_files(code):
        fetch_wiki(code, workspace.settings.download, workspace.data_folder)


@stage(
    _dumps_recipe, group="corpus", version=1, partitions="wikis", check=_check_wiki, prepare=_download_wiki
)
def dumps(work: Work) -> Iterator[Row]:
    """A wiki's input files and their checksums. They are downloaded first where the settings ask for it."""
    for file in work.workspace.wiki_files(work.key):
        yield {
            "path": work.workspace.data_path(file.path),
            "language": work.key,
            "kind": file.kind,
            "bytes": file.path.stat().st_size,
            "sha256": work.workspace.checksums.of(file.path),
            "date": file.date,
            "url": file.url,
        }


def _narratives_recipe(workspace: Workspace, code: str) -> Recipe:
    language = workspace.language(code)
    return Recipe(
        needs=[Address("dumps", code)],
        settings={
            "download.page_limit": workspace.settings.download.page_limit,
            f"languages/{code}.toml": digest(language.model_dump(include={"script", "spaces", "wikipedia"})),
        },
    )


@stage(_narratives_recipe, group="corpus", version=1, partitions="wikis", deps=["dumps"])
def narratives(work: Work) -> Iterator[Row]:
    """The first paragraph of each creative work's plot, as clean text. Spark reads the dumps."""
    workspace = work.workspace
    inputs, page_props = [], None
    for file in sorted(work.rows("dumps", work.key), key=lambda file: in_page_order(file["path"])):
        path = workspace.data_folder / file["path"]
        if workspace.checksums.of(path) != file["sha256"]:
            raise InputError(f"{path} has changed since `dumps` listed it. Materialise `dumps` first.")
        if file["kind"] == "page_props":
            page_props = path
        else:
            inputs.append(path)
    return read_narratives(
        inputs,
        workspace.language(work.key),
        work.spark.get(),
        work.account.drops,
        page_props=page_props,
        page_limit=workspace.settings.download.page_limit,
    )


def _segmented_recipe(workspace: Workspace, code: str) -> Recipe:
    language, name = workspace.language(code), workspace.settings.segmentation.splitter_for(code)
    return Recipe(
        needs=[Address("narratives", code)],
        settings={
            "segmentation.splitter": name or language.segmentation.splitter,
            "segmentation.revision": splitter_revision(language, name),
            f"languages/{code}.toml": digest(
                language.model_dump(include={"script", "spaces", "segmentation"})
            ),
        },
    )


def _prepare_splitter(workspace: Workspace, code: str) -> None:
    prepare_splitter(workspace.language(code), workspace.settings.segmentation.splitter_for(code))


@stage(
    _segmented_recipe,
    group="corpus",
    version=1,
    partitions="wikis",
    deps=["narratives"],
    check=_prepare_splitter,
)
def segmented_narratives(work: Work) -> Iterator[Row]:
    """Narratives with their sentences, from each language's own splitter."""
    settings = work.workspace.settings
    return segment_rows(
        work.rows("narratives", work.key),
        work.workspace.language(work.key),
        settings.segmentation.splitter_for(work.key),
        work.spark.get() if settings.spark.master else None,
    )


def _stories_recipe(workspace: Workspace, code: str) -> Recipe:
    limits = workspace.settings.stories
    return Recipe(
        needs=[Address("segmented_narratives", code)],
        settings={
            "stories": {**limits.model_dump(), "zero_shot": code in limits.zero_shot},
            f"languages/{code}.toml": digest(
                workspace.language(code).model_dump(include={"script", "spaces", "identified_as"})
            ),
        },
    )


@stage(_stories_recipe, group="corpus", version=2, partitions="wikis", deps=["segmented_narratives"])
def stories(work: Work) -> Iterator[Row]:
    """Narratives of a usable length, without duplicates, split into train, validation and test."""
    address = Address("stories", work.key)
    before, after = (Audit(TABLES["stories"], work.key) for _ in range(2))
    for row in select_stories(
        lambda: work.rows("segmented_narratives", work.key),
        work.workspace.language(work.key),
        work.workspace.settings.stories,
        work.account.drops,
    ):
        after.add(row | _UNREAD)
        yield row
    if commit := work.lake.commit(address):
        with suppress(TableError):  # Rebuilding is the remedy for a partition that cannot be read.
            for row in work.lake.rows(address):
                before.add(row | _UNREAD)
            if before.content_hash == after.content_hash:
                work.account.stands_for = commit.stands_for or commit.content_hash


def _works_recipe(workspace: Workspace, _key: str) -> Recipe:
    return Recipe(gathers=each("stories", workspace.wikis))


@stage(_works_recipe, group="corpus", version=1, deps=["stories"])
def works(work: Work) -> Iterator[Row]:
    """The work that each story tells of, joined across wikis by Wikidata id, title, names and numbers."""
    yield from flag_unseen(
        join_works(row for code in work.workspace.wikis for row in work.rows("stories", code))
    )


def _statistics_recipe(workspace: Workspace, _key: str) -> Recipe:
    return Recipe(
        gathers=[*each("narratives", workspace.wikis), *each("stories", workspace.wikis), WORKS],
        reads_accounts=True,
    )


@stage(_statistics_recipe, group="results", version=2, deps=["narratives", "stories", "works"])
def corpus_statistics(work: Work) -> Iterator[Row]:
    """For each wiki: what was read, what was dropped and why, the size of each split, and leaks."""
    built = [code for code in work.workspace.wikis if work.lake.commit(Address("stories", code))]
    unseen = Counter(
        (row["language"], row["unseen_work"]) for row in work.lake.rows(WORKS) if row["split"] == "test"
    )
    for code in built:
        commits = {asset: work.lake.commit(Address(asset, code)) for asset in ("narratives", "stories")}
        read = commits["narratives"]
        yield {
            "language": code,
            "pages": read.rows + sum(read.drops.values()) if read else 0,
            **describe_narratives(work.rows("narratives", code)),
            **describe_stories(work.rows("stories", code), work.workspace.language(code)),
            "drops": [
                {"asset": asset, "reason": reason, "count": count}
                for asset, commit in commits.items()
                for reason, count in (commit.drops if commit else {}).items()
            ],
            "test_leaked": unseen[code, False],
            "test_leak_unknown": unseen[code, None],
        }


STAGES = (dumps, narratives, segmented_narratives, stories, works, corpus_statistics)
