"""Remembers what models wrote, so that nothing is asked twice and a stopped run resumes.

A cache is two files that are only ever added to: lines of results, and an index of where each key's line
starts. Writers take turns, and readers wait for nobody. Each line has its key and a checksum, so that
whatever damage or a cluster's file system does to either file can cost a result, and never give a wrong one.
"""

import hashlib
import json
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock

from glotforge.util.errors import InputError
from glotforge.util.iteration import chunks
from glotforge.util.progress import notice

Result = tuple[str, str | None]
_ENTRY = np.dtype([("key", "<u8"), ("start", "<u8")])
_NEWER_ENTRIES = 100_000


class ResultCache:
    """Results by key, in the folder `path` less its suffix. A key must cover all that affects its result."""

    def __init__(self, path: Path, table: str) -> None:
        self.path = path.with_suffix("") / f"{table}.results"
        self._index = _index_at(self.path.with_suffix(".index").absolute())
        self._database, self._table = path.with_suffix(".sqlite"), table

    def get(self, keys: Iterable[str]) -> dict[str, Result]:
        """The text and the problem of each key that is known."""
        wanted, found = list(keys), {}
        if self._database.exists():
            self.put({})
        with self._explained(), suppress(FileNotFoundError), self.path.open("rb") as file:
            starts = sorted(self._index.starts(wanted))
            for start, key in starts:
                file.seek(min(start, 2**40))
                line = file.readline()
                if line[:9] == _checksum(line[9:]) and (stored := json.loads(line[9:]))[0] == key:
                    found[key] = (stored[1], stored[2])
            if len(found) < len({key for _, key in starts}):
                notice(f"The cache {self.path} was damaged in places. Those results are worked out again.")
        return found

    def put(self, results: Mapping[str, Result]) -> None:
        """Add results. Of two for one key, the later stands."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock")):
                if self._database.exists():
                    self._take_over_database()
                self._append([(key, *result) for key, result in results.items()])

    def _append(self, rows: list[tuple[str, str, str | None]]) -> None:
        """NFS shows other machines what was written once a file is closed, so none is kept open."""
        entries = []
        with self.path.open("ab") as file:
            for row in rows:
                line = f"{json.dumps(row, ensure_ascii=False)}\n".encode(errors="surrogatepass")
                entries.append((_hash(row[0]), file.tell()))
                file.write(_checksum(line) + line)
        with self._index.path.open("ab") as file:
            rest_of_torn_entry = bytes(-file.tell() % _ENTRY.itemsize)
            file.write(rest_of_torn_entry + np.array(entries, _ENTRY).tobytes())

    def _take_over_database(self) -> None:
        """Earlier versions kept each cache in SQLite."""
        query = f"SELECT key, text, problem FROM {self._table} WHERE typeof(text) = 'text'"
        try:
            with closing(sqlite3.connect(self._database, timeout=60)) as database:
                for rows in chunks(database.execute(query), 1024):
                    self._append(rows)
        except (sqlite3.DatabaseError, TypeError) as error:
            notice(f"The cache {self._database} was damaged ({str(error)[:80]!r}). The rest of it is kept.")
        self._database.unlink()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"The cache {self.path.parent} cannot be used ({error.strerror}). "
                "Check the disk's free space and the folder's permissions, or delete it."
            ) from error


class _Index:
    """The file's entries, sorted by key in two runs. A look-up reads only what was added since the last."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, threading.Lock()
        self._forget()

    def starts(self, keys: list[str]) -> list[tuple[int, str]]:
        """Where each line that may hold one of these keys starts."""
        hashes, found = np.array([_hash(key) for key in keys], "<u8"), []
        with self._lock:
            self._catch_up()
            for known, starts in (self._older, self._newer):
                firsts, ends = (known.searchsorted(hashes, side).tolist() for side in ("left", "right"))
                for key, first, end in zip(keys, firsts, ends, strict=True):
                    found += [(start, key) for start in starts[first:end].tolist()]
        return found

    def _forget(self) -> None:
        self._older = self._newer = np.empty((2, 0), "<u8")
        self._bytes_read, self._last_entry = 0, b""

    def _catch_up(self) -> None:
        with self.path.open("rb") as file:
            file.seek(self._bytes_read - len(self._last_entry))
            if file.read(len(self._last_entry)) != self._last_entry:  # The cache was deleted or cut.
                self._forget()
                file.seek(0)
            content = file.read()
        if len(added := np.frombuffer(content, _ENTRY, len(content) // _ENTRY.itemsize)):
            self._bytes_read, self._last_entry = self._bytes_read + added.nbytes, added[-1:].tobytes()
            self._newer = _merged(self._newer, np.stack([added["key"], added["start"]]))
        if self._newer.shape[1] > _NEWER_ENTRIES:
            self._older, self._newer = _merged(self._older, self._newer), np.empty((2, 0), "<u8")


_index_at = cache(_Index)


def _merged(run: np.ndarray, entries: np.ndarray) -> np.ndarray:
    entries = entries.take(entries[0].argsort(), axis=1)
    return np.insert(run, run[0].searchsorted(entries[0]), entries, axis=1) if run.size else entries


def _hash(key: str) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(errors="surrogatepass"), digest_size=8).digest())


def _checksum(line: bytes) -> bytes:
    return b"%08x " % zlib.crc32(line)
