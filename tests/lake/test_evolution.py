from dataclasses import replace

import pyarrow as pa
import pytest
from deltalake import DeltaTable

from glotforge.catalogue import TABLES
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.schema import INTEGER, TEXT, TEXTS, TableSpec, records, schema_of
from glotforge.lake.store import Lake

DE, FR = PartitionId("notes", "de"), PartitionId("notes", "fr")
REQUIRED = {"id": TEXT, "language": TEXT}
OLD = TableSpec(schema_of(**REQUIRED, optional={"parts": records(size=INTEGER)}), "language")
NEW = replace(
    OLD, schema=schema_of(**REQUIRED, optional={"tags": TEXTS, "parts": records(size=INTEGER, name=TEXT)})
)


@pytest.fixture
def lake(tmp_path, monkeypatch):
    """Written before `tags` and a part's `name` were declared."""
    lake = Lake(tmp_path, TABLES)
    monkeypatch.setitem(TABLES, "notes", OLD)
    for partition in (DE, FR):
        lake.replace(
            partition, [{"id": "a", "language": partition.key, "parts": [{"size": 1}]}], {}, BuildStatistics()
        )
    monkeypatch.setitem(TABLES, "notes", NEW)
    return lake


def test_a_column_declared_later_reads_as_null_and_changes_no_hash(lake):
    assert lake.sorted_rows(DE) == [{"id": "a", "language": "de", "tags": None, "parts": [{"size": 1}]}]
    assert lake.audit(DE).content_hash == lake.commit(DE).content_hash


def test_the_next_write_adds_the_column_and_leaves_other_partitions_alone(lake, tmp_path):
    french, files = lake.commit(FR), list(tmp_path.glob("notes/language=fr/*"))
    row = {"id": "b", "language": "de", "tags": ["x"], "parts": [{"size": 2, "name": "n"}]}

    commit = lake.replace(DE, [row], {}, BuildStatistics())

    assert lake.sorted_rows(DE) == [row]
    assert (commit.version, lake.audit(DE).content_hash) == (3, commit.content_hash)
    assert (lake.commit(FR), list(tmp_path.glob("notes/language=fr/*"))) == (french, files)
    assert lake.audit(FR).content_hash == french.content_hash
    table = DeltaTable(tmp_path / "notes")
    assert not pa.schema(table.schema().to_arrow()).field("id").nullable
    assert table.to_pyarrow_dataset().to_table().sort_by("id")["tags"].to_pylist() == [None, ["x"]]


@pytest.mark.parametrize("rows", [[], [{"id": "b", "language": "de", "tags": ["x"], "parts": None}]])
def test_a_table_without_partitions_gains_columns_too(tmp_path, monkeypatch, rows):
    lake, partition = Lake(tmp_path, TABLES), PartitionId("notes")
    monkeypatch.setitem(TABLES, "notes", TableSpec(OLD.schema))
    lake.replace(partition, [{"id": "a", "language": "de"}], {}, BuildStatistics())
    monkeypatch.setitem(TABLES, "notes", TableSpec(NEW.schema))

    lake.replace(partition, rows, {}, BuildStatistics())

    assert lake.sorted_rows(partition) == rows
