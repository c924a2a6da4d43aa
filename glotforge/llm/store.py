"""Keeps language models' replies, which cost money, in a file that is only ever added to."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from glotforge.util.errors import InputError
from glotforge.util.hashing import digest
from glotforge.util.progress import notice

ANSWERS_FOLDER = "answers"


class Stored(NamedTuple):
    """A reply as it came. `is_finished` is None if it was stored without its finish reason."""

    text: str
    is_finished: bool | None = True


def migrate_old_answers(root: Path, cache_folder: Path) -> None:
    """Move the paid answers in an earlier version's cache to the store, so that the cache can be deleted."""
    if (old_cache := cache_folder / "llm.sqlite").exists():
        AnswerStore(root, old_cache)


class AnswerStore:
    """JSON Lines with a checksum each, so that damage costs only the lines it touches. The last line wins."""

    def __init__(self, root: Path, old_cache: Path) -> None:
        self.path = root / ANSWERS_FOLDER / "llm.jsonl"
        self.path.parent.mkdir(exist_ok=True)
        self._lock = FileLock(self.path.with_name(".lock"))
        self.replies: dict[str, Stored] = {}
        self._bytes_read = self._lines_read = 0
        with self._lock:
            self._read_on()
            if old_cache.exists():
                self._take_over(old_cache)

    def add(self, replies: Mapping[str, Stored]) -> None:
        """They are on disk when this returns."""
        rows = ({"key": key, **reply._asdict()} for key, reply in replies.items())
        lines = "".join(json.dumps(row | {"checksum": digest(row)[:16]}) + "\n" for row in rows)
        with self._lock, self.path.open("ab+") as file:
            file.seek(max(file.tell() - 1, 0))
            is_torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * is_torn + lines.encode())
            file.flush()
            os.fsync(file.fileno())
        self.replies.update(replies)

    @contextmanager
    def turn(self, model: str | None) -> Iterator[None]:
        """Wait until no other process is asking `model`, if one is named, and read what others have added."""
        with FileLock(self.path.with_name(f".{digest(model)[:16]}.lock")) if model else nullcontext():
            with self._lock:
                self._read_on()
            yield

    def _read_on(self) -> None:
        content, damaged = b"", []
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(self._bytes_read)
            content = file.read()
        self._bytes_read += len(content)
        first, self._lines_read = self._lines_read + 1, self._lines_read + content.count(b"\n")
        for number, line in enumerate(content.splitlines(), first):
            if not line:  # It ends a torn line that was read before.
                continue
            try:
                row = dict(json.loads(line))
                if row.pop("checksum") != digest(row)[:16]:
                    raise ValueError
                self.replies[row["key"]] = Stored(row["text"], row["is_finished"])
            except (ValueError, TypeError, KeyError):
                damaged.append(number)
        if damaged:
            notice(
                f"{self.path} has damaged lines ({len(damaged):,}, from line {damaged[0]:,}). They are left "
                "in place and not used, so their prompts are asked again."
            )

    def _take_over(self, old_cache: Path) -> None:
        try:
            with closing(sqlite3.connect(old_cache, timeout=60)) as database:
                is_blank = not database.execute("SELECT 1 FROM sqlite_master").fetchone()
                query = "SELECT key, text FROM answers WHERE typeof(text) = 'text'"
                rows = [] if is_blank else database.execute(query).fetchall()
        except sqlite3.DatabaseError as error:
            cause = str(error).partition("\n")[0][:80]
            raise InputError(
                f"The answers in {old_cache} cannot be read ({cause}). Restore it, or mend it with sqlite3's "
                ".recover; or move it away, and they are asked again."
            ) from None
        self.add({key: Stored(text, None) for key, text in rows if key not in self.replies})
        old_cache.replace(old_cache.with_suffix(".imported"))
