"""The state of every partition that a workspace calls for."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from glotforge.build.building import reasons_to_build
from glotforge.build.freshness import changes
from glotforge.build.inputs import Inputs
from glotforge.build.stages import Stages
from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.store import Lake
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.folder import Workspace

VALUE_CHARACTERS = 60


@dataclass(frozen=True)
class Status:
    """`reasons` says why a partition is stale or failed."""

    commit: Commit | None
    state: Literal["fresh", "stale", "failed"]
    reasons: list[str]
    waits_for: list[PartitionId] = field(default_factory=list)
    """If nothing of its own changed: its inputs that are not fresh."""
    settings: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    """Each setting that changed, with its value then and now."""

    @property
    def explained(self) -> list[str]:
        """The reasons, with the values of the settings among them."""
        values = {f"setting {name} changed": map(_shown, pair) for name, pair in self.settings.items()}
        return [f"{r} from {' to '.join(values[r])}" if r in values else r for r in self.reasons]


def all_partitions(stages: Stages, workspace: Workspace) -> list[PartitionId]:
    """Every partition, in an order in which they can be built."""
    return [partition for stage in stages.values() for partition in stage.partition_ids(workspace)]


def statuses(stages: Stages, workspace: Workspace, lake: Lake | None = None) -> dict[PartitionId, Status]:
    """A partition is also stale when one of its inputs is, though that may yet come out unchanged."""
    found: dict[PartitionId, Status] = {}
    lake = (lake or workspace.lake).pinned()
    for partition in all_partitions(stages, workspace):
        commit = lake.commit(partition)
        if failure := lake.failure(partition):
            found[partition] = Status(commit, "failed", [failure])
            continue
        try:
            found[partition] = _status(stages, partition, workspace, lake, found)
        except GlotforgeError as error:
            found[partition] = Status(commit, "stale", [str(error)])
    return found


def inputs_of(stages: Stages, partition: PartitionId, workspace: Workspace) -> Inputs:
    """An empty one if it cannot be worked out: that partition fails in its turn, and stops no other."""
    try:
        return stages[partition.asset].inputs(workspace, partition.key or "")
    except GlotforgeError:
        return Inputs()


def _status(
    stages: Stages,
    partition: PartitionId,
    workspace: Workspace,
    lake: Lake,
    earlier: dict[PartitionId, Status],
) -> Status:
    stage, commit = stages[partition.asset], lake.commit(partition)
    inputs = stage.inputs(workspace, partition.key or "").partitions
    if reasons := reasons_to_build(stage, partition, workspace, lake):
        settings = {
            name.removeprefix("setting "): values
            for name, values in changes(stage, partition, workspace, lake).items()
            if name.startswith("setting ") and not name.startswith("setting languages/")  # Those are hashes.
        }
        return Status(commit, "stale", reasons, settings=settings)
    waiting = [other for other in inputs if earlier[other].state != "fresh"]
    return Status(
        commit, "stale" if waiting else "fresh", [f"waits for {other}" for other in waiting], waiting
    )


def _shown(value: Any) -> str:
    text = "unset" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= VALUE_CHARACTERS else f"{text[:VALUE_CHARACTERS]}…"
