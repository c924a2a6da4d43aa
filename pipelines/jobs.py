"""Jobs. Each drives the same runner as `glotforge run`, so each stage shows up as a run of its own."""

from collections.abc import Sequence

import dagster as dg

from assets.factory import PARTITIONS, Force
from assets.run_log import notices_in
from assets.stage import PartitionSet
from glotforge.download.wikis import fetch_wiki
from glotforge.errors import GlotforgeError
from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.workspace.folder import Workspace
from pipelines.runner import run

LANGUAGES_TAG = "glotforge/languages"


def _run(context: dg.OpExecutionContext, languages: Sequence[str], force: bool) -> None:
    try:
        with notices_in(context.log):
            outcome = run(context.resources.workspace, languages, force=force, instance=context.instance)
    except GlotforgeError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
    if outcome.failures:
        raise dg.Failure("\n".join(outcome.failures), allow_retries=False)
    context.log.info(f"Wrote {len(outcome.built)} partitions.")


@dg.op(required_resource_keys={"workspace"})
def materialise_what_is_stale(context: dg.OpExecutionContext, config: Force) -> None:
    """Every stage, in order. The sensor narrows it to new languages with a tag."""
    _run(context, context.run_tags.get(LANGUAGES_TAG, "").split(), config.force)


@dg.job(executor_def=dg.in_process_executor)
def build_benchmark() -> None:
    """Builds everything that is stale, like `glotforge run`."""
    materialise_what_is_stale()


@dg.op(required_resource_keys={"workspace"})
def redo_language(context: dg.OpExecutionContext) -> None:
    """Forces the partition's language, and refreshes what depends on it."""
    _run(context, [context.partition_key], force=True)


def redo_job(name: str, partitions: PartitionSet) -> dg.JobDefinition:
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
    lake = Lake.of(workspace)
    return [code for code in workspace.wikis if lake.commit(Address("dumps", code))]


@dg.op(required_resource_keys={"workspace"})
def take_new_dumps(context: dg.OpExecutionContext) -> None:
    """Asks the mirror for newer dumps, then builds what they, or new files in the data folder, made stale."""
    workspace = context.resources.workspace
    codes, failures = wikis_to_update(workspace), []
    for code in filter(workspace.downloads_wiki, codes):
        try:
            with notices_in(context.log):
                fetch_wiki(code, workspace.settings.download, workspace.data_folder)
        except GlotforgeError as error:
            failures.append(f"{code}: {error}")
    if codes:
        _run(context, [*codes, *workspace.settings.targets], force=False)
    if failures:
        raise dg.Failure("\n".join(failures), allow_retries=False)


@dg.job(executor_def=dg.in_process_executor)
def update_dumps() -> None:
    """Takes new dumps and rebuilds what depends on them."""
    take_new_dumps()


JOBS = [build_benchmark, redo_job("redo_wiki", "wikis"), redo_job("redo_target", "targets"), update_dumps]
