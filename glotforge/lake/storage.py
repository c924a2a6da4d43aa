"""Where a lake's files are. Paths are relative to the lake, with forward slashes."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import pyarrow as pa

from glotforge.formats.output import open_output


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

    def files(self, folder: str) -> list[StoredFile]:
        """Every file under a folder, or none if it is not there."""

    def open(self, path: str) -> pa.NativeFile:
        """A file, for reading."""

    def write(self, path: str, text: str) -> None:
        """Write a small file, whole or not at all."""

    def delete(self, path: str) -> None:
        """Delete a file."""


@dataclass(frozen=True)
class FolderStorage:
    """A lake on this machine's disk."""

    folder: Path
    options = None

    def uri(self, path: str) -> str:
        return str(self.folder / path)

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

    def write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        with open_output(self.folder / path) as file:
            file.write(text)

    def delete(self, path: str) -> None:
        (self.folder / path).unlink(missing_ok=True)
