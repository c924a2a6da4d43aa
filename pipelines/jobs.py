"""Jobs. Each drives the same runner as `glotforge run`, so each stage shows up as a run of its own."""

from collections.abc import Sequence

import dagster as dg

from assets.factory import PARTITIONS, Force
from assets.run_log import notices_in
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import GlotforgeError
from glotforge.wikipedia.download.wikis import fetch_wiki
from glotforge.workspace.folder import Workspace
from pipelines.runner import run
from resources.definitions import WorkspaceResource

LANGUAGES_TAG = "glotforge/languages"


def _run(context: dg.OpExecutionContext, workspace: Workspace, languages: Sequence[str], force: bool) -> None:
    try:
        with notices_in(context.log):
            outcome = run(workspace, languages, force=force, instance=context.instance)
    except GlotforgeError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
    if outcome.failures:
        raise dg.Failure("\n".join(outcome.failures), allow_retries=False)
    context.log.info(f"Wrote {len(outcome.built)} partitions.")


@dg.op
def materialise_what_is_stale(
    context: dg.OpExecutionContext, config: Force, workspace: WorkspaceResource
) -> None:
    """Every stage, in order. The sensor narrows it to new languages with a tag."""
    _run(context, workspace.open(), context.run_tags.get(LANGUAGES_TAG, "").split(), config.force)


@dg.job(executor_def=dg.in_process_executor)
def build_benchmark() -> None:
    """Builds everything that is stale, like `glotforge run`."""
    materialise_what_is_stale()


@dg.op
def redo_language(context: dg.OpExecutionContext, workspace: WorkspaceResource) -> None:
    """Forces the partition's language, and refreshes what depends on it."""
    _run(context, workspace.open(), [context.partition_key], force=True)


def redo_job(name: str, partitions: str) -> dg.JobDefinition:
    """A job with a partition for each language of one set."""

    @dg.job(name=name, partitions_def=PARTITIONS[partitions], executor_def=dg.in_process_executor)
    def redo() -> None:
        """Redoes one language and leaves the others alone, like `glotforge run --language L --force`."""
        redo_language()

    return redo


def wikis_to_update(workspace: Workspace) -> list[str]:
    """Those that follow the latest dumps. One that was never built is left for the user to start."""
    if workspace.settings.download.date != "latest" and workspace.settings.data.download:
        return []
    lake = workspace.lake
    return [code for code in workspace.wikis if lake.commit(PartitionId("dumps", code))]


@dg.op
def take_new_dumps(context: dg.OpExecutionContext, workspace: WorkspaceResource) -> None:
    """Asks the mirror for newer dumps, then builds what they, or new files in the data folder, made stale."""
    opened = workspace.open()
    codes, failures = wikis_to_update(opened), []
    for code in filter(opened.downloads_wiki, codes):
        try:
            with notices_in(context.log):
                fetch_wiki(code, opened.settings.download, opened.data_folder)
        except GlotforgeError as error:
            failures.append(f"{code}: {error}")
    if codes:
        _run(context, opened, [*codes, *opened.settings.targets], force=False)
    if failures:
        raise dg.Failure("\n".join(failures), allow_retries=False)


@dg.job(executor_def=dg.in_process_executor)
def update_dumps() -> None:
    """Takes new dumps and rebuilds what depends on them."""
    take_new_dumps()


JOBS = [build_benchmark, redo_job("redo_wiki", "wikis"), redo_job("redo_target", "targets"), update_dumps]
