"""Lays out `glotforge diff`."""

import json
from collections import defaultdict
from itertools import starmap
from typing import Any

from pipelines.cli.columns import aligned

_TITLES = {
    "settings": "Settings",
    "pretrained_models": "Pretrained models",
    "dumps": "Dumps",
    "libraries": "Libraries",
}
CAUSES_SHOWN = 4


def diff_text(diff: dict[str, Any]) -> str:
    """A block for each kind of change."""
    states = diff["before"], diff["after"]
    blocks = [
        "\n".join([title, *starmap(_change, diff[key].items())])
        for key, title in _TITLES.items()
        if diff[key]
    ]
    if diff["different"]:
        blocks.append(_partitions(diff["identical"], diff["different"]))
    elif blocks:
        blocks.append(f"All {len(diff['identical'])} partitions are identical.")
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


def _partitions(identical: list[str], different: dict[str, list[str]]) -> str:
    by_causes = defaultdict(list)
    for name, causes in different.items():
        more = f" and {len(causes) - CAUSES_SHOWN} more" if causes[CAUSES_SHOWN:] else ""
        by_causes[", ".join(causes[:CAUSES_SHOWN]) + more].append(name)
    return "\n".join(
        [
            f"Identical: {len(identical)} of {len(identical) + len(different)} partitions",
            *(f"  {name}" for name in _by_asset(identical)),
            "",
            "Different, and why",
            *(f"  {name}: {causes}" for causes, names in by_causes.items() for name in _by_asset(names)),
        ]
    )


def _by_asset(partitions: list[str]) -> list[str]:
    """stories[de] and stories[en] become stories[de, en]."""
    keys = defaultdict(list)
    for asset, _, key in (name.removesuffix("]").partition("[") for name in partitions):
        keys[asset].append(key)
    return [f"{asset}[{', '.join(found)}]" if any(found) else asset for asset, found in keys.items()]


def _change(name: str, values: dict[str, Any]) -> str:
    shown = ("none" if value is None else json.dumps(value, ensure_ascii=False) for value in values.values())
    return f"  {name}: {' -> '.join(shown)}"
