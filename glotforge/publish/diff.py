"""What changed between two states of the benchmark."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from glotforge.catalogue import TABLES
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row

ALL = "all"
"""The language of rows that have none."""
_HASH_BYTES = 8


@dataclass
class TableChange:
    """One language's rows of one table. `columns` counts the changed rows by the column that differs."""

    rows_before: int = 0
    rows_after: int = 0
    added: int = 0
    removed: int = 0
    changed: int = 0
    columns: Counter[str] = field(default_factory=Counter)


def compare(before: ReleasedLake, after: ReleasedLake) -> dict[str, Any]:
    """The differences alone, in the form that `--json` prints. Partitions with equal hashes are not read."""
    old, new = before.release, after.release
    hashes = [{p.id: p.content_hash for p in release.partitions} for release in (old, new)]
    differing = _differences(*hashes)
    languages: dict[str, dict[str, TableChange]] = defaultdict(dict)
    scores = []
    for asset in (name for name in TABLES if name != "report" and any(p.asset == name for p in differing)):
        for partition in (partition for partition in differing if partition.asset == asset):
            sides = [
                lake.rows(partition) if partition in known else iter(())
                for lake, known in zip((before, after), hashes, strict=True)
            ]
            for language, change in _compare_rows(asset, *sides).items():
                name = asset if partition.key in (None, language) else str(partition)
                if change.added or change.removed or change.changed:
                    languages[language][name] = change
        if {"metric", "value", "subset"} <= set(TABLES[asset].schema.names):
            found = _differences(_scores(before, asset), _scores(after, asset))
            scores += [{"table": asset, **dict(zip(_SCORE, k, strict=True)), **v} for k, v in found.items()]
    return {
        "before": old.name,
        "after": new.name,
        "settings": _differences(dict(_flat(old.settings)), dict(_flat(new.settings))),
        "pretrained_models": _differences(old.pretrained_models, new.pretrained_models),
        "dumps": _differences(_dumps(old.dumps), _dumps(new.dumps)),
        "languages": {
            language: {name: vars(change) for name, change in languages[language].items()}
            for language in sorted(languages, key=lambda language: (language == ALL, language))
        },
        "scores": scores,
    }


def _compare_rows(asset: str, before: Iterator[Row], after: Iterator[Row]) -> dict[str, TableChange]:
    """Only a short hash of each earlier cell is held in memory."""
    names, id_column = TABLES[asset].schema.names, TABLES[asset].id_column
    earlier = {(_language(row), row[id_column]): _cell_hashes(row, names) for row in before}
    changes: dict[str, TableChange] = defaultdict(TableChange)
    for language, _ in earlier:
        changes[language].rows_before += 1
    for row in after:
        change, old = changes[_language(row)], earlier.pop((_language(row), row[id_column]), None)
        change.rows_after += 1
        if old is None:
            change.added += 1
        elif old != (new := _cell_hashes(row, names)):
            change.changed += 1
            cells = (slice(n * _HASH_BYTES, (n + 1) * _HASH_BYTES) for n in range(len(names)))
            change.columns.update(name for name, at in zip(names, cells, strict=True) if old[at] != new[at])
    for language, _ in earlier:
        changes[language].removed += 1
    return changes


def _language(row: Row) -> str:
    return row.get("language") or row.get("test_set") or ALL


def _cell_hashes(row: Row, names: list[str]) -> bytes:
    cells = (json.dumps(row[name], sort_keys=True).encode() for name in names)
    return b"".join(hashlib.blake2b(cell, digest_size=_HASH_BYTES).digest() for cell in cells)


_SCORE = ("experiment", "test_set", "metric")


def _scores(lake: ReleasedLake, asset: str) -> dict[tuple[str, ...], float | None]:
    rows = (row for partition in lake.release.partition_ids(asset) for row in lake.sorted_rows(partition))
    return {
        tuple(row.get(name, "") for name in _SCORE): row["value"] for row in rows if row["subset"] == "all"
    }


def _dumps(files: list[Row]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for file in files:
        name = file["path"].rpartition("/")[2]
        found[file["language"]].append(f"{name} ({file['date'] or 'no date'}, {file['sha256'][:8]})")
    return found


def _flat(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        yield from (
            _flat(value, f"{prefix}{name}.") if isinstance(value, Mapping) else [(prefix + name, value)]
        )


def _differences(before: Mapping[Any, Any], after: Mapping[Any, Any]) -> dict[Any, dict[str, Any]]:
    return {
        key: {"before": before.get(key), "after": after.get(key)}
        for key in {**before, **after}
        if before.get(key) != after.get(key)
    }
