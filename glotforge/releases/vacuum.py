"""Frees the files that neither the present tables nor any release needs.

Delta's own vacuum would add versions to every table, and leaves the temporary files of killed writers.
"""

import time
from dataclasses import dataclass

from glotforge.lake import locks
from glotforge.lake.schemas import TABLES
from glotforge.lake.storage import FolderStorage, StoredFile
from glotforge.lake.store import STAGING, Lake
from glotforge.lake.version import TableVersion
from glotforge.progress import notice
from glotforge.releases.manifest import Release, load_release, release_names

SHARED_KEEP_HOURS = 24.0
"""Locks reach one workspace. A bucket may have readers and writers elsewhere."""


@dataclass(frozen=True)
class Freed:
    """The files of one table that were deleted, or would be."""

    name: str
    files: int
    bytes: int


def vacuum(lake: Lake, keep_hours: float | None = None, dry_run: bool = False) -> list[Freed]:
    """Delete old data files. Those of any version that was current in the last `keep_hours` stay."""
    if keep_hours is None:
        keep_hours = 0 if isinstance(lake.storage, FolderStorage) else SHARED_KEEP_HOURS
    with locks.alone(lake.folder):
        # All is read before anything is deleted, so that a damaged release stops the whole vacuum.
        releases = [load_release(lake, name) for name in release_names(lake)]
        local = FolderStorage(lake.folder)
        staged = [file for file in local.files(STAGING) if file.path.endswith(".parquet")]
        unneeded = {
            asset: _unneeded(lake, table, releases, keep_hours)
            for asset in TABLES
            if (table := lake.table(asset))
        } | {STAGING: staged}
        for name, files in () if dry_run else unneeded.items():
            for file in files:
                (local if name == STAGING else lake.storage).delete(file.path)
    return [Freed(name, len(fs), sum(file.bytes for file in fs)) for name, fs in unneeded.items() if fs]


def _unneeded(
    lake: Lake, table: TableVersion, releases: list[Release], keep_hours: float
) -> list[StoredFile]:
    since = time.time() - keep_hours * 3600 if keep_hours else float("inf")
    pins = [pin for release in releases if (pin := release.tables.get(table.asset))]
    versions = {pin.version for pin in pins if pin.id == table.id}
    for entry in table.history():  # From the newest, down to the one that was current at `since`.
        versions.add(entry["version"])
        if entry["timestamp"] / 1000 < since:
            break
    needed = {path for number in versions for path in lake.table_at(table.asset, number).files()}
    stored = lake.storage.files(table.asset)
    if lost := set(table.files()) - {
        file.path for file in stored
    }:  # Its older files may be all that is left.
        notice(f"{table.asset} is left alone, since its file {lake.storage.uri(min(lost))} is missing.")
        return []
    return [
        file for file in stored if _is_data(file.path) and file.path not in needed and file.modified < since
    ]


def _is_data(path: str) -> bool:
    """A data file, or a killed writer's draft of one. Logs and files that a person put there are not."""
    name = path.rpartition("/")[2]
    return "/_" not in path and name.startswith("part-") and ".parquet" in name
