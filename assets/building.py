"""Brings one partition up to date."""

from assets.freshness import fingerprint_of, staleness
from assets.stage import DoesNotApply, Recipe, Stage, Work
from glotforge.disk import DISK_FULL, is_disk_full
from glotforge.errors import GlotforgeError, TableError
from glotforge.lake import locks
from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.redaction import redact
from glotforge.workspace.datasets import download_missing, not_downloaded
from glotforge.workspace.folder import Workspace


def build(stage: Stage, work: Work, force: bool) -> bool:
    """Write the partition if it is stale or forced, and say whether it was written."""
    address = Address(stage.name, work.key or None)
    with locks.building(work.lake.folder):
        try:
            is_written = _build(stage, address, work, force)
        except Exception as error:
            work.lake.record_failure(address, describe(error))
            raise
        work.lake.clear_failure(address)
        if lacking := not_downloaded(work.workspace, stage.recipe(work.workspace, work.key).datasets):
            # Its rows can be used, and the next run tries again.
            work.lake.record_failure(
                address, f"It lacks {', '.join(lacking)}, which could not be downloaded."
            )
    return is_written


def reasons_to_build(stage: Stage, address: Address, workspace: Workspace, lake: Lake) -> list[str]:
    """Why the partition is damaged or stale. Empty if it is neither."""
    damage = lake.damage(address) if lake.commit(address) else None
    return [*([f"damaged: {damage}"] if damage else []), *staleness(stage, address, workspace, lake)]


def get_ready(stage: Stage, workspace: Workspace, key: str) -> list[str]:
    """Download the models and data sets that are not on this machine, and run the stage's check.

    Returns why any data set that the stage can do without could not be downloaded.
    """
    recipe = stage.recipe(workspace, key)
    for name in recipe.models:
        workspace.hub.fetch(name)
    for name in recipe.tokenizers:
        workspace.hub.fetch(name, weights=False)
    faults = download_missing(workspace, recipe.datasets, needs_all=bool(stage.task))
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


def _build(stage: Stage, address: Address, work: Work, force: bool) -> bool:
    workspace, lake = work.workspace, work.lake
    if not force and not lake.failure(address) and not reasons_to_build(stage, address, workspace, lake):
        return False
    recipe = stage.recipe(workspace, work.key)
    for needed in recipe.needs:
        if lake.commit(needed) is None:
            raise TableError(f"{address} needs {needed}, which has not been built. Materialise that first.")
    for fault in get_ready(stage, workspace, work.key):
        work.note(fault)
    if stage.prepare:
        stage.prepare(workspace, work.key)
    # What was just downloaded may be the very thing that the last build used.
    if not force and not reasons_to_build(stage, address, workspace, lake):
        return False

    recipe = stage.recipe(workspace, work.key)
    if force:  # Where the file system hides a change, this is the way to have it seen.
        for path in filter(None, [*recipe.files, *(file.find(workspace) for file in recipe.datasets)]):
            workspace.checksums.of(path, reread=True)
    fingerprint = fingerprint_of(stage, recipe, workspace, lake)
    work.fingerprint.update(fingerprint)
    _name_absent_inputs(recipe, work)
    try:
        lake.replace(address, stage.compute(work), fingerprint, work.account)
    except DoesNotApply as reason:
        work.note(str(reason))
        lake.replace(address, [], fingerprint, work.account)
    return True


def _name_absent_inputs(recipe: Recipe, work: Work) -> None:
    failed = [str(address) for address in recipe.gathers if work.lake.failure(address)]
    missing = [str(a) for a in recipe.gathers if str(a) not in failed and work.lake.commit(a) is None]
    if failed:
        work.note(f"These failed, so their last good version is used, if any: {', '.join(failed)}.")
    if missing:
        work.note(f"Made without these, which have not been built: {', '.join(missing)}.")
