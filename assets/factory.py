"""Turns each stage into a Dagster asset."""

import time
import traceback
import warnings
from collections.abc import Iterator, Sequence

import dagster as dg
from pydantic import Field

from assets.checks import check_results, check_specs
from assets.metadata import partition_metadata, table_metadata
from assets.run_log import notices_in
from glotforge import catalogue
from glotforge.build.building import build, describe
from glotforge.build.stages import Stage
from glotforge.catalogue import STAGES
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.executors.choice import LazyEngine
from glotforge.lake.commits import PartitionId
from glotforge.util.hashing import digest
from glotforge.util.progress import log
from glotforge.util.redaction import redact
from glotforge.workspace.folder import Workspace
from resources.definitions import SparkResource, WorkspaceResource

# Single-run backfills are in beta. pyproject.toml pins Dagster's major version, and tests cover their use.
warnings.filterwarnings("ignore", category=dg.BetaWarning)

FIRST_ASSET = "dumps"
PARTITIONS = {name: dg.DynamicPartitionsDefinition(name=name) for name in catalogue.PARTITIONS}


class Force(dg.Config):
    """The only run configuration. Everything else is in glotforge.toml."""

    force: bool = Field(
        default=False, description="Recompute and write a new version even if nothing changed."
    )


def table_asset(stage: Stage) -> dg.AssetsDefinition:
    """An asset that builds all of a run's partitions together, so that Spark starts once."""

    @dg.asset(
        name=stage.name,
        description=stage.description,
        code_version=str(stage.version),
        deps=[_dependency(stage, STAGES[name]) for name in _upstream_of(stage)],
        partitions_def=PARTITIONS[stage.partitions.name] if stage.partitions else None,
        backfill_policy=dg.BackfillPolicy.single_run(),
        check_specs=check_specs(stage.name),
        metadata=table_metadata(stage.name),
        kinds={"deltalake"},
    )
    def asset(
        context: dg.AssetExecutionContext, config: Force, workspace: WorkspaceResource, spark: SparkResource
    ) -> Iterator[dg.MaterializeResult]:
        with notices_in(context.log), spark.open() as engine:
            yield _materialise(stage, context, workspace.open(), engine, config.force)

    return asset


def _materialise(
    stage: Stage, context: dg.AssetExecutionContext, workspace: Workspace, spark: LazyEngine, force: bool
) -> dg.MaterializeResult:
    lake, wanted = workspace.lake, stage.partition_ids(workspace)
    asked = [PartitionId(stage.name, key) for key in context.partition_keys] if stage.partitions else wanted
    done, failures = {}, []
    for partition in asked:
        if partition not in wanted:
            done[partition] = {"outcome": f"does not apply: glotforge.toml does not call for {partition}"}
            continue
        started = time.monotonic()
        try:
            is_written = build(STAGES, partition, workspace, spark, force)
        except Exception as error:  # One language's failure must not stop the others.
            context.log.error(redact(traceback.format_exc()))
            failures.append(f"{partition} failed: {describe(error)}")
            continue
        done[partition] = partition_metadata(workspace, lake, partition, is_written)
        if is_written and (commit := lake.commit(partition)):
            seconds = time.monotonic() - started
            rows = f"{commit.rows:,} row{'' if commit.rows == 1 else 's'}"
            log.info("  %s: %s, version %d, %.0f s", partition, rows, commit.version, seconds)

    for partition, metadata in done.items():
        if failures:  # The step will fail, but these partitions are committed, and the UI should say so.
            context.log_event(dg.AssetMaterialization(stage.name, partition=partition.key, metadata=metadata))
        else:
            context.add_asset_metadata(metadata, partition_key=partition.key)
    if failures:
        raise dg.Failure("\n".join(failures), allow_retries=False)
    checks = check_results(stage.name, lake, [partition for partition in asked if partition in wanted])
    # Dagster takes one data version for a whole run, so it is that of the table, not of a partition.
    hashes = {
        str(partition): commit.content_hash for partition in wanted if (commit := lake.commit(partition))
    }
    return dg.MaterializeResult(check_results=list(checks), data_version=dg.DataVersion(digest(hashes)))


def _upstream_of(stage: Stage) -> Sequence[str]:
    """A backfill starts from one set of partitions, and reaches others only through partitioned assets."""
    is_adrift = stage.partitions and not any(STAGES[name].partitions for name in stage.deps)
    return [*stage.deps, FIRST_ASSET] if is_adrift and stage.name != FIRST_ASSET else stage.deps


def _dependency(stage: Stage, upstream: Stage) -> dg.AssetDep:
    if not (stage.partitions and upstream.partitions) or stage.partitions == upstream.partitions:
        return dg.AssetDep(upstream.name)
    if stage.kind == "targets":
        return dg.AssetDep(
            upstream.name, partition_mapping=dg.SpecificPartitionsPartitionMapping([SOURCE_LANGUAGE])
        )
    return dg.AssetDep(upstream.name, partition_mapping=dg.AllPartitionMapping())
