"""Keeps Dagster's UI in agreement with `glotforge status`."""

from pathlib import Path

import dagster as dg

from assets.checks import UP_TO_DATE, descriptions
from assets.metadata import partition_metadata
from assets.settings import IS_VALID
from assets.versions import NEVER_MADE, SETTINGS, version_tags
from glotforge.build.status import Status, statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import GlotforgeError
from glotforge.util.hashing import digest
from glotforge.workspace.folder import Workspace
from pipelines.instance import close_orphans
from pipelines.launching import FAILURES_REMEMBERED, ON
from pipelines.tags import UNFINISHED, partitions_of

REASONS_TAG = "glotforge/reasons"
WARN, ERROR = dg.AssetCheckSeverity.WARN, dg.AssetCheckSeverity.ERROR


def status_sensor(folder: Path) -> dg.SensorDefinition:
    """It waits while anything is being built, since that would make each report out of date at once."""

    @dg.sensor(minimum_interval_seconds=10, default_status=ON)
    def workspace_status(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Shows what `glotforge status` says of each partition, and any mistake in the settings."""
        instance = context.instance
        try:
            workspace = open_workspace(folder)
            workspace.require_data_folder()
        except GlotforgeError as error:
            if context.cursor != digest(str(error)):
                _report_mistake(instance, str(error))
            context.update_cursor(digest(str(error)))
            return dg.SkipReason(str(error))
        if close_orphans(instance, workspace) or instance.get_runs_count(dg.RunsFilter(statuses=UNFINISHED)):
            return dg.SkipReason("A build is under way.")
        states = statuses(STAGES, workspace)
        latest = [run.run_id for run in instance.get_runs(limit=1)]
        seen = digest(
            [
                latest,
                [
                    [*one, state.reasons, state.commit and state.commit.version]
                    for one, state in states.items()
                ],
            ]
        )
        if seen != context.cursor:
            _report_mistake(instance, None)
            mirror(instance, workspace, states)
            context.update_cursor(seen)
        behind = sum(status.state != "fresh" for status in states.values())
        return dg.SkipReason(f"{behind} of {len(states)} partitions are stale or failed.")

    return workspace_status


def mirror(instance: dg.DagsterInstance, workspace: Workspace, states: dict[PartitionId, Status]) -> None:
    """Report again each partition that Dagster would show otherwise. A failed one shows its failed run."""
    failures = instance.get_run_records(
        dg.RunsFilter(statuses=[dg.DagsterRunStatus.FAILURE]), limit=FAILURES_REMEMBERED
    )
    failed_at = {one: r.end_time or 0 for r in reversed(failures) for one in partitions_of(r.dagster_run)}
    lake = workspace.lake.pinned()
    for partition, status in states.items():
        key, is_fresh = dg.AssetKey(partition.asset), status.state == "fresh"
        wanted = dg.AssetRecordsFilter(key, [partition.key] if partition.key else None)
        shown = next(iter(instance.fetch_materializations(wanted, 1).records), None)
        if status.state == "failed" or not (shown or status.commit):
            continue
        tags = version_tags(STAGES[partition.asset], partition, lake, is_fresh)
        tags |= {} if is_fresh else {REASONS_TAG: digest(status.reasons)[:16]}
        is_latest = shown and shown.timestamp > failed_at.get(partition, 0)
        if shown and is_latest and tags.items() <= (shown.event_log_entry.tags or {}).items():
            continue
        why = "fresh" if is_fresh else f"stale: {'; '.join(status.explained)}"
        is_intact = bool(status.commit) and not lake.damage(partition)
        metadata = partition_metadata(workspace, lake, partition, why) if is_intact else {"outcome": why}
        text = f"Nothing was built. `glotforge status` says: {why}"
        instance.report_runless_asset_event(dg.AssetMaterialization(key, text, metadata, partition.key, tags))
        # Rows that still have their commit's hash are the ones that passed the other checks then.
        for name in descriptions(partition.asset):
            passed, severity = (is_fresh, WARN) if name == UP_TO_DATE else (is_intact, ERROR)
            instance.report_runless_asset_event(
                dg.AssetCheckEvaluation(
                    key, name, passed, severity=severity, description=why, partition=partition.key
                )
            )


def _report_mistake(instance: dg.DagsterInstance, mistake: str | None) -> None:
    key = dg.AssetKey(SETTINGS)
    instance.report_runless_asset_event(
        dg.AssetMaterialization(
            key, mistake or "The settings were read.", tags={"dagster/data_version": NEVER_MADE}
        )
    )
    instance.report_runless_asset_event(
        dg.AssetCheckEvaluation(key, IS_VALID, not mistake, description=mistake)
    )
