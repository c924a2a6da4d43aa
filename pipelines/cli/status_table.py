"""Lays out `glotforge status` and `glotforge run --dry-run`."""

from typing import Any

from glotforge.build.plan import Plan
from glotforge.build.selection import language_of
from glotforge.build.status import Status
from glotforge.catalogue import STAGES
from glotforge.lake.commits import PartitionId
from pipelines.cli.columns import aligned

REASONS_SHOWN = 2


def as_records(states: dict[PartitionId, Status]) -> list[dict[str, Any]]:
    """One record a partition, as --json prints them."""
    records = []
    for partition, status in states.items():
        is_experiment = STAGES[partition.asset].kind == "experiments"
        commit = status.commit
        records.append(
            {
                "asset": partition.asset,
                "language": language_of(STAGES, partition),
                "partition": partition.key,
                "experiment": partition.key if is_experiment else None,
                "version": commit.version if commit else None,
                "rows": commit.rows if commit else None,
                "state": status.state,
                "reasons": status.reasons,
                "changed_settings": {k: {"before": a, "after": b} for k, (a, b) in status.settings.items()},
                "notes": commit.notes if commit else [],
            }
        )
    return records


def as_table(states: dict[PartitionId, Status]) -> str:
    """One line a partition."""
    lines = [("asset", "partition", "version", "rows", "state", "why")]
    for partition, status in states.items():
        commit = status.commit
        version, rows = (str(commit.version), f"{commit.rows:,}") if commit else ("-", "-")
        reasons = status.explained or (commit.notes if commit and not commit.rows else [])
        lines.append((partition.asset, partition.key or "", version, rows, status.state, _first_few(reasons)))
    return aligned(lines, "<<>><<")


def plan_table(plan: Plan) -> str:
    """One line for each partition that would be built, in order."""
    if not plan.steps:
        return "Everything selected is fresh. Nothing would run."
    lines = [("asset", "partition", "would", "why")] + [
        (
            partition.asset,
            partition.key or "",
            "run" if step.is_certain else "maybe run",
            _first_few(step.reasons),
        )
        for partition, step in plan.steps.items()
    ]
    return aligned(lines, "<<<<")


def _first_few(reasons: list[str]) -> str:
    more = f"; and {len(reasons) - REASONS_SHOWN} more" if len(reasons) > REASONS_SHOWN else ""
    return "; ".join(reasons[:REASONS_SHOWN]) + more
