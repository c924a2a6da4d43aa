"""Turns each stage into a Dagster asset, which is materialised one partition a run."""

import warnings
from functools import partial

import dagster as dg
from pydantic import Field

from assets.checks import check_results, check_specs
from assets.metadata import partition_metadata, table_metadata
from assets.versions import SETTINGS, version_tags
from assets.watching import watching
from glotforge import catalogue
from glotforge.api.worker import Built, build_partition
from glotforge.build.stages import Stage
from glotforge.build.status import inputs_of
from glotforge.catalogue import STAGES
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.executors.base import EngineError
from glotforge.executors.calls import Call, Executor, Watcher
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.folder import Workspace
from resources.definitions import ComputeResource, WorkspaceResource

# Checks by partition are in preview. pyproject.toml pins Dagster's major version, and tests cover their use.
warnings.filterwarnings("ignore", category=dg.PreviewWarning)
warnings.filterwarnings("ignore", category=dg.BetaWarning)

PARTITIONS = {name: dg.DynamicPartitionsDefinition(name=name) for name in catalogue.PARTITIONS}
REPAIR_TAG = "glotforge/repair"


class Force(dg.Config):
    """The only run configuration. Everything else is in glotforge.toml."""

    force: bool = Field(
        default=False, description="Recompute and write a new version even if nothing changed."
    )


def table_asset(stage: Stage, links: str = "") -> dg.AssetsDefinition:
    """Its pool is what the stage occupies. `links` is Markdown, which opens its description."""
    partitions = PARTITIONS[stage.partitions.name] if stage.partitions else None

    @dg.asset(
        name=stage.name,
        description=links + stage.description,
        code_version=str(stage.version),
        deps=[_dependency(stage, STAGES[name]) for name in stage.deps] or [dg.AssetDep(SETTINGS)],
        partitions_def=partitions,
        pool=stage.occupies,
        backfill_policy=_alone_in_its_runs(stage),
        check_specs=check_specs(stage.name, partitions),
        metadata=table_metadata(stage.name),
        kinds={"deltalake"},
    )
    def asset(
        context: dg.AssetExecutionContext,
        config: Force,
        workspace: WorkspaceResource,
        compute: dg.ResourceParam[ComputeResource],
    ) -> dg.MaterializeResult:
        partition = PartitionId(stage.name, context.partition_key if partitions else None)
        try:
            opened = workspace.open()
            if partition not in stage.partition_ids(opened):
                raise dg.Failure(f"glotforge.toml does not call for {partition}.", allow_retries=False)
            if opened.lake.failure(partition):
                context.instance.add_run_tags(context.run.run_id, {REPAIR_TAG: "true"})
            with compute.open(partition) as (executor, terminal), watching(context, terminal) as watcher:
                built = _built(partition, opened, config.force, executor, watcher)
        except GlotforgeError as error:
            raise dg.Failure(str(error), allow_retries=False) from None
        if built.traceback:
            context.log.error(built.traceback)
        if failure := built.failure or opened.lake.failure(partition):
            raise dg.Failure(f"{partition} failed: {failure}", allow_retries=False)
        tags = version_tags(stage, partition, opened.lake, is_fresh=True)
        outcome = "written" if built.is_written else "fresh, so nothing was written; set force to redo it"
        return dg.MaterializeResult(
            metadata=partition_metadata(opened, opened.lake, partition, outcome),
            check_results=check_results(stage.name, built.failed_checks),
            data_version=dg.DataVersion(tags["dagster/data_version"]),
            # Dagster files no checks under a range of one key. Without tags, the sensor reports it again.
            tags=tags if context.has_partition_key or not partitions else {},
        )

    return asset


def _built(
    partition: PartitionId, workspace: Workspace, force: bool, executor: Executor, watcher: Watcher
) -> Built:
    def call(one: PartitionId, force: bool) -> Built:
        work = partial(build_partition, workspace.root, one, force)
        try:
            return executor.call(Call(str(one), STAGES[one.asset].occupies, work), watcher)
        except EngineError as error:  # The worker is in no state to record it.
            workspace.lake.record_failure(one, str(error))
            return Built(failure=str(error))

    if workspace.lake.failure(partition):  # The remedy is often a mended file, which must be listed again.
        for needed in inputs_of(STAGES, partition, workspace).needs:
            if STAGES[needed.asset].occupies == "download":
                call(needed, force=False)
    return call(partition, force)


def _alone_in_its_runs(stage: Stage) -> dg.BackfillPolicy | None:
    """A backfill puts a chain of assets with equal policies in one run, where all fail if the first does.

    Both of these mean one partition a run, and they alternate along a chain.
    """
    if stage.partitions is None:
        return None
    chain = [STAGES[name] for name in stage.deps if STAGES[name].partitions == stage.partitions]
    return None if chain and _alone_in_its_runs(chain[-1]) else dg.BackfillPolicy.multi_run(1)


def _dependency(stage: Stage, upstream: Stage) -> dg.AssetDep:
    """An experiment's languages are in the settings, so Dagster is told that it may read any."""
    mapping: dg.PartitionMapping | None = dg.AllPartitionMapping()
    if not (stage.partitions and upstream.partitions) or stage.partitions == upstream.partitions:
        mapping = None
    elif (stage.kind, upstream.kind) == ("wikis", "wikis"):
        mapping = dg.IdentityPartitionMapping()
    elif (stage.kind, upstream.kind) == ("targets", "wikis"):
        mapping = dg.SpecificPartitionsPartitionMapping([SOURCE_LANGUAGE])
    return dg.AssetDep(upstream.name, partition_mapping=mapping)
