"""Joins releases to the stages, which alone know what the settings call for and what is stale."""

from pathlib import Path
from typing import Any

from glotforge.build.status import all_partitions, statuses
from glotforge.catalogue import STAGES, open_workspace
from glotforge.config import SETTINGS_FILE
from glotforge.lake import locks
from glotforge.lake.manifest import CURRENT, Release, load_release, release_names
from glotforge.lake.released import ReleasedLake
from glotforge.lake.store import Lake
from glotforge.publish.diff import compare
from glotforge.publish.export.reading import Export
from glotforge.publish.pinning import NOT_MADE, describe_state, require_unused, save_release, unshare_weights
from glotforge.publish.verifying import (
    log_faults,
    release_faults,
    require_none,
    table_faults,
    workspace_faults,
)
from glotforge.util.errors import TableError
from glotforge.util.progress import notice
from glotforge.workspace.folder import Workspace

NAMES_SHOWN = 4


def make_release(workspace: Workspace, name: str, allow_stale: bool = False) -> tuple[Release, Path]:
    """Pin the workspace as it is between two partitions' builds. What is damaged is never pinned."""
    lake = workspace.writable_lake()
    require_unused(workspace, lake, name)
    unshare_weights(workspace.root)
    with locks.between_builds(lake.folder):
        workspace = open_workspace(workspace.root)  # The settings may have changed during the wait.
        release = _present_state(name, workspace, lake)
        stale = [str(partition.id) for partition in release.partitions if partition.stale]
        stale += [
            str(partition) for partition in all_partitions(STAGES, workspace) if lake.failure(partition)
        ]
        if stale and not allow_stale:
            require_none(table_faults(lake, [partition.id for partition in release.partitions]), NOT_MADE)
            raise TableError(
                f"{NOT_MADE} Stale or failed: {_first_few(list(dict.fromkeys(stale)))}. "
                "`glotforge status` says why. Bring them up to date with `glotforge run`, "
                "or take them as they are with --allow-stale."
            )
        folder = save_release(release, workspace, lake)
    warn_if_incomplete(release)
    return release, folder


def faults_of(workspace: Workspace, release: str | None) -> list[str]:
    """What differs from its recorded hash, in a release or else in the workspace."""
    if workspace.released_from:
        return faults_of(open_workspace(workspace.released_from), release or workspace.root.name)
    lake = workspace.lake
    with lake.snapshot() as view:
        if release not in (None, CURRENT):
            return list(dict.fromkeys(release_faults(workspace.root, view, str(release))))
        return list(workspace_faults(workspace.root, view, all_partitions(STAGES, workspace)))


def state_named(name: str, workspace: Workspace, lake: Lake) -> ReleasedLake:
    """The tables of a release, or of the workspace as it is now."""
    release = _present_state(name, workspace, lake) if name == CURRENT else load_release(lake, name)
    return ReleasedLake(lake, release)


def compare_named(before: str, after: str, root: Path) -> dict[str, Any]:
    """A name is a release's if there is one, or else an export's folder. Two exports need no workspace."""
    folders = {name: Path(name).expanduser() for name in (before, after) if name != CURRENT}
    folders = {name: path for name, path in folders.items() if path.is_dir() or "/" in name}
    if {before, after} <= folders.keys() and not (root.expanduser() / SETTINGS_FILE).is_file():
        return compare(Export.open(folders[before]), Export.open(folders[after]))
    workspace = open_workspace(root)
    lake = workspace.writable_lake()
    with locks.reading(lake.folder):
        exports = folders.keys() - release_names(lake)
        sides = [
            Export.open(folders[n]) if n in exports else state_named(n, workspace, lake)
            for n in (before, after)
        ]
        return compare(*sides)


def warn_if_incomplete(release: Release) -> None:
    """Name the partitions that were stale or never built."""
    stale = [str(partition.id) for partition in release.partitions if partition.stale]
    for names, fault in ((stale, "Stale or failed, and taken as they are"), (release.not_built, "Not built")):
        if names:
            notice(f"{fault}: {_first_few(names)}. See `glotforge status`.")


def _first_few(names: list[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(names[:NAMES_SHOWN]) + more


def _present_state(name: str, workspace: Workspace, lake: Lake) -> Release:
    view = lake.pinned()
    require_none(log_faults(view), "The workspace's present state is in doubt.")
    staleness = {
        partition: status.explained for partition, status in statuses(STAGES, workspace, view).items()
    }
    return describe_state(name, workspace, view, staleness)
