"""What ingest must remember about a whole wiki. It is on disk, so that memory stays flat."""

import sqlite3
from collections.abc import Iterable


class PageRegister:
    """The pages taken so far and every page's Wikidata id, in a temporary SQLite database."""

    def __init__(self) -> None:
        # An empty name makes a file that deletes itself. The rows may be consumed on another thread.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(
            """
            PRAGMA journal_mode = OFF;
            CREATE TABLE taken (page_id INTEGER UNIQUE, title TEXT NOT NULL);
            CREATE INDEX taken_titles ON taken (title);
            CREATE TABLE wikidata (page_id INTEGER PRIMARY KEY, item TEXT NOT NULL);
            """
        )

    def add_wikidata_ids(self, pairs: Iterable[tuple[int, str]]) -> None:
        """Store page ids with their Wikidata ids."""
        self._database.executemany("INSERT OR REPLACE INTO wikidata VALUES (?, ?)", pairs)

    def wikidata_id(self, page_id: int | None) -> str | None:
        """The page's Wikidata id, if it is known."""
        row = self._database.execute("SELECT item FROM wikidata WHERE page_id = ?", (page_id,)).fetchone()
        return row[0] if row else None

    def take(self, page_id: int | None, title: str) -> bool:
        """Record a page; False if it was taken before. Titles decide only where an id is missing."""
        same_title = "SELECT 1 FROM taken WHERE title = ? AND (page_id IS NULL OR ? IS NULL)"
        if self._database.execute(same_title, (title, page_id)).fetchone():
            return False
        return bool(
            self._database.execute("INSERT OR IGNORE INTO taken VALUES (?, ?)", (page_id, title)).rowcount
        )

    def close(self) -> None:
        """Delete the database."""
        self._database.close()
