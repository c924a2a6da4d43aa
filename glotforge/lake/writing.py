"""Writes a partition: validated and staged in full, then swapped in with one commit."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import CommitProperties, DeltaTable, write_deltalake

from glotforge.errors import TableError
from glotforge.iteration import chunks
from glotforge.lake.audit import Audit
from glotforge.lake.commits import Address, Commit
from glotforge.lake.schemas import TABLES, Row
from glotforge.lake.storage import Storage
from glotforge.lake.version import BATCH_ROWS, open_delta, predicate_of

# Fingerprints and old versions live in the log, so it must never be cleaned up.
TABLE_PROPERTIES = {"delta.enableExpiredLogCleanup": "false"}


def stage_rows(address: Address, rows: Iterable[Row], staged: Path) -> Audit:
    """Write the rows to a Parquet file, stopping at the first batch with a fault."""
    spec = TABLES[address.asset]
    audit = Audit(spec, address.key)
    with pq.ParquetWriter(staged, spec.schema) as writer:
        for chunk in chunks(rows, BATCH_ROWS):
            batch = pa.RecordBatch.from_pylist(chunk, schema=spec.schema)
            for row in batch.to_pylist():
                audit.add(row)
            if audit.first_fault:
                raise TableError(f"{address} was not written: {audit.first_fault}. Its last version stands.")
            writer.write_batch(batch)
    return audit


def commit_rows(storage: Storage, address: Address, staged: Path, commit: Commit) -> int:
    """Replace the partition with the staged rows, and return the table's new version."""
    spec = TABLES[address.asset]
    has_log = storage.files(f"{address.asset}/_delta_log")
    table = (open_delta(storage, address.asset) if has_log else None) or DeltaTable.create(
        storage.uri(address.asset),
        spec.schema,
        partition_by=spec.partition_column,
        configuration=TABLE_PROPERTIES,
        storage_options=storage.options,
    )
    with pq.ParquetFile(staged) as file:
        batches = (batch.cast(spec.schema) for batch in file.iter_batches(BATCH_ROWS))
        write_deltalake(
            table,
            pa.RecordBatchReader.from_batches(spec.schema, batches),
            mode="overwrite",
            schema_mode="merge",  # "overwrite" would change the other partitions too.
            predicate=predicate_of(address),
            commit_properties=CommitProperties(custom_metadata=commit.to_metadata()),
            storage_options=storage.options,
        )
    return table.version()
