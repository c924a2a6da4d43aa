"""Keeps every submission in SQLite. Nothing is overwritten: a rater's latest rating of a sentence counts."""

import json
import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from glotforge.tasks.corpus.splits import split_of
from glotforge.tasks.readability.annotation.roster import Decision, Roster
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.util.errors import InputError

FORMAT = 2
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
    "PRAGMA user_version = 1",
)
# Run at the first decision. Earlier releases would count withdrawn raters, so from then on they refuse it.
_TO_FORMAT_2 = (
    """CREATE TABLE IF NOT EXISTS decisions (
        id INTEGER PRIMARY KEY, action TEXT NOT NULL, rater TEXT NOT NULL, merged_into TEXT,
        time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')))""",
    "PRAGMA user_version = 2",
)
# Apart from the rest, since stores made by earlier releases lack it.
_LISTINGS = """CREATE TABLE IF NOT EXISTS listings (
    id INTEGER PRIMARY KEY, file BLOB NOT NULL, languages TEXT NOT NULL)"""


class Judgement(NamedTuple):
    """A rating, and the sentence's place in its batch: 1 is the easiest."""

    rating: float
    rank: int


Judgements = dict[str, dict[str, Judgement]]
"""By sentence id, then by rater."""


class Listing(NamedTuple):
    """What a study's file held when it was opened: the language of each sentence, by id."""

    file: Path
    languages: dict[str, str]


class RatingStore:
    """A workspace's ratings. Each call has its own connection, so threads and processes can share it."""

    def __init__(self, workspace_root: Path) -> None:
        self.root = workspace_root
        self.path = workspace_root / "annotations" / "ratings.sqlite"
        self._opened = self.path

    @contextmanager
    def snapshot(self) -> Iterator["RatingStore"]:
        """The store as it is now, read from a private copy.

        Where locks do not reach across machines, SQLite would take the journal of a submission in progress
        for that of a crash, and undo it.
        """

        def content() -> dict[str, bytes]:
            files = {}
            for name in (self.path.name, f"{self.path.name}-journal"):
                with suppress(FileNotFoundError):
                    files[name] = self.path.with_name(name).read_bytes()
            return files

        try:
            files = content()
            while files != (files := content()):
                time.sleep(0.01)
        except OSError as error:
            raise InputError(
                f"{self.path} cannot be used ({error.strerror}). Check its permissions."
            ) from None
        with TemporaryDirectory() as folder:
            for name, data in files.items():
                Path(folder, name).write_bytes(data)
            copy = RatingStore(self.root)
            copy._opened = Path(folder, self.path.name)
            yield copy

    def prepare(self, sentences: Sequence[Sentence], file: Path | None = None) -> None:
        """Create the store if need be, and record what a study's file holds if that is news."""
        self.path.parent.mkdir(exist_ok=True)
        with suppress(FileExistsError):  # Open to no account that the workspace's folder is closed to.
            self.path.touch(self.root.stat().st_mode & 0o666, exist_ok=False)
        with self._transaction(writes=True) as database:
            for statement in (*(_SCHEMA if _is_blank(database) else ()), _LISTINGS):
                database.execute(statement)
            if file is None:
                return
            file, root = file.resolve(), self.root.resolve()
            name = os.fsencode(file.relative_to(root) if file.is_relative_to(root) else file)
            languages = json.dumps({sentence.id: sentence.language for sentence in sentences}, sort_keys=True)
            query = "SELECT languages FROM listings WHERE file = ? ORDER BY id DESC"
            if database.execute(query, [name]).fetchone() != (languages,):
                database.execute("INSERT INTO listings (file, languages) VALUES (?, ?)", [name, languages])

    def listings(self) -> list[Listing]:
        """Every state in which a study's file was opened, oldest first."""
        if not self._select("SELECT 1 FROM sqlite_master WHERE name = 'listings'"):
            return []
        return [
            Listing(self.root / os.fsdecode(name), json.loads(languages))
            for name, languages in self._select("SELECT file, languages FROM listings ORDER BY id")
        ]

    def languages(self) -> dict[str, str]:
        """Each known sentence's latest language, by its id. A rated one's is also under its text."""
        rated = self._select("SELECT id, language, text FROM sentences ORDER BY rowid")
        by_id = {key: language for key, language, _ in rated}
        for listing in self.listings():
            by_id |= listing.languages
        return {text: by_id[key] for key, _, text in rated} | by_id

    def batches(self) -> list[set[str]]:
        """The sentence ids of each submission."""
        query = "SELECT json_group_array(sentence) FROM judgements GROUP BY submission"
        return [set(json.loads(ids)) for (ids,) in self._select(query)]

    def submit(
        self, rater: str, ranked: Sequence[tuple[Sentence, float]], check: Callable[[], None] = lambda: None
    ) -> None:
        """Save a batch, easiest first: all of it or none. It is on disk when this returns.

        `check` may raise to prevent it. Nobody else can write between the two.
        """
        with self._transaction(writes=True) as database:
            check()
            submission = database.execute("INSERT INTO submissions (rater) VALUES (?)", [rater]).lastrowid
            for rank, (sentence, rating) in enumerate(ranked, 1):
                database.execute("INSERT OR IGNORE INTO sentences VALUES (?, ?, ?, ?)", sentence)
                database.execute(
                    "INSERT INTO judgements VALUES (?, ?, ?, ?)", [submission, sentence.id, rank, rating]
                )

    def decide(self, decision: Decision, check: Callable[[], None]) -> None:
        """Record a decision beside the ratings, which stay as they are. `check` is as for `submit`."""
        with self._transaction(writes=True) as database:
            check()
            for statement in _TO_FORMAT_2:
                database.execute(statement)
            database.execute(
                "INSERT INTO decisions (action, rater, merged_into) VALUES (?, ?, ?)", decision[:3]
            )

    def decisions(self) -> list[Decision]:
        """The organiser's decisions, oldest first."""
        if not self._select("SELECT 1 FROM sqlite_master WHERE name = 'decisions'"):
            return []
        query = "SELECT action, rater, merged_into, time FROM decisions ORDER BY id"
        return [Decision(*row) for row in self._select(query)]

    def last_submissions(self) -> dict[str, str]:
        """When each name, as it was entered, last submitted."""
        return dict(self._select("SELECT rater, max(time) FROM submissions GROUP BY rater"))

    def judgements(self, *, with_withdrawn: bool = False) -> Judgements:
        """Each rater's latest judgement of each sentence, under whichever of their names it was made."""
        roster = Roster(self.decisions())
        latest: Judgements = defaultdict(dict)
        for sentence, name, rating, rank in self._select(
            "SELECT sentence, rater, rating, rank FROM judgements "
            "JOIN submissions ON submissions.id = submission ORDER BY submission"
        ):
            rater = roster.main_name(name)
            if with_withdrawn or rater not in roster.withdrawn:
                latest[sentence][rater] = Judgement(rating, rank)
        return dict(latest)

    def rows(self) -> Iterator[dict[str, Any]]:
        """A row for each sentence that was ever rated by someone who counts, with the mean of its ratings."""
        judgements, languages = self.judgements(), self.languages()
        for sentence in map(Sentence._make, self._select("SELECT * FROM sentences ORDER BY id")):
            if by_rater := sorted(judgements.get(sentence.id, {}).items()):
                yield {
                    "sentence_id": sentence.id,
                    "language": languages[sentence.id],
                    "split": split_of(sentence.text),
                    "text": sentence.text,
                    "context": sentence.context,
                    "rating": round(sum(judgement.rating for _, judgement in by_rater) / len(by_rater), 6),
                    "raters": len(by_rater),
                    "judgements": [{"rater": rater, **judgement._asdict()} for rater, judgement in by_rater],
                }

    def _select(self, query: str) -> list[Any]:
        if not self._opened.exists():
            return []
        with self._transaction(writes=False) as database:
            return [] if _is_blank(database) else database.execute(query).fetchall()

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[sqlite3.Connection]:
        # The default journal, unlike WAL, leaves every commit in the one file: its checksum shows new
        # ratings, and a copy of it is a whole backup.
        try:
            connection = sqlite3.connect(self._opened, SECONDS_TO_WAIT_FOR_A_WRITER, isolation_level=None)
            with closing(connection), connection:
                connection.execute("PRAGMA synchronous = EXTRA")  # Or a power cut could undo a commit.
                connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                self._require_known_format(connection)
                yield connection
        except sqlite3.Error as error:
            remedy = (
                "What was saved is kept. Check the disk's free space and the file's permissions."
                if isinstance(error, sqlite3.OperationalError)
                else "It is damaged. Restore it from a backup or a release."
            )
            raise InputError(f"{self.path} cannot be used ({error}). {remedy}") from error

    def _require_known_format(self, database: sqlite3.Connection) -> None:
        if _is_blank(database):
            return
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{self.path} is another program's database. Move it away.")
        if (found := database.execute("PRAGMA user_version").fetchone()[0]) not in range(1, FORMAT + 1):
            raise InputError(
                f"{self.path} has format {found}, and this release reads up to {FORMAT}. Upgrade glotforge."
            )


def _is_blank(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master").fetchone() is None
