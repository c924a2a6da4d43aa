"""Where a lake's files are. Paths are relative to the lake, with forward slashes."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import pyarrow as pa

from glotforge.util.checksums import Checksums
from glotforge.util.folders import flush, replacing_file, require_plain_path


class StoredFile(NamedTuple):
    """`modified` is in seconds since the epoch."""

    path: str
    bytes: int
    modified: float


class Storage(Protocol):
    """A folder or a bucket."""

    @property
    def options(self) -> dict[str, str] | None:
        """What delta-rs needs to reach it."""

    def uri(self, path: str) -> str:
        """A file's full name."""

    def table_url(self, asset: str) -> str:
        """A table's address for delta-rs."""

    def files(self, folder: str) -> list[StoredFile]:
        """Every file under a folder, or none if it is not there."""

    def open(self, path: str) -> pa.NativeFile:
        """A file, for reading."""

    def read(self, path: str) -> bytes:
        """A small file."""

    def checksum(self, path: str, checksums: Checksums, reread: bool) -> str | None:
        """A file's SHA-256, or None if it is not there."""

    def write(self, path: str, content: bytes) -> None:
        """Write a small file, whole or not at all. It is on the disk when this returns."""

    def flush(self, paths: Sequence[str]) -> None:
        """Wait until these files, which delta-rs wrote, are on the disk."""

    def delete(self, path: str) -> None:
        """Delete a file."""


@dataclass(frozen=True)
class FolderStorage:
    """A lake on this machine's disk."""

    folder: Path
    options = None

    def uri(self, path: str) -> str:
        return str(self.folder / path)

    def table_url(self, asset: str) -> str:
        folder = (self.folder / asset).resolve()
        require_plain_path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        return folder.as_uri()  # A plain path would be cut at a `#`.

    def files(self, folder: str) -> list[StoredFile]:
        found = []
        with suppress(FileNotFoundError), os.scandir(self.folder / folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    found += self.files(f"{folder}/{entry.name}")
                    continue
                with suppress(FileNotFoundError):  # A writer's temporary file may be gone by now.
                    stat = entry.stat()
                    found.append(StoredFile(f"{folder}/{entry.name}", stat.st_size, stat.st_mtime))
        return found

    def open(self, path: str) -> pa.NativeFile:
        return pa.OSFile(self.uri(path))

    def read(self, path: str) -> bytes:
        return (self.folder / path).read_bytes()

    def checksum(self, path: str, checksums: Checksums, reread: bool) -> str | None:
        return checksums.of(self.folder / path, reread) if (self.folder / path).is_file() else None

    def write(self, path: str, content: bytes) -> None:
        with replacing_file(self.folder / path) as draft:
            draft.write_bytes(content)

    def flush(self, paths: Sequence[str]) -> None:
        folders = {self.folder / parent for path in paths for parent in Path(path).parents}
        flush(filter(Path.exists, [*(self.folder / path for path in paths), *folders, self.folder.parent]))

    def delete(self, path: str) -> None:
        (self.folder / path).unlink(missing_ok=True)
