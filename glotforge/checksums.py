"""Content hashes of files, remembered so that a large dump is read once, not on every run."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from glotforge.errors import InputError
from glotforge.hashing import digest

REMEMBER_FROM_BYTES = 8 * 2**20


def sha256_of(path: Path) -> str:
    """Hash a file's content."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


@dataclass(frozen=True)
class Checksums:
    """Remembers hashes in `folder`, by path, size and modification time."""

    folder: Path

    def of(self, path: Path) -> str:
        """The file's SHA-256."""
        if not path.is_file() or (stat := path.stat()).st_size < REMEMBER_FROM_BYTES:
            return sha256_of(path)
        memo = self.folder / digest([path.resolve(), stat.st_size, stat.st_mtime_ns])
        if memo.is_file() and memo.stat().st_size == 64:
            return memo.read_text()
        checksum = sha256_of(path)
        with suppress(OSError):  # A read-only workspace still has a status.
            self.folder.mkdir(parents=True, exist_ok=True)
            memo.write_text(checksum)
        return checksum
