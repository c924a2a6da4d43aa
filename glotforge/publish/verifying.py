"""Reads what is stored back against its recorded hashes. Each fault is one line."""

from collections.abc import Collection, Iterator
from pathlib import Path

from glotforge.catalogue import TABLES
from glotforge.lake.commits import PartitionId
from glotforge.lake.log import LOG, entry_path
from glotforge.lake.manifest import load_release, manifest_path
from glotforge.lake.released import ReleasedLake
from glotforge.lake.store import Lake
from glotforge.util.checksums import file_faults
from glotforge.util.errors import GlotforgeError, TableError
from glotforge.util.folders import MANIFEST_FILE, RELEASES_FOLDER


def require_none(faults: Iterator[str], outcome: str) -> None:
    """Stop at the first fault."""
    if fault := next(faults, None):
        raise TableError(f"{outcome} {fault}")


def log_faults(lake: Lake) -> Iterator[str]:
    """The log entries that are torn or lost."""
    for table in filter(None, map(lake.table, TABLES)):
        yield from table.faults


def table_faults(lake: Lake, partitions: Collection[PartitionId] | None = None) -> Iterator[str]:
    """Those of the logs and of these partitions, by default of all that have a commit or a file."""
    yield from log_faults(lake)
    if partitions is None:
        tables = filter(None, map(lake.table, TABLES))
        stored = [PartitionId(table.asset, key) for table in tables for key in table.files.values()]
        partitions = dict.fromkeys([*lake.commits(), *stored])
    for partition in partitions:
        if damage := lake.damage(partition, reread=True):
            yield lake.explained(partition, damage)


def workspace_faults(root: Path, lake: Lake, called_for: Collection[PartitionId]) -> Iterator[str]:
    """Those of every table, trained model and report. A model that left the settings may be deleted."""
    yield from table_faults(lake)
    for asset in dict.fromkeys(partition.asset for partition in called_for):
        if lake.table(asset) is None and any(f.path.endswith(".parquet") for f in lake.storage.files(asset)):
            yield f"{lake.storage.uri(f'{asset}/{LOG}')} is missing. `glotforge run` rebuilds the table."
    for partition, commit in lake.commits().items():
        files = {n: c for n, c in commit.artifacts.items() if partition in called_for or (root / n).exists()}
        yield from file_faults(root, files, lake.checksums, "Make it again with `glotforge run`.")


def release_faults(root: Path, lake: Lake, name: str) -> Iterator[str]:
    """Those of a release's record, of the rows that it pins and of its folder."""
    try:
        release = load_release(lake, name)
    except TableError as error:
        yield str(error)
        return
    folder, released = root / RELEASES_FOLDER / name, ReleasedLake(lake, release)
    for table in filter(None, map(lake.table, release.tables)):
        pin = release.tables[table.asset]
        yield from table.at(pin.version).faults
        if table.id == pin.id and table.number < pin.version:
            entry = lake.storage.uri(entry_path(table.asset, pin.version))
            yield f"{entry} is missing. Restore it from a backup."
    for partition in (partition.id for partition in release.partitions):
        try:
            files, pinned = released.source(partition)[0], released.pinned_files(partition)
            if damage := released.damage(partition, reread=True):
                yield released.explained(partition, damage)
            elif pinned and files != pinned:
                place, equal = (lake.storage.uri(paths[0]) for paths in (pinned, files))
                yield f"{place} is missing or altered. {equal} has the same rows: copy it to that name."
        except GlotforgeError as error:
            yield str(error)
    yield from file_faults(folder, release.files, lake.checksums, "Restore it from a backup.")
    copy, record = folder / MANIFEST_FILE, manifest_path(name)
    if not copy.is_file() or copy.read_bytes() != lake.storage.read(record):
        yield f"{copy} is missing or altered. Copy it from {lake.storage.uri(record)}."
