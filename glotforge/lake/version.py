"""One table at one version."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable
from deltalake.exceptions import DeltaError, TableNotFoundError

from glotforge.errors import TableError
from glotforge.lake.commits import Address, Commit
from glotforge.lake.schemas import TABLES
from glotforge.lake.storage import Storage

BATCH_ROWS = 2048


class TableVersion:
    """What is written to the table later does not show here."""

    def __init__(self, storage: Storage, asset: str, delta: DeltaTable) -> None:
        self.storage, self.asset, self.delta = storage, asset, delta
        self.id, self.number = str(delta.metadata().id), delta.version()

    @cached_property
    def commits(self) -> dict[str | None, Commit]:
        """The latest commit of each partition."""
        latest: dict[str | None, Commit] = {}
        for commit in filter(None, map(Commit.from_history, self.history())):
            latest.setdefault(commit.key, commit)
        return latest

    def history(self) -> list[dict[str, Any]]:
        """The log's entries, from this version back."""
        entries = list(self.delta.history())
        # delta-rs lists later commits too, and numbers the newest as this version. So count from the first.
        if entries and entries[-1].get("operation") == "CREATE TABLE":
            entries = [entry | {"version": len(entries) - 1 - n} for n, entry in enumerate(entries)]
        return [entry for entry in entries if entry["version"] <= self.number]

    def files(self, predicate: str | None = None) -> list[str]:
        """The data files, as paths in the lake."""
        depth = 2 if TABLES[self.asset].partition_column else 1
        uris = self.delta.file_uris(file_pruning_predicate=predicate)
        return ["/".join([self.asset, *uri.split("/")[-depth:]]) for uri in uris]

    def batches(self, key: str | None) -> Iterator[pa.RecordBatch]:
        """A partition as it is stored: without its partition column, or columns that were declared later."""
        for path in self.files(predicate_of(Address(self.asset, key))):
            with self.storage.open(path) as file:
                # On this thread alone, since a bucket's files are Python objects.
                yield from pq.ParquetFile(file, pre_buffer=False).iter_batches(BATCH_ROWS, use_threads=False)


def open_delta(storage: Storage, asset: str, number: int | None = None) -> DeltaTable | None:
    """None if the table has no commit, as after a kill during its creation."""
    try:
        return DeltaTable(storage.uri(asset), number, storage.options)
    except TableNotFoundError:
        return None
    except (DeltaError, OSError) as error:
        cause = str(error).splitlines()[0]
        raise TableError(
            f"{storage.uri(asset)} is damaged ({cause}). Restore it, or move it away and run again."
        ) from error


def predicate_of(address: Address) -> str | None:
    """Selects a partition's files."""
    column = TABLES[address.asset].partition_column
    value = str(address.key).replace("'", "''")
    return f"{column} = '{value}'" if column else None
