"""Readability."""

from collections import Counter
from typing import Any

from glotforge.lake.commits import Address
from glotforge.lake.store import Lake
from glotforge.readability import CEFR_LEVELS
from glotforge.workspace.folder import Workspace


def summarise(workspace: Workspace, lake: Lake) -> dict[str, Any]:
    """This section's keys of metrics.json."""
    return {
        "readability": lake.sorted_rows(Address("readability_metrics")),
        "readability_levels": {code: _levels(lake, code) for code in workspace.wikis},
    }


def view(summary: dict[str, Any]) -> dict[str, Any]:
    """What the template shows."""
    return {}


def _levels(lake: Lake, code: str) -> dict[str, int]:
    counts = Counter(row["cefr"] for row in lake.rows(Address("readability_scores", code)))
    return {level: counts[level] for level in CEFR_LEVELS}
