"""Decides whether a partition is stale, and says why."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from assets.stage import Recipe, Stage
from glotforge.hashing import digest
from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.workspace.folder import Workspace

Fingerprint = dict[str, Any]


def fingerprint_of(stage: Stage, recipe: Recipe, workspace: Workspace, lake: Lake) -> Fingerprint:
    """Each thing that the rows depend on, under a name that reads well in `status`. No network is used."""
    fingerprint: Fingerprint = {"stage version": stage.version, **dict(_settings(recipe.settings))}
    for address in recipe.inputs:
        commit = lake.commit(address)
        state = (commit.stands_for or commit.content_hash) if commit else "missing"
        if commit and recipe.reads_accounts:
            state = digest([commit.content_hash, commit.drops, commit.notes, commit.fingerprint])
        if address in recipe.gathers and lake.failure(address):
            state += ", failed"
        fingerprint[f"input {address}"] = state
    for name in (*recipe.models, *recipe.tokenizers):
        fingerprint[f"model {name}"] = (
            workspace.hub.revision(name, weights=name in recipe.models) or "missing"
        )
    for dataset in recipe.datasets:
        path = dataset.find(workspace)
        fingerprint[f"file {dataset.folder}/{dataset.stem}"] = (
            workspace.checksums.of(path) if path else "missing"
        )
    for path in recipe.files:
        fingerprint[_name_of(path, stage, workspace)] = workspace.checksums.of(path)
    return json.loads(json.dumps(fingerprint))  # As it will come back from the commit: lists, not tuples.


def changes(stage: Stage, address: Address, workspace: Workspace, lake: Lake) -> dict[str, tuple[Any, Any]]:
    """What differs from the partition's last build: each thing's value then and now."""
    commit = lake.commit(address)
    if commit is None:
        return {}
    then = commit.fingerprint
    now = fingerprint_of(stage, stage.recipe(workspace, address.key or ""), workspace, lake)
    return {name: (then.get(name), now.get(name)) for name in now | then if then.get(name) != now.get(name)}


def staleness(stage: Stage, address: Address, workspace: Workspace, lake: Lake) -> list[str]:
    """Why the partition must be built, given its inputs as they are now. Empty if it is fresh."""
    commit = lake.commit(address)
    if commit is None:
        return ["never built"]
    changed = changes(stage, address, workspace, lake)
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


def _settings(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Dotted keys. Unset values are left out, so that a new optional setting makes nothing stale."""
    if isinstance(value, BaseModel):
        value = value.model_dump(mode="json")
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _settings(item, f"{key}.{name}" if key else name)
    elif value is not None:
        yield f"setting {key}", value
