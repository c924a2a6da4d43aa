"""Frees the files that neither the present tables nor any release needs.

Delta's own vacuum would add versions to every table, and leaves the temporary files of killed writers.
"""

import re
import time
from collections.abc import Iterator

from glotforge.catalogue import TABLES
from glotforge.lake import locks, rejects
from glotforge.lake.log import TableVersion
from glotforge.lake.manifest import load_release, manifest_path, release_in, release_names
from glotforge.lake.released import ReleasedLake
from glotforge.lake.storage import Storage, StoredFile
from glotforge.lake.store import DRAFTS, Lake
from glotforge.publish.verifying import require_none, table_faults
from glotforge.util.folders import MANIFEST_FILE, RELEASES_FOLDER

KEEP_HOURS = 7 * 24.0


def vacuum(lake: Lake, keep_hours: float = KEEP_HOURS, dry_run: bool = False) -> dict[str, list[StoredFile]]:
    """Delete old data files, and return them by table. Versions current in the last `keep_hours` stay."""
    with locks.alone(lake.folder):
        # Where anything is damaged, an old file may be all that is left of its rows.
        releases = [ReleasedLake(lake, load_release(lake, name)) for name in release_names(lake)]
        require_none(_faults(lake, releases), "Nothing was deleted.")
        local = Storage(lake.folder)
        drafts = [file for file in local.files(DRAFTS) if file.path.endswith(".parquet")]
        unneeded = {
            asset: _unneeded(lake, table, releases, keep_hours)
            for asset in TABLES
            if (table := lake.table(asset))
        } | {DRAFTS: drafts}
        for name, files in () if dry_run else unneeded.items():
            for file in files:
                (local if name == DRAFTS else lake.storage).delete(file.path)
    return {name: files for name, files in unneeded.items() if files}


def _faults(lake: Lake, releases: list[ReleasedLake]) -> Iterator[str]:
    yield from table_faults(lake)
    for released in releases:
        for partition in (partition.id for partition in released.release.partitions):
            if damage := released.damage(partition, reread=True):
                yield released.explained(partition, damage)
    names, ids = release_names(lake), {table.id for table in filter(None, map(lake.table, TABLES))}
    for copy in (lake.folder.parent / RELEASES_FOLDER).glob(f"[!.]*/{MANIFEST_FILE}"):
        made = None if copy.parent.name in names else release_in(copy.parent)
        if made and made.name not in names and any(pin.id in ids for pin in made.tables.values()):
            yield f"{lake.storage.uri(manifest_path(made.name))} is missing. Copy it from {copy}."


def _unneeded(
    lake: Lake, table: TableVersion, releases: list[ReleasedLake], keep_hours: float
) -> list[StoredFile]:
    since = time.time() - keep_hours * 3600 if keep_hours else float("inf")
    needed = set(table.stored)
    for entry in table.entries[1:]:
        if entry.seconds >= since:  # The version before it was current until then.
            needed.update(table.at(entry.version - 1).stored)
    for released in releases:
        if pinned := released.table(table.asset):
            needed.update(pinned.stored)
        for partition in released.release.partition_ids(table.asset):
            needed.update(released.source(partition)[0])
    logged = {f"{table.asset}/{path}" for entry in table.entries for path in entry.added}
    written = {entry.commit.key: entry.seconds for entry in table.entries if entry.commit}
    unneeded = []
    for file in lake.storage.files(table.asset):
        # A data file, or a killed writer's draft of one. Logs and files that a person put there are not.
        data = re.fullmatch(rf"{table.asset}/(?:\w+=([^/]+)/)?part-[^/]+\.parquet(#\d+)?", file.path)
        is_of_rejects = re.fullmatch(rf"{table.asset}/{rejects.FOLDER}/[0-9a-f]{{64}}\.parquet", file.path)
        if file.path in needed or file.modified >= since:
            continue
        # A whole file that the log does not know may be that of a lost entry, until it is superseded.
        if is_of_rejects or (
            data and (file.path in logged or data[2] or file.modified < written.get(data[1], 0))
        ):
            unneeded.append(file)
    return unneeded
