"""Lays out `glotforge status`."""

from typing import Any

from assets.catalogue import STAGES
from glotforge.lake.store import Lake
from glotforge.workspace.folder import Workspace
from pipelines.status import statuses

REASONS_SHOWN = 2


def as_records(workspace: Workspace) -> list[dict[str, Any]]:
    """One record a partition, as --json prints them."""
    records = []
    for address, status in statuses(workspace, Lake.of(workspace)).items():
        is_experiment = STAGES[address.asset].partitions == "experiments"
        commit = status.commit
        records.append(
            {
                "asset": address.asset,
                "language": None if is_experiment else address.key,
                "experiment": address.key if is_experiment else None,
                "version": commit.version if commit else None,
                "rows": commit.rows if commit else None,
                "state": status.state,
                "reasons": status.reasons,
                "notes": commit.notes if commit else [],
            }
        )
    return records


def as_table(records: list[dict[str, Any]]) -> str:
    """Plain aligned text, one line a partition, so that it can be searched."""
    lines = [("asset", "partition", "version", "rows", "state", "why")]
    for record in records:
        is_built = record["version"] is not None
        reasons = record["reasons"] or (record["notes"] if not record["rows"] else [])
        more = f"; and {len(reasons) - REASONS_SHOWN} more" if len(reasons) > REASONS_SHOWN else ""
        lines.append(
            (
                record["asset"],
                record["language"] or record["experiment"] or "",
                str(record["version"]) if is_built else "-",
                f"{record['rows']:,}" if is_built else "-",
                record["state"],
                "; ".join(reasons[:REASONS_SHOWN]) + more,
            )
        )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(line, "<<>><<", widths, strict=True)
        ).rstrip()
        for line in lines
    )
