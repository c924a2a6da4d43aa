"""Every stage and table of the benchmark, and workspaces that hold them."""

from pathlib import Path

from glotforge.report.stage import REPORT_TABLE, REPORTED, report
from glotforge.tasks.registry import TASKS
from glotforge.workspace.folder import Workspace

STAGES = REPORTED | {report.name: report}
"""By name, in an order in which they can be built."""
PARTITIONS = {stage.partitions.name: stage.partitions for stage in STAGES.values() if stage.partitions}
TABLES = {name: spec for task in TASKS for name, spec in task.tables.items()} | {report.name: REPORT_TABLE}


def open_workspace(folder: str | Path) -> Workspace:
    """Read and check a workspace's settings."""
    return Workspace.open(folder, TABLES)
