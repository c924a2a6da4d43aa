"""Reads and replaces partitions of Delta tables."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import BaseFileLock, FileLock

from glotforge.checksums import Checksums
from glotforge.errors import TableError
from glotforge.lake import locks
from glotforge.lake.audit import Audit, content_hash, row_hash
from glotforge.lake.commits import Account, Address, Commit
from glotforge.lake.log import entry_path, list_log, mend_log, read_log
from glotforge.lake.s3 import S3Storage
from glotforge.lake.schemas import TABLES, Row
from glotforge.lake.storage import FolderStorage, Storage, StoredFile
from glotforge.lake.version import TableVersion
from glotforge.lake.writing import BATCH_ROWS, commit_rows, create_table, creation_actions, stage_rows
from glotforge.progress import notice
from glotforge.redaction import redact

if TYPE_CHECKING:
    from glotforge.workspace.folder import Workspace

STAGING = "_staging"


class Lake:
    """The tables in `storage`. `folder` has the locks, staged rows and failures, and by default the tables.

    Files of our own start with an underscore, which Delta ignores.
    No row is returned before its whole partition is known to have the content hash that was committed.
    """

    def __init__(
        self, folder: Path, storage: Storage | None = None, checksums: Checksums | None = None
    ) -> None:
        self.folder = folder
        self.storage: Storage = storage or FolderStorage(folder)
        self.checksums = checksums or Checksums(folder / "_checksums")
        self._latest: dict[str, tuple[list[StoredFile], TableVersion]] = {}

    @staticmethod
    def of(workspace: "Workspace") -> "Lake":
        """A workspace's tables, wherever its settings put them. A release's folder has that release's."""
        from glotforge.releases.reading import lake_of_release_folder  # Releases are built on this module.

        if released := lake_of_release_folder(workspace):
            return released
        settings = workspace.settings.lake
        return Lake(workspace.lake_folder, S3Storage(settings) if settings.url else None, workspace.checksums)

    def table(self, asset: str) -> TableVersion | None:
        """The latest version, or None if there is none. The log is read again only when it has changed."""
        if not (listing := list_log(self.storage, asset)):
            return None
        if asset not in self._latest or self._latest[asset][0] != listing:
            self._latest[asset] = listing, TableVersion(asset, read_log(self.storage, asset, listing))
            for fault in self._latest[asset][1].faults:
                notice(fault)
        return self._latest[asset][1]

    def table_at(self, asset: str, number: int) -> TableVersion:
        """An earlier version."""
        latest = self.table(asset)
        if latest is None:
            raise TableError(f"{asset} has not been built. Build it with `glotforge run --select {asset}`.")
        if not 0 <= number <= latest.number:
            raise TableError(f"{asset} has no version {number}. Choose one from 0 to {latest.number}.")
        table = latest.at(number)
        if lost := [e.version for e in table.entries if e.is_lost and (e.fault or e.version == number)]:
            raise TableError(f"The log of {asset} has lost version {lost[0]}. Read another, or a release.")
        return table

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
        """Stream a partition as it is stored: without its partition column, or columns declared later."""
        files, expected = self.source(address)
        if damage := self.mismatch(address, files, expected, reread=True):
            raise TableError(self.explained(address, damage))
        yield from self._decoded(files)
        if damage := self.mismatch(address, files, expected, reread=False):  # It changed meanwhile.
            raise TableError(self.explained(address, damage))

    def rows(self, address: Address) -> Generator[Row, None, None]:
        """Stream a partition, in no particular order. One that was never written has no rows."""
        yield from _rows(address, self.batches(address))

    def source(self, address: Address) -> tuple[list[str], str]:
        """A partition's data files, and the content hash that their rows must have."""
        table = self.table(address.asset)
        files = [path for path, key in table.files.items() if key == address.key] if table else []
        commit = table.commits.get(address.key) if table else None
        return files, commit.content_hash if commit else content_hash(0)

    def damage(self, address: Address, reread: bool = False) -> str | None:
        """Why a partition is not as it was committed, if it is not.

        Large files that the system says are unchanged since their last check are read only with `reread`.
        """
        return self.mismatch(address, *self.source(address), reread)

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
                with self._writing(address.asset):
                    if self.table(address.asset) is None:
                        create_table(self.storage, address.asset)
                    self._mend(address.asset)
                    version = commit_rows(self.storage, address, staged, commit)
                    self._mend(address.asset)
            finally:
                staged.unlink(missing_ok=True)
            self.checksums.remembered(  # Spares the first reader the hashing of every row.
                [address, self._checksums(self._added(address.asset, version), reread=False)],
                lambda: commit.content_hash,
            )
        self.clear_failure(address)
        return replace(commit, version=version)

    def mend(self, asset: str) -> None:
        """Restore a table's torn and lost log entries, and keep a spare copy of each."""
        with self._writing(asset):
            self._mend(asset)

    def audit(self, address: Address) -> Audit:
        """Read a partition back, whatever its files now hold, and check it."""
        audit = Audit(TABLES[address.asset], address.key)
        for row in _rows(address, self._decoded(self.source(address)[0])):
            audit.add(row)
        return audit

    def failure(self, address: Address) -> str | None:
        """Why the latest attempt at a partition failed, if it did."""
        try:
            cause = self._failure_file(address).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None
        return redact(cause) or "The cause could not be recorded, as happens on a full disk."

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

    def _writing(self, asset: str) -> BaseFileLock:
        """Writers that create a table at once race, so each table takes one writer at a time."""
        (self.folder / STAGING).mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / STAGING / f"{asset}.table.lock")

    def _mend(self, asset: str) -> None:
        if (table := self.table(asset)) is None:
            return
        # delta-rs flushes nothing. An entry's copy says that it, and the data before it, are on the disk.
        new = [entry for entry in table.entries if not entry.is_copied and not entry.fault]
        written = [p for entry in new for p in self._added(asset, entry.version) if p in table.files]
        written += [entry_path(asset, entry.version) for entry in new]
        self.storage.flush(written)
        mend_log(self.storage, asset, table.entries, creation_actions(asset))

    def _added(self, asset: str, version: int) -> list[str]:
        return [f"{asset}/{path}" for path in self._latest[asset][1].entries[version].added]

    def _decoded(self, files: Sequence[str]) -> Iterator[pa.RecordBatch]:
        for path in files:
            with self.storage.open(path) as file:
                # On this thread alone, since a bucket's files are Python objects.
                yield from pq.ParquetFile(file, pre_buffer=False).iter_batches(BATCH_ROWS, use_threads=False)

    def _checksums(self, files: Sequence[str], reread: bool) -> list[str | None]:
        return [self.storage.checksum(path, self.checksums, reread) for path in files]

    def mismatch(self, address: Address, files: Sequence[str], expected: str, reread: bool) -> str | None:
        """Why these files lack that content hash. Hashing rows is slow: the same bytes have it done once."""
        checksums = self._checksums(files, reread)
        if None in checksums:
            return f"{self.storage.uri(files[checksums.index(None)])} is missing"

        def of_rows() -> str:
            return content_hash(sum(map(row_hash, _rows(address, self._decoded(files)))))

        # Arrow reports damage with errors of many types, and a cell may have a type that JSON lacks.
        with suppress(pa.ArrowException, OSError, ValueError, TypeError, OverflowError):
            for is_doubted in (False, True):
                if self.checksums.remembered([address, checksums], of_rows, is_doubted) == expected:
                    return None
        place = ", ".join(map(self.storage.uri, files or [address.asset]))
        return f"{place} does not hold the rows that were committed"

    def explained(self, address: Address, damage: str) -> str:
        """A partition's damage, with the remedy."""
        return (
            f"{address} cannot be read: {damage}. Rebuild it with `glotforge run --select {address.asset}`."
        )


class PinnedLake(Lake):
    """A read-only view. A table that `tables` does not name is pinned at its first use."""

    def __init__(self, lake: Lake, tables: Mapping[str, TableVersion | None]) -> None:
        super().__init__(lake.folder, lake.storage, lake.checksums)
        self._lake, self._tables = lake, dict(tables)

    def table(self, asset: str) -> TableVersion | None:
        if asset not in self._tables:
            self._tables[asset] = self._lake.table(asset)
        return self._tables[asset]

    def replace(
        self, address: Address, rows: Iterable[Row], fingerprint: dict[str, Any], account: Account
    ) -> Commit:
        raise TableError(f"{address} cannot be written at a pinned version. Write to the workspace itself.")

    def explained(self, address: Address, damage: str) -> str:
        table = self.table(address.asset)
        if table is None or table.commits.get(address.key) == self._lake.commit(address):
            return super().explained(address, damage)
        return (
            f"{address} cannot be read at version {table.number} ({damage}). `glotforge vacuum` removes the "
            "files of old versions that no release pins. Read a release, or restore them from a backup."
        )


def _rows(address: Address, batches: Iterable[pa.RecordBatch]) -> Iterator[Row]:
    spec = TABLES[address.asset]
    # Delta keeps the partition's value in its log, not in the data files.
    partition = {spec.partition_column: address.key} if spec.partition_column else {}
    nulls = dict.fromkeys(spec.schema.names)  # For columns newer than the file.
    for batch in batches:
        yield from (nulls | row | partition for row in batch.to_pylist())
