"""The state of every partition that a workspace calls for."""

import json
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeVar

from glotforge.build.freshness import changes, reasons_for
from glotforge.build.inputs import Inputs
from glotforge.build.stages import Stages
from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.store import Lake
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.folder import Workspace

VALUE_CHARACTERS = 60
_FOUND = "_statuses"
T = TypeVar("T")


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
    workspace = at_a_glance(workspace, lake)
    lake, found, partitions = workspace.lake, vars(workspace)[_FOUND], all_partitions(stages, workspace)
    for partition in partitions:
        if partition in found:  # The report's inputs include the others' statuses.
            continue
        commit = lake.commit(partition)
        if failure := lake.failure(partition):
            found[partition] = Status(commit, "failed", [failure])
            continue
        try:
            found[partition] = _status(stages, partition, workspace, lake, found)
        except GlotforgeError as error:
            found[partition] = Status(commit, "stale", [str(error)])
    return {partition: found[partition] for partition in partitions}


def at_a_glance(workspace: Workspace, lake: Lake | None = None) -> Workspace:
    """A view that looks at each table, file, model and language once. Use it for one plan, then drop it."""
    if _FOUND in vars(workspace):
        return workspace
    view = _remembering(workspace, "language", "wiki_files", "dataset_path")
    vars(view).update(
        {_FOUND: {}},
        lake=_remembering((lake or workspace.lake).pinned(), "failure"),
        hub=_remembering(workspace.hub, "revision"),
        checksums=_remembering(workspace.checksums, "of"),
    )
    return view


def _remembering(original: T, *methods: str) -> T:
    twin = copy(original)
    vars(twin).update({name: cache(getattr(original, name)) for name in methods})
    return twin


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
    inputs = stage.inputs(workspace, partition.key or "")
    changed, damage = changes(stage, partition, workspace, lake, inputs), commit and lake.damage(partition)
    if reasons := [*([f"damaged: {damage}"] if damage else []), *reasons_for(commit, changed, workspace)]:
        settings = {
            name.removeprefix("setting "): values
            for name, values in changed.items()
            if name.startswith("setting ") and not name.startswith("setting languages/")  # Those are hashes.
        }
        return Status(commit, "stale", reasons, settings=settings)
    waiting = [other for other in inputs.partitions if earlier[other].state != "fresh"]
    return Status(
        commit, "stale" if waiting else "fresh", [f"waits for {other}" for other in waiting], waiting
    )


def _shown(value: Any) -> str:
    text = "unset" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= VALUE_CHARACTERS else f"{text[:VALUE_CHARACTERS]}…"
