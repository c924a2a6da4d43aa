"""Reads and mends a table's Delta log.

delta-rs takes an empty entry for a valid version and uses a lost one's number again, so it is left to write.
Each entry has a spare copy, named by its hash, which both shows damage and undoes it.
"""

import hashlib
import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from glotforge.lake.commits import Commit
from glotforge.lake.rejects import reject_files
from glotforge.lake.storage import Storage, StoredFile

LOG, COPIES = "_delta_log", "_log_copies"
LOST = "LOST ENTRY"
"""The operation of an entry that stands in for one that could not be restored."""
_REQUIRED = {
    "commitInfo": {"timestamp"},
    "protocol": {"minReaderVersion", "minWriterVersion"},
    "metaData": {"id", "format", "schemaString", "partitionColumns", "configuration"},
    "add": {"path", "partitionValues", "size", "modificationTime", "dataChange"},
    "remove": {"path", "dataChange"},
}


@dataclass(frozen=True)
class Entry:
    """One version's entry. `content` is what it should hold, and is empty if that is lost."""

    version: int
    content: bytes = b""
    seconds: float = 0
    table_id: str | None = None
    commit: Commit | None = None
    added: dict[str, str | None] = field(default_factory=dict)
    """Each new file's path in the table, and its partition."""
    removed: Sequence[str] = ()
    is_lost: bool = True
    is_copied: bool = False
    fault: str | None = None
    """What is wrong with the file in the log, until it is mended."""


class TableVersion:
    """One table at one version: its log's `entries`, from the first. Later writes do not show here."""

    def __init__(self, asset: str, entries: Sequence[Entry]) -> None:
        self.asset, self.entries = asset, entries
        self.id, self.number = entries[0].table_id or "", entries[-1].version
        self.commits: dict[str | None, Commit] = {e.commit.key: e.commit for e in entries if e.commit}
        self.faults = [entry.fault for entry in entries if entry.fault]
        self.files = {f"{asset}/{path}": key for path, key in replay(entries)[0].items()}
        """Each data file's path in the lake, and its partition."""

    @property
    def stored(self) -> list[str]:
        """Its data files, and those of its rejected rows."""
        return [*self.files, *reject_files(self.asset, self.commits.values())]

    def at(self, number: int) -> "TableVersion":
        """An earlier version."""
        return TableVersion(self.asset, self.entries[: number + 1])


def list_log(storage: Storage, asset: str) -> list[StoredFile]:
    """The entries and their copies. Copies are written last, so they are listed first."""
    files = [*storage.files(f"{asset}/{COPIES}"), *storage.files(f"{asset}/{LOG}")]
    pattern = rf"{asset}/({LOG}/\d{{20}}\.json|{COPIES}/\d{{20}}\.[0-9a-f]{{64}})"
    return sorted(file for file in files if re.fullmatch(pattern, file.path))


def read_log(storage: Storage, asset: str, listing: Sequence[StoredFile]) -> list[Entry]:
    """An entry for every version."""
    paths = {file.path for file in listing}
    numbered = {path: int(path.split("/")[2][:20]) for path in paths}
    copies = {version: path for path, version in numbered.items() if f"/{COPIES}/" in path}
    entries = []
    for version in range(max(numbered.values()) + 1):
        path, copy = entry_path(asset, version), copies.get(version)
        stored = content = storage.read(path) if path in paths else b""
        if copy and _copy_path(asset, version, content) not in paths:
            content = storage.read(copy)
            content = content if _copy_path(asset, version, content) == copy else b""
        try:
            entry = replace(_parsed(version, content), is_copied=bool(copy))
        except (ValueError, LookupError, TypeError, AttributeError):
            entry = Entry(version)
        is_whole = entry.content and content == stored
        entries.append(entry if is_whole else _faulty(entry, storage.uri(path), path in paths))
    # With no copies, as 0.1.0 left it, only the data file of a lost last entry shows that there was one.
    if not copies and all(entry.content for entry in entries):
        logged = {f"{asset}/{path}" for entry in entries for path in entry.added}
        later = (file.path for file in storage.files(asset) if file.modified + 1 >= entries[-1].seconds)
        if any(path.endswith("-c000.snappy.parquet") and path not in logged for path in later):
            entries.append(_faulty(Entry(len(entries)), storage.uri(entry_path(asset, len(entries))), False))
    return entries


def replay(entries: Sequence[Entry]) -> tuple[dict[str, str | None], dict[str, int]]:
    """The files in force, with their partitions; and the superseded ones that no entry removes."""
    files: dict[str, tuple[str | None, int]] = {}
    unremoved = {}
    for entry in entries:
        for path in entry.removed:
            files.pop(path, None)
        if entry.commit:  # It replaces its partition, whatever a lost entry did before.
            for path in [path for path, (key, _) in files.items() if key == entry.commit.key]:
                unremoved[path] = files.pop(path)[1]
        files |= {path: (key, entry.version) for path, key in entry.added.items()}
    return {path: key for path, (key, _) in files.items()}, unremoved


def mend_log(storage: Storage, asset: str, entries: Sequence[Entry], creation: list[dict[str, Any]]) -> None:
    """Make the log whole for any Delta reader, and copy each entry. No version changes its number.

    `creation` has the actions that declare the table, in case the first entry is lost.
    """
    unremoved = replay(entries)[1]
    for entry in entries:
        path, content = entry_path(asset, entry.version), entry.content
        if not content:
            actions: list[dict[str, Any]] = [
                {"commitInfo": {"timestamp": int(time.time() * 1000), "operation": LOST}},
                *(creation if entry.version == 0 else []),
                *(
                    {"remove": {"path": quote(file, safe="/="), "dataChange": True}}
                    for file, added_in in unremoved.items()
                    if added_in < entry.version
                ),
            ]
            content = "\n".join(map(json.dumps, actions)).encode()
        if entry.fault:
            if torn := [file for file in storage.files(f"{asset}/{LOG}") if file.path == path and file.bytes]:
                storage.write(f"{asset}/_torn/{entry.version}-{torn[0].modified:.0f}", storage.read(path))
            storage.write(path, content)
        if not entry.is_copied:
            storage.write(_copy_path(asset, entry.version, content), content)


def _faulty(entry: Entry, place: str, is_there: bool) -> Entry:
    state = "torn or altered" if is_there else "missing"
    outcome = "its spare copy is read" if entry.content else "the last good version is read"
    return replace(entry, fault=f"{place} is {state}, so {outcome}. `glotforge run` mends the log.")


@lru_cache(maxsize=4096)  # Each commit has the log read again.
def _parsed(version: int, content: bytes) -> Entry:
    """Raises if the entry is not whole, as far as its own content can show."""
    actions: dict[str, list[dict[str, Any]]] = {name: [] for name in _REQUIRED}
    for line in filter(None, content.split(b"\n")):
        [(name, action)] = json.loads(line).items()
        if not _REQUIRED.get(name, set()) <= action.keys():
            raise ValueError(f"an incomplete {name}")
        actions.setdefault(name, []).append(action)
    [info] = actions["commitInfo"]
    commit, is_lost = Commit.from_history(info | {"version": version}), info.get("operation") == LOST
    added = {unquote(a["path"]): next(iter(a["partitionValues"].values()), None) for a in actions["add"]}
    counts = info.get("operationMetrics", {}) if commit else {}
    if len(added) < counts.get("num_added_files", 0) or len(actions["remove"]) < counts.get(
        "num_removed_files", 0
    ):
        raise ValueError("cut at the end of a line")
    if commit and set(added.values()) - {commit.key}:
        raise ValueError("files of another partition")
    for add in actions["add"]:
        json.loads(add.get("stats") or "{}")  # delta-rs refuses the whole table if it cannot parse these.
    for name in ("metaData", "protocol") if version == 0 else ():
        [action], repeated = actions[name], info.get("operationParameters", {}).get(name.lower())
        if repeated and any(action[key] != json.loads(repeated)[key] for key in _REQUIRED[name]):
            raise ValueError("the table's declaration differs from its repetition")
    table_id = actions["metaData"][0]["id"] if version == 0 and not is_lost else None
    removed = [unquote(action["path"]) for action in actions["remove"]]
    return Entry(version, content, info["timestamp"] / 1000, table_id, commit, added, removed, is_lost)


def entry_path(asset: str, version: int) -> str:
    """Where in the lake a version's entry is."""
    return f"{asset}/{LOG}/{version:020}.json"


def _copy_path(asset: str, version: int, content: bytes) -> str:
    return f"{asset}/{COPIES}/{version:020}.{hashlib.sha256(content).hexdigest()}"
