"""Lays out `glotforge diff`."""

import json
from itertools import starmap
from typing import Any

from pipelines.cli.columns import aligned

_TITLES = {"settings": "Settings", "pretrained_models": "Pretrained models", "dumps": "Dumps"}


def diff_text(diff: dict[str, Any]) -> str:
    """A block for each kind of change."""
    states = diff["before"], diff["after"]
    blocks = [
        "\n".join([title, *starmap(_change, diff[key].items())])
        for key, title in _TITLES.items()
        if diff[key]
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
        header = ("language", "table", *states, "added", "removed", "changed", "in columns")
        blocks.append(aligned([header, *rows], "<<>>>>><"))
    scores = [
        (
            *(score[name] for name in ("table", "experiment", "test_set", "metric")),
            *("-" if score[side] is None else f"{score[side]:.4f}" for side in ("before", "after")),
        )
        for score in diff["scores"]
    ]
    if scores:
        blocks.append(aligned([("scores", "experiment", "test set", "metric", *states), *scores], "<<<<>>"))
    return "\n\n".join(blocks) or f"There is no difference between {diff['before']} and {diff['after']}."


def _change(name: str, values: dict[str, Any]) -> str:
    shown = ("none" if value is None else json.dumps(value, ensure_ascii=False) for value in values.values())
    return f"  {name}: {' -> '.join(shown)}"
