"""Reads and replaces partitions of Delta tables."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import CommitProperties, DeltaTable, write_deltalake
from deltalake.exceptions import DeltaError, TableNotFoundError
from filelock import FileLock

from glotforge.errors import TableError
from glotforge.iteration import chunks
from glotforge.lake.audit import Audit
from glotforge.lake.commits import Account, Address, Commit
from glotforge.lake.schemas import TABLES, Row

if TYPE_CHECKING:
    from glotforge.workspace.folder import Workspace

BATCH_ROWS = 2048
# Fingerprints and old versions live in the log, so it must never be cleaned up.
TABLE_PROPERTIES = {"delta.enableExpiredLogCleanup": "false"}


class Lake:
    """The tables under one folder. Files of our own start with an underscore, which Delta ignores."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._histories: dict[str, tuple[object, dict[str | None, Commit]]] = {}

    @classmethod
    def of(cls, workspace: "Workspace") -> "Lake":
        """A workspace's tables, wherever its settings put them."""
        return cls(workspace.lake_folder)

    def commit(self, address: Address) -> Commit | None:
        """The partition's latest commit, or None if it was never written."""
        table = self._open(address.asset)
        if table is None:
            return None
        state = (table.metadata().id, table.version())
        if address.asset not in self._histories or self._histories[address.asset][0] != state:
            latest: dict[str | None, Commit] = {}
            for commit in filter(None, map(Commit.from_history, table.history())):
                latest.setdefault(commit.key, commit)
            self._histories[address.asset] = state, latest
        return self._histories[address.asset][1].get(address.key)

    def rows(self, address: Address) -> Generator[Row, None, None]:
        """Stream a partition, in no particular order. One that was never written has no rows."""
        table = self._open(address.asset)
        if table is None:
            return
        column = TABLES[address.asset].partition_column
        # Delta keeps the partition's value in its log, not in the data files.
        partition = {column: address.key} if column else {}
        nulls = dict.fromkeys(TABLES[address.asset].schema.names)  # For columns newer than the file.
        try:
            for file in table.file_uris(file_pruning_predicate=_predicate(address)):
                for batch in pq.ParquetFile(file).iter_batches(BATCH_ROWS):
                    yield from (nulls | row | partition for row in batch.to_pylist())
        except (OSError, pa.ArrowInvalid) as error:
            raise TableError(
                f"{address} cannot be read ({error}). "
                f"Rebuild it with `glotforge run --select {address.asset} --force`."
            ) from error

    def sorted_rows(self, address: Address) -> list[Row]:
        """A whole partition, by id."""
        return sorted(self.rows(address), key=lambda row: row[TABLES[address.asset].id_column])

    def replace(
        self, address: Address, rows: Iterable[Row], fingerprint: dict[str, Any], account: Account
    ) -> Commit:
        """Validate and stage all the rows, then swap them in with one commit."""
        spec = TABLES[address.asset]
        staged = self.folder / "_staging" / f"{address}.parquet"
        staged.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(staged.with_suffix(".lock")):
            try:
                audit = _stage(address, rows, staged)
                drops = {reason: count for reason, count in sorted(account.drops.items()) if count}
                commit = Commit(
                    -1,
                    address.key,
                    audit.rows,
                    audit.content_hash,
                    fingerprint,
                    drops,
                    account.notes,
                    account.artifacts,
                )
                batches = (
                    batch.cast(spec.schema) for batch in pq.ParquetFile(staged).iter_batches(BATCH_ROWS)
                )
                # Writers that create a table at once race, so each table takes one writer at a time.
                with FileLock(staged.with_name(f"{address.asset}.table.lock")):
                    table = self._open(address.asset) or self._create(address.asset)
                    write_deltalake(
                        table,
                        pa.RecordBatchReader.from_batches(spec.schema, batches),
                        mode="overwrite",
                        schema_mode="merge",  # "overwrite" would change the other partitions too.
                        predicate=_predicate(address),
                        commit_properties=CommitProperties(custom_metadata=commit.to_metadata()),
                    )
            finally:
                staged.unlink(missing_ok=True)
        self.clear_failure(address)
        return replace(commit, version=table.version())

    def audit(self, address: Address) -> Audit:
        """Read a partition back and check it."""
        audit = Audit(TABLES[address.asset], address.key)
        for row in self.rows(address):
            audit.add(row)
        return audit

    def failure(self, address: Address) -> str | None:
        """Why the latest attempt at a partition failed, if it did."""
        path = self._failure_file(address)
        return path.read_text(encoding="utf-8") if path.is_file() else None

    def record_failure(self, address: Address, cause: str) -> None:
        """Remember a failure until the partition is next up to date."""
        path = self._failure_file(address)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(cause, encoding="utf-8")

    def clear_failure(self, address: Address) -> None:
        """Forget a failure."""
        self._failure_file(address).unlink(missing_ok=True)

    def _failure_file(self, address: Address) -> Path:
        return self.folder / "_failures" / f"{address}.txt"

    def _open(self, asset: str) -> DeltaTable | None:
        path = self.folder / asset
        if not (path / "_delta_log").is_dir():
            return None
        try:
            return DeltaTable(path)
        except TableNotFoundError:
            return None
        except (DeltaError, OSError) as error:
            cause = str(error).splitlines()[0]
            raise TableError(
                f"{path} is damaged ({cause}). Restore it, or move it away and run again."
            ) from error

    def _create(self, asset: str) -> DeltaTable:
        spec = TABLES[asset]
        return DeltaTable.create(
            self.folder / asset,
            spec.schema,
            partition_by=spec.partition_column,
            configuration=TABLE_PROPERTIES,
        )


def _predicate(address: Address) -> str | None:
    column = TABLES[address.asset].partition_column
    value = str(address.key).replace("'", "''")
    return f"{column} = '{value}'" if column else None


def _stage(address: Address, rows: Iterable[Row], path: Path) -> Audit:
    spec = TABLES[address.asset]
    audit = Audit(spec, address.key)
    with pq.ParquetWriter(path, spec.schema) as writer:
        for chunk in chunks(rows, BATCH_ROWS):
            batch = pa.RecordBatch.from_pylist(chunk, schema=spec.schema)
            for row in batch.to_pylist():
                audit.add(row)
            if audit.first_fault:
                raise TableError(f"{address} was not written: {audit.first_fault}. Its last version stands.")
            writer.write_batch(batch)
    return audit
