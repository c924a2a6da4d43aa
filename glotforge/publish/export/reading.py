"""Opens an export, whichever version wrote it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from pydantic import BaseModel, ValidationError

from glotforge.catalogue import TABLES
from glotforge.formats.text import read_lines, read_text
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.util.checksums import sha256_of
from glotforge.util.errors import InputError

MANIFEST_FILE, CHECKSUMS_FILE = "manifest.json", "SHA256SUMS"
MAX_MANIFEST_CHARACTERS = 100_000_000


class Built(BaseModel):
    """A partition's rows, and what they were made from."""

    content_hash: str
    fingerprint: dict[str, Any] = {}
    stale: bool = False


class _Dump(BaseModel):
    language: str
    path: str
    sha256: str
    date: str | None = None
    url: str | None = None


class _LeftOut(BaseModel):
    table: str


class Manifest(BaseModel):
    """The keys that are read back. An older export lacks those that have a default."""

    glotforge: str
    profile: str
    seed: int
    content_hashes: dict[str, str]
    left_out: list[_LeftOut]
    dumps: list[_Dump]
    pretrained_models: dict[str, str]
    settings: dict[str, Any] | None = None
    libraries: dict[str, str] = {}
    partitions: dict[str, Built] = {}
    exclusions: list[str] = []
    excluded_stories: dict[str, list[dict[str, str]]] = {}


@dataclass(frozen=True)
class Export:
    """A folder that `export` wrote."""

    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> "Export":
        """Read and check its manifest."""
        path = folder / MANIFEST_FILE
        if not path.is_file():
            raise InputError(f"{folder} has no {MANIFEST_FILE}. Name a folder that `glotforge export` wrote.")
        try:
            return cls(folder, Manifest.model_validate(json.loads(read_text(path, MAX_MANIFEST_CHARACTERS))))
        except ValidationError as error:
            first = error.errors()[0]
            cause = f"{'.'.join(map(str, first['loc'])) or 'its top level'}: {first['msg']}"
        except (ValueError, RecursionError) as error:
            cause = str(error)
        raise InputError(f"{path} is not an export's manifest ({cause}). Get the export again.")

    @property
    def partitions(self) -> dict[PartitionId, Built]:
        """An older export knows only those of the tables that it holds."""
        old = {name: Built(content_hash=known) for name, known in self.manifest.content_hashes.items()}
        named = (
            (name.rstrip("]").partition("["), b) for name, b in (self.manifest.partitions or old).items()
        )
        return {PartitionId(asset, key or None): built for (asset, _, key), built in named}

    @property
    def dumps(self) -> list[Row]:
        """Its wikis' input files."""
        return [file.model_dump() for file in self.manifest.dumps]

    def rows(self, partition: PartitionId) -> Iterator[Row]:
        """Those of a partition that were exported. Each file is checked first."""
        column = TABLES[partition.asset].partition_column
        for line in read_lines(self.folder / CHECKSUMS_FILE):
            checksum, _, name = line.partition("  ")
            if name.startswith(f"parquet/{partition.asset}/"):
                path = self.folder / name
                if not path.is_file() or sha256_of(path) != checksum:
                    raise InputError(f"{path} is missing or altered. Get it again, with Git LFS if need be.")
                table = pq.read_table(path, filters=[(column, "=", partition.key)] if column else None)
                yield from (row for batch in table.to_batches() for row in batch.to_pylist())
