"""Brings one partition up to date."""

from collections.abc import Iterator

from glotforge.build.context import BuildContext, DoesNotApply
from glotforge.build.declared import declared_workspace
from glotforge.build.freshness import fingerprint_of, staleness
from glotforge.build.stages import Stage, Stages
from glotforge.executors.choice import LazyEngine
from glotforge.lake import locks
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.util.checksums import identity_of
from glotforge.util.disk import DISK_FULL, is_disk_full
from glotforge.util.errors import GlotforgeError, TableError
from glotforge.util.redaction import redact
from glotforge.workspace.datasets import download_missing, not_downloaded
from glotforge.workspace.folder import Workspace
from glotforge.workspace.model_cache import ModelCache

_LACKS = "It lacks "


def build(
    stages: Stages, partition: PartitionId, workspace: Workspace, spark: LazyEngine, force: bool
) -> bool:
    """Write the partition if it is stale or forced, and say whether it was written."""
    lake, stage = workspace.lake, stages[partition.asset]
    with locks.building(lake.folder, partition):
        try:
            is_written = _build(stages, partition, workspace, spark, force)
        except Exception as error:
            lake.record_failure(partition, describe(error))
            raise
        lake.clear_failure(partition)
        if lacking := not_downloaded(workspace, stage.inputs(workspace, partition.key or "").datasets):
            # Its rows can be used, and the next run tries again.
            lake.record_failure(partition, f"{_LACKS}{', '.join(lacking)}, which could not be downloaded.")
    return is_written


def is_incomplete(partition: PartitionId, lake: Lake) -> bool:
    """Whether its only failure is a data set that it did without."""
    return (lake.failure(partition) or "").startswith(_LACKS)


def reasons_to_build(stage: Stage, partition: PartitionId, workspace: Workspace, lake: Lake) -> list[str]:
    """Why the partition is damaged or stale. Empty if it is neither."""
    damage = lake.damage(partition) if lake.commit(partition) else None
    return [*([f"damaged: {damage}"] if damage else []), *staleness(stage, partition, workspace, lake)]


def get_ready(stage: Stage, workspace: Workspace, key: str) -> list[str]:
    """Download the models and data sets that are not on this machine, and run the stage's check.

    Returns why any data set that the stage can do without could not be downloaded.
    """
    inputs = stage.inputs(workspace, key)
    for name in inputs.models:
        workspace.hub.fetch(name)
    for name in inputs.tokenizers:
        workspace.hub.fetch(name, weights=False)
    faults = download_missing(workspace, inputs.datasets, needs_all=stage.trains)
    if stage.check:
        stage.check(workspace, key)
    return faults


def describe(error: Exception) -> str:
    """An error on one line. Ours are written that way; others need their type to make sense."""
    if is_disk_full(error):
        return DISK_FULL
    if isinstance(error, GlotforgeError):
        return str(error)
    cause = " ".join(redact(str(error)).split())[:500]
    return f"{type(error).__name__}: {cause} (the run's log in `glotforge ui` has the traceback)"


def _build(
    stages: Stages, partition: PartitionId, workspace: Workspace, spark: LazyEngine, force: bool
) -> bool:
    stage, key, lake = stages[partition.asset], partition.key or "", workspace.lake
    if not force and not lake.failure(partition) and not reasons_to_build(stage, partition, workspace, lake):
        return False
    for needed in stage.inputs(workspace, key).needs:
        if lake.commit(needed) is None:
            raise TableError(f"{partition} needs {needed}, which has not been built. Materialise that first.")
    faults = get_ready(stage, workspace, key)
    if stage.prepare:
        stage.prepare(workspace, key)
    # What was just downloaded may be the very thing that the last build used.
    if not force and not reasons_to_build(stage, partition, workspace, lake):
        return False
    inputs, pinned = stage.inputs(workspace, key), lake.pinned()
    if force:  # Where the file system hides a change, this is the way to have it seen.
        for path in filter(None, [*inputs.files, *(file.find(workspace) for file in inputs.datasets)]):
            workspace.checksums.of(path, reread=True)
    fingerprint = fingerprint_of(stage, inputs, workspace, pinned)
    declared = declared_workspace(stages, partition, inputs, workspace, pinned)
    context = BuildContext(
        declared, inputs, fingerprint, partition, ModelCache(declared), spark, is_forced=force
    )
    for fault in faults:
        context.note(fault)
    _name_absent_inputs(context)

    def rows() -> Iterator[Row]:  # Nothing is computed before the lake is ready for its rejects.
        models = _model_files(context)
        yield from stage.compute(context)
        # Rows are read at pinned versions, but a model has only the one folder.
        if stage.occupies == "device" and _model_files(context) != models:
            raise TableError("Another run replaced a model while this one was using it. Run again.")

    try:
        lake.replace(partition, rows(), fingerprint, context.statistics)
    except DoesNotApply as reason:
        context.note(str(reason))
        lake.replace(partition, [], fingerprint, context.statistics)
    return True


def _model_files(context: BuildContext) -> list[object]:
    """What tells whether the trained models among its inputs have been replaced."""
    commits = filter(None, map(context.lake.commit, context.inputs.partitions))
    names = (name for commit in commits for name in commit.artifacts if name.startswith("models/"))
    return [identity_of(path) for name in names if (path := context.workspace.root / name).is_file()]


def _name_absent_inputs(context: BuildContext) -> None:
    lake, gathered = context.lake, context.inputs.gathers
    if failed := [str(one) for one in gathered if lake.failure(one)]:
        context.note(f"These failed, so their last good version is used, if any: {', '.join(failed)}.")
    if missing := [str(one) for one in gathered if str(one) not in failed and lake.commit(one) is None]:
        context.note(f"Made without these, which have not been built: {', '.join(missing)}.")
