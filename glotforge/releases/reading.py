"""Reads tables at any version or release."""

import difflib
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from glotforge.errors import ConfigError, TableError
from glotforge.lake.commits import Address
from glotforge.lake.schemas import TABLES
from glotforge.lake.store import Lake, PinnedLake
from glotforge.lake.version import TableVersion
from glotforge.languages import known_languages
from glotforge.languages.codes import standard_code
from glotforge.releases.manifest import MANIFEST_FILE, RELEASES_FOLDER, Release, load_release
from glotforge.workspace import language_folder
from glotforge.workspace.folder import Workspace


class ReleasedLake(PinnedLake):
    """The tables as a release pinned them."""

    def __init__(self, lake: Lake, release: Release) -> None:
        super().__init__(lake, {asset: None for asset in TABLES if asset not in release.tables})
        self.release = release

    def table(self, asset: str) -> TableVersion | None:
        if asset not in self._tables:
            pin, latest = self.release.tables[asset], self._lake.table(asset)
            if latest is None or latest.id != pin.id:
                raise TableError(
                    f"The table {asset} of release {self.release.name} is gone: {self.storage.uri(asset)} "
                    "was deleted after the release was made. Restore it from a backup."
                )
            self._tables[asset] = self._lake.table_at(asset, pin.version)
        return self._tables[asset]

    def failure(self, address: Address) -> None:
        """What failed since is no part of the release."""


def lake_of_release_folder(root: Path) -> ReleasedLake | None:
    """A release's folder opens as a read-only workspace, so that commands can use its trained models."""
    if root.parent.name != RELEASES_FOLDER or not (root / MANIFEST_FILE).is_file():
        return None
    lake = Lake.of(Workspace.open(root.parents[1]))
    return ReleasedLake(lake, load_release(lake, root.name))


def writable_lake(workspace: Workspace) -> Lake:
    """The workspace's lake, unless it is a release's folder."""
    lake = Lake.of(workspace)
    if isinstance(lake, ReleasedLake):
        raise ConfigError(
            f"{workspace.root} is a release, which never changes. Use -w {workspace.root.parents[1]}."
        )
    return lake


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
    table = view.table(name)
    if table is None and release:
        raise TableError(f"Release {release.name} has no {name}. It has {', '.join(release.tables)}.")
    if table is None:
        raise TableError(f"{name} has not been built. Build it with `glotforge run --select {name}`.")
    return [address.key for address in release.addresses(name)] if release else sorted(table.commits, key=str)


def _check_request(name: str, version: int | None, release: str | None) -> None:
    if name not in TABLES:
        close = difflib.get_close_matches(str(name).lower(), TABLES, n=1)
        remedy = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(TABLES)}."
        raise ConfigError(f"There is no table called {name!r}. {remedy}")
    if version is not None and release is not None:
        raise ConfigError("Give `version` or `release`, not both.")
    if version is not None and not isinstance(version, int):
        raise ConfigError(f"`version` is {version!r}. Give a whole number, or name a release with `release`.")
