"""Writes a partition: validated in full as a draft, then swapped in with one commit.

Readers do not need delta-rs, so it is imported where it is used.
"""

import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from glotforge.lake.audit import Audit
from glotforge.lake.commits import Commit, PartitionId
from glotforge.lake.log import LOG
from glotforge.lake.schema import Row, TableSpec
from glotforge.lake.storage import Storage
from glotforge.util.errors import TableError
from glotforge.util.iteration import chunks

BATCH_ROWS = 2048
# delta-rs holds a queue of batches in memory, a whole row group, and the files that it has yet to store.
BATCH_BYTES, FILE_BYTES = 256 << 10, 8 << 20
# Fingerprints and old versions live in the log, so it must never be cleaned up.
TABLE_PROPERTIES = {"delta.enableExpiredLogCleanup": "false"}


def write_draft(spec: TableSpec, partition: PartitionId, rows: Iterable[Row], draft: Path) -> Audit:
    """Write the rows to a Parquet file, stopping at the first batch with a fault."""
    audit = Audit(spec, partition.key)
    with pq.ParquetWriter(draft, spec.schema, write_statistics=False) as writer:
        for chunk in chunks(rows, BATCH_ROWS):
            batch = pa.RecordBatch.from_pylist(chunk, schema=spec.schema)
            for row in batch.to_pylist():
                audit.add(row)
            if audit.first_fault:
                raise TableError(
                    f"{partition} was not written: {audit.first_fault}. Its last version stands."
                )
            is_small = audit.rows < BATCH_ROWS  # delta-rs keeps the order of rows only within a batch.
            writer.write_batch(batch, None if is_small else max(1, BATCH_BYTES * len(batch) // batch.nbytes))
    return audit


def create_table(storage: Storage, spec: TableSpec, asset: str) -> None:
    """Write version 0, which has no rows."""
    from deltalake import DeltaTable

    DeltaTable.create(
        storage.table_url(asset),
        spec.schema,
        partition_by=spec.partition_column,
        configuration=TABLE_PROPERTIES,
        storage_options=storage.options,
    )


def commit_rows(
    storage: Storage, spec: TableSpec, partition: PartitionId, draft: Path, commit: Commit
) -> int:
    """Replace the partition with the draft's rows, and return the table's new version."""
    from deltalake import CommitProperties, PostCommitHookProperties, WriterProperties, write_deltalake

    table, key = _open_delta(storage, partition.asset), str(partition.key).replace("'", "''")
    with pq.ParquetFile(draft) as file:
        group_rows = max(1, 8 * file.metadata.num_rows // max(1, file.num_row_groups))
        groups = (file.read_row_group(n, use_threads=False) for n in range(file.num_row_groups))
        batches = (batch for group in groups for batch in group.cast(spec.schema).to_batches())
        write_deltalake(
            table,
            pa.RecordBatchReader.from_batches(spec.schema, batches),
            mode="overwrite",
            schema_mode="merge",  # "overwrite" would change the other partitions too.
            predicate=f"{spec.partition_column} = '{key}'" if spec.partition_column else None,
            target_file_size=FILE_BYTES,
            writer_properties=WriterProperties(max_row_group_size=group_rows, compression="SNAPPY"),
            commit_properties=CommitProperties(custom_metadata=commit.to_metadata()),
            # A checkpoint is one more file to tear, and glotforge reads every entry anyway.
            post_commithook_properties=PostCommitHookProperties(create_checkpoint=False),
            storage_options=storage.options,
        )
    return table.version()


def creation_actions(spec: TableSpec) -> list[dict[str, Any]]:
    """What a log's first entry declares."""
    from deltalake import Schema

    declaration = {
        "id": str(uuid.uuid4()),
        "format": {"provider": "parquet", "options": {}},
        "schemaString": Schema.from_arrow(spec.schema).to_json(),
        "partitionColumns": [spec.partition_column] if spec.partition_column else [],
        "configuration": TABLE_PROPERTIES,
    }
    return [{"protocol": {"minReaderVersion": 1, "minWriterVersion": 2}}, {"metaData": declaration}]


def _open_delta(storage: Storage, asset: str) -> Any:
    from deltalake import DeltaTable
    from deltalake.exceptions import DeltaError

    try:
        return DeltaTable(storage.table_url(asset), storage_options=storage.options)
    except DeltaError as error:
        raise TableError(
            f"delta-rs cannot read {storage.uri(f'{asset}/{LOG}')} ({str(error).splitlines()[0]}). Restore "
            "that folder from a backup. If it has checkpoints, try without them: the entries hold it all."
        ) from error
