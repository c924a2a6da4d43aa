"""What a state of the benchmark was made from, in a form that means the same on any machine."""

import platform
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import PurePosixPath
from statistics import mode
from typing import Any

from pydantic import ValidationError

from glotforge.config.settings import Settings
from glotforge.lake.commits import PartitionId
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.util.hashing import digest

LOCAL = "./local/"
"""Takes the place of a folder outside the workspace."""
_PATH = re.compile(r"((?:file|model) )?((?:/|~\w*/|\.\./).+)", re.DOTALL)
# Of the tables that say how one machine runs, these keys say which data it reads.
_OF_THE_DATA = {
    "data": ("download", "model_written", "licence", "credit"),
    "download": ("date", "kind", "page_limit", "page_props"),
}


def library_versions() -> dict[str, str]:
    """Those of Python, glotforge and what it requires."""
    required = (re.split(r"[^\w.-]", line)[0] for line in requires("glotforge") or () if "extra" not in line)
    versions = {"python": platform.python_version()}
    for name in ("glotforge", *sorted({*required, "tokenizers"})):
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions


def completed(settings: dict[str, Any]) -> dict[str, Any]:
    """Recorded settings, with the defaults of the keys that came later."""
    with suppress(ValidationError):  # Those that this version would refuse stay as they were recorded.
        return Settings.model_validate(settings).model_dump(mode="json", exclude_none=True)
    return settings


def portable_settings(settings: dict[str, Any], dumps: list[Row]) -> dict[str, Any]:
    """Without paths, servers and the contact address, and with a date in the place of "latest"."""
    settings = completed(settings)
    kept = {name: value for name, value in settings.items() if name not in Settings.OPERATIONAL}
    for table, keys in _OF_THE_DATA.items():
        kept[table] = {key: value for key, value in settings.get(table, {}).items() if key in keys}
    dates = {file["language"]: file["date"] for file in dumps if file["url"] and file["date"]}
    if dates and kept["download"].get("date") == "latest":
        kept["download"]["date"] = mode(dates.values())
    return without_paths({"format": settings.get("format", 1)} | kept)


def portable_fingerprint(lake: ReleasedLake, partition: PartitionId) -> dict[str, Any]:
    """Settings are hashed, since an older fingerprint may hold a secret."""
    commit = lake.commit(partition)
    return {
        name: digest(value)[:12] if name.startswith("setting ") else value
        for name, value in without_paths(commit.fingerprint if commit else {}).items()
        if value is not None
    }


def without_paths(value: Any) -> Any:
    """A path keeps its last name. A hash of its folder tells it from others of that name."""
    if isinstance(value, Mapping):
        return {without_paths(key): without_paths(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(without_paths, value))
    if isinstance(value, str) and (found := _PATH.fullmatch(value)):
        path = PurePosixPath(found[2])
        return f"{found[1] or ''}{LOCAL}{digest(str(path.parent))[:6]}/{path.name}"
    return value


def public_models(revisions: Mapping[str, str]) -> dict[str, str]:
    """Revisions by the names that a data card shows."""
    return {public_name(name): revision for name, revision in revisions.items()}


def public_name(model: str) -> str:
    """Its name on the hub, or else the last name of its folder."""
    return f"{PurePosixPath(model).name} (a local folder)" if model.startswith(("/", "~", ".")) else model


def dotted(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value, under its dotted key."""
    for name, value in settings.items():
        is_table = isinstance(value, Mapping)
        yield from dotted(value, f"{prefix}{name}.") if is_table else [(prefix + name, value)]
