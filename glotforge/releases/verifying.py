"""Reads what is stored back against its recorded hashes. Each fault is one line."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from glotforge.checksums import Checksums
from glotforge.errors import GlotforgeError, TableError
from glotforge.folders import MANIFEST_FILE, RELEASES_FOLDER
from glotforge.lake.commits import Address, Commit
from glotforge.lake.log import LOG, entry_path
from glotforge.lake.schemas import TABLES
from glotforge.lake.store import Lake
from glotforge.releases.manifest import load_release, manifest_path
from glotforge.releases.reading import ReleasedLake


def require_none(faults: Iterator[str], outcome: str) -> None:
    """Stop at the first fault."""
    if fault := next(faults, None):
        raise TableError(f"{outcome} {fault}")


def all_commits(lake: Lake) -> dict[Address, Commit]:
    """The latest commit of each stored partition, whether or not the settings still call for it."""
    tables = filter(None, map(lake.table, TABLES))
    return {Address(table.asset, key): commit for table in tables for key, commit in table.commits.items()}


def log_faults(lake: Lake) -> Iterator[str]:
    """The log entries that are torn or lost."""
    for table in filter(None, map(lake.table, TABLES)):
        yield from table.faults


def table_faults(lake: Lake, addresses: Collection[Address] | None = None) -> Iterator[str]:
    """Those of the logs and of these partitions, by default of all that have a commit or a file."""
    yield from log_faults(lake)
    if addresses is None:
        tables = filter(None, map(lake.table, TABLES))
        stored = [Address(table.asset, key) for table in tables for key in table.files.values()]
        addresses = dict.fromkeys([*all_commits(lake), *stored])
    for address in addresses:
        if damage := lake.damage(address, reread=True):
            yield lake.explained(address, damage)


def file_faults(folder: Path, files: Mapping[str, str], checksums: Checksums, remedy: str) -> Iterator[str]:
    """The files that do not have their SHA-256."""
    for name, checksum in files.items():
        if not (folder / name).is_file() or checksums.of(folder / name, reread=True) != checksum:
            yield f"{folder / name} is missing or altered. {remedy}"


def workspace_faults(root: Path, lake: Lake, called_for: Collection[Address]) -> Iterator[str]:
    """Those of every table, trained model and report. A model that left the settings may be deleted."""
    yield from table_faults(lake)
    for asset in dict.fromkeys(address.asset for address in called_for):
        if lake.table(asset) is None and any(f.path.endswith(".parquet") for f in lake.storage.files(asset)):
            yield f"{lake.storage.uri(f'{asset}/{LOG}')} is missing. `glotforge run` rebuilds the table."
    for address, commit in all_commits(lake).items():
        files = {n: c for n, c in commit.artifacts.items() if address in called_for or (root / n).exists()}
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
    for address in (partition.address for partition in release.partitions):
        try:
            files, pinned = released.source(address)[0], released.pinned_files(address)
            if damage := released.damage(address, reread=True):
                yield released.explained(address, damage)
            elif pinned and files != pinned:
                place, equal = (lake.storage.uri(paths[0]) for paths in (pinned, files))
                yield f"{place} is missing or altered. {equal} has the same rows: copy it to that name."
        except GlotforgeError as error:
            yield str(error)
    yield from file_faults(folder, release.files, lake.checksums, "Restore it from a backup.")
    copy, record = folder / MANIFEST_FILE, manifest_path(name)
    if not copy.is_file() or copy.read_bytes() != lake.storage.read(record):
        yield f"{copy} is missing or altered. Copy it from {lake.storage.uri(record)}."
