"""Reads and replaces partitions of Delta tables."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import BaseFileLock, FileLock

from glotforge.lake import locks
from glotforge.lake.audit import Audit, content_hash, row_hash
from glotforge.lake.commits import BuildStatistics, Commit, PartitionId
from glotforge.lake.log import TableVersion, entry_path, list_log, mend_log, read_log
from glotforge.lake.rejects import RejectWriter, reject_files
from glotforge.lake.schema import Row, TableSpec
from glotforge.lake.storage import Storage, StoredFile
from glotforge.lake.writing import BATCH_ROWS, commit_rows, create_table, creation_actions, write_draft
from glotforge.util.checksums import Checksums
from glotforge.util.errors import TableError
from glotforge.util.folders import replacing_file
from glotforge.util.progress import notice
from glotforge.util.redaction import redact

DRAFTS = "_staging"


class Lake:
    """The tables in `storage`. `folder` has the locks, draft rows and failures, and by default the tables.

    Files of our own start with an underscore, which Delta ignores.
    No row is returned before its whole partition is known to have the content hash that was committed.
    """

    def __init__(
        self,
        folder: Path,
        tables: Mapping[str, TableSpec],
        storage: Storage | None = None,
        checksums: Checksums | None = None,
    ) -> None:
        self.folder, self.tables = folder, tables
        self.storage = storage or Storage(folder)
        self.checksums = checksums or Checksums(folder / "_checksums")
        self._latest: dict[str, tuple[list[StoredFile], TableVersion]] = {}

    def table(self, asset: str) -> TableVersion | None:
        """The latest version, or None if there is none. The log is read again only when it has changed."""
        if not (listing := list_log(self.storage, asset)):
            return None
        if asset not in self._latest or self._latest[asset][0] != listing:
            table = TableVersion(asset, read_log(self.storage, asset, listing))
            # A listing is no snapshot: one that a commit overtook has gaps, which are not damage.
            if table.faults and list_log(self.storage, asset) != listing:
                return self.table(asset)
            self._latest[asset] = listing, table
            for fault in table.faults:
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

    def commit(self, partition: PartitionId) -> Commit | None:
        """The partition's latest commit, or None if it was never written."""
        table = self.table(partition.asset)
        return table.commits.get(partition.key) if table else None

    def commits(self) -> dict[PartitionId, Commit]:
        """The latest commit of each stored partition, whether or not the settings still call for it."""
        tables = filter(None, map(self.table, self.tables))
        return {
            PartitionId(table.asset, key): commit for table in tables for key, commit in table.commits.items()
        }

    def batches(self, partition: PartitionId) -> Iterator[pa.RecordBatch]:
        """Stream a partition as it is stored: without its partition column, or columns declared later."""
        files, expected = self.source(partition)
        if damage := self.mismatch(partition, files, expected, reread=True):
            raise TableError(self.explained(partition, damage))
        yield from self._decoded(files)
        if damage := self.mismatch(partition, files, expected, reread=False):  # It changed meanwhile.
            raise TableError(self.explained(partition, damage))

    def rows(self, partition: PartitionId) -> Generator[Row, None, None]:
        """Stream a partition, in no particular order. One that was never written has no rows."""
        yield from self._rows(partition, self.batches(partition))

    def rejects(self, partition: PartitionId) -> Iterator[pa.RecordBatch]:
        """Stream the rows that were rejected when the partition was made."""
        for path in self._reject_files(partition, self.source(partition)[1]):
            if damage := self._altered([path], reread=True):
                raise TableError(self.explained(partition, damage))
            yield from self._decoded([path])

    def source(self, partition: PartitionId) -> tuple[list[str], str]:
        """A partition's data files, and the content hash that their rows must have."""
        table = self.table(partition.asset)
        files = sorted(path for path, key in table.files.items() if key == partition.key) if table else []
        commit = table.commits.get(partition.key) if table else None
        return files, commit.content_hash if commit else content_hash(0)

    def damage(self, partition: PartitionId, reread: bool = False) -> str | None:
        """Why a partition is not as it was committed, if it is not.

        Large files that the system says are unchanged since their last check are read only with `reread`.
        """
        files, expected = self.source(partition)
        rejects = self._reject_files(partition, expected)
        return self.mismatch(partition, files, expected, reread) or self._altered(rejects, reread)

    def sorted_rows(self, partition: PartitionId) -> list[Row]:
        """A whole partition, by id."""
        return sorted(self.rows(partition), key=lambda row: row[self.tables[partition.asset].id_column])

    def replace(
        self,
        partition: PartitionId,
        rows: Iterable[Row],
        fingerprint: dict[str, Any],
        statistics: BuildStatistics,
    ) -> Commit:
        """Validate all the rows in a draft, then swap them in with one commit."""
        spec, draft = self.tables[partition.asset], self.folder / DRAFTS / f"{partition}.parquet"
        draft.parent.mkdir(parents=True, exist_ok=True)
        # To a vacuum, files that are not yet committed look like those of a killed writer.
        with locks.reading(self.folder), FileLock(draft.with_suffix(".lock")):
            try:
                rejects = RejectWriter(self.storage, partition.asset)
                statistics.drops.keep = rejects.add
                audit = write_draft(spec, partition, rows, draft)
                recorded: dict[str, Any] = vars(statistics) | {
                    "drops": dict(sorted((+statistics.drops).items())),
                    "rejects": rejects.finish(),
                }
                commit = Commit(-1, partition.key, audit.rows, audit.content_hash, fingerprint, **recorded)
                with self._writing(partition.asset):
                    if self.table(partition.asset) is None:
                        create_table(self.storage, spec, partition.asset)
                    self._mend(partition.asset)
                    version = commit_rows(self.storage, spec, partition, draft, commit)
                    self._mend(partition.asset)
            finally:
                draft.unlink(missing_ok=True)
            self.checksums.remembered(  # Spares the first reader the hashing of every row.
                [partition, self._checksums(self._added(partition.asset, version), reread=False)],
                lambda: commit.content_hash,
            )
        self.clear_failure(partition)
        return replace(commit, version=version)

    def mend(self, asset: str) -> None:
        """Restore a table's torn and lost log entries, and keep a spare copy of each."""
        with self._writing(asset):
            self._mend(asset)

    def audit(self, partition: PartitionId) -> Audit:
        """Read a partition back, whatever its files now hold, and check it."""
        audit = Audit(self.tables[partition.asset], partition.key)
        for row in self._rows(partition, self._decoded(self.source(partition)[0])):
            audit.add(row)
        return audit

    def failure(self, partition: PartitionId) -> str | None:
        """Why the latest attempt at a partition failed, if it did."""
        try:
            cause = self._failure_file(partition).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None
        return redact(cause) or "The cause could not be recorded, as happens on a full disk."

    def record_failure(self, partition: PartitionId, cause: str) -> None:
        """Remember a failure until the partition is next up to date."""
        path = self._failure_file(partition)
        with suppress(OSError):  # On a full disk, this must not hide the failure itself.
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with replacing_file(path) as draft:
                    draft.write_text(cause, encoding="utf-8", errors="backslashreplace")
            finally:
                path.touch()

    def clear_failure(self, partition: PartitionId) -> None:
        """Forget a failure."""
        self._failure_file(partition).unlink(missing_ok=True)

    def _failure_file(self, partition: PartitionId) -> Path:
        return self.folder / "_failures" / f"{partition}.txt"

    def _writing(self, asset: str) -> BaseFileLock:
        """Writers that create a table at once race, so each table takes one writer at a time."""
        (self.folder / DRAFTS).mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / DRAFTS / f"{asset}.table.lock")

    def _mend(self, asset: str) -> None:
        if (table := self.table(asset)) is None:
            return
        # delta-rs flushes nothing. An entry's copy says that it, and the data before it, are on the disk.
        new = [entry for entry in table.entries if not entry.is_copied and not entry.fault]
        written = [p for entry in new for p in self._added(asset, entry.version) if p in table.files]
        written += [entry_path(asset, entry.version) for entry in new]
        self.storage.flush(written)
        mend_log(self.storage, asset, table.entries, creation_actions(self.tables[asset]))

    def _added(self, asset: str, version: int) -> list[str]:
        return sorted(f"{asset}/{path}" for path in self._latest[asset][1].entries[version].added)

    def _reject_files(self, partition: PartitionId, expected: str) -> list[str]:
        """None where the commit of the rows with this hash is lost, as a release's can be."""
        table = self.table(partition.asset)
        commit = table.commits.get(partition.key) if table else None
        return list(
            reject_files(partition.asset, [commit] if commit and commit.content_hash == expected else [])
        )

    def _altered(self, rejects: Sequence[str], reread: bool) -> str | None:
        for path, checksum in zip(rejects, self._checksums(rejects, reread), strict=True):
            if checksum != Path(path).stem:
                return f"{self.storage.uri(path)}, which holds its rejected rows, is missing or altered"
        return None

    def _decoded(self, files: Sequence[str]) -> Iterator[pa.RecordBatch]:
        for path in files:
            with self.storage.open(path) as file:
                yield from pq.ParquetFile(file).iter_batches(BATCH_ROWS, use_threads=False)

    def _rows(self, partition: PartitionId, batches: Iterable[pa.RecordBatch]) -> Iterator[Row]:
        spec = self.tables[partition.asset]
        # Delta keeps the partition's value in its log, not in the data files.
        value = {spec.partition_column: partition.key} if spec.partition_column else {}
        nulls = dict.fromkeys(spec.schema.names)  # For columns newer than the file.
        for batch in batches:
            yield from (nulls | row | value for row in batch.to_pylist())

    def _checksums(self, files: Sequence[str], reread: bool) -> list[str | None]:
        return [self.storage.checksum(path, self.checksums, reread) for path in files]

    def mismatch(
        self, partition: PartitionId, files: Sequence[str], expected: str, reread: bool
    ) -> str | None:
        """Why these files lack that content hash. Hashing rows is slow: the same bytes have it done once."""
        checksums = self._checksums(files, reread)
        if None in checksums:
            return f"{self.storage.uri(files[checksums.index(None)])} is missing"

        def of_rows() -> str:
            return content_hash(sum(map(row_hash, self._rows(partition, self._decoded(files)))))

        # Arrow reports damage with errors of many types, and a cell may have a type that JSON lacks.
        with suppress(pa.ArrowException, OSError, ValueError, TypeError, OverflowError):
            for is_doubted in (False, True):
                if self.checksums.remembered([partition, checksums], of_rows, is_doubted) == expected:
                    return None
        place = ", ".join(map(self.storage.uri, files or [partition.asset]))
        return f"{place} does not hold the rows that were committed"

    def explained(self, partition: PartitionId, damage: str) -> str:
        """A partition's damage, with the remedy."""
        remedy = f"Rebuild it with `glotforge run --select {partition.asset}`."
        return f"{partition} cannot be read: {damage}. {remedy}"


class PinnedLake(Lake):
    """A read-only view. A table that `versions` does not name is pinned at its first use."""

    def __init__(self, lake: Lake, versions: Mapping[str, TableVersion | None]) -> None:
        super().__init__(lake.folder, lake.tables, lake.storage, lake.checksums)
        self._lake, self._versions = lake, dict(versions)

    def table(self, asset: str) -> TableVersion | None:
        if asset not in self._versions:
            self._versions[asset] = self._lake.table(asset)
        return self._versions[asset]

    def replace(self, partition: PartitionId, *_: Any, **__: Any) -> Commit:
        raise TableError(f"{partition} cannot be written at a pinned version. Write to the workspace itself.")

    def explained(self, partition: PartitionId, damage: str) -> str:
        table = self.table(partition.asset)
        if table is None or table.commits.get(partition.key) == self._lake.commit(partition):
            return super().explained(partition, damage)
        return (
            f"{partition} cannot be read at version {table.number} ({damage}). `glotforge vacuum` removes "
            "the files of old versions that no release pins. Read a release, or restore them from a backup."
        )
