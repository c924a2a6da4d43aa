"""Makes and deletes releases."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from glotforge.errors import ConfigError, TableError
from glotforge.folders import replacing_folder
from glotforge.lake import locks
from glotforge.lake.commits import Address
from glotforge.lake.schemas import TABLES
from glotforge.lake.store import Lake
from glotforge.releases.manifest import (
    MANIFEST_FILE,
    RELEASES_FOLDER,
    Partition,
    Pin,
    Release,
    check_name,
    manifest_path,
    release_names,
    require_release,
)
from glotforge.workspace import SETTINGS_FILE, language_folder
from glotforge.workspace.folder import Workspace

Staleness = Mapping[Address, Sequence[str]]
"""Every partition that the settings call for, and why it is not up to date."""


def describe_state(name: str, workspace: Workspace, lake: Lake, staleness: Staleness) -> Release:
    """The record of what a pinned lake holds. Languages that were taken out of the settings are left out."""
    commits = {address: commit for address in staleness if (commit := lake.commit(address))}
    if not commits:
        raise TableError(f"Nothing has been built in {workspace.root}. Start with `glotforge run`.")
    return Release(
        name=name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        glotforge=version("glotforge"),
        settings=workspace.settings.model_dump(mode="json", exclude_none=True),
        tables={asset: Pin(id=t.id, version=t.number) for asset in TABLES if (t := lake.table(asset))},
        partitions=[
            Partition(
                asset=a.asset, key=a.key, rows=c.rows, content_hash=c.content_hash, stale=[*staleness[a]]
            )
            for a, c in commits.items()
        ],
        not_built=[str(address) for address in staleness if address not in commits],
        dumps=[row for address in commits if address.asset == "dumps" for row in lake.sorted_rows(address)],
        pretrained_models={
            key.removeprefix("model "): revision
            for commit in commits.values()
            for key, revision in commit.fingerprint.items()
            if key.startswith("model ") and revision != "missing"
        },
        files={path: checksum for commit in commits.values() for path, checksum in commit.artifacts.items()},
    )


def require_unused(lake: Lake, name: str) -> None:
    """Refuse a name that is taken, in any letter case, since some file systems ignore that."""
    check_name(name)
    if taken := [other for other in release_names(lake) if other.lower() == name.lower()]:
        raise ConfigError(
            f"There is a release called {taken[0]} already, and it never changes. Use a new name."
        )


def save_release(release: Release, workspace: Workspace, lake: Lake) -> Path:
    """Keep the files that later runs replace, then write the record. The caller holds the build lock."""
    require_unused(lake, release.name)
    folder = workspace.root / RELEASES_FOLDER / release.name
    with replacing_folder(folder) as staged:
        for name, checksum in release.files.items():
            source = workspace.root / name
            if not source.is_file() or workspace.checksums.of(source) != checksum:
                raise TableError(f"{source} is missing or altered. Make it again with `glotforge run`.")
            _keep(source, staged / name)
        shutil.copyfile(workspace.root / SETTINGS_FILE, staged / SETTINGS_FILE)
        if (languages := language_folder(workspace.root)) and languages.is_dir():
            shutil.copytree(languages, staged / languages.name)
        (staged / MANIFEST_FILE).write_text(release.to_json(), encoding="utf-8")
    lake.storage.write(manifest_path(release.name), release.to_json())
    return folder


def delete_release(name: str, workspace: Workspace, lake: Lake) -> None:
    """Forget a release, so that the next vacuum may take its tables' files."""
    with locks.alone(lake.folder):
        require_release(lake, name)
        lake.storage.delete(manifest_path(name))
        shutil.rmtree(workspace.root / RELEASES_FOLDER / name, ignore_errors=True)


def _keep(source: Path, target: Path) -> None:
    """Weights are linked, which takes no space: a run replaces them and never writes into them.

    Other files are copied, since a person may edit one in place.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.suffix == ".safetensors":
        with suppress(OSError):  # Not every file system has links.
            os.link(source, target)
    if not target.exists():
        shutil.copyfile(source, target)
