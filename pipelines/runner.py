"""Materialises what is stale, stage by stage, through Dagster and in this process.

One Dagster job cannot span the three sets of partitions, and a backfill needs the daemon.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import dagster as dg

from assets.building import describe, get_ready, reasons_to_build
from assets.catalogue import STAGES
from assets.factory import ASSETS
from assets.metadata import partition_metadata
from assets.stage import Stage, each
from glotforge.disk import DISK_FULL, is_disk_full
from glotforge.errors import DownloadError, GlotforgeError, TableError
from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.progress import log, notice
from glotforge.releases.pinning import unshare_weights
from glotforge.releases.reading import writable_lake
from glotforge.workspace.folder import Workspace
from pipelines.instance import open_instance, owning_runs, register_partitions
from pipelines.plan import Plan, make_plan
from pipelines.selection import is_by_language
from pipelines.status import recipe_of
from resources.definitions import build_resources


@dataclass
class Outcome:
    """What a run did. `blocked` holds the partitions that it left alone because one that they need failed."""

    built: list[Address] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    blocked: list[Address] = field(default_factory=list)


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
    plan = make_plan(workspace, languages, assets, force)
    if not plan.steps:
        return Outcome()
    try:
        _prepare(workspace, plan)
        with ExitStack() as stack:
            instance = instance or stack.enter_context(open_instance(workspace))
            register_partitions(instance, workspace)
            tags = stack.enter_context(owning_runs(instance, workspace))
            runner = _Runner(workspace, Lake.of(workspace), instance, tags, plan.forced, between_steps)
            for name, addresses in groupby(plan.covered, key=lambda address: address.asset):
                runner.run_stage(STAGES[name], list(addresses))
    except Exception as error:
        if is_disk_full(error, workspace.root):
            raise TableError(f"{DISK_FULL} Every table is at its last good version.") from None
        raise
    return runner.outcome


def _mend(workspace: Workspace) -> None:
    """What is put right without building anything."""
    lake = writable_lake(workspace)
    for asset in STAGES:
        if (table := lake.table(asset)) and table.faults:
            lake.mend(asset)
            log.info("Mended the log of %s.", asset)
    unshare_weights(workspace.root)


def _prepare(workspace: Workspace, plan: Plan) -> None:
    """Fetch and check what the run may need, so that it fails now, not in an hour.

    A fault that spares some languages is only announced: theirs goes on, and this one fails in its turn.
    """
    for name, covered in groupby(plan.covered, key=lambda address: address.asset):
        addresses, faults = list(covered), {}
        for address in (address for address in addresses if address in plan.steps):
            try:
                for problem in get_ready(STAGES[name], workspace, address.key or ""):
                    notice(f"{address} will be incomplete: {problem}")
            except DownloadError as error:
                notice(f"{address} will fail, and what does not need it goes on: {error}")
            except GlotforgeError as error:
                faults[address] = error
                if not is_by_language(address) or len(faults) == len(addresses):
                    raise next(iter(faults.values())) from None
        for address, fault in faults.items():
            notice(f"{address} will fail, and the other languages go on: {fault}")


@dataclass
class _Runner:
    workspace: Workspace
    lake: Lake
    instance: dg.DagsterInstance
    tags: dict[str, str]
    forced: set[Address]
    between_steps: Callable[[], None]
    outcome: Outcome = field(default_factory=Outcome)
    unavailable: set[Address] = field(default_factory=set)

    def run_stage(self, stage: Stage, addresses: list[Address]) -> None:
        due = []
        for address in addresses:
            if self.unavailable.intersection(recipe_of(address, self.workspace).needs):
                self.unavailable.add(address)
                self.outcome.blocked.append(address)
            elif self._is_due(stage, address):
                due.append(address)
            else:
                self._show_in_ui(address)
        if not due:
            return
        log.info("%s", stage.name)
        if stage.task:  # Other tasks' experiments cost nothing, and the UI would show them as missing.
            everyone = each(stage.name, self.workspace.settings.experiments)
            due += [address for address in everyone if address not in stage.addresses(self.workspace)]
        for group in self._groups(stage, due):
            self.between_steps()
            self._materialise(stage, group)

    @cached_property
    def _job(self) -> dg.JobDefinition:
        """The job behind the UI's Materialize button, so that runs look the same from either side."""
        definitions = dg.Definitions(list(ASSETS.values()), resources=build_resources(self.workspace))
        return definitions.resolve_implicit_global_asset_job_def()

    def _is_due(self, stage: Stage, address: Address) -> bool:
        if address in self.forced or self.lake.failure(address):
            return True
        try:
            return bool(reasons_to_build(stage, address, self.workspace, self.lake))
        except GlotforgeError:  # Building it meets the same error, and records it.
            return True

    def _show_in_ui(self, address: Address) -> None:
        """A run that is killed just after a commit never tells Dagster, which would show it as missing."""
        key, partitions = dg.AssetKey(address.asset), [address.key] if address.key else None
        if not self.instance.fetch_materializations(dg.AssetRecordsFilter(key, partitions), 1).records:
            metadata = partition_metadata(self.workspace, self.lake, address, is_written=False)
            event = dg.AssetMaterialization(key, partition=address.key, metadata=metadata)
            self.instance.report_runless_asset_event(event)

    def _groups(self, stage: Stage, due: list[Address]) -> Iterator[list[Address]]:
        """A Dagster run covers one unbroken range of keys, with one value of `force`."""
        keys = self.instance.get_dynamic_partitions(stage.partitions) if stage.partitions else [None]
        in_order = [Address(stage.name, key) for key in keys]
        for (is_due, _), group in groupby(
            in_order, key=lambda address: (address in due, address in self.forced)
        ):
            if is_due:
                yield list(group)

    def _materialise(self, stage: Stage, group: list[Address]) -> None:
        before = {address: self.lake.commit(address) for address in group}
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
            causes = {address: cause for address in group if (cause := self.lake.failure(address))}
            for address, cause in (causes or dict.fromkeys(group, describe(error))).items():
                self.unavailable.add(address)
                self.outcome.failures.append(f"{address} failed: {cause}")
                log.info("  %s: failed", address)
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
        self.outcome.built += [address for address in group if self.lake.commit(address) != before[address]]
