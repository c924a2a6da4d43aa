"""What changed between two states of the benchmark."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from glotforge.build.freshness import VERSION
from glotforge.catalogue import TABLES
from glotforge.lake.commits import PartitionId
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.publish.export import EXPORTED
from glotforge.publish.export.reading import Export
from glotforge.publish.portable import dotted
from glotforge.publish.states import State, state_of

ALL = "all"
"""The language of rows that have none."""
_HASH_BYTES = 8
_REWRITTEN = ("licence", "judgements")
"""The columns that an export changes."""


@dataclass
class TableChange:
    """One language's rows of one table. `columns` counts the changed rows by the column that differs."""

    rows_before: int = 0
    rows_after: int = 0
    added: int = 0
    removed: int = 0
    changed: int = 0
    columns: Counter[str] = field(default_factory=Counter)


def compare(before: ReleasedLake | Export, after: ReleasedLake | Export) -> dict[str, Any]:
    """In the form that `--json` prints. Partitions with equal hashes are not read."""
    exports = [side for side in (before, after) if isinstance(side, Export)]
    old, new = (state_of(side, exports) for side in (before, after))
    differing = _differences(*({p: b.content_hash for p, b in s.partitions.items()} for s in (old, new)))
    # An older release or export knows only glotforge's own version.
    libraries = {n: v for n, v in _differences(old.libraries, new.libraries).items() if all(v.values())}
    languages: dict[str, dict[str, TableChange]] = defaultdict(dict)
    scores = []
    readable = EXPORTED if exports else TABLES
    for asset in (name for name in TABLES if name in readable and any(p.asset == name for p in differing)):
        names = [name for name in TABLES[asset].schema.names if not (exports and name in _REWRITTEN)]
        for partition in (partition for partition in differing if partition.asset == asset):
            sides = [
                state.rows(partition) if partition in state.partitions else iter(()) for state in (old, new)
            ]
            for language, change in _compare_rows(names, *sides).items():
                name = asset if partition.key in (None, language) else str(partition)
                if change.added or change.removed or change.changed:
                    languages[language][name] = change
        if {"metric", "value", "subset"} <= set(names):
            found = _differences(_scores(old, asset), _scores(new, asset))
            scores += [{"table": asset, **dict(zip(_SCORE, k, strict=True)), **v} for k, v in found.items()]
    return {
        "before": old.name,
        "after": new.name,
        "settings": _differences(dict(dotted(old.settings)), dict(dotted(new.settings))),
        "pretrained_models": _differences(old.pretrained_models, new.pretrained_models),
        "dumps": _differences(_dumps(old.dumps), _dumps(new.dumps)),
        "libraries": libraries,
        "identical": [str(partition) for partition in old.partitions if partition not in differing],
        "different": {str(p): _causes(p, old, new, differing, bool(libraries)) for p in differing},
        "languages": {
            language: {name: vars(change) for name, change in languages[language].items()}
            for language in sorted(languages, key=lambda language: (language == ALL, language))
        },
        "scores": scores,
    }


def _causes(
    partition: PartitionId, old: State, new: State, differing: Collection[PartitionId], other_libraries: bool
) -> list[str]:
    """What differs in the two fingerprints."""
    if absent := [state.name for state in (old, new) if partition not in state.partitions]:
        return [f"not built in {absent[0]}"]
    then, now = (state.partitions[partition].fingerprint for state in (old, new))
    if not (then and now):
        return ["what it was made from is not recorded"]
    if then.get(VERSION) != now.get(VERSION):
        return ["glotforge's code for this stage"]
    inputs = {f"input {other}" for other in differing}
    # A file or a model that was only moved has the same hash under another name.
    moved = {v for v in then.values() if isinstance(v, str)} & {v for v in now.values() if isinstance(v, str)}
    causes = [
        name
        for name, values in _differences(then, now).items()
        if name in inputs
        or name.startswith("setting ")
        or not (name.startswith("input ") or {*values.values()} - {None} <= moved - {"missing"})
    ]
    causes += [f"stale in {state.name}" for state in (old, new) if state.partitions[partition].stale]
    return causes or [f"the same inputs, so {'library versions, ' * other_libraries}hardware or threads"]


def _compare_rows(names: list[str], before: Iterator[Row], after: Iterator[Row]) -> dict[str, TableChange]:
    """Only a short hash of each earlier cell is held in memory."""
    id_column = names[0]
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
    cells = (json.dumps(row.get(name), sort_keys=True).encode() for name in names)
    return b"".join(hashlib.blake2b(cell, digest_size=_HASH_BYTES).digest() for cell in cells)


_SCORE = ("experiment", "test_set", "metric")


def _scores(state: State, asset: str) -> dict[tuple[str, ...], float | None]:
    stored = (
        row for partition in state.partitions if partition.asset == asset for row in state.rows(partition)
    )
    rows = sorted(stored, key=itemgetter(TABLES[asset].id_column))
    return {
        tuple(row.get(name, "") for name in _SCORE): row["value"] for row in rows if row["subset"] == "all"
    }


def _dumps(files: list[Row]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for file in files:
        name = file["path"].rpartition("/")[2]
        found[file["language"]].append(f"{name} ({file['date'] or 'no date'}, {file['sha256'][:8]})")
    return found


def _differences(before: Mapping[Any, Any], after: Mapping[Any, Any]) -> dict[Any, dict[str, Any]]:
    return {
        key: {"before": before.get(key), "after": after.get(key)}
        for key in {**before, **after}
        if before.get(key) != after.get(key)
    }
