"""Reads tables at any version or release."""

import difflib
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from glotforge.errors import ConfigError, TableError
from glotforge.lake.commits import Address, Commit
from glotforge.lake.schemas import TABLES
from glotforge.lake.store import Lake, PinnedLake
from glotforge.lake.version import TableVersion
from glotforge.languages import known_languages
from glotforge.languages.codes import standard_code
from glotforge.releases.manifest import CURRENT, Release, load_release
from glotforge.workspace import language_folder
from glotforge.workspace.folder import Workspace


class ReleasedLake(PinnedLake):
    """The tables as a release pinned them. Its record says what their rows are, whatever the log now says."""

    def __init__(self, lake: Lake, release: Release) -> None:
        super().__init__(lake, {asset: None for asset in TABLES if asset not in release.tables})
        self.release = release
        self._hashes = {partition.address: partition.content_hash for partition in release.partitions}

    def table(self, asset: str) -> TableVersion | None:
        if asset not in self._tables:
            latest = self._lake.table(asset)
            self._tables[asset] = latest and latest.at(self.release.tables[asset].version)
        return self._tables[asset]

    def commit(self, address: Address) -> Commit | None:
        commit = super().commit(address)
        if address not in self._hashes:
            return commit
        latest = self._lake.table(address.asset)
        for known in [commit, *(entry.commit for entry in (latest.entries if latest else ()))]:
            if known and (known.key, known.content_hash) == (address.key, self._hashes[address]):
                return known
        raise TableError(self.explained(address, "its log entry is lost"))

    def pinned_files(self, address: Address) -> list[str]:
        """A partition's files at the pinned version, or none if the log no longer knows them."""
        files, content_hash = super().source(address)
        return files if content_hash == self._hashes.get(address, content_hash) else []

    def source(self, address: Address) -> tuple[list[str], str]:
        """Where the pinned files are damaged or unknown, another with the very same rows will do."""
        if address not in self._hashes:
            return super().source(address)
        pinned, expected = self.pinned_files(address), self._hashes[address]
        if not self.mismatch(address, pinned, expected, reread=False):
            return pinned, expected
        column = TABLES[address.asset].partition_column
        stored = self.storage.files(f"{address.asset}/{column}={address.key}" if column else address.asset)
        others = ([file.path] for file in sorted(stored) if file.path.endswith(".parquet"))
        return next((o for o in others if not self.mismatch(address, o, expected, False)), pinned), expected

    def explained(self, address: Address, damage: str) -> str:
        table, pin = self._lake.table(address.asset), self.release.tables.get(address.asset)
        if self.release.name == CURRENT:
            return super().explained(address, damage)
        if pin and (table is None or table.id not in (pin.id, "")):
            return (
                f"The table {address.asset} of release {self.release.name} is gone: "
                f"{self.storage.uri(address.asset)} was deleted after the release was made. "
                "Restore it from a backup."
            )
        return (
            f"{address} of release {self.release.name} cannot be read: {damage}. Restore it from a backup, "
            "or build the same rows again with `glotforge run`."
        )

    def failure(self, address: Address) -> None:
        """What failed since is no part of the release."""


def lake_of_release_folder(workspace: Workspace) -> ReleasedLake | None:
    """A release's folder opens as a read-only workspace, so that commands can use its trained models."""
    if workspace.released_from is None:
        return None
    lake = Lake.of(Workspace.open(workspace.released_from))
    return ReleasedLake(lake, load_release(lake, workspace.root.name))


def writable_lake(workspace: Workspace) -> Lake:
    """The workspace's lake, unless it is a release's folder."""
    if workspace.released_from:
        raise ConfigError(
            f"{workspace.root} is a release, which never changes. Use -w {workspace.released_from}."
        )
    return Lake.of(workspace)


def read_table(
    name: str,
    *,
    workspace: str | Path = ".",
    version: int | None = None,
    release: str | None = None,
    language: str | None = None,
    experiment: str | None = None,
) -> pa.Table:
    """A table as it is now, at a Delta `version`, or in a `release`, sorted by partition and id.

    `language` and `experiment` keep the rows that have that value in the column of that name.
    """
    _check_request(name, version, release)
    opened = Workspace.open(workspace)
    code = language and standard_code(language, known_languages(language_folder(opened.root)))
    wanted = {column: value for column, value in (("language", code), ("experiment", experiment)) if value}
    if strays := [column for column in wanted if column not in TABLES[name].schema.names]:
        raise ConfigError(f"{name} has no column {strays[0]}. Leave that argument out.")
    lake = Lake.of(opened) if version is None and release is None else writable_lake(opened)
    with lake.snapshot() as view:
        if release is not None:
            lake = view = ReleasedLake(lake, load_release(lake, release))
        elif version is not None:
            view = PinnedLake(lake, {name: lake.table_at(name, version)})
        keys = _keys(view, name, lake.release if isinstance(lake, ReleasedLake) else None)
        column = TABLES[name].partition_column
        if column in wanted:
            if wanted[column] not in keys:
                raise TableError(
                    f"{name} has no {column} {wanted[column]!r} there. It has {', '.join(map(str, keys))}."
                )
            keys = [wanted[column]]
        table = partitions_table(view, name, keys)
    for column, value in wanted.items():
        table = table.filter(pc.field(column) == value)
    return table


def partitions_table(lake: Lake, name: str, keys: Iterable[str | None]) -> pa.Table:
    """Some partitions of a table, in its declared schema, each sorted by id."""
    spec, parts = TABLES[name], []
    for key in keys:
        batches = [_conformed(batch, name, key) for batch in lake.batches(Address(name, key))]
        parts.append(pa.Table.from_batches(batches, spec.schema).sort_by(spec.id_column))
    return pa.concat_tables(parts) if parts else spec.schema.empty_table()


def _conformed(batch: pa.RecordBatch, name: str, key: str | None) -> pa.RecordBatch:
    spec = TABLES[name]
    columns = [
        batch[field.name].cast(field.type)
        if field.name in batch.schema.names
        else pa.repeat(
            pa.scalar(key if field.name == spec.partition_column else None, field.type), len(batch)
        )
        for field in spec.schema
    ]
    return pa.RecordBatch.from_arrays(columns, schema=spec.schema)


def _keys(view: Lake, name: str, release: Release | None) -> list[str | None]:
    if release and name not in release.tables:
        raise TableError(f"Release {release.name} has no {name}. It has {', '.join(release.tables)}.")
    if release:
        return [address.key for address in release.addresses(name)]
    if (table := view.table(name)) is None:
        raise TableError(f"{name} has not been built. Build it with `glotforge run --select {name}`.")
    return sorted({*table.commits, *table.files.values()}, key=str)


def _check_request(name: str, version: int | None, release: str | None) -> None:
    if name not in TABLES:
        close = difflib.get_close_matches(str(name).lower(), TABLES, n=1)
        remedy = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(TABLES)}."
        raise ConfigError(f"There is no table called {name!r}. {remedy}")
    if version is not None and release is not None:
        raise ConfigError("Give `version` or `release`, not both.")
    if version is not None and not isinstance(version, int):
        raise ConfigError(f"`version` is {version!r}. Give a whole number, or name a release with `release`.")
