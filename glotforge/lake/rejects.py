"""Stores the rows that a stage rejected.

They are Parquet files in a folder of the table that Delta ignores. Each is named by its SHA-256, and listed
in the partition's commit, so that they come and go with its rows and are no part of its content hash.
"""

import hashlib
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from glotforge.lake.commits import Commit
from glotforge.lake.schema import TEXT, TEXTS, Row, schema_of
from glotforge.lake.storage import Storage

FOLDER = "_rejects"
REJECTS = schema_of(
    id=TEXT,
    reason=TEXT,
    optional={
        **dict.fromkeys(("detail", "title", "text"), TEXT),
        "sentences": TEXTS,
        **dict.fromkeys(("story_id", "work_id", "split", "source", "licence"), TEXT),
    },
)
BATCH_ROWS, FILE_BYTES = 8192, 16 << 20


def reject_files(asset: str, commits: Iterable[Commit]) -> Iterator[str]:
    """The files that these commits list."""
    return (_path(asset, checksum) for commit in commits for checksum in commit.rejects)


def _path(asset: str, checksum: str) -> str:
    return f"{asset}/{FOLDER}/{checksum}.parquet"


class RejectWriter:
    """Holds one file's worth in memory, however many rows come."""

    def __init__(self, storage: Storage, asset: str) -> None:
        self._storage, self._asset = storage, asset
        self._rows: list[Row] = []
        self._batches: list[pa.RecordBatch] = []
        self._checksums: list[str] = []

    def add(self, row: Row) -> None:
        """Take in one row."""
        self._rows.append(row)
        if len(self._rows) == BATCH_ROWS:
            self._end_batch()
            if sum(batch.nbytes for batch in self._batches) >= FILE_BYTES:
                self._end_file()

    def finish(self) -> list[str]:
        """Write what is left, and return every file's SHA-256."""
        if self._rows:
            self._end_batch()
        if self._batches:
            self._end_file()
        return self._checksums

    def _end_batch(self) -> None:
        self._batches.append(pa.RecordBatch.from_pylist(self._rows, schema=REJECTS))
        self._rows = []

    def _end_file(self) -> None:
        buffer = pa.BufferOutputStream()
        pq.write_table(pa.Table.from_batches(self._batches), buffer, compression="zstd")
        content, self._batches = buffer.getvalue().to_pybytes(), []
        self._checksums.append(hashlib.sha256(content).hexdigest())
        self._storage.write(_path(self._asset, self._checksums[-1]), content)
