"""Jobs. Each is a build: it walks the plan, and has the daemon launch each ready partition as a run."""

import json
import time
from collections.abc import Sequence

import dagster as dg

from assets.factory import PARTITIONS, Force
from assets.watching import notices_in, watching
from glotforge.build.preparing import prepare
from glotforge.build.walk import Walk
from glotforge.catalogue import STAGES
from glotforge.executors.calls import Cancelled, Watcher
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import GlotforgeError
from glotforge.wikipedia.download.wikis import fetch_wiki
from glotforge.workspace.folder import Workspace
from pipelines.instance import cancel, register_partitions
from pipelines.runner import mend_and_plan, run
from pipelines.tags import (
    BUILD_TAG,
    LANGUAGES_TAG,
    SELECT_TAG,
    SKIP_TAG,
    UNFINISHED,
    partitions_of,
    selection_tags,
)
from resources.definitions import WorkspaceResource

READY_TAG = "glotforge/ready"
"""On a build: the asset, key, `force` and priority of each partition that waits for its run, as JSON."""
SECONDS_BETWEEN_LOOKS, SECONDS_FOR_THE_SENSOR = 1, 120


def _build(
    context: dg.OpExecutionContext, workspace: Workspace, languages: Sequence[str], force: bool
) -> None:
    assets, skip = (context.run_tags.get(tag, "").split() for tag in (SELECT_TAG, SKIP_TAG))
    try:
        with notices_in(context.log), watching(context) as watcher:
            if context.run.remote_job_origin is None:  # Started from Python, where there is no daemon.
                failures = run(workspace, languages, assets, force, context.instance).failures
            else:
                plan = mend_and_plan(workspace, languages, assets, force)
                prepare(STAGES, workspace, plan)
                register_partitions(context.instance, workspace)
                context.instance.add_run_tags(context.run.run_id, selection_tags(languages, assets))
                walk = Walk(STAGES, workspace, plan, [one for one in plan.steps if str(one) in skip])
                _walk(context, walk, watcher)
                lake = workspace.lake
                failures = [
                    f"{one}: {lake.failure(one) or 'its run did not succeed.'}" for one in walk.failed
                ]
    except GlotforgeError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
    if failures:
        raise dg.Failure("\n".join(["The rest was built, but not these:", *failures]), allow_retries=False)


def _walk(context: dg.OpExecutionContext, walk: Walk, watcher: Watcher) -> None:
    instance, own = context.instance, {BUILD_TAG: context.run.run_id}
    asked: dict[PartitionId, float] = {}
    told = None
    try:
        while not walk.is_over:
            asked |= dict.fromkeys(walk.take_ready(), time.monotonic())
            runs = {
                one: run
                for run in reversed(instance.get_runs(dg.RunsFilter(tags=own)))
                for one in partitions_of(run)
            }
            waiting = [partition for partition in asked if partition not in runs]
            if waiting != told:
                requests = [[*one, one in walk.plan.forced, walk.priority[one]] for one in waiting]
                instance.add_run_tags(context.run.run_id, {READY_TAG: json.dumps(requests)})
                told = waiting
            if any(time.monotonic() - asked[one] > SECONDS_FOR_THE_SENSOR for one in waiting):
                watcher.progress(
                    "Waiting for the sensor ready_partitions, which must be on. Partitions",
                    len(waiting),
                    None,
                )
            for partition in [one for one in asked if one in runs and runs[one].is_finished]:
                context.log.info(f"{partition}: {runs[partition].status.value.lower()}")
                walk.end(partition, runs[partition].is_success)
                del asked[partition]
            time.sleep(SECONDS_BETWEEN_LOOKS)
            if watcher.is_cancelled():
                raise Cancelled
    finally:
        instance.add_run_tags(context.run.run_id, {READY_TAG: "[]"})
        for unfinished in instance.get_runs(dg.RunsFilter(tags=own, statuses=UNFINISHED)):
            cancel(instance, unfinished)


@dg.op
def materialise_what_is_stale(
    context: dg.OpExecutionContext, config: Force, workspace: WorkspaceResource
) -> None:
    """Every stage. Sensors narrow it with tags."""
    _build(context, workspace.open(), context.run_tags.get(LANGUAGES_TAG, "").split(), config.force)


@dg.job(executor_def=dg.in_process_executor)
def build_benchmark() -> None:
    """Builds everything that is stale, like `glotforge run`."""
    materialise_what_is_stale()


@dg.op
def redo_language(context: dg.OpExecutionContext, workspace: WorkspaceResource) -> None:
    """Forces the partition's language, and refreshes what depends on it."""
    _build(context, workspace.open(), [context.partition_key], force=True)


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
        _build(context, opened, [*codes, *opened.settings.targets], force=False)
    if failures:
        raise dg.Failure("\n".join(failures), allow_retries=False)


@dg.job(executor_def=dg.in_process_executor)
def update_dumps() -> None:
    """Takes new dumps and rebuilds what depends on them."""
    take_new_dumps()


JOBS = [build_benchmark, redo_job("redo_wiki", "wikis"), redo_job("redo_target", "targets"), update_dumps]
