"""Lays out `glotforge diff`."""

import json
from typing import Any

from pipelines.cli.columns import aligned


def diff_text(diff: dict[str, Any]) -> str:
    """A block for each kind of change."""
    blocks = [
        "\n".join(
            [title, *(f"  {k}: {_shown(v['before'])} -> {_shown(v['after'])}" for k, v in found.items())]
        )
        for title, key in (
            ("Settings", "settings"),
            ("Pretrained models", "pretrained_models"),
            ("Dumps", "dumps"),
        )
        if (found := diff[key])
    ]
    rows = [
        (
            language,
            table,
            *(f"{change[count]:,}" for count in ("rows_before", "rows_after", "added", "removed", "changed")),
            ", ".join(change["columns"]),
        )
        for language, tables in diff["languages"].items()
        for table, change in tables.items()
    ]
    if rows:
        header = (
            "language",
            "table",
            diff["before"],
            diff["after"],
            "added",
            "removed",
            "changed",
            "in columns",
        )
        blocks.append(aligned([header, *rows], "<<>>>>><"))
    scores = [
        (
            *(score[name] for name in ("table", "experiment", "test_set", "metric")),
            *("-" if score[side] is None else f"{score[side]:.4f}" for side in ("before", "after")),
        )
        for score in diff["scores"]
    ]
    if scores:
        header_of_scores = ("scores", "experiment", "test set", "metric", diff["before"], diff["after"])
        blocks.append(aligned([header_of_scores, *scores], "<<<<>>"))
    return "\n\n".join(blocks) or f"There is no difference between {diff['before']} and {diff['after']}."


def _shown(value: Any) -> str:
    return "none" if value is None else json.dumps(value, ensure_ascii=False)
