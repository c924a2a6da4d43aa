"""Joins releases to the stages, which alone know what the settings call for and what is stale."""

from pathlib import Path

from glotforge.lake import locks
from glotforge.lake.store import Lake
from glotforge.progress import notice
from glotforge.releases.manifest import CURRENT, Release, load_release
from glotforge.releases.pinning import describe_state, require_unused, save_release
from glotforge.releases.reading import ReleasedLake, writable_lake
from glotforge.workspace.folder import Workspace

NAMES_SHOWN = 4


def make_release(workspace: Workspace, name: str) -> tuple[Release, Path]:
    """Pin the workspace as it is between two partitions' builds. What is stale is pinned too, and named."""
    lake = writable_lake(workspace)
    require_unused(lake, name)
    with locks.building(lake.folder):
        release = _present_state(name, workspace, lake)
        folder = save_release(release, workspace, lake)
    warn_if_incomplete(release)
    return release, folder


def state_named(name: str, workspace: Workspace, lake: Lake) -> ReleasedLake:
    """The tables of a release, or of the workspace as it is now."""
    release = _present_state(name, workspace, lake) if name == CURRENT else load_release(lake, name)
    return ReleasedLake(lake, release)


def warn_if_incomplete(release: Release) -> None:
    """Name the partitions that were stale or never built."""
    stale = [str(partition.address) for partition in release.partitions if partition.stale]
    for names, fault in ((stale, "Stale or failed, and taken as they are"), (release.not_built, "Not built")):
        more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
        if names:
            notice(f"{fault}: {', '.join(names[:NAMES_SHOWN])}{more}. See `glotforge status`.")


def _present_state(name: str, workspace: Workspace, lake: Lake) -> Release:
    from pipelines.status import statuses  # It imports every stage, which two releases' diff can do without.

    view = lake.pinned()
    staleness = {address: status.explained for address, status in statuses(workspace, view).items()}
    return describe_state(name, workspace, view, staleness)
