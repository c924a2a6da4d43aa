"""Partitions as Arrow tables."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import TableSpec
from glotforge.lake.store import Lake


def partitions_table(lake: Lake, name: str, keys: Iterable[str | None]) -> pa.Table:
    """Some partitions of a table, in its declared schema, each sorted by id."""
    spec, parts = lake.tables[name], []
    for key in keys:
        batches = conformed_batches(lake, PartitionId(name, key))
        parts.append(pa.Table.from_batches(batches, spec.schema).sort_by(spec.id_column))
    return pa.concat_tables(parts) if parts else spec.schema.empty_table()


def conformed_batches(lake: Lake, partition: PartitionId) -> Iterator[pa.RecordBatch]:
    """Stream a partition in its declared schema."""
    spec = lake.tables[partition.asset]
    return (_conformed(batch, spec, partition.key) for batch in lake.batches(partition))


def _conformed(batch: pa.RecordBatch, spec: TableSpec, key: str | None) -> pa.RecordBatch:
    columns = [
        batch[field.name].cast(field.type)
        if field.name in batch.schema.names
        else pa.repeat(
            pa.scalar(key if field.name == spec.partition_column else None, field.type), len(batch)
        )
        for field in spec.schema
    ]
    return pa.RecordBatch.from_arrays(columns, schema=spec.schema)
