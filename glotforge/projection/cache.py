"""Remembers projections, so that a stopped run resumes and ends with the same rows."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import astuple
from pathlib import Path

from glotforge.spans import LabelledSentence, Projection, Span


class ProjectionCache:
    """Projections by key, in SQLite. The caller puts all that affects one into its key."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, keys: Iterable[str]) -> dict[str, Projection]:
        """The projection of each key that is known."""
        with closing(self._connect()) as database:
            query = "SELECT projection FROM projections WHERE key = ?"
            return {key: _read(*row) for key in keys if (row := database.execute(query, (key,)).fetchone())}

    def put(self, projections: Mapping[str, Projection]) -> None:
        """Store projections in one transaction."""
        with closing(self._connect()) as database, database:
            rows = [(key, json.dumps(astuple(projection))) for key, projection in projections.items()]
            database.executemany("INSERT OR REPLACE INTO projections VALUES (?, ?)", rows)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self.path, timeout=60)
        database.execute("CREATE TABLE IF NOT EXISTS projections (key TEXT PRIMARY KEY, projection TEXT)")
        return database


def _read(text: str) -> Projection:
    (tokens, spans), problem, origins, confidences = json.loads(text)
    sentence = LabelledSentence(tuple(tokens), tuple(Span(*span) for span in spans))
    return Projection(sentence, problem, tuple(origins), tuple(confidences))
