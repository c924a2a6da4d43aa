"""Content hashes of files, remembered so that a large dump is read once, not on every run."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from glotforge.util.errors import InputError
from glotforge.util.hashing import digest

REMEMBER_FROM_BYTES = 8 * 2**20


def sha256_of(path: Path) -> str:
    """Hash a file's content."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def identity_of(path: Path) -> list[object]:
    """What changes whenever a file does."""
    stat = path.stat()
    # `cp -p` and rsync keep the size and the modification time, but cannot keep the other two.
    return [path.resolve(), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]


@dataclass(frozen=True)
class Checksums:
    """Remembers hashes in `folder`. With `reread`, nothing remembered is trusted, and it is corrected."""

    folder: Path

    def of(self, path: Path, reread: bool = False) -> str:
        """The file's SHA-256."""
        if not path.is_file() or path.stat().st_size < REMEMBER_FROM_BYTES:
            return sha256_of(path)
        return self.remembered(identity_of(path), lambda: sha256_of(path), reread)

    def remembered(self, identity: object, compute: Callable[[], str], reread: bool = False) -> str:
        """The hash that `compute` gives, which must depend on `identity` alone."""
        memo, known = self.folder / digest(identity), ""
        with suppress(OSError, ValueError):
            known = memo.read_text(encoding="ascii")
        # Another process may be writing it, and over NFS a part may then read as zeros.
        if re.fullmatch("[0-9a-f]{64}", known) and not reread:
            return known
        if (checksum := compute()) != known:
            with suppress(OSError):  # A read-only workspace still has a status.
                self.folder.mkdir(parents=True, exist_ok=True)
                memo.write_text(checksum, encoding="ascii")
        return checksum


def file_faults(folder: Path, files: Mapping[str, str], checksums: Checksums, remedy: str) -> Iterator[str]:
    """The files that do not have their SHA-256."""
    for name, checksum in files.items():
        if not (folder / name).is_file() or checksums.of(folder / name, reread=True) != checksum:
            yield f"{folder / name} is missing or altered. {remedy}"
