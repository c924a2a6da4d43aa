"""The sensors that launch a build's partitions, and take a build up again after a failure or a repair."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import dagster as dg

from assets.all import ASSETS
from assets.factory import REPAIR_TAG
from glotforge.build.selection import language_of
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import PartitionId
from pipelines.instance import cancel
from pipelines.jobs import READY_TAG, build_benchmark
from pipelines.tags import (
    BACKFILL_TAG,
    BUILD_TAG,
    LANGUAGES_TAG,
    OWNER_TAG,
    PRIORITY_TAG,
    SELECT_TAG,
    SKIP_TAG,
    UNFINISHED,
    forcing,
    partitions_of,
    selection_tags,
)

ON = dg.DefaultSensorStatus.RUNNING
FAILURES_REMEMBERED = 500


@dg.sensor(asset_selection=list(ASSETS.values()), minimum_interval_seconds=1, default_status=ON)
def ready_partitions(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
    """Launches a run for each partition that a build has found ready. Builds need it to be on."""
    unfinished = context.instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    builds = {run.run_id: run for run in unfinished if run.status == dg.DagsterRunStatus.STARTED}
    for run in unfinished:  # A build may end while its last requests are on their way.
        if BUILD_TAG in run.tags and run.tags[BUILD_TAG] not in builds and not run.parent_run_id:
            cancel(context.instance, run)
    for build in builds.values():
        for asset, key, force, priority in json.loads(build.tags.get(READY_TAG, "[]")):
            partition = PartitionId(asset, key)
            yield dg.RunRequest(
                run_key=f"{build.run_id} {partition}",
                asset_selection=[dg.AssetKey(asset)],
                partition_key=key,
                run_config=forcing(partition, force),
                tags=_selection_of(build) | {BUILD_TAG: build.run_id, PRIORITY_TAG: str(priority)},
            )


def unfinished_builds_sensor(folder: Path) -> dg.SensorDefinition:
    """A backfill drops all that follows a failure, the report too, and a retry stops at its own partition."""

    def selection_behind(instance: dg.DagsterInstance, run: dg.DagsterRun) -> dict[str, str]:
        """What the user had asked for when this run was launched. Nothing, if it was this run alone."""
        if not (backfill := instance.get_backfill(run.tags.get(BACKFILL_TAG, ""))):
            return _selection_of(run)
        runs = instance.get_runs(dg.RunsFilter(tags={BACKFILL_TAG: backfill.backfill_id}))
        found = {
            language_of(STAGES, one) for other in runs for one in partitions_of(other) if one.asset in STAGES
        }
        languages = [] if found >= {*open_workspace(folder).wikis} else sorted(filter(None, found))
        return selection_tags(
            languages, [name for name in STAGES if dg.AssetKey(name) in (backfill.asset_selection or ())]
        )

    @dg.sensor(job=build_benchmark, minimum_interval_seconds=10, default_status=ON)
    def unfinished_builds(context: dg.SensorEvaluationContext) -> Iterator[dg.RunRequest]:
        """Builds what a backfill dropped after a failure, and what waited for a repaired partition."""
        instance, now = context.instance, datetime.now(UTC)
        since = datetime.fromisoformat(context.cursor) if context.cursor else now
        context.update_cursor(now.isoformat())
        failed = instance.get_runs(
            dg.RunsFilter(statuses=[dg.DagsterRunStatus.FAILURE]), limit=FAILURES_REMEMBERED
        )
        for backfill_id in {run.tags[BACKFILL_TAG] for run in failed if BACKFILL_TAG in run.tags}:
            backfill = instance.get_backfill(backfill_id)
            has_just_ended = backfill and (backfill.backfill_end_timestamp or 0) > since.timestamp() - 60
            if backfill and has_just_ended and backfill.status.value == "COMPLETED_FAILED":
                runs = instance.get_runs(dg.RunsFilter(tags={BACKFILL_TAG: backfill_id}))
                lake = open_workspace(folder).lake
                skip = " ".join(
                    str(one)
                    for run in runs
                    for one in partitions_of(run)
                    if lake.failure(one) or run.status == dg.DagsterRunStatus.CANCELED
                )
                yield dg.RunRequest(backfill_id, tags=selection_behind(instance, runs[0]) | {SKIP_TAG: skip})
        repairs = dg.RunsFilter(statuses=[dg.DagsterRunStatus.SUCCESS], tags={REPAIR_TAG: "true"})
        for repair in instance.get_run_records(repairs, limit=FAILURES_REMEMBERED):
            run = repair.dagster_run
            is_alone = run.parent_run_id or not {BUILD_TAG, OWNER_TAG, BACKFILL_TAG} & run.tags.keys()
            if is_alone and (repair.end_time or 0) > since.timestamp() - 60:
                earlier = (one for one in failed if {*partitions_of(one)} & {*partitions_of(run)})
                if tags := next(filter(None, (selection_behind(instance, one) for one in earlier)), None):
                    yield dg.RunRequest(run.run_id, tags=tags)

    return unfinished_builds


def _selection_of(run: dg.DagsterRun) -> dict[str, str]:
    return {tag: run.tags[tag] for tag in (LANGUAGES_TAG, SELECT_TAG) if tag in run.tags}
