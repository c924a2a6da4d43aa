"""Reads and replaces partitions of Delta tables."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from filelock import FileLock

from glotforge.errors import TableError
from glotforge.lake import locks
from glotforge.lake.audit import Audit
from glotforge.lake.commits import Account, Address, Commit
from glotforge.lake.s3 import S3Storage
from glotforge.lake.schemas import TABLES, Row
from glotforge.lake.storage import FolderStorage, Storage, StoredFile
from glotforge.lake.version import TableVersion, open_delta
from glotforge.lake.writing import commit_rows, stage_rows

if TYPE_CHECKING:
    from glotforge.workspace.folder import Workspace

STAGING = "_staging"


class Lake:
    """The tables in `storage`. `folder` has the locks, staged rows and failures, and by default the tables.

    Files of our own start with an underscore, which Delta ignores.
    """

    def __init__(self, folder: Path, storage: Storage | None = None) -> None:
        self.folder = folder
        self.storage: Storage = storage or FolderStorage(folder)
        self._latest: dict[str, tuple[StoredFile, TableVersion]] = {}

    @staticmethod
    def of(workspace: "Workspace") -> "Lake":
        """A workspace's tables, wherever its settings put them. A release's folder has that release's."""
        from glotforge.releases.reading import lake_of_release_folder  # Releases are built on this module.

        if released := lake_of_release_folder(workspace.root):
            return released
        settings = workspace.settings.lake
        return Lake(workspace.lake_folder, S3Storage(settings) if settings.url else None)

    def table(self, asset: str) -> TableVersion | None:
        """The latest version, or None if there is none. The log is read again only when it has grown."""
        entries = [file for file in self.storage.files(f"{asset}/_delta_log") if file.path.endswith(".json")]
        if not entries:
            return None
        if asset not in self._latest or self._latest[asset][0] != max(entries):
            if (delta := open_delta(self.storage, asset)) is None:
                return None
            self._latest[asset] = max(entries), TableVersion(self.storage, asset, delta)
        return self._latest[asset][1]

    def table_at(self, asset: str, number: int) -> TableVersion:
        """An earlier version."""
        latest = self.table(asset)
        if latest is None:
            raise TableError(f"{asset} has not been built. Build it with `glotforge run --select {asset}`.")
        if number == latest.number:
            return latest
        delta = open_delta(self.storage, asset, number) if 0 <= number < latest.number else None
        if delta is None:
            raise TableError(f"{asset} has no version {number}. Choose one from 0 to {latest.number}.")
        return TableVersion(self.storage, asset, delta)

    def pinned(self) -> "PinnedLake":
        """A view in which each table stays as it was when it was first asked for."""
        return PinnedLake(self, {})

    @contextmanager
    def snapshot(self) -> Iterator["PinnedLake"]:
        """A pinned view whose files no vacuum will take."""
        with locks.reading(self.folder):
            yield self.pinned()

    def commit(self, address: Address) -> Commit | None:
        """The partition's latest commit, or None if it was never written."""
        table = self.table(address.asset)
        return table.commits.get(address.key) if table else None

    def batches(self, address: Address) -> Iterator[pa.RecordBatch]:
        """Stream a partition as it is stored."""
        table = self.table(address.asset)
        try:
            yield from table.batches(address.key) if table else ()
        except (OSError, pa.ArrowInvalid) as error:
            raise self._unreadable(address, error) from error

    def rows(self, address: Address) -> Generator[Row, None, None]:
        """Stream a partition, in no particular order. One that was never written has no rows."""
        spec = TABLES[address.asset]
        # Delta keeps the partition's value in its log, not in the data files.
        partition = {spec.partition_column: address.key} if spec.partition_column else {}
        nulls = dict.fromkeys(spec.schema.names)  # For columns newer than the file.
        for batch in self.batches(address):
            yield from (nulls | row | partition for row in batch.to_pylist())

    def sorted_rows(self, address: Address) -> list[Row]:
        """A whole partition, by id."""
        return sorted(self.rows(address), key=lambda row: row[TABLES[address.asset].id_column])

    def replace(
        self, address: Address, rows: Iterable[Row], fingerprint: dict[str, Any], account: Account
    ) -> Commit:
        """Validate and stage all the rows, then swap them in with one commit."""
        staged = self.folder / STAGING / f"{address}.parquet"
        staged.parent.mkdir(parents=True, exist_ok=True)
        # To a vacuum, files that are not yet committed look like those of a killed writer.
        with locks.reading(self.folder), FileLock(staged.with_suffix(".lock")):
            try:
                audit = stage_rows(address, rows, staged)
                commit = Commit.of(address.key, audit.rows, audit.content_hash, fingerprint, account)
                # Writers that create a table at once race, so each table takes one writer at a time.
                with FileLock(staged.with_name(f"{address.asset}.table.lock")):
                    version = commit_rows(self.storage, address, staged, commit)
            finally:
                staged.unlink(missing_ok=True)
        self.clear_failure(address)
        return replace(commit, version=version)

    def audit(self, address: Address) -> Audit:
        """Read a partition back and check it."""
        audit = Audit(TABLES[address.asset], address.key)
        for row in self.rows(address):
            audit.add(row)
        return audit

    def failure(self, address: Address) -> str | None:
        """Why the latest attempt at a partition failed, if it did."""
        try:
            cause = self._failure_file(address).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None
        return cause or "The cause could not be recorded, as happens on a full disk."

    def record_failure(self, address: Address, cause: str) -> None:
        """Remember a failure until the partition is next up to date."""
        path = self._failure_file(address)
        with suppress(OSError):  # On a full disk, this must not hide the failure itself.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(cause, encoding="utf-8", errors="backslashreplace")

    def clear_failure(self, address: Address) -> None:
        """Forget a failure."""
        self._failure_file(address).unlink(missing_ok=True)

    def _failure_file(self, address: Address) -> Path:
        return self.folder / "_failures" / f"{address}.txt"

    def _unreadable(self, address: Address, error: Exception) -> TableError:
        return TableError(
            f"{address} cannot be read ({error}). "
            f"Rebuild it with `glotforge run --select {address.asset} --force`."
        )


class PinnedLake(Lake):
    """A read-only view. A table that `tables` does not name is pinned at its first use."""

    def __init__(self, lake: Lake, tables: Mapping[str, TableVersion | None]) -> None:
        super().__init__(lake.folder, lake.storage)
        self._lake, self._tables = lake, dict(tables)

    def table(self, asset: str) -> TableVersion | None:
        if asset not in self._tables:
            self._tables[asset] = self._lake.table(asset)
        return self._tables[asset]

    def replace(
        self, address: Address, rows: Iterable[Row], fingerprint: dict[str, Any], account: Account
    ) -> Commit:
        raise TableError(f"{address} cannot be written at a pinned version. Write to the workspace itself.")

    def _unreadable(self, address: Address, error: Exception) -> TableError:
        table, latest = self.table(address.asset), self._lake.commit(address)
        if table is None or table.commits.get(address.key) == latest:
            return super()._unreadable(address, error)
        return TableError(
            f"{address} cannot be read at version {table.number} ({error}). `glotforge vacuum` removes the "
            "files of old versions that no release pins. Read a release, or restore them from a backup."
        )
