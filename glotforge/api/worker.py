"""What a worker does with a partition, on this machine or on a node. It knows nothing of Dagster."""

import atexit
import traceback
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from glotforge.build.building import build, describe
from glotforge.catalogue import STAGES, open_workspace
from glotforge.executors.choice import LazyEngine
from glotforge.lake.audit import Audit
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.util.redaction import redact
from glotforge.workspace.folder import Workspace

INTACT = "matches_its_commit"
_engines: dict[str, LazyEngine] = {}


@dataclass(frozen=True)
class Built:
    """How an attempt ended. With a `failure`, the last good version stands."""

    is_written: bool = False
    failed_checks: list[str] = field(default_factory=list)
    failure: str | None = None
    traceback: str = ""


def build_partition(root: Path, partition: PartitionId, force: bool) -> Built:
    """Bring it up to date, read it back and check it."""
    try:
        workspace = open_workspace(root)
        is_written = build(STAGES, partition, workspace, _engine(workspace, partition), force)
        return Built(is_written, failed_checks(workspace.lake, partition))
    except Exception as error:
        return Built(failure=describe(error), traceback=redact(traceback.format_exc()))
    finally:
        if any(engine.is_shared for engine in _engines.values()):  # Other partitions may be waiting for it.
            close_engines()


def failed_checks(lake: Lake, partition: PartitionId) -> list[str]:
    """The checks read back what was committed, so they also catch damage done later."""
    with lake.snapshot() as view:  # Another run may write between the two.
        commit, damage = view.commit(partition), view.damage(partition, reread=True)
        audit = Audit(lake.tables[partition.asset], partition.key)
        with suppress(Exception) if damage else nullcontext():  # A damaged file may not even open.
            audit = view.audit(partition)
    is_intact = not damage and commit is not None and commit.content_hash == audit.content_hash
    return [*audit.faults, *([] if is_intact else [INTACT])]


def _engine(workspace: Workspace, partition: PartitionId) -> LazyEngine:
    """Spark stays up from one partition to the next, until a model needs the memory."""
    settings = workspace.settings
    key = repr([workspace.root, settings.ingest, dict(settings.spark)])
    if key not in _engines or STAGES[partition.asset].occupies == "device":
        close_engines()
    return _engines.setdefault(key, LazyEngine(settings, workspace.lake_folder / "_spark.lock"))


@atexit.register
def close_engines() -> None:
    """Stop Spark, or the pool in its place."""
    while _engines:
        _engines.popitem()[1].close()
