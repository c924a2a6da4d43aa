"""Where a lake's files are. Paths are relative to the lake, with forward slashes."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
from pyarrow.fs import FileSelector, FileSystem, LocalFileSystem, SubTreeFileSystem

from glotforge.util.checksums import Checksums
from glotforge.util.folders import flush, replacing_file, require_plain_path


class StoredFile(NamedTuple):
    """`modified` is in seconds since the epoch."""

    path: str
    bytes: int
    modified: float


class Storage:
    """A folder on this machine's disk. `options` are what delta-rs needs to reach it."""

    options: dict[str, str] | None = None

    def __init__(self, root: str | Path, filesystem: FileSystem | None = None) -> None:
        self.root = str(root)
        self.filesystem = filesystem or SubTreeFileSystem(str(Path(root).absolute()), LocalFileSystem())

    def uri(self, path: str) -> str:
        """A file's full name."""
        return f"{self.root}/{path}"

    def table_url(self, asset: str) -> str:
        """A table's location for delta-rs."""
        folder = Path(self.root, asset).resolve()
        require_plain_path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        return folder.as_uri()  # A plain path would be cut at a `#`.

    def files(self, folder: str) -> list[StoredFile]:
        """Every file under a folder, or none if it is not there."""
        found = []
        with suppress(FileNotFoundError):  # `allow_not_found` would also hide a missing bucket.
            found = self.filesystem.get_file_info(FileSelector(folder, recursive=True))
        return [StoredFile(file.path, file.size, file.mtime_ns / 1e9) for file in found if file.is_file]

    def open(self, path: str) -> pa.NativeFile:
        """A file, for reading."""
        return self.filesystem.open_input_file(path)

    def read(self, path: str) -> bytes:
        """A small file."""
        with self.open(path) as file:
            return file.read()

    def checksum(self, path: str, checksums: Checksums, reread: bool) -> str | None:
        """A file's SHA-256, or None if it is not there."""
        return checksums.of(file, reread) if (file := Path(self.root, path)).is_file() else None

    def write(self, path: str, content: bytes) -> None:
        """Write a small file, whole or not at all. It is on the disk when this returns."""
        with replacing_file(Path(self.root, path)) as draft:
            draft.write_bytes(content)

    def flush(self, paths: Sequence[str]) -> None:
        """Wait until these files, which delta-rs wrote, are on the disk. Arrow cannot fsync."""
        names: list[str | Path] = [*paths, *{parent for path in paths for parent in Path(path).parents}]
        flush(filter(Path.exists, [*(Path(self.root, name) for name in names), Path(self.root).parent]))

    def delete(self, path: str) -> None:
        """Delete a file, if it is there."""
        with suppress(FileNotFoundError):
            self.filesystem.delete_file(path)
