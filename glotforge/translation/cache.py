"""Remembers translations, so that no sentence is translated twice and a stopped run resumes."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path


class TranslationCache:
    """Results by key, in SQLite. The caller puts all that affects a result into its key."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, keys: Iterable[str]) -> dict[str, tuple[str, str | None]]:
        """The text and the problem of each key that is known."""
        with closing(self._connect()) as database:
            query = "SELECT text, problem FROM translations WHERE key = ?"
            return {key: row for key in keys if (row := database.execute(query, (key,)).fetchone())}

    def put(self, results: Mapping[str, tuple[str, str | None]]) -> None:
        """Store results in one transaction."""
        with closing(self._connect()) as database, database:
            rows = [(key, *result) for key, result in results.items()]
            database.executemany("INSERT OR REPLACE INTO translations VALUES (?, ?, ?)", rows)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self.path, timeout=60)
        database.execute(
            "CREATE TABLE IF NOT EXISTS translations (key TEXT PRIMARY KEY, text TEXT, problem TEXT)"
        )
        return database
