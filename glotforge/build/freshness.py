"""Decides whether a partition is stale, and says why."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from glotforge.build.declared import narrowed
from glotforge.build.inputs import Inputs
from glotforge.build.stages import Stage
from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.store import Lake
from glotforge.util.hashing import digest
from glotforge.util.redaction import FREE_FORM_TABLES
from glotforge.workspace.folder import Workspace

Fingerprint = dict[str, Any]
Changes = dict[str, tuple[Any, Any]]
VERSION = "stage version"


def fingerprint_of(stage: Stage, inputs: Inputs, workspace: Workspace, lake: Lake) -> Fingerprint:
    """Each thing that the rows depend on, under a name that reads well in `status`. No network is used."""
    fingerprint: Fingerprint = {VERSION: stage.version}
    fingerprint.update(_flattened(narrowed(workspace.settings, inputs.settings), "setting "))
    for name, value in inputs.values.items():
        fingerprint[f"setting {name}"] = value() if callable(value) else value
    for code in inputs.languages:
        read = workspace.language(code).model_dump(include={*inputs.language_keys})
        fingerprint[f"setting languages/{code}.toml"] = digest(read)
    for partition in inputs.partitions:
        commit = lake.commit(partition)
        state = (commit.stands_for or commit.content_hash) if commit else "missing"
        if commit and inputs.reads_statistics:
            state = digest([commit.content_hash, commit.drops, commit.notes, commit.fingerprint])
        if partition in inputs.gathers and lake.failure(partition):
            state += ", failed"
        fingerprint[f"input {partition}"] = state
    for name in (*inputs.models, *inputs.tokenizers):
        fingerprint[f"model {name}"] = (
            workspace.hub.revision(name, weights=name in inputs.models) or "missing"
        )
    for dataset in inputs.datasets:
        path = dataset.find(workspace)
        fingerprint[f"file {dataset.folder}/{dataset.stem}"] = (
            workspace.checksums.of(path) if path else "missing"
        )
    for path in inputs.files:
        fingerprint[_name_of(path, stage, workspace)] = workspace.checksums.of(path)
    return json.loads(json.dumps(fingerprint))  # As it will come back from the commit: lists, not tuples.


def changes(
    stage: Stage, partition: PartitionId, workspace: Workspace, lake: Lake, inputs: Inputs | None = None
) -> Changes:
    """What differs from the partition's last build: each thing's value then and now.

    A setting that did not exist then counts as unset, so that a new optional one makes nothing stale.
    """
    commit = lake.commit(partition)
    if commit is None:
        return {}
    then = commit.fingerprint
    now = fingerprint_of(stage, inputs or stage.inputs(workspace, partition.key or ""), workspace, lake)
    # Another version of the stage recorded other things, so only that difference means anything.
    names = now | then if now[VERSION] == then.get(VERSION) else [VERSION]
    return {name: (then.get(name), now.get(name)) for name in names if then.get(name) != now.get(name)}


def staleness(stage: Stage, partition: PartitionId, workspace: Workspace, lake: Lake) -> list[str]:
    """Why the partition must be built, given its inputs as they are now. Empty if it is fresh."""
    return reasons_for(lake.commit(partition), changes(stage, partition, workspace, lake), workspace)


def reasons_for(commit: Commit | None, changed: Changes, workspace: Workspace) -> list[str]:
    """The same, from changes that are known."""
    if commit is None:
        return ["never built"]
    damaged = [
        name
        for name, checksum in commit.artifacts.items()
        if not (workspace.root / name).is_file() or workspace.checksums.of(workspace.root / name) != checksum
    ]
    return [*(f"{name} changed" for name in changed), *(f"{name} is missing or altered" for name in damaged)]


def _name_of(path: Path, stage: Stage, workspace: Workspace) -> str:
    """A name that survives a move. `dumps` has paths in its rows, so for it a move must be a change."""
    is_beside_the_data = path.is_relative_to(workspace.root) and not path.is_relative_to(
        workspace.data_folder
    )
    if is_beside_the_data and stage.name != "dumps":
        return f"workspace file {path.relative_to(workspace.root).as_posix()}"
    return f"file {workspace.data_path(path)}"


def _flattened(table: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    """Dotted keys, less the operational ones. A free-form table may hold a secret, so it is hashed."""
    for name, value in dict(table).items():
        is_operational = name in getattr(table, "OPERATIONAL", ())
        if is_operational and not getattr(value, "OPERATIONAL", ()):
            continue
        if isinstance(value, BaseModel | dict) and name not in FREE_FORM_TABLES:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, digest(value) if value and name in FREE_FORM_TABLES else value
