"""Materialises what is stale, stage by stage, through Dagster and in this process.

One Dagster job cannot span the three sets of partitions, and a backfill needs the daemon.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import dagster as dg

from assets.all import ASSETS
from assets.metadata import partition_metadata
from glotforge.build.building import describe, get_ready, reasons_to_build
from glotforge.build.plan import Plan, make_plan
from glotforge.build.selection import language_of
from glotforge.build.stages import Stage
from glotforge.build.status import inputs_of
from glotforge.catalogue import STAGES
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.llm.store import migrate_old_answers
from glotforge.publish.pinning import unshare_weights
from glotforge.util.disk import DISK_FULL, is_disk_full
from glotforge.util.errors import DownloadError, GlotforgeError, TableError
from glotforge.util.progress import log, notice
from glotforge.workspace.folder import Workspace
from pipelines.instance import open_instance, owning_runs, register_partitions
from resources.definitions import build_resources


@dataclass
class Outcome:
    """What a run did. `blocked` holds the partitions that it left alone because one that they need failed."""

    built: list[PartitionId] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    blocked: list[PartitionId] = field(default_factory=list)


def run(
    workspace: Workspace,
    languages: Sequence[str] = (),
    assets: Sequence[str] = (),
    force: bool = False,
    instance: dg.DagsterInstance | None = None,
    between_steps: Callable[[], None] = lambda: None,
) -> Outcome:
    """Bring the selection up to date, recording into `instance`, or else the workspace's own."""
    _mend(workspace)
    plan = make_plan(STAGES, workspace, languages, assets, force)
    if not plan.steps:
        return Outcome()
    try:
        _prepare(workspace, plan)
        with ExitStack() as stack:
            instance = instance or stack.enter_context(open_instance(workspace))
            register_partitions(instance, workspace)
            tags = stack.enter_context(owning_runs(instance, workspace))
            runner = _Runner(workspace, workspace.lake, instance, tags, plan.forced, between_steps)
            for name, partitions in groupby(plan.covered, key=lambda partition: partition.asset):
                runner.run_stage(STAGES[name], list(partitions))
    except Exception as error:
        if is_disk_full(error, workspace.root):
            raise TableError(f"{DISK_FULL} Every table is at its last good version.") from None
        raise
    return runner.outcome


def _mend(workspace: Workspace) -> None:
    """What is put right without building anything."""
    lake = workspace.writable_lake()
    for asset in STAGES:
        if (table := lake.table(asset)) and table.faults:
            lake.mend(asset)
            log.info("Mended the log of %s.", asset)
    unshare_weights(workspace.root)
    migrate_old_answers(workspace.root, workspace.cache_folder)


def _prepare(workspace: Workspace, plan: Plan) -> None:
    """Fetch and check what the run may need, so that it fails now, not in an hour.

    A fault that spares some languages is only announced: theirs goes on, and this one fails in its turn.
    """
    for name, covered in groupby(plan.covered, key=lambda partition: partition.asset):
        partitions, faults = list(covered), {}
        for partition in (partition for partition in partitions if partition in plan.steps):
            try:
                for problem in get_ready(STAGES[name], workspace, partition.key or ""):
                    notice(f"{partition} will be incomplete: {problem}")
            except DownloadError as error:
                notice(f"{partition} will fail, and what does not need it goes on: {error}")
            except GlotforgeError as error:
                faults[partition] = error
                if not language_of(STAGES, partition) or len(faults) == len(partitions):
                    raise next(iter(faults.values())) from None
        for partition, fault in faults.items():
            notice(f"{partition} will fail, and the other languages go on: {fault}")


@dataclass
class _Runner:
    workspace: Workspace
    lake: Lake
    instance: dg.DagsterInstance
    tags: dict[str, str]
    forced: set[PartitionId]
    between_steps: Callable[[], None]
    outcome: Outcome = field(default_factory=Outcome)
    unavailable: set[PartitionId] = field(default_factory=set)

    def run_stage(self, stage: Stage, partitions: list[PartitionId]) -> None:
        due = []
        for partition in partitions:
            if self.unavailable.intersection(inputs_of(STAGES, partition, self.workspace).needs):
                self.unavailable.add(partition)
                self.outcome.blocked.append(partition)
            elif self._is_due(stage, partition):
                due.append(partition)
            else:
                self._show_in_ui(partition)
        if not due:
            return
        log.info("%s", stage.name)
        for group in self._groups(stage, due):
            self.between_steps()
            self._materialise(stage, group)

    @cached_property
    def _job(self) -> dg.JobDefinition:
        """The job behind the UI's Materialize button, so that runs look the same from either side."""
        definitions = dg.Definitions(list(ASSETS.values()), resources=build_resources(self.workspace.root))
        return definitions.resolve_implicit_global_asset_job_def()

    def _is_due(self, stage: Stage, partition: PartitionId) -> bool:
        if partition in self.forced or self.lake.failure(partition):
            return True
        try:
            return bool(reasons_to_build(stage, partition, self.workspace, self.lake))
        except GlotforgeError:  # Building it meets the same error, and records it.
            return True

    def _show_in_ui(self, partition: PartitionId) -> None:
        """A run that is killed just after a commit never tells Dagster, which would show it as missing."""
        key, partitions = dg.AssetKey(partition.asset), [partition.key] if partition.key else None
        if not self.instance.fetch_materializations(dg.AssetRecordsFilter(key, partitions), 1).records:
            metadata = partition_metadata(self.workspace, self.lake, partition, is_written=False)
            event = dg.AssetMaterialization(key, partition=partition.key, metadata=metadata)
            self.instance.report_runless_asset_event(event)

    def _groups(self, stage: Stage, due: list[PartitionId]) -> Iterator[list[PartitionId]]:
        """A Dagster run covers one unbroken range of keys, with one value of `force`."""
        keys = self.instance.get_dynamic_partitions(stage.partitions.name) if stage.partitions else [None]
        in_order = [PartitionId(stage.name, key) for key in keys]
        for (is_due, _), group in groupby(
            in_order, key=lambda partition: (partition in due, partition in self.forced)
        ):
            if is_due:
                yield list(group)

    def _materialise(self, stage: Stage, group: list[PartitionId]) -> None:
        before = {partition: self.lake.commit(partition) for partition in group}
        first, last = group[0].key, group[-1].key
        is_range = first != last
        tags = {
            "dagster/asset_partition_range_start": str(first),
            "dagster/asset_partition_range_end": str(last),
        }
        try:
            result = self._job.execute_in_process(
                asset_selection=[ASSETS[stage.name].key],
                instance=self.instance,
                partition_key=None if is_range else first,
                tags=self.tags | (tags if is_range else {}),
                run_config={
                    "ops": {stage.name: {"config": {"force": group[0] in self.forced}}},
                    "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
                },
            )
        except Exception as error:  # An interruption is not an Exception, and ends the whole run.
            self.between_steps()  # An interruption can also be the cause of an error.
            if is_disk_full(error, self.workspace.root):  # The next language would meet it too.
                raise
            causes = {partition: cause for partition in group if (cause := self.lake.failure(partition))}
            for partition, cause in (causes or dict.fromkeys(group, describe(error))).items():
                self.unavailable.add(partition)
                self.outcome.failures.append(f"{partition} failed: {cause}")
                log.info("  %s: failed", partition)
        else:
            self.outcome.failures += [
                f"{a} is incomplete. {why}" for a in group if (why := self.lake.failure(a))
            ]
            self.outcome.failures += [
                f"{stage.name} fails its check {check.check_name}. "
                f"Rebuild it with --select {stage.name} --force."
                for check in result.get_asset_check_evaluations()
                if not check.passed
            ]
        self.outcome.built += [
            partition for partition in group if self.lake.commit(partition) != before[partition]
        ]
