"""What a release records, and where. The record is in the lake, so that whoever shares the lake sees it."""

import difflib
import json
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, model_validator

from glotforge.lake.commits import PartitionId
from glotforge.lake.store import Lake
from glotforge.util.errors import ConfigError, TableError
from glotforge.util.folders import MANIFEST_FILE, RELEASES_FOLDER
from glotforge.util.hashing import digest
from glotforge.util.redaction import redacted

FORMAT = 1
CURRENT = "current"
"""Stands for the workspace as it is now, wherever a release can be named."""
_IN_LAKE = "_releases"


class Pin(BaseModel):
    """A table's version. `id` is Delta's, which tells a table from a later one of the same name."""

    id: str
    version: int


class Partition(BaseModel):
    """A partition that the settings called for. `stale` says why it was not up to date, if it was not."""

    asset: str
    key: str | None
    rows: int
    content_hash: str
    stale: list[str]

    @property
    def id(self) -> PartitionId:
        return PartitionId(self.asset, self.key)


class Release(BaseModel):
    """The benchmark at one moment."""

    format: int = FORMAT
    name: str
    created: str
    glotforge: str
    settings: dict[str, Any]
    tables: dict[str, Pin]
    partitions: list[Partition]
    not_built: list[str]
    dumps: list[dict[str, Any]]
    pretrained_models: dict[str, str]
    """The revision of each, by name."""
    files: dict[str, str]
    """The SHA-256 of each file in its folder."""
    model_types: dict[str, str] = {}
    """The type in each pretrained model's configuration, which tells NLLB under any name."""
    libraries: dict[str, str] = {}
    """The versions of Python and the libraries that were installed when it was made."""

    @model_validator(mode="before")
    @classmethod
    def _has_no_secrets(cls, record: Any) -> Any:
        """Older records hold some, in their settings, their dumps' URLs and their causes of failure."""
        return redacted(record)

    def partition_ids(self, asset: str) -> list[PartitionId]:
        """Its partitions of one table."""
        return sorted(partition.id for partition in self.partitions if partition.asset == asset)

    def to_json(self) -> str:
        """With a checksum of its own."""
        record = self.model_dump(mode="json")
        return json.dumps(record | {"checksum": digest(record)}, indent=2, ensure_ascii=False) + "\n"


def manifest_path(name: str) -> str:
    """Where in the lake a release is recorded."""
    return f"{_IN_LAKE}/{name}.json"


def release_names(lake: Lake) -> list[str]:
    """In alphabetical order."""
    found = (re.fullmatch(rf"{_IN_LAKE}/([^./][^/]*)\.json", f.path) for f in lake.storage.files(_IN_LAKE))
    return sorted(match[1] for match in found if match)


def require_release(lake: Lake, name: str) -> None:
    """Refuse a name that no release has."""
    names = release_names(lake)
    if name in names:
        return
    if close := difflib.get_close_matches(name, names, n=1):
        remedy = f"Did you mean {close[0]}?"
    else:
        remedy = f"Choose from {', '.join(names)}." if names else "Make one with `glotforge release NAME`."
    raise ConfigError(f"There is no release called {name!r}. {remedy}")


def load_release(lake: Lake, name: str) -> Release:
    """Read a release's record."""
    require_release(lake, name)
    place, content = lake.storage.uri(manifest_path(name)), lake.storage.read(manifest_path(name))
    copy = lake.folder.parent / RELEASES_FOLDER / name / MANIFEST_FILE
    release = _parsed(content, place)
    if release is None:
        raise TableError(f"{place} is damaged. Restore it from {copy}.")
    # An older record has no checksum, so only its copy can vouch for it.
    if "checksum" not in json.loads(content) and release_in(copy.parent) not in (None, release):
        raise TableError(f"{place} and {copy} differ, so one is damaged. Copy the good one over the other.")
    return release


def release_in(folder: Path) -> Release | None:
    """The copy of the record in a release's folder, if it is whole."""
    copy = folder / MANIFEST_FILE
    return _parsed(copy.read_bytes(), str(copy)) if copy.is_file() else None


def _parsed(content: bytes, place: str) -> Release | None:
    try:
        record = json.loads(content)
        if "checksum" in record and record.pop("checksum") != digest(record):
            return None
        if record.get("format", FORMAT) != FORMAT:
            raise TableError(
                f"{place} has format {record['format']!r}, and this release of glotforge reads format "
                f"{FORMAT}. Upgrade glotforge."
            )
        return Release.model_validate(record)
    except (ValueError, TypeError, AttributeError):
        return None
