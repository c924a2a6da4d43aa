"""Label projection."""

from typing import Any

from glotforge.lake.store import Lake
from glotforge.workspace.folder import Workspace


def summarise(workspace: Workspace, lake: Lake) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    return {}


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    return {}
