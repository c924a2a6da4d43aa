"""Makes Dagster's SQLite files quick enough for a run to each partition.

Dagster connects anew for each event, and closing a file's last connection flushes and deletes its write-ahead
log. So the files in use are held open. A power cut can then lose the last events, but damages no file.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Engine, event

FILES_HELD = 40


@contextmanager
def held_open() -> Iterator[None]:
    """For every SQLite file that SQLAlchemy opens during the block."""
    held: dict[str, sqlite3.Connection] = {}

    def on_connect(connection: Any, _record: Any) -> None:
        if not isinstance(connection, sqlite3.Connection):
            return
        connection.execute("PRAGMA journal_mode = WAL")  # As Dagster would, once it has made the tables.
        connection.execute("PRAGMA synchronous = NORMAL")
        path = connection.execute("PRAGMA database_list").fetchone()[2]
        held[path] = held.pop(path) if path in held else sqlite3.connect(path, check_same_thread=False)
        held[path].execute("PRAGMA schema_version").fetchall()
        if len(held) > FILES_HELD:
            held.pop(next(iter(held))).close()

    event.listen(Engine, "connect", on_connect)
    try:
        yield
    finally:
        event.remove(Engine, "connect", on_connect)
        for connection in held.values():
            connection.close()
