"""Remembers what models wrote, so that nothing is asked twice and a stopped run resumes."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from glotforge.util.errors import InputError
from glotforge.util.progress import notice

T = TypeVar("T")
# With any other code, the file may well be sound. Text that cannot be decoded has no code.
_DAMAGE = {0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class ResultCache:
    """Results by key, in SQLite. The caller puts all that affects a result into its key."""

    def __init__(self, path: Path, table: str) -> None:
        self.path = path
        self._table = table

    def get(self, keys: Iterable[str]) -> dict[str, tuple[str, str | None]]:
        """The text and the problem of each key that is known."""
        wanted = list(keys)
        query = f"SELECT text, problem FROM {self._table} WHERE key = ? AND typeof(text) = 'text'"
        return self._use(
            lambda db: {key: row for key in wanted if (row := db.execute(query, (key,)).fetchone())}
        )

    def put(self, results: Mapping[str, tuple[str, str | None]]) -> None:
        """Store results in one transaction."""
        rows = [(key, *result) for key, result in results.items()]
        self._use(lambda db: db.executemany(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?, ?)", rows))

    def _use(self, action: Callable[[sqlite3.Connection], T], may_start_afresh: bool = True) -> T:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute(
                    f"CREATE TABLE IF NOT EXISTS {self._table} "
                    "(key TEXT PRIMARY KEY, text TEXT, problem TEXT)"
                )
                return action(database)
        except sqlite3.DatabaseError as error:
            cause = str(error).partition("\n")[0][:80]
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE or not may_start_afresh:
                raise InputError(
                    f"The cache {self.path} cannot be used ({cause}). "
                    "Check the disk's free space and the file's permissions, or delete it."
                ) from None
        kept = self.path.replace(self.path.with_suffix(".damaged"))
        Path(f"{self.path}-journal").unlink(missing_ok=True)
        notice(f"The cache {self.path} was damaged ({cause}). It is now {kept.name}, and a new one begins.")
        return self._use(action, may_start_afresh=False)
