"""What Dagster's UI shows of a table and of each materialisation."""

from contextlib import closing
from itertools import islice
from typing import Any

import dagster as dg

from glotforge.catalogue import TABLES
from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.util.redaction import redacted
from glotforge.workspace.exported import showable
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

PREVIEW_ROWS = 5
PREVIEW_CHARACTERS = 160


def table_metadata(asset: str) -> dict[str, Any]:
    """The declared columns."""
    columns = [
        dg.TableColumn(
            field.name, str(field.type), constraints=dg.TableColumnConstraints(nullable=field.nullable)
        )
        for field in TABLES[asset].schema
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def partition_metadata(
    workspace: Workspace, lake: Lake, partition: PartitionId, outcome: str
) -> dict[str, Any]:
    """Rows, drops, version and a preview."""
    commit = lake.commit(partition)
    if commit is None:
        return {}
    metadata: dict[str, Any] = {
        "outcome": outcome,
        "dagster/partition_row_count" if partition.key else "dagster/row_count": commit.rows,
        "delta_version": commit.version,
        "dropped": sum(commit.drops.values()),
        "drops": dg.MetadataValue.json(commit.drops),
        "content_hash": commit.content_hash,
        "table": dg.MetadataValue.path(lake.storage.uri(partition.asset)),
    }
    if commit.notes:
        metadata["notes"] = dg.MetadataValue.text(" ".join(commit.notes))
    if commit.artifacts:
        metadata["folder"] = dg.MetadataValue.path((workspace.root / next(iter(commit.artifacts))).parent)
    with lake.snapshot() as view, closing(view.rows(partition)) as rows:
        # A table, not Markdown, so that text from Wikipedia stays text.
        shown = showable(partition.asset, islice(rows, PREVIEW_ROWS), Provenance(view, workspace))
        records = [dg.TableRecord({k: _cell(v) for k, v in redacted(row).items()}) for row in shown]
    if records:
        schema = dg.TableSchema([dg.TableColumn(name) for name in records[0].data])
        metadata["preview"] = dg.MetadataValue.table(records, schema)
    return metadata


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= PREVIEW_CHARACTERS else f"{text[:PREVIEW_CHARACTERS]}…"
