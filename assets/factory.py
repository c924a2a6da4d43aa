"""Turns each stage into a Dagster asset."""

import time
import traceback
import warnings
from collections.abc import Iterator, Sequence

import dagster as dg
from pydantic import Field

from assets.building import build, describe
from assets.catalogue import STAGES
from assets.checks import check_results, check_specs
from assets.metadata import partition_metadata, table_metadata
from assets.run_log import notices_in
from assets.stage import PARTITION_SETS, Stage, Work
from glotforge.hashing import digest
from glotforge.lake.commits import Address
from glotforge.progress import log
from glotforge.redaction import redact
from glotforge.workspace.settings import SOURCE_LANGUAGE

# Single-run backfills are in beta. pyproject.toml pins Dagster's major version, and tests cover their use.
warnings.filterwarnings("ignore", category=dg.BetaWarning)

FIRST_ASSET = "dumps"
PARTITIONS = {name: dg.DynamicPartitionsDefinition(name=name) for name in PARTITION_SETS}


class Force(dg.Config):
    """The only run configuration. Everything else is in glotforge.toml."""

    force: bool = Field(
        default=False, description="Recompute and write a new version even if nothing changed."
    )


def build_asset(stage: Stage) -> dg.AssetsDefinition:
    """An asset that builds all of a run's partitions together, so that Spark and models start once."""

    @dg.asset(
        name=stage.name,
        description=stage.description,
        group_name=stage.group,
        code_version=str(stage.version),
        deps=[_dependency(stage, STAGES[name]) for name in _upstream_of(stage)],
        partitions_def=PARTITIONS[stage.partitions] if stage.partitions else None,
        backfill_policy=dg.BackfillPolicy.single_run(),
        required_resource_keys={"workspace", "lake", "models", "spark"},
        check_specs=check_specs(stage.name),
        metadata=table_metadata(stage.name),
        kinds={"deltalake"},
    )
    def asset(context: dg.AssetExecutionContext, config: Force) -> Iterator[dg.MaterializeResult]:
        with notices_in(context.log):
            yield _materialise(stage, context, config.force)

    return asset


def _materialise(stage: Stage, context: dg.AssetExecutionContext, force: bool) -> dg.MaterializeResult:
    resources = context.resources
    workspace, lake = resources.workspace, resources.lake
    wanted = stage.addresses(workspace)
    asked = [Address(stage.name, key) for key in context.partition_keys] if stage.partitions else wanted
    done, failures = {}, []
    for address in asked:
        if address not in wanted:
            done[address] = {"outcome": f"does not apply: glotforge.toml does not call for {address}"}
            continue
        started = time.monotonic()
        work = Work(workspace, lake, resources.models, resources.spark, address.key or "")
        try:
            is_written = build(stage, work, force)
        except Exception as error:  # One language's failure must not stop the others.
            context.log.error(redact(traceback.format_exc()))
            failures.append(f"{address} failed: {describe(error)}")
            continue
        done[address] = partition_metadata(workspace, lake, address, is_written)
        if is_written and (commit := lake.commit(address)):
            seconds = time.monotonic() - started
            rows = f"{commit.rows:,} row{'' if commit.rows == 1 else 's'}"
            log.info("  %s: %s, version %d, %.0f s", address, rows, commit.version, seconds)

    for address, metadata in done.items():
        if failures:  # The step will fail, but these partitions are committed, and the UI should say so.
            context.log_event(dg.AssetMaterialization(stage.name, partition=address.key, metadata=metadata))
        else:
            context.add_asset_metadata(metadata, partition_key=address.key)
    if failures:
        raise dg.Failure("\n".join(failures), allow_retries=False)
    checks = check_results(stage.name, lake, [address for address in asked if address in wanted])
    # Dagster takes one data version for a whole run, so it is that of the table, not of a partition.
    hashes = {str(address): commit.content_hash for address in wanted if (commit := lake.commit(address))}
    return dg.MaterializeResult(check_results=list(checks), data_version=dg.DataVersion(digest(hashes)))


def _upstream_of(stage: Stage) -> Sequence[str]:
    """A backfill starts from one set of partitions, and reaches others only through partitioned assets."""
    is_adrift = stage.partitions and not any(STAGES[name].partitions for name in stage.deps)
    return [*stage.deps, FIRST_ASSET] if is_adrift and stage.name != FIRST_ASSET else stage.deps


def _dependency(stage: Stage, upstream: Stage) -> dg.AssetDep:
    if not (stage.partitions and upstream.partitions) or stage.partitions == upstream.partitions:
        return dg.AssetDep(upstream.name)
    if stage.partitions == "targets":
        return dg.AssetDep(
            upstream.name, partition_mapping=dg.SpecificPartitionsPartitionMapping([SOURCE_LANGUAGE])
        )
    return dg.AssetDep(upstream.name, partition_mapping=dg.AllPartitionMapping())


ASSETS = {name: build_asset(stage) for name, stage in STAGES.items()}
