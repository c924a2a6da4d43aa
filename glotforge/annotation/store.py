"""Keeps every submission in SQLite. Nothing is overwritten: a rater's latest rating of a sentence counts."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from glotforge.annotation.sentences import Sentence
from glotforge.corpus.splits import split_of
from glotforge.errors import InputError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"glot")
SECONDS_TO_WAIT_FOR_A_WRITER = 15
_SCHEMA = (
    """CREATE TABLE sentences (
        id TEXT PRIMARY KEY, language TEXT NOT NULL, text TEXT NOT NULL, context TEXT NOT NULL)""",
    """CREATE TABLE submissions (
        id INTEGER PRIMARY KEY, rater TEXT NOT NULL,
        time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')))""",
    """CREATE TABLE judgements (
        submission INTEGER NOT NULL REFERENCES submissions, sentence TEXT NOT NULL REFERENCES sentences,
        rank INTEGER NOT NULL, rating REAL NOT NULL CHECK (rating BETWEEN 1 AND 6),
        PRIMARY KEY (submission, sentence))""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class Judgement(NamedTuple):
    """A rating, and the sentence's place in its batch: 1 is the easiest."""

    rating: float
    rank: int


Judgements = dict[str, dict[str, Judgement]]
"""By sentence id, then by rater."""


class RatingStore:
    """A workspace's ratings. Each call has its own connection, so threads and processes can share it."""

    def __init__(self, workspace_root: Path) -> None:
        self.path = workspace_root / "annotations" / "ratings.sqlite"

    def prepare(self, sentences: Sequence[Sentence]) -> None:
        """Create the file if need be, and correct the language of sentences that were rated under another."""
        self.path.parent.mkdir(exist_ok=True)
        with self._transaction(writes=True) as database:
            if _is_blank(database):
                for statement in _SCHEMA:
                    database.execute(statement)
            database.executemany(
                "UPDATE sentences SET language = :language WHERE id = :id AND language != :language",
                map(Sentence._asdict, sentences),
            )

    def submit(self, rater: str, ranked: Sequence[tuple[Sentence, float]]) -> None:
        """Save a batch, easiest first: all of it or none. It is on disk when this returns."""
        with self._transaction(writes=True) as database:
            submission = database.execute("INSERT INTO submissions (rater) VALUES (?)", [rater]).lastrowid
            for rank, (sentence, rating) in enumerate(ranked, 1):
                database.execute("INSERT OR IGNORE INTO sentences VALUES (?, ?, ?, ?)", sentence)
                database.execute(
                    "INSERT INTO judgements VALUES (?, ?, ?, ?)", [submission, sentence.id, rank, rating]
                )

    def judgements(self) -> Judgements:
        """Each rater's latest judgement of each sentence."""
        latest: Judgements = defaultdict(dict)
        for sentence, rater, rating, rank in self._select(
            "SELECT sentence, rater, rating, rank FROM judgements "
            "JOIN submissions ON submissions.id = submission ORDER BY submission"
        ):
            latest[sentence][rater] = Judgement(rating, rank)
        return dict(latest)

    def rows(self) -> Iterator[dict[str, Any]]:
        """The rows of the `ratings` table: one for each rated sentence, with the mean of its ratings."""
        judgements = self.judgements()
        for sentence in map(Sentence._make, self._select("SELECT * FROM sentences ORDER BY id")):
            if by_rater := sorted(judgements.get(sentence.id, {}).items()):
                yield {
                    "sentence_id": sentence.id,
                    "language": sentence.language,
                    "split": split_of(sentence.text),
                    "text": sentence.text,
                    "context": sentence.context,
                    "rating": round(sum(judgement.rating for _, judgement in by_rater) / len(by_rater), 6),
                    "raters": len(by_rater),
                    "judgements": [{"rater": rater, **judgement._asdict()} for rater, judgement in by_rater],
                }

    def _select(self, query: str) -> list[Any]:
        if not self.path.exists():
            return []
        with self._transaction(writes=False) as database:
            return [] if _is_blank(database) else database.execute(query).fetchall()

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[sqlite3.Connection]:
        # The default journal, unlike WAL, leaves every commit in the one file: its checksum shows new
        # ratings, and a copy of it is a whole backup.
        try:
            connection = sqlite3.connect(self.path, SECONDS_TO_WAIT_FOR_A_WRITER, isolation_level=None)
            with closing(connection), connection:
                connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                self._require_known_format(connection)
                yield connection
        except sqlite3.Error as error:
            raise InputError(
                f"{self.path} cannot be used ({error}). Check the disk and the file's permissions; "
                "if it is damaged, restore it or move it away."
            ) from error

    def _require_known_format(self, database: sqlite3.Connection) -> None:
        if _is_blank(database):
            return
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{self.path} is another program's database. Move it away.")
        if (found := database.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
            raise InputError(
                f"{self.path} has format {found}, and this release reads format {FORMAT}. Upgrade glotforge."
            )


def _is_blank(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master").fetchone() is None
